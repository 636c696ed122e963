"""Whether a plan or a service call may fly. The bridge trusts no message, so it starts from no."""

from nllm_ros.domain.codes.camera import CameraCode
from nllm_ros.domain.codes.flight import WHO, FlightCode
from nllm_ros.domain.copying import replace
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.result import Err
from nllm_ros.domain.steps import (
    Brake,
    FlyTo,
    GoHome,
    Shoot,
    Steps,
    TouchDown,
    is_aside,
    is_camera_work,
    is_way_down,
    moves,
    pre_empts,
)
from nllm_ros.domain.units import shortest_turn
from nllm_ros.domain.vehicle import Pose
from nllm_ros.domain.wire import OLDEST_PLAN_S, ApprovedPlan, decode
from nllm_ros.flight import kill_switch
from nllm_ros.flight.events import Log, ServiceAnswer, ServiceName
from nllm_ros.flight.run import progress, runner
from nllm_ros.flight.state import Reason, State, code_of, emit, log, tell, words
from nllm_ros.flight.watch.view import reaches_vehicle, situation_of, start_of
from nllm_ros.safety import photography
from nllm_ros.safety.recheck import recheck

WAYS_DOWN: dict[str, tuple[Steps, FlightCode]] = {
    "hold": ((Brake(),), FlightCode.WILL_HOLD),
    "land": ((TouchDown(),), FlightCode.WILL_LAND),
    "return_home": ((GoHome(),), FlightCode.WILL_RETURN),
}
_NEAR_M = 2.0
_NEAR_DEG = 20.0
_MOST_ASIDES = 8
_IDS_KEPT = 256
_LOGGED_CHARACTERS = 4000


def receive_plan(state: State, payload: str) -> State:
    decoded = decode(ApprovedPlan, payload)
    if isinstance(decoded, Err):
        state = log(state, "plan", id=None, plan=None, accepted=False, code=FlightCode.PLAN_MALFORMED.value)
        return tell(state, None, "refused", FlightCode.PLAN_MALFORMED)
    plan = decoded.value
    repeated = any(plan.id == seen for seen, _ in state.seen)
    reasons = (FlightCode.PLAN_REPEATED,) if repeated else _objections(state, plan)
    needs_record = not reasons and not is_way_down(plan.steps)
    code = code_of(reasons[0]) if reasons else "ok"
    entry = {"id": plan.id, "plan": plan.plan[:_LOGGED_CHARACTERS], "accepted": not reasons, "code": code}
    state = emit(state, Log("plan", entry, receipt_for=plan.id if needs_record else None))
    if repeated:
        return tell(state, None, "refused", *reasons)  # under its id, this would read as the end of the first
    state = _remember(state, plan.id)
    if reasons:
        return tell(state, plan.id, "refused", *reasons)
    if moves(plan.steps):
        state = replace(state, last_motion=(plan.plan[:_LOGGED_CHARACTERS], state.now.host_s))
    return runner.start(state, plan.id, plan.steps, recorded=not needs_record, job=plan.job)


def serve(state: State, name: ServiceName) -> State:
    steps, intent = WAYS_DOWN[name]
    if reasons := check_steps(state, steps):
        return answer(state, name, False, *reasons)
    return start_own(answer(state, name, True, promise(state, intent)), name, steps)


def promise(state: State, intent: FlightCode) -> FlightCode:
    """A way down is always tried, but is promised only to a vehicle that can take it."""
    if not reaches_vehicle(state):
        return FlightCode.SENT_UNHEARD
    if state.telemetry.overturned:
        return FlightCode.OVERTURNED
    return intent if state.telemetry.airborne else FlightCode.ON_THE_GROUND


def end_orphaned_recording(state: State) -> State:
    """A timed recording would go on for ever once its plan had been dropped."""
    owner = state.ledger.recording_for
    if owner is None or any(run and run.id == owner for run in (state.run, *state.asides)):
        return state
    if not reaches_vehicle(state):
        return state
    state = start_own(tell(state, None, "notice", FlightCode.ENDING_RECORDING), "camera", (Shoot(action="video_stop"),))
    return replace(state, ledger=state.ledger.model_copy(update={"recording_for": state.asides[-1].id}))


