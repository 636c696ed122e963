"""A plan's steps flown ahead on paper, each under the limits that will then be in force."""

from dataclasses import dataclass

from nllm_ros.domain.judgement import Path
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.result import Err, Ok, Result
from nllm_ros.domain.steps import GoHome, LiftOff, Steps, TouchDown
from nllm_ros.domain.vehicle import Home, Pose
from nllm_ros.safety.envelope import Envelope
from nllm_ros.safety.homeward import way_home_from
from nllm_ros.safety.motion import Leg, fly, fly_all, pose_after
from nllm_ros.safety.situation import Situation

_DRAWN_EVERY = 20  # points of a circle


@dataclass(frozen=True, slots=True)
class Stage:
    leg: Leg
    envelope: Envelope
    homeward: bool = False  # already judged by ``homeward``, and exempt from budgets and approval


@dataclass(frozen=True, slots=True)
class Course:
    stages: tuple[Stage, ...]
    end: Pose
    home: Home  # at the end
    envelope: Envelope  # at the end

    @property
    def outward(self) -> list[Stage]:
        return [stage for stage in self.stages if not stage.homeward]

    @property
    def path(self) -> Path:
        points: list[tuple[float, float, float]] = []
        for stage in (stage for stage in self.stages if stage.leg.length_m):
            # After a landing on other ground, it is still drawn from the first take-off point.
            leg, rise_m = stage.leg, stage.envelope.above_anchor_m - self.stages[0].envelope.above_anchor_m
            ground = (
                [(leg.start.north_m, leg.start.east_m)] if leg.curve is None else leg.curve[:-1:_DRAWN_EVERY].tolist()
            )
            drawn = [(*point, leg.start.altitude_m) for point in ground]
            for north_m, east_m, altitude_m in (*drawn, (leg.end.north_m, leg.end.east_m, leg.end.altitude_m)):
                point = (round(float(north_m), 2), round(float(east_m), 2), round(altitude_m + rise_m, 2))
                points += [point] * (points[-1:] != [point])
        return tuple(points)


def lay_out(steps: Steps, situation: Situation) -> Result[Course, Refusal]:
    stages: list[Stage] = []
    pose, home, envelope = situation.start, situation.home, Envelope.of(situation)
    for step in steps:
        if isinstance(step, GoHome):
            way = way_home_from(pose, home, envelope, situation)
            if isinstance(way, Err):
                return way
            stages += [Stage(leg, envelope, True) for leg in fly_all(way.value.steps, pose, situation.vehicle)]
        else:
            ground_m = envelope.ground_m(pose) if isinstance(step, TouchDown) else 0
            stages.append(Stage(fly(step, pose, situation.vehicle, ground_m), envelope))
        if isinstance(step, LiftOff):
            home = Home(north_m=pose.north_m, east_m=pose.east_m, above_anchor_m=envelope.above_anchor_m)
        pose, envelope = stages[-1].leg.end, envelope.after(step)
        if isinstance(step, TouchDown):
            pose, envelope = pose_after(step, pose), envelope.from_take_off_at(pose)
    return Ok(Course(tuple(stages), pose, home, envelope))
