"""The trail: what has been flown since take-off, the last save or the last job, as the lines of a job.

Each leg ends in a stop, so a job that is saved from it takes the same path. It is bounded, and says when it overflowed.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from nllm_ros.domain import actions as a
from nllm_ros.domain.copying import replace
from nllm_ros.domain.geodesy import to_global
from nllm_ros.domain.render import render
from nllm_ros.domain.steps import Brake, Circle, FlyTo, LiftOff, Shoot, Step, Turn, Wait
from nllm_ros.domain.taught import MOST_CALLS_AT_A_STOP, MOST_STOPS, Datum, Line, Round, Stop
from nllm_ros.domain.units import compass, shortest_turn
from nllm_ros.domain.vehicle import Anchor, Pose
from nllm_ros.jobs.surface import offset

_HOVER_M = 1.0  # what is done this near a stop is done at it
_HOVER_DEG = 5.0
_SAME_M = 0.05
_SLOWEST_MPS = 0.01
_CIRCLE_DEG = 20  # between the points of a circle, whose chords then stray 1.5 % of its radius
_TURN_DEG = 120  # a job turns the short way, so a long turn on video is kept in pieces
_END_VIDEO = render((a.Camera("video_stop"),))


@dataclass(frozen=True, slots=True)
class Frame:
    """What a pose is measured from."""

    anchor: Anchor
    above_anchor_m: float  # of the last take-off point

    @property
    def datum(self) -> Datum:
        return Datum(lat=self.anchor.lat, lon=self.anchor.lon, amsl_m=self.anchor.amsl_m)

    def stop_at(self, pose: Pose) -> Stop:
        lat, lon = to_global(self.anchor, pose.north_m, pose.east_m)
        return Stop(
            lat=round(lat, 9),
            lon=round(lon, 9),
            altitude_m=round(pose.altitude_m + self.above_anchor_m, 2),
            heading_deg=compass(round(pose.heading_deg, 1)),
        )


@dataclass(frozen=True)  # no slots, for ``copying``
class Trail:
    lines: tuple[Line, ...] = ()
    datum: Datum | None = None
    summary: Round | None = None  # None while there is nothing to save
    at: Pose | None = None  # the last stop, or where the trail began
    aimed_deg: float | None = None  # the gimbal's pitch as the last stop's calls leave it
    asked_deg: float | None = None  # as last ordered, for a gimbal that reports nothing
    recording: bool = False
    speed_mps: float | None = None  # of the leg that is being flown, or was cut short

    @property
    def job(self) -> str | None:
        return self.summary.job if self.summary else None

    @property
    def finished(self) -> tuple[Line, ...]:
        """A recording that is still running ends with the job."""
        if not self.recording or isinstance(last := self.lines[-1], str):
            return self.lines
        return (*self.lines[:-1], last.model_copy(update={"calls": (*last.calls, _END_VIDEO)}))

    def afresh(self) -> "Trail":
        return Trail(at=None if self.job else self.at, asked_deg=self.asked_deg, speed_mps=self.speed_mps)


def of_job(trail: Trail, title: str, lines: tuple[Line, ...], frame: Frame) -> Trail:
    summary = Round(job=title, is_too_long=len(lines) > MOST_STOPS)
    return Trail(lines[:MOST_STOPS], frame.datum, summary, asked_deg=trail.asked_deg)


def setting_out(trail: Trail, pose: Pose, frame: Frame) -> Trail:
    """A plan begins here. If a halt or the pilot left the vehicle somewhere new, that is a corner of the path."""
    return trail if trail.at is None or trail.job or not pose.airborne else _near(trail, pose, frame)


def before_step(trail: Trail, step: Step) -> Trail:
    """Each stop that is made from now on is reached at this leg's speed."""
    return (
        replace(trail, speed_mps=max(_SLOWEST_MPS, round(step.speed_mps, 2)))
        if isinstance(step, FlyTo | Circle)
        else trail
    )


