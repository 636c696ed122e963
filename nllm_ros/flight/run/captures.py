"""The record of each photograph and note: logged, and published on ``capture``."""

from nllm_ros.domain.capture import Capture, CaptureNote
from nllm_ros.domain.codes.camera import CameraCode
from nllm_ros.domain.copying import replace
from nllm_ros.domain.refusal import Refusal
from nllm_ros.flight.events import Log, ShowCapture
from nllm_ros.flight.run import retracing
from nllm_ros.flight.state import State, emit
from nllm_ros.flight.watch.view import pose_of
from nllm_ros.safety.personal_data import mask


def here(state: State) -> Capture:
    """A photograph taken now, as yet without a number."""
    pose, position = pose_of(state), state.telemetry.position
    pitch_deg = state.telemetry.fresh_gimbal_deg(state.now.host_s)
    capture = Capture(number=0, utc_s=round(state.wall.timestamp(), 3), pitch_deg=pitch_deg)
    if pose is None or position is None:
        return capture
    point, local = position.point, pose.model_dump(exclude={"airborne"})
    metres = {name: round(float(value), 2) for name, value in (local | {"amsl_m": point.amsl_m}).items()}
    return capture.model_copy(update={"lat": point.lat, "lon": point.lon, **metres})


def number(state: State, capture: Capture) -> tuple[State, Capture]:
    """The ledger keeps it until it is recorded, so that a kill loses none."""
    book = state.ledger
    capture = capture.model_copy(update={"number": book.captures + 1})
    changes = {"captures": capture.number, "last_capture": capture.number, "unrecorded": (*book.unrecorded, capture)}
    return retracing.after_picture(replace(state, ledger=book.model_copy(update=changes)), capture), capture


def record(state: State, capture: Capture) -> State:
    return _publish(_struck_off(state, capture), capture)


def discard(state: State, capture: Capture) -> State:
    """It was not taken after all. Its number is not used again."""
    if state.ledger.last_capture == capture.number:
        state = replace(state, ledger=state.ledger.model_copy(update={"last_capture": None}))
    return _struck_off(state, capture)


def keep_note(state: State, text: str) -> tuple[State, Refusal]:
    about = state.ledger.last_capture
    where = here(state).model_dump(include={"utc_s", "lat", "lon", "north_m", "east_m", "altitude_m"})
    reason = Refusal(CameraCode.NOTE_KEPT, about) if about else Refusal(CameraCode.NOTE_KEPT_ALONE)
    return _publish(state, CaptureNote(number=about, text=mask(text), **where)), reason


def _struck_off(state: State, capture: Capture) -> State:
    others = tuple(other for other in state.ledger.unrecorded if other.number != capture.number)
    return replace(state, ledger=state.ledger.model_copy(update={"unrecorded": others}))


def _publish(state: State, entry: Capture | CaptureNote) -> State:
    return emit(state, Log(entry.kind, entry.model_dump()), ShowCapture(entry))
