"""The half of the validator that the bridge shares: are these steps possible in this state?"""

from nllm_ros.domain.codes.chain import ChainCode
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.steps import Brake, Circle, FlyTo, GoHome, LiftOff, Shoot, Steps, TouchDown, Turn, Wait, moves
from nllm_ros.safety.situation import Situation


def check_knowledge(steps: Steps, situation: Situation) -> Refusal | None:
    vehicle = situation.vehicle
    if not vehicle.connected and not all(isinstance(step, Brake | Wait | TouchDown) for step in steps):
        return Refusal(ChainCode.NO_TELEMETRY)
    if moves(steps) or GoHome() in steps:
        if vehicle.overturned:
            return Refusal(ChainCode.LYING_OVERTURNED)
        if vehicle.start is None:
            return Refusal(ChainCode.NO_TELEMETRY if vehicle.gps else ChainCode.NO_GPS)
        if not situation.site.placed:
            return Refusal(ChainCode.SITE_NOT_PLACED)
    return None


def check_sequence(steps: Steps, situation: Situation) -> Refusal | None:
    airborne = situation.start.airborne
    # Armed on the ground, or about to be, it may be lifting off as we speak.
    may_land = airborne or situation.vehicle.armed or situation.vehicle.busy is not None
    for step in steps:
        if isinstance(step, LiftOff):
            if airborne:
                return Refusal(ChainCode.ALREADY_AIRBORNE)
            airborne = may_land = True
        elif isinstance(step, TouchDown | GoHome):
            if not (may_land if isinstance(step, TouchDown) else airborne):
                return Refusal(ChainCode.ALREADY_LANDED)
            airborne = may_land = False
        elif isinstance(step, FlyTo | Turn | Circle) and not airborne:
            return Refusal(ChainCode.ON_THE_GROUND)
    return Refusal(ChainCode.HOVERS_AFTER_LANDING) if _hovers_after_landing(steps) else None


def _hovers_after_landing(steps: Steps) -> bool:
    """Whoever asks for that expects to be in the air. A wait on the ground may only time a take-off or the camera."""
    landed = waiting = False
    for step in steps:
        if landed and isinstance(step, Brake):
            return True
        landed = isinstance(step, TouchDown | GoHome) or (landed and not isinstance(step, LiftOff))
        waiting = landed and (isinstance(step, Wait) or (waiting and not isinstance(step, Shoot)))
    return waiting
