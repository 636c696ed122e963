"""`nllm-ros say`: send one sentence, and print the reply."""

import argparse
import math
from contextlib import suppress
from typing import TYPE_CHECKING

from nllm_ros.cli import graph
from nllm_ros.domain.errors import UserError
from nllm_ros.domain.wire import Decision
from nllm_ros.japanese.stop_words import says_stop
from nllm_ros.safety.sanitizer import shown

if TYPE_CHECKING:
    from nllm_ros.nodes.client import Client

EXIT_CODES = {"approved": 0, "stop": 0, "refused": 1, "held": 3}
_MODEL_S = 180
_COURTESY_S = 3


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
        decision = ask(client, text)
        print(decision.model_dump_json() if arguments.json else decision.reply, flush=True)
        if decision.verdict == "held" and not arguments.json:
            print("nllm-ros say はい" if decision.read_back else f"nllm-ros approve {decision.id} --by 名前")
        if arguments.wait and decision.has_steps:
            ending = client.ending_of(decision.id, math.inf)
            print(ending.model_dump_json() if arguments.json else ending.reply)
            return 0 if ending.state == "done" else 1
    return EXIT_CODES[decision.verdict]


def _stop(client: "Client", text: str, *, as_json: bool) -> int:
    """Straight to the bridge, since the commander may be hung. It is told afterwards, for the record."""
    confirmation = client.stop()
    if not as_json:
        print(confirmation.reply, flush=True)
    client.timeout_s = _COURTESY_S
    with suppress(UserError):
        decision = ask(client, text, _COURTESY_S)
        if as_json:
            print(decision.model_dump_json())
    return 0


def ask(client: "Client", text: str, within_s: float = _MODEL_S) -> Decision:
    """The decision on this sentence; not the brake that a halting word brings first, nor an older one's lapse."""
    client.decisions.clear()
    client.say(text)
    wanted = shown(text)

    def decision() -> Decision | None:
        ours = (d for d in client.decisions if d.text == wanted and not d.id.endswith(".halt"))
        return next((d for d in ours if d.code not in ("superseded", "expired")), None)

    return client.wait(decision, "the commander gave no decision", within_s)
