"""The one exception that is shown to a person instead of a traceback."""

from collections.abc import Callable, Sequence

from pydantic import ValidationError

_SHOWN = 5


class UserError(Exception):
    """Something the user can put right. The message names the cause, and is safe to print whatever it quotes."""

    def __str__(self) -> str:
        return escaped(super().__str__())


def escaped(text: str) -> str:
    """Each character that a terminal would obey or hide is spelt out, as ``\\x1b``. Lines stay lines."""
    return "".join(each if each.isprintable() or each in "\n\u3000" else ascii(each)[1:-1] for each in text)


def describe(error: ValidationError, line_of: Callable[[Sequence[int | str]], int | None] | None = None) -> str:
    """Name each bad key on one line, without echoing its value, which may be personal or huge."""
    faults = error.errors(include_url=False, include_input=False)
    lines = []
    for fault in faults[:_SHOWN]:
        line = line_of and line_of(fault["loc"])
        where = ".".join(str(part)[:60] for part in fault["loc"])
        why = "unknown key" if fault["type"] == "extra_forbidden" else fault["msg"].removeprefix("Value error, ")
        lines.append(": ".join(filter(None, (f"line {line}" if line else "", where, why))))
    if len(faults) > _SHOWN:
        lines.append(f"and {len(faults) - _SHOWN} more")
    return escaped("; ".join(lines))
