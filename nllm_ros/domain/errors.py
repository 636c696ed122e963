"""The one exception that is shown to a person instead of a traceback."""

from pydantic import ValidationError

_SHOWN = 5


class UserError(Exception):
    """Something the user can put right. The message names the cause."""


def describe(error: ValidationError) -> str:
    """Name each bad key on one line, without echoing its value, which may be personal or huge."""
    faults = error.errors(include_url=False, include_input=False)
    lines = []
    for fault in faults[:_SHOWN]:
        where = ".".join(str(part)[:60] for part in fault["loc"])
        why = "unknown key" if fault["type"] == "extra_forbidden" else fault["msg"].removeprefix("Value error, ")
        lines.append(f"{where}: {why}" if where else why)
    if len(faults) > _SHOWN:
        lines.append(f"and {len(faults) - _SHOWN} more")
    return "; ".join(lines)
