"""What one check concludes."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class Finding:
    """``FAIL`` prevents a flight or makes it unsafe. ``warn`` is for the operator to weigh."""

    level: Literal["ok", "warn", "FAIL"]
    subject: str
    found: str
    cure: str = ""

    def __str__(self) -> str:
        line = f"{self.level:6}{self.subject:16}{self.found}"
        return f"{line}\n{'':22}-> {self.cure}" if self.cure else line


def ok(subject: str, found: str) -> Finding:
    return Finding("ok", subject, found)


def warn(subject: str, found: str, cure: str) -> Finding:
    return Finding("warn", subject, found, cure)


def fail(subject: str, found: str, cure: str) -> Finding:
    return Finding("FAIL", subject, found, cure)
