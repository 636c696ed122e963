"""Where resolving has got to: one action's steps so far, and the state after them."""

from dataclasses import dataclass

from nllm_ros.domain import steps as s
from nllm_ros.domain.actions import Action
from nllm_ros.domain.codes.chain import ChainCode
from nllm_ros.domain.codes.jobs import JobCode
from nllm_ros.domain.copying import replace
from nllm_ros.domain.judgement import Marks, Part, Route
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.units import compass, shortest_turn
from nllm_ros.domain.vehicle import Home, Pose
from nllm_ros.jobs.surface import Point
from nllm_ros.safety import motion
from nllm_ros.safety.envelope import Envelope
from nllm_ros.safety.situation import Situation

SAME_M = 0.5
"""Nearer than this, two heights or two positions are one."""

# These two bound the work of laying out a job, during which the commander hears nothing.
MOST_JOB_STEPS = 5000
MOST_SEARCHES = 200

_NO_MARKS = Marks()


@dataclass(frozen=True)
class Cursor:
    situation: Situation
    pose: Pose
    home: Home
    envelope: Envelope
    steps: s.Steps = ()
    short_of: tuple[str, ...] = ()
    route: Route | None = None
    goes_round: bool = False
    marks: Marks = _NO_MARKS
    searches: int = 0  # for a way round something, found or not
    hindrance: Refusal | None = None  # why the first mark that is left out is

    @property
    def point(self) -> Point:
        return self.pose.north_m, self.pose.east_m

    @property
    def cruise_mps(self) -> float:
        return min(self.situation.config.risk.cruise_speed_mps, self.envelope.speed_mps)

    def speed_for(self, action: Action) -> float:
        if getattr(action, "pace", None) == "slow":
            return min(self.situation.config.risk.slow_speed_mps, self.cruise_mps)
        return getattr(action, "speed", None) or self.cruise_mps

    def then(self, step: s.Step) -> "Cursor":
        pose, home = motion.pose_after(step, self.pose), self.home
        if isinstance(step, s.LiftOff):
            home = home.model_copy(update={"north_m": pose.north_m, "east_m": pose.east_m})
        if isinstance(step, s.GoHome):
            arrived = motion.pose_after(motion.towards(pose, home.north_m, home.east_m, 1), pose)
            pose = motion.pose_after(s.TouchDown(), arrived)
        envelope = self.envelope.from_take_off_at(pose) if isinstance(step, s.TouchDown) else self.envelope.after(step)
        return replace(self, pose=pose, home=home, envelope=envelope, steps=(*self.steps, step))

    def at_height(self, altitude_m: float | None) -> "Cursor":
        return self if altitude_m is None else self.then(motion.vertically(self.pose, altitude_m, self.cruise_mps))

    def slide(self, north_m: float, east_m: float, heading_deg: float, speed_mps: float) -> "Cursor":
        step = motion.towards(self.pose, north_m, east_m, speed_mps)
        return self.then(step.model_copy(update={"heading_deg": compass(heading_deg)}))

    def facing(self, heading_deg: float) -> "Cursor":
        return self.then(
            s.Turn(by_deg=shortest_turn(self.pose.heading_deg, heading_deg), heading_deg=compass(heading_deg))
        )

    def done(self, at: Point, count: int = 1) -> "Cursor":
        """The last step ends the next mark, or takes so many photographs. ``at`` is where that, or its line, begins."""
        marks = self.marks
        return replace(
            self, marks=replace(marks.past(at, count), done=(*marks.done, (len(self.steps) - 1, marks.size)))
        )

    def left_out(self, at: Point, why: Refusal, count: int = 1) -> "Cursor":
        missed = (*self.marks.missed, (self.marks.size, count, cause_of(why)))
        return replace(
            self,
            marks=replace(self.marks.past(at, count), missed=missed),
            searches=self.searches + (why.code is ChainCode.NO_ROUTE),
            hindrance=self.hindrance or why,
        )

    def check_size(self) -> Refusal | None:
        if len(self.steps) > MOST_JOB_STEPS:
            return Refusal(JobCode.JOB_TOO_LONG, limit=MOST_JOB_STEPS)
        return Refusal(JobCode.TOO_MANY_DETOURS, limit=MOST_SEARCHES) if self.searches > MOST_SEARCHES else None

    def part(self, action: Action, start: Pose) -> Part:
        return Part(action, self.steps, start, self.pose, self.short_of, self.route, self.goes_round, self.marks)

    def afresh(self) -> "Cursor":
        return Cursor(self.situation, self.pose, self.home, self.envelope)


def cause_of(hindrance: Refusal) -> str:
    """A zone's or an obstacle's name, or else the code of the limit."""
    return hindrance.name or hindrance.code.value
