"""`nllm-ros check`: one line of JSON in, one decision out."""

import argparse
import json
import sys
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import BinaryIO

from nllm_ros.cli import options
from nllm_ros.commander.desk import NO_MODEL_NOTICE, Desk
from nllm_ros.domain.wire import Decision
from nllm_ros.flight.taught_file import read_taught

LONGEST_LINE = 8 << 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_config(parser)
    options.add_proposer(parser)
    parser.add_argument("--state-dir", type=Path, metavar="DIR", help="judge with what has been taught there")


def run(arguments: argparse.Namespace) -> int:
    config = options.config_from(arguments)
    taught, anchor = read_taught(arguments.state_dir) if arguments.state_dir else (None, None)
    with closing(Desk(config, taught, anchor)) as desk:
        if config.proposer == "auto" and not desk.has_model:
            print(f"nllm-ros: {NO_MODEL_NOTICE}", file=sys.stderr)
        for line in _lines(sys.stdin.buffer):
            decision = _judge(desk, line).model_dump_json(exclude={"outline", "moment", "heard"})
            sys.stdout.buffer.write(decision.encode() + b"\n")
            sys.stdout.buffer.flush()
    return 0


def _lines(stream: BinaryIO) -> Iterator[bytes | None]:
    """None stands for a line past the limit, which is skipped without being kept."""
    while line := stream.readline(LONGEST_LINE):
        overlong = False
        while len(line) == LONGEST_LINE and not line.endswith(b"\n"):
            line, overlong = stream.readline(LONGEST_LINE), True
        yield None if overlong else line


def _judge(desk: Desk, line: bytes | None) -> Decision:
    if line is None:
        return desk.unreadable(f"1行が{LONGEST_LINE >> 20}MiBを超えています")
    try:
        text = line.decode("utf-8-sig")
        case = json.loads(text)
    except UnicodeDecodeError:
        return desk.unreadable("文字コードがUTF-8ではありません")
    except RecursionError:
        return desk.unreadable("JSONの入れ子が深すぎます")
    except ValueError:
        return desk.unreadable("JSONとして正しくありません" if text.strip() else "空の行です")
    return desk.judge(case) if isinstance(case, dict) else desk.unreadable("JSONのオブジェクトではありません")
