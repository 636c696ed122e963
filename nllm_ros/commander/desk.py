"""Drives the commander for one sentence at a time, with no history, no ROS and no vehicle."""

from collections import deque
from collections.abc import Callable, Mapping
from datetime import datetime, timezone
from functools import partial
from typing import Annotated, Any

from pydantic import ConfigDict, Field, ValidationError

from nllm_ros.commander import events, machine
from nllm_ros.commander.state import State
from nllm_ros.domain.codes.chain import ChainCode
from nllm_ros.domain.config import Config
from nllm_ros.domain.copying import replace
from nllm_ros.domain.errors import UserError, describe
from nllm_ros.domain.record import Record
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.units import Monotonic, compass
from nllm_ros.domain.vehicle import Autopilot, Home, Pose, Vehicle
from nllm_ros.domain.wire import Decision
from nllm_ros.inference.worker import ModelWorker, open_worker
from nllm_ros.japanese.speak.refusals import word

NO_MODEL_NOTICE = "no model is installed, so the phrase reader works alone; `nllm-ros model pull` installs one"
_Metres = Annotated[float, Field(ge=-1e7, le=1e7)]
_AIRBORNE_AT_M = 20
_RETURNS_ON_LOW_BATTERY = Autopilot(low_battery_action=3)


class _Given(Record):
    model_config = ConfigDict(extra="ignore")

    airborne: bool = True
    altitude_m: _Metres | None = None
    heading_deg: _Metres = 0
    north_m: _Metres = 0
    east_m: _Metres = 0
    battery_pct: Annotated[float, Field(ge=0, le=100)] | None = 80
    gps: bool = True


class _Line(Record):
    model_config = ConfigDict(extra="ignore")

    text: str
    proposal: str | None = None
    state: _Given | None = None


class Desk:
    """Judges sentences as ``nllm-ros check`` does. Close it, to end the model's process."""

    def __init__(self, config: Config) -> None:
        self._worker = open_worker(config)
        try:
            self._state = machine.initial(config, has_model=self._worker is not None)
            if self._worker:
                self._worker.wait_ready()
        except UserError:
            self.close()
            raise
        _ = config.digest  # a large site is hashed now, and not at the first sentence
        self._usual = _vehicle(_Given(), config)
        self._count = 0

    @property
    def has_model(self) -> bool:
        return self._worker is not None

    def judge(self, line: Mapping[str, Any]) -> Decision:
        """``line`` has ``text``, and may have ``proposal`` and ``state``. A fault in it gives a refusal."""
        try:
            case = _Line.model_validate(line)
        except ValidationError as error:
            return self.unreadable(describe(error))
        vehicle = _vehicle(case.state, self._state.config) if case.state else self._usual
        heard = events.Heard(self._next_id(), case.text, case.proposal)
        infer = partial(ask_model, self._worker) if self._worker else None
        _, decision = settle(replace(self._state, vehicle=vehicle), heard, datetime.now(timezone.utc), infer)
        proposal = decision.proposal if case.proposal is None else None
        return decision.model_copy(update={"moment": None, "heard": None, "proposal": proposal})

    def unreadable(self, cause: str) -> Decision:
        refusal = Refusal(ChainCode.UNREADABLE_LINE, name=cause)
        return Decision(
            id=self._next_id(), verdict="refused", layer="sanitizer", code=refusal.code.value, reply=word(refusal)
        )

    def close(self) -> None:
        if self._worker:
            self._worker.close()

    def _next_id(self) -> str:
        self._count += 1
        return str(self._count)


def ask_model(worker: ModelWorker, request: events.Infer) -> events.Proposed:
    worker.submit(request.id, request.text, request.draft, request.start)
    while (answer := worker.poll(1)) is None:
        continue
    return events.Proposed(answer, worker.identity)


def settle(
    state: State,
    what: events.Happening,
    wall: datetime,
    infer: Callable[[events.Infer], events.Proposed] | None = None,
) -> tuple[State, Decision]:
    """Step the commander in an instant, with a disk that never fails, and return its last decision."""
    queue, decisions = deque([what]), []
    while queue:
        state, effects = machine.step(state, events.Event(queue.popleft(), Monotonic(0), wall))
        for effect in effects:
            match effect:
                case events.Commit(receipt=int(receipt)):
                    queue.append(events.Recorded(receipt, durable=True))
                case events.Infer() if infer:
                    queue.append(infer(effect))
                case events.Announce(decision):
                    decisions.append(decision)
    return state, decisions[-1]


def _vehicle(given: _Given, config: Config) -> Vehicle:
    altitude_m = _AIRBORNE_AT_M if given.altitude_m is None else given.altitude_m
    pose = Pose(
        north_m=given.north_m,
        east_m=given.east_m,
        altitude_m=altitude_m if given.airborne else 0,
        heading_deg=compass(given.heading_deg),
        airborne=given.airborne,
    )
    return Vehicle(
        connected=True,
        armed=given.airborne,
        pose=pose,
        battery_pct=given.battery_pct,
        gps=given.gps,
        anchor=config.site.home,
        home=Home(),
        autopilot=_RETURNS_ON_LOW_BATTERY,
    )
