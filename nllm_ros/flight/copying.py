"""``dataclasses.replace``, made cheap for the large states that a tick copies some twenty times.

It copies the instance's dictionary and does not call ``__init__``, so it suits a plain dataclass: one with no slots
and no ``__post_init__``. The type checker sees the standard function, and so still checks each field.
"""

from typing import TYPE_CHECKING

__all__ = ["replace"]

if TYPE_CHECKING:
    from dataclasses import replace
else:
    import dataclasses

    def replace(original, /, **changes):
        fields = getattr(original, "__dict__", None)
        if fields is None or not changes.keys() <= fields.keys():
            return dataclasses.replace(original, **changes)  # it has slots, or this raises for the unknown field
        copy = object.__new__(type(original))
        copy.__dict__.update(fields, **changes)
        return copy