def start_own(state: State, name: str, steps: Steps) -> State:
    """Begin a plan that no commander sent: a service's, a standing rule's or our own."""
    plan_id = f"{name}:{state.switch.epoch}:{round(state.now.host_s * 1000)}"
    return runner.start(state, plan_id, steps, recorded=True)


def answer(state: State, name: ServiceName, ok: bool, *reasons: Reason) -> State:
    state = log(state, "service", name=name, ok=ok, code=code_of(reasons[0]))
    return emit(tell(state, None, "notice" if ok else "refused", *reasons), ServiceAnswer(ok, words(*reasons)))


def check_steps(state: State, steps: Steps) -> tuple[Reason, ...]:
    """Why these steps may not begin now; empty if they may."""
    heartbeat = state.telemetry.heartbeat
    if not state.control.surveyed or heartbeat is None:
        return (FlightCode.VEHICLE_UNHEARD,)
    if state.control.who != "us" and not is_camera_work(steps):
        return (WHO[state.control.who], FlightCode.AWAITING_RESUME)
    if not kill_switch.lets_through(state.switch, steps):
        return (FlightCode.PLAN_WHILE_LATCHED,)
    if not heartbeat.multicopter and moves(steps):
        return (FlightCode.NOT_A_MULTICOPTER,)
    if len(state.asides) >= _MOST_ASIDES if is_aside(steps) else state.run and not pre_empts(steps):
        return (FlightCode.PLAN_WHILE_BUSY,)
    if _tilts_during_a_survey(state, steps):
        return (CameraCode.CAMERA_IS_SURVEYING,)
    refusal = recheck(steps, situation_of(state))
    return (refusal,) if refusal else ()


def _objections(state: State, plan: ApprovedPlan) -> tuple[Reason, ...]:
    if plan.epoch != state.switch.epoch:
        return (FlightCode.PLAN_OUTDATED,)
    only_brakes = plan.steps == (Brake(),)  # better late than never
    if not (only_brakes or 0 <= state.now.host_s - plan.stamp <= OLDEST_PLAN_S):
        return (FlightCode.PLAN_EXPIRED,)
    if plan.job and not progress.is_sound(plan.job, plan.steps):
        return (FlightCode.PLAN_MALFORMED,)
    if reasons := check_steps(state, plan.steps):
        return reasons
    if plan.job and any(run and run.job for run in (state.run, *state.asides)):  # two would move each other's progress
        return (FlightCode.PLAN_WHILE_BUSY,)
    is_a_job = plan.job is not None and plan.job.progress.kind != "route"
    if is_a_job and (refusal := photography.check_job(plan.steps, situation_of(state))):
        return (refusal,)
    if moves(plan.steps) and not _is_near(plan.start, start_of(state)):
        return (Refusal(FlightCode.PLAN_START_MOVED),)
    return ()


def _tilts_during_a_survey(state: State, steps: Steps) -> bool:
    tilts = is_aside(steps) and any(isinstance(step, Shoot) and step.action == "gimbal" for step in steps)
    left = state.run.remaining if tilts and state.run else ()
    return any(isinstance(step, FlyTo) and step.pictures for step in left)


def _is_near(planned: Pose | None, start: Pose | None) -> bool:
    if planned is None or start is None or planned.airborne != start.airborne:
        return False
    turned_deg = abs(shortest_turn(planned.heading_deg, start.heading_deg))
    return planned.distance_to(start) <= _NEAR_M and turned_deg <= _NEAR_DEG


def _remember(state: State, plan_id: str) -> State:
    """An id is forgotten only once its stamp alone would refuse it."""
    seen, now = state.seen, state.now.host_s
    if len(seen) >= _IDS_KEPT and now - seen[0][1] > OLDEST_PLAN_S:
        seen = tuple(entry for entry in seen[:-_IDS_KEPT] if now - entry[1] <= OLDEST_PLAN_S) + seen[-_IDS_KEPT:]
    return replace(state, seen=(*seen, (plan_id, now)))