def after_step(trail: Trail, step: Step, start: Pose, end: Pose, frame: Frame, pitch_deg: float | None) -> Trail:
    """A photograph is not known by its step, but by ``after_picture``."""
    match step:
        case LiftOff():
            return Trail(at=end, asked_deg=trail.asked_deg)
        case Shoot(action="gimbal"):
            trail = replace(trail, asked_deg=step.pitch_deg)
            return _aim(_at(trail, end, frame), step.pitch_deg) if trail.recording and end.airborne else trail
        case _ if not end.airborne:
            return trail
        case FlyTo() | Turn() | Circle():
            between = () if isinstance(step, Turn) and not trail.recording else _on_the_way(step, start)
            for pose in (*between, end):
                trail = _near(trail, pose, frame, _SAME_M, _SAME_M)
            return replace(trail, speed_mps=None)
        case Brake():
            return setting_out(trail, end, frame)
        case Wait():
            return _call(_at(trail, end, frame), a.Hover(round(step.duration_s, 2)))
        case Shoot(action="video_start"):
            aimed = _aim(_at(trail, end, frame), pitch_deg)
            return replace(_call(aimed, a.Camera("video_start")), recording=True)
        case Shoot(action="video_stop") if trail.recording:
            return replace(_call(_at(trail, end, frame), a.Camera("video_stop")), recording=False)
    return trail


def after_picture(trail: Trail, pose: Pose, frame: Frame, pitch_deg: float | None) -> Trail:
    if not pose.airborne:
        return trail
    trail = _call(_aim(_at(trail, pose, frame), pitch_deg), a.Camera("photo"))
    return _counted(trail, pictures=1)


def _on_the_way(step: FlyTo | Turn | Circle, start: Pose) -> Iterator[Pose]:
    if isinstance(step, Turn):
        pieces = math.ceil(abs(step.by_deg) / _TURN_DEG) if abs(step.by_deg) >= 180 else 1
        for piece in range(1, pieces):
            yield start.model_copy(update={"heading_deg": compass(start.heading_deg + step.by_deg * piece / pieces)})
    if isinstance(step, Circle):
        first_deg = math.degrees(math.atan2(start.east_m - step.east_m, start.north_m - step.north_m))
        pieces, swept_deg = math.ceil(step.laps * 360 / _CIRCLE_DEG), step.laps * (360 if step.clockwise else -360)
        for piece in range(1, pieces):
            bearing_deg = first_deg + swept_deg * piece / pieces
            north_m, east_m = offset(step.north_m, step.east_m, bearing_deg, step.radius_m)
            place = {"north_m": north_m, "east_m": east_m, "heading_deg": compass(bearing_deg + 180)}
            yield start.model_copy(update=place)


def _near(trail: Trail, pose: Pose, frame: Frame, metres: float = _HOVER_M, degrees: float = _HOVER_DEG) -> Trail:
    """With a stop at ``pose``, unless the trail already ends that near it."""
    at = trail.at
    is_there = at and at.distance_to(pose) <= metres and abs(shortest_turn(at.heading_deg, pose.heading_deg)) <= degrees
    return trail if is_there else _stop(trail, pose, frame)


def _at(trail: Trail, pose: Pose, frame: Frame) -> Trail:
    """Ending in a stop at ``pose`` that has room for a tilt, a call and the end of a recording."""
    trail = _near(trail, pose, frame)
    last = trail.lines[-1] if trail.lines else None
    has_room = isinstance(last, Stop) and len(last.calls) + 3 <= MOST_CALLS_AT_A_STOP
    return trail if has_room else _stop(trail, trail.at or pose, frame)


def _stop(trail: Trail, pose: Pose, frame: Frame) -> Trail:
    trail = trail.afresh() if trail.job else trail
    lines = (*trail.lines[1 - MOST_STOPS :], frame.stop_at(pose).model_copy(update={"speed_mps": trail.speed_mps}))
    return _counted(replace(trail, lines=lines, datum=frame.datum, at=pose, aimed_deg=None), stops=1)


def _aim(trail: Trail, pitch_deg: float | None) -> Trail:
    """Each stop aims for itself, since a zone may take away the one before."""
    pitch_deg = trail.asked_deg if pitch_deg is None else pitch_deg
    if pitch_deg is None or (degrees := max(-90, min(90, round(pitch_deg)))) == trail.aimed_deg:
        return trail
    return replace(_call(trail, a.Camera("gimbal", pitch=degrees)), aimed_deg=degrees)


def _call(trail: Trail, action: a.Action) -> Trail:
    *earlier, last = trail.lines
    assert isinstance(last, Stop)
    return replace(trail, lines=(*earlier, last.model_copy(update={"calls": (*last.calls, render((action,)))})))


def _counted(trail: Trail, stops: int = 0, pictures: int = 0) -> Trail:
    was = trail.summary or Round()
    stops += was.stops
    return replace(trail, summary=Round(stops=stops, pictures=was.pictures + pictures, is_too_long=stops > MOST_STOPS))
