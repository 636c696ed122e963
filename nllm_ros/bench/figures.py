"""What a benchmark reports, and the arithmetic that all of them share."""

import math
from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Figure:
    """One measurement. ``most`` bounds its ratio to the baseline or, where there is none, the value itself."""

    what: str
    unit: str
    value: float
    most: float
    baseline: float | None = None
    detail: str = ""

    @property
    def met(self) -> bool:
        return self.value <= self.most * (1 if self.baseline is None else self.baseline)

    def describe(self) -> str:
        text = f"{self.what}: {_rounded(self.value)} {self.unit}"
        if self.baseline is not None:
            text += f" against {_rounded(self.baseline)}, ratio {self.value / self.baseline:.2f}"
        text += f" (at most {_rounded(self.most)}: {'met' if self.met else 'MISSED'})"
        return text + (f"\n    {self.detail}" if self.detail else "")


def percentile(values: Sequence[float], percent: float) -> float:
    """By nearest rank, so that it is always a value that was seen."""
    return sorted(values)[math.ceil(percent * len(values) / 100) - 1]


def _rounded(value: float) -> str:
    return f"{value:.0f}" if value >= 100 else f"{value:.3g}"
