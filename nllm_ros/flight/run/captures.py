"""The record of each photograph and note: logged, and published on ``capture``."""

from nllm_ros.domain import geodesy
from nllm_ros.domain.capture import Capture, CaptureNote
from nllm_ros.domain.codes.camera import CameraCode
from nllm_ros.domain.copying import replace
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.vehicle import Pose
from nllm_ros.flight.events import Log, ShowCapture
from nllm_ros.flight.run import retracing
from nllm_ros.flight.state import State, emit
from nllm_ros.flight.watch.view import pose_of
from nllm_ros.safety.personal_data import mask_as_typed

_LONGEST_LEAD_S = 0.5
_DIGITS = {"lat": 7, "lon": 7, "amsl_m": 2, "north_m": 2, "east_m": 2, "altitude_m": 2}


def pose_when_heard(state: State) -> Pose | None:
    """Where the vehicle will be when an order sent now reaches the camera: a round trip on from its last position.

    The camera's quickest answer and the echo of a ping each take at least that long.
    """
    pose, heard = pose_of(state), state.telemetry
    if pose is None or heard.position is None or heard.echo is None or not state.roll.delays_s:
        return pose
    lead_s = min(*state.roll.delays_s, heard.echo_at - heard.echo.sent_s, _LONGEST_LEAD_S)
    north_m, east_m = pose.north_m + lead_s * heard.position.north_mps, pose.east_m + lead_s * heard.position.east_mps
    return pose.model_copy(update={"north_m": north_m, "east_m": east_m})


def here(state: State, *, ordered: bool = True) -> Capture:
    """A photograph that we order now, or else one that has just been taken. It has no number yet."""
    pose = pose_when_heard(state) if ordered else pose_of(state)
    position, anchor = state.telemetry.position, state.ledger.anchor
    pitch_deg = state.telemetry.fresh_gimbal_deg(state.now.host_s)
    capture = Capture(number=0, utc_s=round(state.wall.timestamp(), 3), pitch_deg=pitch_deg)
    if pose is None or position is None or anchor is None:
        return capture
    lat, lon = geodesy.to_global(anchor, pose.north_m, pose.east_m)
    local = pose.model_dump(exclude={"airborne"}) | {"amsl_m": position.point.amsl_m}
    metres = {name: round(float(value), 2) for name, value in local.items()}
    return capture.model_copy(update={"lat": round(lat, 7), "lon": round(lon, 7), **metres})


def moved_on(state: State, capture: Capture, share: float) -> Capture:
    """It was taken this share of the way from where it says to where the vehicle is now."""
    was, now = (
        each.model_dump(include=set(_DIGITS), exclude_none=True) for each in (capture, here(state, ordered=False))
    )
    between = {key: round(was[key] + share * (now[key] - was[key]), _DIGITS[key]) for key in was.keys() & now.keys()}
    return capture.model_copy(update=between)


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
    where = here(state, ordered=False).model_dump(include={"utc_s", "lat", "lon", "north_m", "east_m", "altitude_m"})
    reason = Refusal(CameraCode.NOTE_KEPT, about) if about else Refusal(CameraCode.NOTE_KEPT_ALONE)
    return _publish(state, CaptureNote(number=about, text=mask_as_typed(text), **where)), reason


def _struck_off(state: State, capture: Capture) -> State:
    others = tuple(other for other in state.ledger.unrecorded if other.number != capture.number)
    return replace(state, ledger=state.ledger.model_copy(update={"unrecorded": others}))


def _publish(state: State, entry: Capture | CaptureNote) -> State:
    return emit(state, Log(entry.kind, entry.model_dump()), ShowCapture(entry))
