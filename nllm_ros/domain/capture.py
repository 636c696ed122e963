"""A photograph and a note, as the bridge logs them (kinds ``capture`` and ``note``) and publishes them on ``capture``."""

from typing import Literal

from nllm_ros.domain.record import Record


class Capture(Record):
    """The pose is the vehicle's when the camera was told to shoot, and is None where telemetry lacked it."""

    v: Literal[1] = 1
    kind: Literal["capture"] = "capture"
    number: int  # counted from 1 over the state folder's life
    utc_s: float  # since 1970
    lat: float | None = None
    lon: float | None = None
    amsl_m: float | None = None
    north_m: float | None = None
    east_m: float | None = None
    altitude_m: float | None = None
    heading_deg: float | None = None
    pitch_deg: float | None = None  # the gimbal's, up positive
    plan_id: str | None = None
    job: str | None = None  # its title
    mark: int | None = None  # its number in that job, which is the same on every day
    confirmed: bool = False  # by the camera's CAMERA_IMAGE_CAPTURED
    camera_index: int | None = None
    file: str | None = None


class CaptureNote(Record):
    v: Literal[1] = 1
    kind: Literal["note"] = "note"
    number: int | None  # the last photograph of this flight; with none, the note stands alone at its position
    utc_s: float
    text: str
    lat: float | None = None
    lon: float | None = None
    north_m: float | None = None
    east_m: float | None = None
    altitude_m: float | None = None
