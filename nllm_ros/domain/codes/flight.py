"""What the bridge has to report. The Japanese is in ``japanese/speak/refusals/flight.py``."""

from collections.abc import Mapping
from enum import auto

from nllm_ros.domain.refusal import Code
from nllm_ros.domain.vehicle import Authority


class FlightCode(Code):
    # The stop
    STOPPED = auto()
    STOP_BRAKING = auto()
    STOP_ON_GROUND = auto()
    STOP_NOT_SENT = auto()
    STOP_UNHEARD = auto()
    BRAKE_UNCONFIRMED = auto()
    NOT_BRAKING_YET = auto()
    LATE_COMMAND = auto()
    BRAKING_AGAIN = auto()
    DISARMING = auto()
    CALL_OVERTAKEN = auto()
    CALL_EXPIRED = auto()
    RULES_DROPPED = auto()
    RESUMED = auto()
    CANNOT_RESUME = auto()
    STILL_LATCHED = auto()
    STATE_DAMAGED = auto()
    STARTED_AIRBORNE = auto()
    LATCH_NOT_SAVED = auto()
    LATCH_NOT_CLEARED = auto()

    # Who is flying
    PILOT_HAS_CONTROL = auto()
    GROUND_STATION_HAS_CONTROL = auto()
    FAILSAFE_HAS_CONTROL = auto()
    AWAITING_RESUME = auto()

    # A plan that the bridge will not take
    PLAN_MALFORMED = auto()
    PLAN_REPEATED = auto()
    PLAN_OUTDATED = auto()
    PLAN_EXPIRED = auto()
    PLAN_START_MOVED = auto()
    PLAN_WHILE_LATCHED = auto()
    PLAN_WHILE_BUSY = auto()
    PLAN_NOT_RECORDED = auto()
    NOT_A_MULTICOPTER = auto()

    # The link
    NO_VEHICLE = auto()
    VEHICLE_UNHEARD = auto()
    LINK_LOST = auto()
    LINK_RESTORED = auto()
    LINK_NEEDS_SIGNING = auto()
    AUTOPILOT_REBOOTED = auto()
    BRIDGE_CLOSING = auto()

    # A step that fails
    COMMAND_REJECTED = auto()
    COMMAND_UNANSWERED = auto()
    ARMING_DENIED = auto()
    ARMING_DENIED_UNHEALTHY = auto()
    NO_PROGRESS = auto()
    TARGET_NOT_TAKEN = auto()
    NO_CAMERA = auto()
    NO_GIMBAL = auto()
    CAMERA_REJECTED = auto()
    GIMBAL_REJECTED = auto()
    PHOTO_FAILED = auto()
    GIMBAL_FELL_SHORT = auto()

    # The guard
    POSITION_LOST = auto()
    GPS_LOST = auto()
    BATTERY_LOST = auto()
    BATTERY_BELOW_MINIMUM = auto()
    TIME_TO_COME_HOME = auto()
    BUDGET_SPENT = auto()
    LEFT_ENVELOPE = auto()
    HOME_MOVED = auto()
    UNEXPECTEDLY_GROUNDED = auto()
    OUTSIDE_NEW_LIMIT = auto()
    RULE_FIRED = auto()
    OVERTURNED = auto()

    # What becomes of a plan
    PLAN_DROPPED = auto()
    PLAN_DROPPED_HOLDING = auto()
    PLAN_DROPPED_UNHEARD = auto()
    PX4_CARRIES_ON = auto()
    PLAN_REPLACED = auto()
    WILL_HOLD = auto()
    WILL_LAND = auto()
    WILL_RETURN = auto()
    SENT_UNHEARD = auto()
    RETURN_CLIMBS = auto()
    RETURNING_BY_OWN_WAY = auto()
    ARRIVED = auto()
    HOLDING = auto()
    NOSE_SWUNG = auto()
    FACING = auto()
    LANDED = auto()
    ON_THE_GROUND = auto()
    PHOTO_TAKEN = auto()
    PHOTO_UNCONFIRMED = auto()
    VIDEO_STARTED = auto()
    VIDEO_STOPPED = auto()
    ENDING_RECORDING = auto()
    GIMBAL_SET = auto()
    GIMBAL_UNCONFIRMED = auto()
    SETTING_KEPT = auto()


WHO: Mapping[Authority, FlightCode] = {
    "pilot": FlightCode.PILOT_HAS_CONTROL,
    "ground_station": FlightCode.GROUND_STATION_HAS_CONTROL,
    "failsafe": FlightCode.FAILSAFE_HAS_CONTROL,
}
