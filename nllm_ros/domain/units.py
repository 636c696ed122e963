"""Quantities that are easy to confuse get a type. All others carry their unit in their name."""

from typing import NewType

Amsl = NewType("Amsl", float)
"""Metres above mean sea level. Every other ``altitude_m`` is above the last take-off point."""

Monotonic = NewType("Monotonic", float)
"""Seconds on one process's monotonic clock. Never compared with another process's."""

ROUNDING_M = 0.01
"""Inclusive limits allow this much for rounding."""


def compass(degrees: float) -> float:
    """Bring a heading into [0, 360)."""
    return degrees % 360 % 360  # a tiny negative number gives 360.0 the first time


def shortest_turn(from_deg: float, to_deg: float) -> float:
    """The turn in (-180, 180] between two headings; positive is to the right."""
    return 180 - (180 - (to_deg - from_deg)) % 360
