"""Who is flying. PX4 does not say, so we keep what we asked of it and treat anything else as someone else's doing.

It sends nothing. Once lost, authority comes back only through ``hand_back``.
"""

from dataclasses import dataclass

from nllm_ros.domain.copying import replace
from nllm_ros.domain.vehicle import Authority
from nllm_ros.flight.clock import LONG_AGO, Instant
from nllm_ros.flight.link.px4 import BY_STICKS, Mode, Point
from nllm_ros.flight.link.reports import Heartbeat
from nllm_ros.safety.motion import braking_distance_m

SAME_TARGET_M = 0.3
TAKE_OFF_SLACK_M = 2.0  # PX4 picks the spot, and v1.14 ends its take-off short
_MODE_SHOWS_S = 1.0
_ARMING_SHOWS_S = 10.0
_TARGET_SHOWS_S = 3.0
_STOP_SLACK_M = 5.0
_MOST_AIMS = 15


@dataclass(frozen=True, slots=True)
class Aim:
    point: Point
    slack_m: float = SAME_TARGET_M

    def covers(self, target: Point) -> bool:
        return self.point.distance_to(target) <= self.slack_m


@dataclass(frozen=True, slots=True)
class Control:
    who: Authority = "us"
    surveyed: bool = False  # we have seen enough of this autopilot to know who is flying
    started: Mode | None = None  # the mode we asked for; None if we have asked for nothing since it was handed back
    modes: frozenset[Mode] = frozenset()  # that mode, and earlier ones that a late heartbeat may still show
    mode_asked: Instant = LONG_AGO
    arming_asked: Instant = LONG_AGO
    aims: tuple[Aim, ...] = ()  # likewise for targets, the latest last
    aimed: Instant = LONG_AGO
    stopping: bool = False  # we have sent a pause, and PX4 picks the stopping point

    def arming(self, now: Instant) -> bool:
        return not now.after(self.arming_asked, _ARMING_SHOWS_S)


def ask_mode(control: Control, mode: Mode, now: Instant) -> Control:
    follows = {Mode.HOLD} if mode is Mode.TAKEOFF else set()
    return replace(control, started=mode, modes=control.modes | {mode} | follows, mode_asked=now)


def mode_refused(control: Control, shown: Mode) -> Control:
    return replace(control, started=None if shown in BY_STICKS else shown, modes=frozenset({shown}))


def aim(control: Control, at: Aim, now: Instant) -> Control:
    earlier = [other for other in control.aims[-_MOST_AIMS:] if other != at]
    return replace(control, aims=(*earlier, at), aimed=now)


def hand_back(heartbeat: Heartbeat, target: Point | None) -> Control:
    """Take the vehicle as it is. Outside Hold it is still not us who are moving it."""
    started = Mode.HOLD if heartbeat.mode is Mode.HOLD else None
    aims = (Aim(target),) if target else ()
    return Control(surveyed=True, started=started, modes=frozenset({heartbeat.mode}), aims=aims, stopping=not aims)


def other_flyer(heartbeat: Heartbeat) -> Authority:
    if heartbeat.failsafe:
        return "failsafe"
    return "pilot" if heartbeat.mode in BY_STICKS else "ground_station"


def see_heartbeat(
    control: Control, heartbeat: Heartbeat, now: Instant, *, was_armed: bool, airborne: bool, answered: bool
) -> Control:
    """``answered``: PX4 has acknowledged our last change of mode."""
    mode = heartbeat.mode
    if control.who != "us":
        changed_hands = heartbeat.armed and (heartbeat.failsafe or mode in BY_STICKS)
        return replace(control, who=other_flyer(heartbeat)) if changed_hands else control
    if not heartbeat.armed:
        return control if control.arming(now) and not was_armed else hand_back(heartbeat, None)
    landed_into_hold = mode is Mode.HOLD and not airborne
    armed_by_another = not was_armed and not control.arming(now)
    if heartbeat.failsafe or armed_by_another or (mode not in control.modes and not landed_into_hold):
        return replace(control, who=other_flyer(heartbeat))
    if control.started is None or not now.after(control.mode_asked, _MODE_SHOWS_S):
        return control
    if mode in BY_STICKS and answered:
        return replace(control, who="pilot")
    if mode is Mode.HOLD and (control.started is Mode.HOLD or (control.started is Mode.TAKEOFF and airborne)):
        return replace(control, started=mode, modes=frozenset({mode}))
    if mode is control.started and mode is not Mode.TAKEOFF:
        return replace(control, modes=frozenset({mode}))
    return control


def see_target(control: Control, target: Point, here: Point, speed_mps: float, now: Instant) -> Control:
    """The mode reads Hold whoever sends a reposition, so only the target gives a ground station away."""
    if control.who != "us" or control.started is None or not control.modes <= {Mode.HOLD, Mode.TAKEOFF}:
        return control
    if met := tuple(at for at in control.aims if at.covers(target)):
        in_doubt = len(met) < len(control.aims) or control.stopping
        if in_doubt and now.surely_after(control.aimed, _TARGET_SHOWS_S):
            return replace(control, aims=met, stopping=False)
        return control
    if control.stopping and (not control.aims or is_stopping_point(target, here, speed_mps)):
        return aim(control, Aim(target), now)
    return replace(control, who="ground_station")


def is_stopping_point(target: Point, here: Point, speed_mps: float) -> bool:
    return here.distance_to(target) <= 1.5 * braking_distance_m(speed_mps) + _STOP_SLACK_M
