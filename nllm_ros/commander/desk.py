"""Drives the commander for one sentence at a time, with no ROS and no vehicle. Only a dialogue has a history."""

from collections import deque
from collections.abc import Callable, Mapping
from datetime import datetime, timezone
from functools import partial
from typing import Any, TypeAlias

from pydantic import ConfigDict, ValidationError

from nllm_ros.commander import events, machine, rehearsal, surroundings
from nllm_ros.commander.rehearsal import Given
from nllm_ros.commander.state import State, situation_of
from nllm_ros.domain.codes.chain import ChainCode
from nllm_ros.domain.config import Config
from nllm_ros.domain.conversation import Context
from nllm_ros.domain.copying import replace
from nllm_ros.domain.errors import UserError, describe
from nllm_ros.domain.record import Record
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.taught import Taught
from nllm_ros.domain.units import Monotonic
from nllm_ros.domain.vehicle import Anchor, Vehicle
from nllm_ros.domain.wire import Decision, Progress
from nllm_ros.inference.worker import ModelWorker, open_worker
from nllm_ros.japanese.speak.refusals import word
from nllm_ros.jobs.trail import Trail

NO_MODEL_NOTICE = "no model is installed, so the phrase reader works alone; `nllm-ros model pull` installs one"
BETWEEN_LINES_S = 10.0
Model: TypeAlias = Callable[[events.Infer], events.Proposed]


class _Line(Record):
    model_config = ConfigDict(extra="ignore")

    text: str
    proposal: str | None = None
    state: Given | None = None
    dialogue: str | int | None = None


class Desk:
    """Judges sentences as ``nllm-ros check`` does. Close it, to end the model's process."""

    def __init__(self, config: Config, taught: Taught | None = None, anchor: Anchor | None = None) -> None:
        """``anchor`` places what was ``taught``, where the site has no home."""
        self._worker = open_worker(config)
        try:
            self._state = machine.initial(config, has_model=self._worker is not None)
            if self._worker:
                self._worker.wait_ready()
        except UserError:
            self.close()
            raise
        _ = config.digest  # a large site is hashed now, and not at the first sentence
        self._vehicle_of = partial(rehearsal.vehicle_of, config=config, taught=taught, anchor=anchor)
        self._usual = self._vehicle_of(Given())
        self._state = surroundings.follow(self._state, self._usual)
        self._model = partial(ask_model, self._worker) if self._worker else None
        self._dialogue: tuple[str | int, State, Vehicle, Trail] | None = None
        self._count = 0

    @property
    def has_model(self) -> bool:
        return self._worker is not None

    def judge(self, line: Mapping[str, Any]) -> Decision:
        """``line`` has ``text``, and may have ``proposal``, ``state`` and ``dialogue``. A fault in it gives a refusal."""
        try:
            case = _Line.model_validate(line)
        except ValidationError as error:
            return self.unreadable(describe(error))
        vehicle = self._vehicle_of(case.state) if case.state else self._usual
        wall = datetime.now(timezone.utc)
        if case.dialogue is None:
            self._dialogue, context = None, Context(pitch_deg=vehicle.gimbal_pitch_deg)
            heard = events.Heard(self._next_id(), case.text, case.proposal, context=context)
            _, decision = settle(replace(self._state, vehicle=vehicle, converses=False), heard, wall, self._model)
        else:
            heard = events.Heard(self._next_id(), case.text, case.proposal)
            decision = self._converse(case.dialogue, vehicle, heard, wall)
        proposal = decision.proposal if case.proposal is None else None
        return decision.model_copy(update={"moment": None, "heard": None, "proposal": proposal})

    def unreadable(self, cause: str) -> Decision:
        self._dialogue, refusal = None, Refusal(ChainCode.UNREADABLE_LINE, name=cause)
        return Decision(
            id=self._next_id(), verdict="refused", layer="sanitizer", code=refusal.code.value, reply=word(refusal)
        )

    def close(self) -> None:
        if self._worker:
            self._worker.close()

    def _converse(self, dialogue: str | int, vehicle: Vehicle, heard: events.Heard, wall: datetime) -> Decision:
        """``vehicle`` sets the scene, if this line is the dialogue's first."""
        state, trail = self._state, Trail()
        if self._dialogue and self._dialogue[0] == dialogue:
            _, state, vehicle, trail = self._dialogue
        state, _ = _run(replace(state, now=Monotonic(state.now + BETWEEN_LINES_S)), events.VehicleSeen(vehicle), wall)
        state, effects = _run(state, heard, wall, self._model)
        decision = _answer_to(heard, effects)
        for effect in effects:
            if isinstance(effect, events.Fly):
                vehicle, trail = rehearsal.taught_by(replace(situation_of(state), vehicle=vehicle), trail, effect.plan)
                vehicle = rehearsal.flown(vehicle, effect.plan, decision)
                state, _ = _run(state, events.ProgressSeen(Progress(id=effect.plan.id, state="done")), wall)
            elif isinstance(effect, events.Stop):
                vehicle, state = rehearsal.stopped(vehicle), replace(state, stopping=None)
        self._dialogue = dialogue, state, rehearsal.later(vehicle, BETWEEN_LINES_S), trail
        return decision

    def _next_id(self) -> str:
        self._count += 1
        return str(self._count)


def ask_model(worker: ModelWorker, request: events.Infer) -> events.Proposed:
    worker.submit(request.id, request.text, request.draft, request.start, request.briefing)
    while (answer := worker.poll(1)) is None:
        continue
    return events.Proposed(answer, worker.identity)


def settle(state: State, what: events.Happening, wall: datetime, infer: Model | None = None) -> tuple[State, Decision]:
    """Step the commander in an instant, with a disk that never fails, and return its decision."""
    state, effects = _run(state, what, wall, infer)
    return state, _answer_to(what, effects)


def _run(
    state: State, what: events.Happening, wall: datetime, infer: Model | None = None
) -> tuple[State, list[events.Effect]]:
    queue = deque([what])
    done: list[events.Effect] = []
    while queue:
        state, effects = machine.step(state, events.Event(queue.popleft(), state.now, wall))
        done += effects
        for effect in effects:
            match effect:
                case events.Commit(receipt=int(receipt)):
                    queue.append(events.Recorded(receipt, durable=True))
                case events.Infer() if infer:
                    queue.append(infer(effect))
    return state, done


def _answer_to(what: events.Happening, effects: list[events.Effect]) -> Decision:
    """A sentence may also end a plan that waited. A 「はい」 that confirms one has no decision but that plan's."""
    decisions = [effect.decision for effect in effects if isinstance(effect, events.Announce)]
    own = [decision for decision in decisions if isinstance(what, events.Heard) and decision.id == what.id]
    return (own or decisions)[-1]
