"""The camera and the gimbal, by MAVLink's camera and gimbal-manager protocols.

An ack means only that a command was heard. A tilt ends when the gimbal reports its angle, and a photograph when the
camera reports it taken. One that reports nothing is given time, and the reply then claims no more than the ack.
"""

from nllm_ros.domain.codes.camera import CameraCode
from nllm_ros.domain.codes.flight import FlightCode
from nllm_ros.domain.copying import replace
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.steps import Shoot
from nllm_ros.flight.link import helm, px4
from nllm_ros.flight.link.sender import AckStatus, Channel
from nllm_ros.flight.run import intervals, shutter
from nllm_ros.flight.run.following import Turnout, conclude
from nllm_ros.flight.run.roll import Fate, Interval
from nllm_ros.flight.run.stages import Run, RunStage, Trigger, move
from nllm_ros.flight.state import State
from nllm_ros.flight.watch.view import reaches_vehicle
from nllm_ros.japanese.speak import status
from nllm_ros.japanese.speak.refusals.flight import COMMANDS

_SWING_S = 4.0  # for a gimbal that reports nothing, or has stopped closing in
_ON_ANGLE_DEG = 2.0
_NEAR_ANGLE_DEG = 6.0
_CLOSING_DEG = 1.0
_USING = (RunStage.TAKING_GIMBAL, RunStage.COMMANDED)


def shoot(state: State, run: Run, step: Shoot) -> Turnout:
    if step.action == "interval_stop":
        state, ended = intervals.end(state)
        return conclude(state, run, ended[0] if ended else Refusal(CameraCode.NO_INTERVAL))
    if run.stage is RunStage.READY and _in_use(state, run):
        return Turnout(state, run)
    if step.action in ("photo", "interval_start"):
        return _photograph(state, run, step)
    return _begin(state, run, step) if run.stage is RunStage.READY else _await_answer(state, run, step)


def _photograph(state: State, run: Run, step: Shoot) -> Turnout:
    """An interval begins with a photograph, so it is said to have begun only once the camera has answered."""
    if run.stage is RunStage.READY:
        if not shutter.is_ready(state):
            return Turnout(state, run)
        state = shutter.press_for(state, run)
        return Turnout(state, move(run, Trigger.COMMAND_SENT, state.now))
    exposure = shutter.last_of(state, run.id)
    if exposure and not exposure.counts:
        return Turnout(shutter.repeat_if_due(state), run)
    if step.action == "interval_start" and step.interval_s:
        state = replace(state, interval=Interval(run.id, step.interval_s, state.roll.shot))
        return conclude(state, run, Refusal(CameraCode.INTERVAL_STARTED, step.interval_s))
    if shutter.is_exposing(state, run.id):
        return Turnout(state, run)
    code = FlightCode.PHOTO_TAKEN if exposure and exposure.fate is Fate.CONFIRMED else FlightCode.PHOTO_UNCONFIRMED
    return _ends(state, replace(run, photos=run.photos + 1), code)


def _await_answer(state: State, run: Run, step: Shoot) -> Turnout:
    is_gimbal = step.action == "gimbal"
    outcome = helm.outcome(state, Channel.PAYLOAD)
    if outcome is AckStatus.PENDING:
        return Turnout(state, replace(run, progressed=state.now))
    if outcome is AckStatus.UNANSWERED and not reaches_vehicle(state):
        # The link is to blame. A timed recording stays in the ledger, to be ended when the link returns.
        return Turnout(state, run, Refusal(FlightCode.COMMAND_UNANSWERED, name=COMMANDS["camera"]))
    if step.action.startswith("video"):
        state = _note_video(state, run, step, obeyed=outcome is AckStatus.ACCEPTED)
    if is_gimbal and outcome is not AckStatus.ACCEPTED and run.job and state.telemetry.gimbal is None:
        return conclude(state, run, Refusal(CameraCode.TILT_NOT_CONFIRMED))  # its camera may be fixed as the job needs
    if outcome is AckStatus.REJECTED:
        return Turnout(state, run, Refusal(FlightCode.GIMBAL_REJECTED if is_gimbal else FlightCode.CAMERA_REJECTED))
    if outcome is not AckStatus.ACCEPTED:
        return Turnout(state, run, Refusal(FlightCode.NO_GIMBAL if is_gimbal else FlightCode.NO_CAMERA))
    if run.stage is RunStage.TAKING_GIMBAL:
        state = helm.command(state, Channel.PAYLOAD, px4.tilt_gimbal(step.pitch_deg or 0))
        return Turnout(state, replace(move(run, Trigger.COMMAND_SENT, state.now), least_left=180))
    if is_gimbal:
        return _watch_gimbal(state, run, step.pitch_deg or 0)
    return _ends(state, run, FlightCode.VIDEO_STARTED if step.action == "video_start" else FlightCode.VIDEO_STOPPED)


