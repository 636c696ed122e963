"""The schema layer: does all of the proposal parse? One pass, no eval, no nesting and no rescue."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeAlias

from nllm_ros.domain.codes.chain import ChainCode
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.result import Err, Ok, Result

LONGEST = 8000
Value: TypeAlias = float | str | tuple[str, ...]

_NAME = r"[A-Za-z_][A-Za-z0-9_]*"
_NUMBER = r"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?"
_STRING = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_LIST = rf"\[\s*(?:(?:{_STRING})\s*(?:,\s*(?:{_STRING})\s*)*)?\]"
_FLAGS = re.ASCII | re.DOTALL
_OPEN = re.compile(rf"\s*({_NAME})\(\s*(\))?", _FLAGS)
_ARGUMENT = re.compile(rf"\s*({_NAME})\s*=\s*({_NUMBER}|{_STRING}|{_LIST})\s*([,)])", _FLAGS)
_NEXT = re.compile(r"\s*(;|\Z)", _FLAGS)


@dataclass(frozen=True, slots=True)
class Call:
    name: str
    arguments: Mapping[str, Value]


def parse(proposal: str) -> Result[tuple[Call, ...], Refusal]:
    if len(proposal) > LONGEST:
        return Err(Refusal(ChainCode.PROPOSAL_TOO_LONG, len(proposal), LONGEST))
    calls, position = [], 0
    while opening := _OPEN.match(proposal, position):
        arguments: dict[str, Value] = {}
        position, closed = opening.end(), bool(opening[2])
        while not closed and (argument := _ARGUMENT.match(proposal, position)):
            if argument[1] in arguments:
                return Err(Refusal(ChainCode.REPEATED_ARGUMENT, name=argument[1]))
            arguments[argument[1]] = _value(argument[2])
            position, closed = argument.end(), argument[3] == ")"
        following = _NEXT.match(proposal, position)
        if not (closed and following):
            break
        calls.append(Call(opening[1], arguments))
        if not following[1]:
            return Ok(tuple(calls))
        position = following.end()
    return Err(Refusal(ChainCode.UNPARSABLE))


def _value(literal: str) -> Value:
    if literal.startswith("["):
        return tuple(_unquoted(item) for item in re.findall(_STRING, literal, _FLAGS))
    return _unquoted(literal) if literal[0] in "'\"" else float(literal)


def _unquoted(literal: str) -> str:
    return re.sub(r"""\\([\\'"])""", r"\1", literal[1:-1])
