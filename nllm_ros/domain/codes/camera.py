"""Photographs on the move and at intervals, notes, and a job in the bridge's hands."""

from enum import auto

from nllm_ros.domain.refusal import Code


class CameraCode(Code):
    # Refusals
    CAMERA_ABSENT = auto()
    INTERVAL_TOO_SHORT = auto()
    PICTURES_OFF_THE_LEG = auto()
    CAMERA_IS_SURVEYING = auto()

    # Photographs and notes
    PICTURE_OUT_OF_PLACE = auto()
    TILT_NOT_CONFIRMED = auto()
    INTERVAL_STARTED = auto()
    INTERVAL_ENDED = auto()
    NO_INTERVAL = auto()
    NOTE_KEPT = auto()
    NOTE_KEPT_ALONE = auto()

    # A job
    JOB_DONE = auto()
    JOB_UNFINISHED = auto()
    JOB_PHOTOGRAPHS = auto()
    JOB_UNCONFIRMED = auto()
    BATTERY_ENDS_JOB = auto()
    JOB_RETURNS = auto()
    JOB_AWAITS_RETURN = auto()
