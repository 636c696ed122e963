"""What the reader makes of a sentence. A sentence has exactly one of these, and only ``Understood`` flies unasked.

Each may carry ``asked``: what the next sentence can answer or amend.
"""

from dataclasses import dataclass, field
from typing import TypeAlias

from nllm_ros.domain.actions import Plan
from nllm_ros.domain.codes.language import LanguageCode
from nllm_ros.domain.conversation import Asked
from nllm_ros.domain.refusal import Refusal


@dataclass(frozen=True, slots=True)
class Understood:
    """The only reading, and it uses every character. Any other plan is refused."""

    plan: Plan
    is_a_nudge: bool = field(default=False, compare=False)  # a tilt in it is by an angle, which the plan cannot say
    asked: Asked | None = field(default=None, compare=False)  # a job's, which is read back


@dataclass(frozen=True, slots=True)
class Declined:
    """It is no order, or it needs a question. Every plan is refused, so no model is asked."""

    refusal: Refusal
    asked: Asked | None = field(default=None, compare=False)


@dataclass(frozen=True, slots=True)
class Several:
    """More than one full reading. ``refusal`` is the question that offers each; a model's pick is read back."""

    plans: tuple[Plan, ...]
    refusal: Refusal
    asked: Asked | None = field(default=None, compare=False)


@dataclass(frozen=True, slots=True)
class Unread:
    """No full reading, so any plan is a guess.

    ``draft`` is the reader's own guess, which leaves out the pieces in ``unused``. It is a hint for a model, and
    with no model it is read back. With neither, ``refusal`` is the answer. A draft that ``leans_on_context`` has values
    that the sentence itself lacks.
    """

    refusal: Refusal
    draft: Plan = ()
    unused: tuple[str, ...] = ()
    asked: Asked | None = field(default=None, compare=False)
    leans_on_context: bool = field(default=False, compare=False)


Reading: TypeAlias = Understood | Declined | Several | Unread
PLEASANTRY = Declined(Refusal(LanguageCode.NO_REQUEST))
"""A sentence that is wholly understood, and is only a greeting, a thanks or a hesitation."""


def guess_in(reading: Reading) -> Plan:
    """The reader's own guess, if it has one."""
    return reading.draft if isinstance(reading, Unread) else ()


def awaits_an_answer(reading: Reading) -> bool:
    """It has no plan yet, and the next sentence could give it one."""
    return not isinstance(reading, Understood) and reading.asked is not None and not guess_in(reading)
