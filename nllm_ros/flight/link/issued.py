"""What we have sent, kept because a radio may deliver any of it again much later. ``stragglers.py`` acts on it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from nllm_ros.flight.clock import LONG_AGO, Instant
from nllm_ros.flight.link.px4 import Command, Point

ECHOED_M = 0.05
"""PX4 echoes a target to within a centimetre or two."""
_MOST_TARGETS = 512
_LATELY_S = 30.0
_SHOWS_S = 2.0


@dataclass(frozen=True, slots=True)
class Issued:
    targets: tuple[Point, ...] = ()  # of every reposition, the latest last
    goal: Command | None = None  # the reposition that PX4 should be holding, if any
    sent: Mapping[str, Instant] = field(default_factory=dict)  # by the command's name
    stray_acks: Mapping[int, Instant] = field(default_factory=dict)  # addressed to us, though we awaited none

    def has_target(self, point: Point) -> bool:
        return any(point.distance_to(target) <= ECHOED_M for target in reversed(self.targets))

    def lately_sent(self, name: str, now: Instant) -> bool:
        return not now.after(self.sent.get(name, LONG_AGO), _LATELY_S)

    def just_arrived(self, command_id: int, now: Instant) -> bool:
        """PX4 addresses an ack to the command's sender, so this tells a late command of ours from anyone else's."""
        return not now.after(self.stray_acks.get(command_id, LONG_AGO), _SHOWS_S)


def note_sent(issued: Issued, order: Command, now: Instant) -> Issued:
    targets = issued.targets
    if order.point and order.point not in targets[-1:]:
        targets = (*targets[-_MOST_TARGETS:], order.point)
    return replace(issued, targets=targets, goal=order if order.point else None, sent={**issued.sent, order.name: now})


def note_stray_ack(issued: Issued, command_id: int, now: Instant) -> Issued:
    return replace(issued, stray_acks={**issued.stray_acks, command_id: now})
