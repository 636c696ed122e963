"""Keeps the trail up to date as plans are flown and photographs are taken. It commands nothing."""

from nllm_ros.domain.capture import Capture
from nllm_ros.domain.copying import replace
from nllm_ros.domain.steps import Circle, FlyTo, Learn, LiftOff, Turn, moves
from nllm_ros.domain.vehicle import Pose
from nllm_ros.flight.run.stages import Run
from nllm_ros.flight.state import State
from nllm_ros.flight.watch.view import situation_of, start_of
from nllm_ros.jobs import trail
from nllm_ros.jobs.lessons import after_work, is_one_job
from nllm_ros.jobs.trail import Frame, Trail
from nllm_ros.safety.envelope import Envelope
from nllm_ros.safety.motion import pose_after


def frame_of(state: State) -> Frame | None:
    situation = situation_of(state)
    anchor, home = situation.vehicle.anchor, situation.vehicle.home
    return Frame(anchor, Envelope.of(situation).above_anchor_m) if anchor and home else None


def after_take_off(state: State) -> State:
    """Whoever is flying."""
    return _with(state, Trail(asked_deg=state.book.trail.asked_deg))


def before_step(state: State, run: Run) -> State:
    now = state.book.trail
    if run.index == 0 and moves(run.steps) and (frame := frame_of(state)):
        now = trail.setting_out(now, run.origin, frame)
    return _with(state, now if run.homing or is_one_job(run.job) else trail.before_step(now, run.step))


def after_step(state: State, run: Run) -> State:
    """Our own way home is no part of a round."""
    book, step, frame = state.book, run.step, frame_of(state)
    end = pose_after(step, run.origin) if isinstance(step, LiftOff | FlyTo | Turn | Circle) else start_of(state)
    if frame is None or end is None or run.homing or isinstance(step, Learn):
        return state
    if run.job and is_one_job(run.job):
        return _with(state, after_work(book.trail, run.job.progress, state.config.site, book.taught, frame))
    if state.run and is_one_job(state.run.job):
        return state  # camera work beside a job
    pitch_deg = state.telemetry.fresh_gimbal_deg(state.now.host_s)
    return _with(state, trail.after_step(book.trail, step, run.origin, end, frame, pitch_deg))


def after_picture(state: State, capture: Capture) -> State:
    """A job's own photographs are in its action."""
    was = state.book.trail
    if (state.run and is_one_job(state.run.job)) or (capture.job and capture.job == was.job):
        return state
    place = capture.model_dump(include={"north_m", "east_m", "altitude_m", "heading_deg"})
    if None in place.values() or (frame := frame_of(state)) is None:
        return state
    pose = Pose(**place, airborne=state.telemetry.airborne)
    return _with(state, trail.after_picture(was, pose, frame, capture.pitch_deg))


def _with(state: State, now: Trail) -> State:
    return state if now is state.book.trail else replace(state, book=replace(state.book, trail=now))
