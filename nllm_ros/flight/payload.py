"""The camera and the gimbal, by MAVLink's camera and gimbal-manager protocols."""

from dataclasses import replace

from nllm_ros.domain.flight_codes import FlightCode
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.steps import Shoot
from nllm_ros.flight import helm, px4
from nllm_ros.flight.following import Turnout
from nllm_ros.flight.sender import Channel, Outcome
from nllm_ros.flight.state import Run, Stage, State

_TRIES_UNSEEN = 4  # for a camera that has sent no heartbeat


def shoot(state: State, run: Run, step: Shoot) -> Turnout:
    is_gimbal = step.action == "gimbal"
    if run.stage is Stage.READY:
        return Turnout(state, run) if _in_use(state, run) else _begin(state, run, step)
    outcome = helm.outcome(state, Channel.PAYLOAD)
    if outcome is Outcome.PENDING:
        return Turnout(state, run)
    if outcome is Outcome.REJECTED:
        return Turnout(state, run, Refusal(FlightCode.GIMBAL_REJECTED if is_gimbal else FlightCode.CAMERA_REJECTED))
    if outcome is not Outcome.ACCEPTED:
        return Turnout(state, run, Refusal(FlightCode.NO_GIMBAL if is_gimbal else FlightCode.NO_CAMERA))
    if run.stage is Stage.PREPARING:
        state = helm.command(state, Channel.PAYLOAD, px4.tilt_gimbal(step.pitch_deg or 0))
        return Turnout(state, replace(run, stage=Stage.COMMANDED))
    return Turnout(state, run, "arrived")


def _in_use(state: State, run: Run) -> bool:
    others = (other for other in (state.run, *state.asides) if other and other.id != run.id)
    return any(isinstance(other.step, Shoot) and other.stage in (Stage.PREPARING, Stage.COMMANDED) for other in others)


def _begin(state: State, run: Run, step: Shoot) -> Turnout:
    telemetry = state.telemetry
    if step.action == "gimbal":
        # PX4 takes the gimbal back at each Land and Return, so we ask for it every time.
        order = px4.take_gimbal(telemetry.heartbeat.system if telemetry.heartbeat else 1)
        return Turnout(helm.command(state, Channel.PAYLOAD, order), replace(run, stage=Stage.PREPARING))
    camera = telemetry.camera or px4.FIRST_CAMERA
    if step.action == "photo":
        state = replace(state, ledger=state.ledger.model_copy(update={"photos": state.ledger.photos + 1}))
        order = px4.photo(camera, state.ledger.photos)
    else:
        order = px4.video(camera, on=step.action == "video_start")
    if telemetry.camera is None:
        order = replace(order, tries=_TRIES_UNSEEN)
    return Turnout(helm.command(state, Channel.PAYLOAD, order), replace(run, stage=Stage.COMMANDED))
