"""The executor's state, and the small verbs that every part of it uses.

Each part is a function from state to state. Effects gather in ``outbox``, which ``executor.step`` empties.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal, TypeAlias

from nllm_ros.domain.config import Config
from nllm_ros.domain.copying import replace
from nllm_ros.domain.refusal import Code, Refusal
from nllm_ros.domain.site import Site
from nllm_ros.domain.steps import Rule
from nllm_ros.domain.units import Monotonic
from nllm_ros.domain.vehicle import Pose
from nllm_ros.domain.wire import Progress
from nllm_ros.flight.clock import LONG_AGO, Instant
from nllm_ros.flight.events import Effect, Log, Tell
from nllm_ros.flight.kill_switch import Switch
from nllm_ros.flight.ledger import Ledger
from nllm_ros.flight.lesson_book import LessonBook
from nllm_ros.flight.link.issued import Issued
from nllm_ros.flight.link.px4 import Point
from nllm_ros.flight.link.reports import PositionFix
from nllm_ros.flight.link.sender import Sender
from nllm_ros.flight.run.roll import Interval, Roll
from nllm_ros.flight.run.stages import Run
from nllm_ros.flight.watch.authority import Aim, Control
from nllm_ros.flight.watch.stale import Sieve
from nllm_ros.flight.watch.telemetry import Telemetry
from nllm_ros.japanese.speak.refusals import word

Reason: TypeAlias = Refusal | Code
News: TypeAlias = Literal["accepted", "step", "done", "refused", "failed", "cancelled", "notice"]
Concern: TypeAlias = tuple[Code, str]  # a code and the name that goes with it


@dataclass(frozen=True, slots=True)
class Braking:
    """We want the vehicle at rest, for the stop or for a hold, and telemetry has yet to show that it is."""

    began: Instant
    checked: Instant
    before: PositionFix | None  # at the last check
    target_before: Point | None
    abandoned: tuple[Point, ...]  # the targets that we were flying to
    turn_dps: float
    heading_deg: float | None  # as it began, until the vehicle is at rest
    blind_tries: int = 0
    doubted: bool = False  # the operator has been told that it is not slowing down
    warned: bool = False  # and we have stopped waiting for it
    for_straggler: bool = False  # it undoes a command of ours that arrived late

    def has_abandoned(self, target: Point) -> bool:
        return any(Aim(point).covers(target) for point in self.abandoned)


@dataclass(frozen=True)  # no slots, for ``copying``
class State:
    config: Config
    site: Site
    switch: Switch
    ledger: Ledger
    now: Instant
    wall: datetime
    book: LessonBook  # ``config`` and ``site`` have what it holds laid over them
    telemetry: Telemetry = field(default_factory=Telemetry)
    control: Control = field(default_factory=Control)
    sieve: Sieve = field(default_factory=Sieve)
    issued: Issued = field(default_factory=Issued)
    sender: Sender = field(default_factory=dict)
    braking: Braking | None = None
    run: Run | None = None
    asides: tuple[Run, ...] = ()  # plans that move nothing; they take turns at the camera
    roll: Roll = field(default_factory=Roll)
    interval: Interval | None = None
    rules: tuple[Rule, ...] = ()
    resting_at: Pose | None = None
    link: Literal["never", "up", "down"] = "never"
    linked: Instant = LONG_AGO  # when it last came up
    streams_asked: int = 0
    concerns: frozenset[Concern] = frozenset()  # what the guard has already said
    wary_since: Instant | None = None  # the guard is waiting to see whether PX4 acts first, and the plan waits too
    seen: tuple[tuple[str, Monotonic], ...] = ()  # plan ids
    last_motion: tuple[str, Monotonic] | None = None
    kept: Ledger | None = None  # as last written
    chores: Mapping[str, Monotonic] = field(default_factory=dict)  # when each periodic job was last done
    outbox: tuple[Effect, ...] = ()


def emit(state: State, *effects: Effect) -> State:
    return replace(state, outbox=(*state.outbox, *effects))


def log(state: State, kind: str, **data: Any) -> State:
    return emit(state, Log(kind, data))


def is_due(state: State, chore: str, period_s: float) -> bool:
    return chore not in state.chores or state.now.host_s - state.chores[chore] >= period_s


def done(state: State, chore: str) -> State:
    return replace(state, chores={**state.chores, chore: state.now.host_s})


def code_of(reason: Reason) -> str:
    return (reason.code if isinstance(reason, Refusal) else reason).value


def words(*reasons: Reason) -> str:
    return "".join(word(reason if isinstance(reason, Refusal) else Refusal(reason)) for reason in reasons)


def progress_of(about: Run | str | None, news: News, *reasons: Reason) -> Progress:
    """The first reason gives the code."""
    run = about if isinstance(about, Run) else None
    return Progress(
        id=about.id if isinstance(about, Run) else about,
        state=news,
        step=min(run.index + 1, len(run.steps)) if run else 0,
        steps=len(run.steps) if run else 0,
        code=code_of(reasons[0]) if reasons else "ok",
        reply=words(*reasons),
    )


def tell(state: State, about: Run | str | None, news: News, *reasons: Reason) -> State:
    """Publish and record progress."""
    progress = progress_of(about, news, *reasons)
    return emit(state, Tell(progress), Log("progress", progress.model_dump()))


def incident(state: State, *reasons: Reason) -> State:
    return log(state, "incident", code=code_of(reasons[0]), reply=words(*reasons))
