"""What is taught in flight."""

from enum import auto

from nllm_ros.domain.refusal import Code


class TeachingCode(Code):
    # validator, and the bridge again
    NAME_TAKEN = auto()
    NAME_IS_A_WORD = auto()
    NAME_IS_PERSONAL = auto()
    TOO_MUCH_TAUGHT = auto()
    ZONE_TOO_WIDE = auto()
    NOTHING_FLOWN = auto()
    ROUND_TOO_LONG = auto()
    # the bridge
    NO_ROOM_FOR_ROUND = auto()
    PLACE_KEPT = auto()
    ROUND_KEPT = auto()
    JOB_KEPT = auto()
    ZONE_KEPT = auto()
    LESSON_NOT_KEPT = auto()
    ZONE_NOT_KEPT = auto()
    ZONE_ENDS_PLAN = auto()
    TAUGHT_DAMAGED = auto()
