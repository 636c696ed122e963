"""A refusal is data. Its Japanese is in ``japanese/speak/refusals``."""

from dataclasses import dataclass
from enum import Enum
from typing import Literal, TypeAlias

Layer: TypeAlias = Literal[
    "kill_switch", "sanitizer", "proposer", "schema", "validator", "whitelist",
    "grounding", "policy", "simulation", "risk", "approval",
]  # fmt: skip


class Code(Enum):
    """Base of each area's reasons. A member's value is the ``code`` that outside programs see."""

    _value_: str

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[str]) -> str:
        return name.lower()


@dataclass(frozen=True, slots=True)
class Refusal:
    """Why not, with the value, the limit and the name that the reply should give."""

    code: Code
    value: float | None = None
    limit: float | None = None
    name: str = ""
    at: tuple[float, float] | None = None  # north and east of the anchor
