"""The one question whose answers the page may offer. An answer such as 「5m」 must never reach a different question."""

from dataclasses import dataclass

from nllm_ros.domain.conversation import SILENCE_S
from nllm_ros.domain.vehicle import Vehicle
from nllm_ros.domain.wire import Decision


@dataclass(frozen=True, slots=True)
class Question:
    id: str
    answers: tuple[str, ...]
    expires_at: float
    closed: bool = False


def asked_by(decision: Decision, vehicle: Vehicle | None, now: float) -> Question | None:
    """A held plan is answered on its card. A decision may be heard after the stop that followed it."""
    ours = vehicle is not None and not vehicle.latched and vehicle.authority == "us"
    if not (ours and decision.answers) or decision.verdict == "held":
        return None
    return Question(
        decision.id, decision.answers, now + (SILENCE_S if decision.answers_s is None else decision.answers_s)
    )
