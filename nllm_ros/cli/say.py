"""`nllm-ros say`: send one sentence, and print the reply."""

import argparse

from nllm_ros.cli import graph
from nllm_ros.client import Client
from nllm_ros.japanese.stop_words import says_stop

EXIT_CODES = {"approved": 0, "stop": 0, "refused": 1, "held": 3}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("sentence", nargs="+")
    parser.add_argument("--wait", action="store_true", help="also wait until the plan has been flown")
    parser.add_argument("--json", action="store_true", help="print the whole decision")
    graph.add_client(parser)
    parser.epilog = "Exit status: 0 approved or stopped, 1 refused or not completed, 2 not delivered, 3 held."


def run(arguments: argparse.Namespace) -> int:
    text = " ".join(arguments.sentence)
    with graph.open_client(arguments) as client:
        if says_stop(text):
            return _stop(client, text, as_json=arguments.json)
        decision = client.say(text)
        print(decision.model_dump_json() if arguments.json else decision.reply, flush=True)
        if decision.verdict == "held" and not arguments.json:
            print("nllm-ros say はい" if decision.read_back else f"nllm-ros approve {decision.id} --by 名前")
        if arguments.wait and decision.has_steps:
            ending = client.wait(decision)
            print(ending.model_dump_json() if arguments.json else ending.reply)
            return 0 if ending.state == "done" else 1
    return EXIT_CODES[decision.verdict]


def _stop(client: Client, text: str, *, as_json: bool) -> int:
    """``Client.say`` in its two halves, so that a hung commander cannot delay the bridge's confirmation."""
    confirmation = client.stop()
    if not as_json:
        print(confirmation.reply, flush=True)
    if (decision := client._record_stop(text)) and as_json:
        print(decision.model_dump_json())
    return 0
