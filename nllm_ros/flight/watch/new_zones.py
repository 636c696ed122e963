"""A zone has just been drawn round the vehicle. That is no excursion, and from now on the vehicle may only leave it."""

from nllm_ros.domain.codes.chain import ChainCode
from nllm_ros.domain.codes.teaching import TeachingCode
from nllm_ros.domain.copying import replace
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.result import Ok
from nllm_ros.domain.steps import FlyTo, moves
from nllm_ros.flight.run import runner
from nllm_ros.flight.run.stages import Run
from nllm_ros.flight.state import Concern, State
from nllm_ros.flight.watch.view import situation_of
from nllm_ros.safety import simulation
from nllm_ros.safety.course import lay_out
from nllm_ros.safety.envelope import Envelope
from nllm_ros.safety.situation import Situation


def bind(state: State, before: State) -> State:
    names = [name for name in state.config.site.no_fly if name not in before.config.site.no_fly]
    if not names:
        return state
    situation, run = situation_of(state), state.run
    found = Envelope.of(situation).excursions(situation.start)
    depths_m: dict[Concern, float] = {
        (e.code, e.name): e.value or 0 for e in found if e.code is ChainCode.NO_FLY_ZONE and e.name in names
    }
    state = replace(state, concerns=state.concerns.union(depths_m))
    if run is None:
        return state
    state = replace(state, run=replace(run, outside_m={**run.outside_m, **depths_m}))
    if not moves(run.remaining) or _is_clear(run, situation):
        return state
    # The zone's own plan has yet to say that it is kept, so it outlives the one that it ends.
    drafting = {draft.plan_id for draft in state.book.drafts}
    spared = tuple(aside for aside in state.asides if aside.id in drafting)
    state = replace(state, asides=tuple(aside for aside in state.asides if aside.id not in drafting))
    ended = runner.abort(state, Refusal(TeachingCode.ZONE_ENDS_PLAN, name=names[-1]))
    return replace(ended, asides=(*spared, *ended.asides))


def _is_clear(run: Run, situation: Situation) -> bool:
    """Only the path is judged, so that a low battery does not end a way home. Only a leg is taken up part-way."""
    if isinstance(run.step, FlyTo) and run.step.pictures and run.picture < run.step.pictures.count:
        return False  # it would go back along its line for one that it missed
    start = situation.start if isinstance(run.step, FlyTo) else run.origin
    vehicle = situation.vehicle.model_copy(update={"pose": start, "resting_at": None})
    course = lay_out(run.remaining, replace(situation, vehicle=vehicle))
    return isinstance(course, Ok) and simulation.check_path(course.value) is None
