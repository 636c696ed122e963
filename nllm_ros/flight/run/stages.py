"""A run, its stages, and every transition between them. Nothing outside this file sets a stage.

Theory of operation
-------------------

A run is one plan being flown, a step at a time. Its stage says what the present step is waiting for. On each tick,
``runner`` and the manoeuvres look at telemetry and name what has happened, as a ``Trigger``. ``move`` finds the next
stage in ``TRANSITIONS``. They choose what to send; only the table says what may follow what.

Every step begins at NEW and passes through READY, before which it sends nothing of its own:

    NEW -> READY                the first step, or one that commands nothing
    NEW -> BRAKING -> READY     the vehicle must come to rest first
    NEW -> CHECKING -> READY    a later step, since someone may have taken over during the last

From READY each kind of step has its own way, and STEP_DONE then begins the next step at NEW:

    take-off             PREPARING -> ARMING -> COMMANDED -> FOLLOWING
    leg, turn, circle    FOLLOWING, again for each waypoint, and to go back for a picture; a leg's first picture is taken in READY
    wait, lesson         WAITING
    landing              COMMANDED
    return               ASKING_RETURN -> READY, and then COMMANDED for PX4's return, or else our own legs
    photograph, video    COMMANDED
    gimbal               TAKING_GIMBAL -> COMMANDED
    hold, limit, rule,
    note                 done at once

A job that its battery will not carry to the next clean point goes from STEP_DONE to its last step, if that is a return.

A run that has ended has no stage. Its last step, a failure, the stop or a takeover removes it from the state.

A pair that the table lacks is a fault in our code, and ``move`` raises ``IllegalTransition``. The executor does no I/O,
so nothing that was worked out on the way there has been sent. ``runner`` discards it, ends the plan and brakes.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from nllm_ros.domain.copying import replace
from nllm_ros.domain.job import JobOrder
from nllm_ros.domain.refusal import Code, Refusal
from nllm_ros.domain.steps import Step, Steps
from nllm_ros.domain.vehicle import Pose
from nllm_ros.flight.clock import LONG_AGO, Instant
from nllm_ros.flight.link.px4 import Point


class RunStage(Enum):
    """What the present step is waiting for."""

    NEW = auto()  # to be announced
    BRAKING = auto()  # the vehicle to come to rest
    CHECKING = auto()  # a heartbeat, to show that nobody has taken over
    READY = auto()  # nothing, unless the camera is busy, or is taking a leg's first picture
    PREPARING = auto()  # the vehicle to be disarmed and in Hold
    ARMING = auto()  # the motors to start
    ASKING_RETURN = auto()  # PX4 to say where and how it would return
    TAKING_GIMBAL = auto()  # PX4 to hand over the gimbal
    WAITING = auto()  # its time to pass, or the disk to take a lesson
    COMMANDED = auto()  # PX4, the camera or the gimbal to carry out a command by itself
    FOLLOWING = auto()  # the vehicle to reach our waypoint


class Trigger(Enum):
    """What has just happened to the present step."""

    MUST_BRAKE = auto()
    MUST_CHECK = auto()
    MAY_BEGIN = auto()
    TAKE_OFF_BEGUN = auto()
    ARM_SENT = auto()
    RETURN_ASKED = auto()
    GIMBAL_ASKED = auto()
    WAIT_BEGUN = auto()
    COMMAND_SENT = auto()
    WAYPOINT_SENT = auto()
    STEP_DONE = auto()


TRANSITIONS: Mapping[RunStage, Mapping[Trigger, RunStage]] = {
    RunStage.NEW: {
        Trigger.MUST_BRAKE: RunStage.BRAKING,
        Trigger.MUST_CHECK: RunStage.CHECKING,
        Trigger.MAY_BEGIN: RunStage.READY,
    },
    RunStage.BRAKING: {Trigger.MAY_BEGIN: RunStage.READY},
    RunStage.CHECKING: {Trigger.MAY_BEGIN: RunStage.READY},
    RunStage.READY: {
        Trigger.TAKE_OFF_BEGUN: RunStage.PREPARING,
        Trigger.RETURN_ASKED: RunStage.ASKING_RETURN,
        Trigger.GIMBAL_ASKED: RunStage.TAKING_GIMBAL,
        Trigger.WAIT_BEGUN: RunStage.WAITING,
        Trigger.COMMAND_SENT: RunStage.COMMANDED,
        Trigger.WAYPOINT_SENT: RunStage.FOLLOWING,
        Trigger.STEP_DONE: RunStage.NEW,
    },
    RunStage.PREPARING: {Trigger.ARM_SENT: RunStage.ARMING},
    RunStage.ARMING: {Trigger.COMMAND_SENT: RunStage.COMMANDED},
    RunStage.ASKING_RETURN: {
        Trigger.MAY_BEGIN: RunStage.READY,
        Trigger.STEP_DONE: RunStage.NEW,  # it has landed meanwhile
    },
    RunStage.TAKING_GIMBAL: {
        Trigger.COMMAND_SENT: RunStage.COMMANDED,
        Trigger.STEP_DONE: RunStage.NEW,  # a job goes on without one
    },
    RunStage.WAITING: {Trigger.STEP_DONE: RunStage.NEW},
    RunStage.COMMANDED: {
        Trigger.WAYPOINT_SENT: RunStage.FOLLOWING,  # the last of a take-off's climb
        Trigger.STEP_DONE: RunStage.NEW,
    },
    RunStage.FOLLOWING: {
        Trigger.WAYPOINT_SENT: RunStage.FOLLOWING,
        Trigger.STEP_DONE: RunStage.NEW,
    },
}


class IllegalTransition(Exception):
    pass


@dataclass(frozen=True)  # no slots, for ``copying``
class Run:
    id: str
    steps: Steps
    origin: Pose  # where the present step begins, as planned
    since: Instant  # of the last transition
    home: Point | None = None  # PX4's home, which the plan's heights are counted from
    index: int = 0
    stage: RunStage = RunStage.NEW
    recorded: bool = False  # it is in the audit log, or need not be
    brake_first: bool = False
    homing: bool = False  # the steps that remain are our own way home
    waypoint: int = 0
    least_left: float = 0  # the nearest that the step has come to its goal
    progressed: Instant = LONG_AGO  # when it last came nearer, or else ``since``
    mark: Point | None = None  # where the vehicle was then, in a mode that PX4 flies by itself
    summary: Refusal | None = None  # how the present step ended, if it has words of its own
    job: JobOrder | None = None  # its ``completes`` stay in step with ``steps``
    picture: int = 0  # how many of the present leg's are taken
    awaits_camera: bool = False  # the next has been ordered
    fetching: int | None = None  # the picture whose place is PX4's target, if the leg's end is not
    photos: int = 0  # taken by the whole run
    unconfirmed: int = 0  # of those, how many were recorded without the camera's report
    # The least that it has been outside each limit, by the limit's code and name.
    outside_m: Mapping[tuple[Code, str], float] = field(default_factory=dict)

    @property
    def step(self) -> Step:
        return self.steps[self.index]

    @property
    def remaining(self) -> Steps:
        return self.steps[self.index :]

    @property
    def mark_ended(self) -> int | None:
        """The mark of its job that the present step does; for a leg's pictures, the first."""
        return self.job.completes[self.index] if self.job else None

    @property
    def has_marks_left(self) -> bool:
        return self.job is not None and any(mark is not None for mark in self.job.completes[self.index :])

    def with_step_as(self, steps: Steps) -> "Run":
        """These in place of the present step, which has no mark."""
        job, before, after = self.job, slice(self.index), slice(self.index + 1, None)
        if job:
            job = job.model_copy(
                update={"completes": (*job.completes[before], *[None] * len(steps), *job.completes[after])}
            )
        return replace(self, steps=(*self.steps[before], *steps, *self.steps[after]), job=job)


def move(run: Run, trigger: Trigger, now: Instant) -> Run:
    """Each stage starts its time-outs afresh."""
    stage = TRANSITIONS[run.stage].get(trigger)
    if stage is None:
        raise IllegalTransition(f"{trigger.name} in {run.stage.name}")
    return replace(run, stage=stage, since=now, progressed=now, mark=None)
