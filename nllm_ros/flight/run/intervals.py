"""Shooting at intervals. We order each picture ourselves, so none is taken once the bridge is gone."""

from nllm_ros.domain.codes.camera import CameraCode
from nllm_ros.domain.copying import replace
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.steps import FlyTo
from nllm_ros.flight.run import captures, shutter
from nllm_ros.flight.state import Reason, State, tell
from nllm_ros.flight.watch.view import elapsed_s


def tick(state: State) -> State:
    if (interval := state.interval) is None:
        return state
    if fault := shutter.fault_of(state, interval.id):
        return end_aloud(state, fault)
    if interval.awaits and (last := shutter.last_of(state, interval.id)) and not last.counts:
        return shutter.repeat_if_due(state)
    interval = replace(interval, taken=interval.taken + interval.awaits, awaits=False)
    late_s = elapsed_s(state, interval.since) - interval.period_s
    is_surveying = state.run and isinstance(state.run.step, FlyTo) and state.run.step.pictures
    if late_s < 0 or is_surveying or not shutter.is_ready(state):
        return replace(state, interval=interval)
    # A tick's lateness does not add up, and pictures that were missed are not made up for.
    since = replace(state.now, vehicle_s=state.now.vehicle_s - late_s * (late_s < interval.period_s / 2))
    state = replace(state, interval=replace(interval, since=since, awaits=True))
    return shutter.press(state, interval.id, captures.here(state).model_copy(update={"plan_id": interval.plan_id}))


def end(state: State) -> tuple[State, tuple[Refusal, ...]]:
    """With the words for it, if there was one to end."""
    if (interval := state.interval) is None:
        return state, ()
    last = shutter.last_of(state, interval.id)
    taken = interval.taken + (interval.awaits and last is not None and last.counts)
    return replace(state, interval=None), (Refusal(CameraCode.INTERVAL_ENDED, taken),)


def end_aloud(state: State, *reasons: Reason) -> State:
    state, ended = end(state)
    return tell(state, None, "notice", *reasons, *ended) if ended else state
