"""``dataclasses.replace``, several times as fast for the states that are copied at every event."""

import dataclasses
from typing import TYPE_CHECKING

__all__ = ["replace"]

if TYPE_CHECKING:  # so that mypy checks each name and value
    from dataclasses import replace
else:

    def replace(original, /, **changes):
        """A dataclass without slots is copied and not built, so it must have no ``__post_init__`` or cached property."""
        fields = getattr(original, "__dict__", None)
        if fields is None or len(changed := fields | changes) != len(fields):
            return dataclasses.replace(original, **changes)
        copy = object.__new__(type(original))
        object.__setattr__(copy, "__dict__", changed)
        return copy
