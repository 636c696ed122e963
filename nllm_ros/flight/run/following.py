"""Flying a chain of waypoints. An ack says only that PX4 heard: it is telemetry that ends a step or fails it."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from nllm_ros.domain.codes.flight import FlightCode
from nllm_ros.domain.copying import replace
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.steps import Circle, FlyTo, Turn
from nllm_ros.domain.vehicle import STILL_MPS, Pose
from nllm_ros.flight.link import helm, px4
from nllm_ros.flight.link.px4 import RETRY_S
from nllm_ros.flight.link.sender import AckStatus, Channel
from nllm_ros.flight.run.stages import Run, Trigger, move
from nllm_ros.flight.run.waypoints import Motion, Waypoint, waypoint
from nllm_ros.flight.state import State, tell
from nllm_ros.flight.watch.authority import Aim
from nllm_ros.flight.watch.telemetry import STEADY_DPS
from nllm_ros.flight.watch.view import point_of, pose_of
from nllm_ros.japanese.speak.refusals.flight import COMMANDS

STALL_S = 8.0
_NUDGE_S = 2.0
_SETTLE_S = 2.0
_PROGRESS_M = 0.2
_DEGREES_PER_METRE = 30


@dataclass(frozen=True, slots=True)
class Turnout:
    """The state and the run after one look at a step, and whether the step has ended."""

    state: State
    run: Run
    end: "Ending" = None


Ending: TypeAlias = Literal["arrived"] | Refusal | None


@dataclass(frozen=True, slots=True)
class _Closeness:
    metres: float
    degrees: float
    speed_mps: float


# PX4 goes on closing in by itself, so the operator need not wait for the last decimetres. A photograph does.
_PROMPT = _Closeness(0.95, 4, 2.0)
_EXACT = _Closeness(0.5, 2, STILL_MPS)
_FINEST = _Closeness(0.3, 1.5, STILL_MPS)


def conclude(state: State, run: Run, news: Refusal) -> Turnout:
    """End the step with news that must be heard: as the plan's ending if it is the last, and otherwise at once."""
    if run.index + 1 < len(run.steps):
        state = tell(state, run, "notice", news)
    return Turnout(state, replace(run, summary=news), "arrived")


def failure(state: State) -> Refusal | None:
    """Why the command in flight came to nothing, if it has."""
    exchange = state.sender.get(Channel.FLIGHT)
    if exchange is None or exchange.outcome in (AckStatus.PENDING, AckStatus.ACCEPTED):
        return None
    code = FlightCode.COMMAND_REJECTED if exchange.outcome is AckStatus.REJECTED else FlightCode.COMMAND_UNANSWERED
    return Refusal(code, name=COMMANDS[exchange.command.name])


def begin(state: State, run: Run, step: Motion, number: int = 0) -> Turnout:
    goal, pose = waypoint(step, run.origin, number), pose_of(state)
    point = point_of(state, goal.pose)
    if pose is None or point is None:
        return Turnout(state, run, Refusal(FlightCode.POSITION_LOST))
    order = px4.reposition(point, goal.pose.heading_deg, goal.speed_mps)
    state = helm.command(replace(state, braking=None, resting_at=None), Channel.FLIGHT, order)
    run = move(run, Trigger.WAYPOINT_SENT, state.now)
    return Turnout(state, replace(run, waypoint=number, least_left=_left(goal, pose)))


def follow(state: State, run: Run, step: Motion) -> Turnout:
    goal, pose, now = waypoint(step, run.origin, run.waypoint), pose_of(state), state.now
    if pose is None:
        return Turnout(state, run, Refusal(FlightCode.POSITION_LOST))
    if not goal.last and goal.is_passed(pose):
        return begin(state, run, step, run.waypoint + 1)
    if (left := _left(goal, pose)) <= run.least_left - min(_PROGRESS_M, goal.speed_mps):
        run = replace(run, least_left=left, progressed=now)
    if goal.last and _has_arrived(state, run, step, goal, pose):
        return Turnout(replace(state, resting_at=goal.pose), run, "arrived")
    if helm.outcome(state, Channel.FLIGHT) is AckStatus.REJECTED:
        return Turnout(state, run, failure(state))
    taken = _is_taken(state)
    if now.surely_after(run.progressed, STALL_S):
        stalled = Refusal(FlightCode.NO_PROGRESS if taken else FlightCode.TARGET_NOT_TAKEN)
        return Turnout(state, run, failure(state) or stalled)
    if helm.outcome(state, Channel.FLIGHT) is AckStatus.ACCEPTED and (not taken or now.after(run.progressed, _NUDGE_S)):
        # That ack may have been for an earlier reposition. The target is absolute, so repeating it is harmless.
        state = helm.settle(state, AckStatus.PENDING) if _has_tries_left(state) else state
    return Turnout(state, run)


def _has_tries_left(state: State) -> bool:
    exchange = state.sender[Channel.FLIGHT]
    return exchange.tries < exchange.command.tries and state.now.after(exchange.sent, RETRY_S)


def _is_taken(state: State) -> bool:
    """Whether PX4 echoes our target, if it echoes any."""
    target, exchange = state.telemetry.fresh_target(state.now.host_s), state.sender.get(Channel.FLIGHT)
    point = exchange.command.point if exchange else None
    return target is None or point is None or Aim(point).covers(target)


def _left(goal: Waypoint, pose: Pose) -> float:
    return pose.distance_to(goal.pose) + goal.turn_left_deg(pose) / _DEGREES_PER_METRE


def _has_arrived(state: State, run: Run, step: Motion, goal: Waypoint, pose: Pose) -> bool:
    following = run.steps[run.index + 1 : run.index + 2]
    flies_on = all(isinstance(after, FlyTo | Turn | Circle) for after in following)
    has_settled = state.now.after(run.progressed, _SETTLE_S)
    near = _PROMPT if flies_on or has_settled else _EXACT
    metres, degrees = near.metres, near.degrees
    # A move shorter than the tolerance must still be seen to happen. A hover wanders as far, and that must not end a job.
    must_show = not (run.job and has_settled)
    if must_show and isinstance(step, FlyTo) and (length_m := run.origin.distance_to(goal.pose)) > _FINEST.metres:
        metres = min(metres, max(_FINEST.metres, 0.6 * length_m))
    if must_show and isinstance(step, Turn):
        degrees = min(degrees, max(_FINEST.degrees, 0.6 * abs(step.by_deg)))
    return (
        pose.distance_to(goal.pose) <= metres
        and goal.turn_left_deg(pose) <= degrees
        and state.telemetry.speed_mps <= near.speed_mps
        and state.telemetry.turn_dps <= STEADY_DPS  # a nose that sweeps through its target goes 15° past it
    )