def _ends(state: State, run: Run, code: FlightCode) -> Turnout:
    return Turnout(state, replace(run, summary=Refusal(code)), "arrived")


def _note_video(state: State, run: Run, step: Shoot, *, obeyed: bool) -> State:
    if obeyed:
        state = replace(state, telemetry=replace(state.telemetry, recording=step.action == "video_start"))
    return state if obeyed and step.action == "video_start" else _recording_for(state, None)


def _recording_for(state: State, plan_id: str | None) -> State:
    return replace(state, ledger=state.ledger.model_copy(update={"recording_for": plan_id}))


def _watch_gimbal(state: State, run: Run, goal_deg: float) -> Turnout:
    gimbal = state.telemetry.gimbal if state.telemetry.gimbal_at > run.since.host_s else None
    at_rest = state.now.after(run.progressed, _SWING_S)
    if gimbal is None and at_rest and run.job:
        return conclude(state, run, Refusal(CameraCode.TILT_NOT_CONFIRMED))
    if gimbal is None:
        return _ends(state, run, FlightCode.GIMBAL_UNCONFIRMED) if at_rest else Turnout(state, run)
    left_deg = abs(gimbal.degrees - goal_deg)
    if left_deg <= _ON_ANGLE_DEG or (at_rest and left_deg <= _NEAR_ANGLE_DEG):
        return _ends(state, run, FlightCode.GIMBAL_SET)
    if left_deg <= run.least_left - _CLOSING_DEG:
        return Turnout(state, replace(run, least_left=left_deg, progressed=state.now))
    short = Refusal(FlightCode.GIMBAL_FELL_SHORT, name=status.tilt(round(gimbal.degrees)))
    return Turnout(state, run, short if at_rest else None)


def _in_use(state: State, run: Run) -> bool:
    others = (other for other in (state.run, *state.asides) if other and other.id != run.id)
    return any(isinstance(other.step, Shoot) and other.stage in _USING for other in others)


def _begin(state: State, run: Run, step: Shoot) -> Turnout:
    telemetry = state.telemetry
    if step.action == "video_stop" and state.interval and state.ledger.recording_for != run.id:
        # 「撮影を止めて」 ends whichever is going on. The end of a timed recording ends only that.
        if not telemetry.recording:
            state, (ended,) = intervals.end(state)
            return conclude(state, run, ended)
        state = intervals.end_aloud(state)
    if step.action == "gimbal":
        # PX4 takes the gimbal back at each Land and Return, so we ask for it every time.
        order = px4.take_gimbal(telemetry.heartbeat.system if telemetry.heartbeat else 1)
        return Turnout(helm.command(state, Channel.PAYLOAD, order), move(run, Trigger.GIMBAL_ASKED, state.now))
    camera = telemetry.camera or px4.FIRST_CAMERA
    order = px4.video(camera, on=step.action == "video_start")
    state = _recording_for(state, run.id if Shoot(action="video_stop") in run.remaining else None)
    if telemetry.camera is None:
        order = replace(order, tries=shutter.TRIES_UNSEEN)
    return Turnout(helm.command(state, Channel.PAYLOAD, order), move(run, Trigger.COMMAND_SENT, state.now))
