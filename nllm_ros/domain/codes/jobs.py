"""Why a job, or a move about a structure, is refused or held."""

from enum import auto

from nllm_ros.domain.refusal import Code


class JobCode(Code):
    # validator
    UNKNOWN_AREA = auto()
    UNKNOWN_JOB = auto()
    JOB_UNREADABLE = auto()
    ONE_JOB_AT_A_TIME = auto()
    CAMERA_NOT_CONFIGURED = auto()
    AREA_OUT_OF_RANGE = auto()
    AREA_IS_EMPTY = auto()
    SPACING_LEAVES_GAPS = auto()
    TOO_MANY_PHOTOGRAPHS = auto()
    TOO_MANY_LINES = auto()
    JOB_TOO_LONG = auto()
    TOO_MANY_DETOURS = auto()
    NOT_A_STRUCTURE = auto()
    NO_STRUCTURE_NEAR = auto()
    WHICH_STRUCTURE = auto()
    NO_SUCH_FACE = auto()
    STANDOFF_INSIDE_MARGIN = auto()
    HEIGHTS_REVERSED = auto()
    ABOVE_THE_STRUCTURE = auto()
    OVER_THE_STRUCTURE = auto()
    NOWHERE_TO_WORK = auto()
    NOTHING_TO_CONTINUE = auto()
    NOTHING_LEFT = auto()
    JOB_HAS_CHANGED = auto()
    # approval
    JOB_SUMMARY = auto()
