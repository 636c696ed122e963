"""How a model may spell each kind of value, as a regular expression and as GBNF."""

import re
from dataclasses import dataclass

from typing_extensions import assert_never

from nllm_ros.domain.config.site import LONGEST_NAME
from nllm_ros.domain.table import (
    AreaName,
    Choice,
    Condition,
    FreeText,
    JobName,
    Kind,
    Number,
    PlaceList,
    PlaceName,
    Quoted,
    RouteName,
)

# These end a name in one notation or another, or begin a control token. Names are compared
# regardless of width, so a name that holds one is spelt with its full-width twin.
_RESERVED = "<[',;\"\\"
_TO_FULL_WIDTH = {ord(character): ord(character) + 0xFEE0 for character in _RESERVED}
_NAME = "[^\\x00-\\x1f" + "".join(f"\\x{ord(character):02x}" for character in _RESERVED) + f"]{{1,{LONGEST_NAME}}}"


@dataclass(frozen=True, slots=True)
class Terminal:
    regex: str
    gbnf: str
    joint: str | None = None  # between the items of a list

    def write(self, value: str | tuple[str, ...]) -> str:
        return value if isinstance(value, str) else (self.joint or "").join(value)

    def read(self, text: str) -> str | tuple[str, ...]:
        return text if self.joint is None else tuple(text.split(self.joint))


_AMOUNT = Terminal(r"(0|[1-9][0-9]{0,11})(\.[0-9]{1,9})?", '("0" | [1-9] [0-9]{0,11}) ("." [0-9]{1,9})?')


def terminal(kind: Kind, joint: str) -> Terminal:
    match kind:
        case Number():
            return Terminal(f"(-)?{_AMOUNT.regex}", f'"-"? {_AMOUNT.gbnf}')
        case Choice(values) | FreeText(values):
            return Terminal("(" + "|".join(values) + ")", "(" + " | ".join(f'"{value}"' for value in values) + ")")
        case PlaceName() | RouteName() | AreaName() | JobName() | Quoted():
            return Terminal(_NAME, _NAME)
        case PlaceList():
            return Terminal(f"{_NAME}({joint}{_NAME})*", f'{_NAME} ("{joint}" {_NAME})*', joint)
        case Condition():
            return Terminal(f"[<>](=)?{_AMOUNT.regex}", f'[<>] "="? {_AMOUNT.gbnf}')
        case _:
            assert_never(kind)


def literal(text: str) -> str:
    """``re.escape`` also escapes spaces, which Ollama's reader of patterns does not accept."""
    return re.sub(r"([()\[\]])", r"\\\1", text)


def spellable(name: str) -> str:
    return name.translate(_TO_FULL_WIDTH)
