"""`nllm-ros approve`: answer the held plan that the id names."""

import argparse

from pydantic import ValidationError

from nllm_ros.cli import graph
from nllm_ros.domain.codes.chain import ChainCode
from nllm_ros.domain.errors import UserError, describe
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.wire import Approval
from nllm_ros.japanese.speak.refusals import word


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("id", help="the held decision's id")
    parser.add_argument("--by", default="", metavar="NAME", help="who answers, for the audit log")
    parser.add_argument("--deny", action="store_true", help="turn the plan down")
    graph.add_client(parser)


def run(arguments: argparse.Namespace) -> int:
    try:
        approval = Approval(v=1, id=arguments.id, approve=not arguments.deny, by=arguments.by)
    except ValidationError as error:
        raise UserError(describe(error)) from None
    nothing = word(Refusal(ChainCode.NOTHING_TO_APPROVE))
    with graph.open_client(arguments) as client:

        def outcome() -> tuple[str, str] | None:
            answers = ((d.code, d.reply) for d in client.decisions if d.id == approval.id and d.verdict != "held")
            return next(answers, ("", nothing) if nothing in client.replies else None)

        client.approve(approval)
        code, reply = client.wait(outcome, "the commander did not answer")
    print(reply)
    return 0 if code == ("ok" if approval.approve else ChainCode.DENIED.value) else 1
