"""What the commander has in hand. It repeats this on ``/diagnostics``, so that a console that starts late knows too."""

from nllm_ros.domain.record import Record
from nllm_ros.domain.wire import Approval, Decision

DOCKET = "docket"
"""The name of the diagnostic status, and the key of its one value."""


class Docket(Record):
    reading: str | None = None  # a sentence that waits for the model or for the vehicle to brake, masked
    held: Decision | None = None
    left_s: float = 0  # until ``held`` expires
    answered: Approval | None = None  # the last answer that found its plan waiting, with ``by`` masked
