"""Why a sentence was not read as a command, or a plan does not match its sentence."""

from enum import auto

from nllm_ros.domain.refusal import Code


class LanguageCode(Code):
    # Nothing is asked for now.
    NO_REQUEST = auto()
    NEGATED = auto()
    ONLY_A_QUESTION = auto()
    QUOTED = auto()
    FOR_LATER = auto()
    TAKEN_BACK = auto()
    # Something is asked for that we cannot do. The name is the wording at fault.
    UNKNOWN_WORDING = auto()
    NO_SUCH_PLACE = auto()
    NO_SUCH_AREA = auto()
    NO_SUCH_STRUCTURE = auto()
    NO_SUCH_JOB = auto()
    AREA_IS_NO_PLACE = auto()
    NO_FLY_PLACE = auto()
    NOT_THIS_VEHICLE = auto()
    NO_SUCH_ABILITY = auto()
    NO_SUCH_READING = auto()
    NO_SUCH_CONDITION = auto()
    RESERVATION = auto()
    NOTHING_TO_REFER_TO = auto()
    # Text can do none of these, so the reply names what does.
    USE_THE_RESUME_BUTTON = auto()
    USE_THE_APPROVE_BUTTON = auto()
    USE_THE_COMMAND_LINE = auto()
    # Questions back. The name is a sentence that would work.
    ASK_AMOUNT = auto()
    ASK_DIRECTION = auto()
    ASK_UNIT = auto()
    ASK_PLACE = auto()
    ASK_AREA = auto()
    ASK_STRUCTURE = auto()
    ASK_NAME = auto()
    ASK_NOTE = auto()
    ASK_ORBIT = auto()
    ASK_LAND_OR_DESCEND = auto()
    ASK_ALTITUDE_OR_DISTANCE = auto()
    ASK_RULE = auto()
    ASK_ORDER = auto()
    ASK_CORRECTION = auto()
    ASK_ONE_AT_A_TIME = auto()
    ASK_MISHEARD = auto()
    ASK_AGAIN = auto()
    ASK_WHICH = auto()
    # Grounding. The name is the clause.
    STEP_NOT_SAID = auto()
    STEP_DROPPED = auto()
    STEP_DIFFERS = auto()
    UNFAMILIAR_WORDING = auto()
