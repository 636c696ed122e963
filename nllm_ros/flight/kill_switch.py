"""The kill switch: the latch, the epoch, and which pause a stop may send. It reads no clock, file or socket."""

from dataclasses import dataclass, replace

from nllm_ros.domain.steps import Steps, is_camera_work, is_way_down
from nllm_ros.domain.units import Monotonic
from nllm_ros.flight.link.px4 import PAUSE_IN_HOLD, PAUSE_INTO_HOLD, Command, Mode
from nllm_ros.flight.watch.authority import Control

ECHO_S = 0.5
"""One message reaches each of our subscriptions within this time."""


@dataclass(frozen=True, slots=True)
class Switch:
    life: str  # random, so that no epoch comes round again after a restart
    latched: bool
    turns: int = 0
    pressed_at: Monotonic | None = None

    @property
    def epoch(self) -> str:
        return f"{self.life}-{self.turns}"


def renew(switch: Switch) -> Switch:
    """Void every plan that has been judged so far."""
    return replace(switch, turns=switch.turns + 1)


def press(switch: Switch, now: Monotonic) -> Switch:
    return replace(renew(switch), latched=True, pressed_at=now)


def release(switch: Switch) -> Switch:
    return replace(renew(switch), latched=False, pressed_at=None)


def is_echo(switch: Switch, now: Monotonic) -> bool:
    return switch.pressed_at is not None and now - switch.pressed_at < ECHO_S


def lets_through(switch: Switch, steps: Steps) -> bool:
    return not switch.latched or is_way_down(steps) or is_camera_work(steps)


def pause_for(control: Control, *, airborne: bool, motors_may_run: bool) -> Command | None:
    """The pause that brakes what we started and nothing else, if there is one."""
    if control.who != "us" or not control.surveyed:
        return None
    if airborne:
        if control.started is None:
            return None
        return PAUSE_IN_HOLD if control.modes == {Mode.HOLD} else PAUSE_INTO_HOLD
    if Mode.TAKEOFF in control.modes:
        return PAUSE_INTO_HOLD
    # Armed on the ground, PX4 takes off for any reposition, and a pause is one.
    return None if motors_may_run else PAUSE_IN_HOLD
