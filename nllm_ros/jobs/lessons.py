"""What a ``Learn`` step keeps, from where the vehicle is and what it has flown."""

from nllm_ros.domain.config.site import SiteConfig
from nllm_ros.domain.job import JobOrder, JobProgress
from nllm_ros.domain.overlay import rise_m, written
from nllm_ros.domain.steps import Learn
from nllm_ros.domain.taught import Lesson, Line, Taught, TaughtJob, TaughtPlace, TaughtZone
from nllm_ros.domain.vehicle import Pose
from nllm_ros.jobs.trail import Frame, Trail, of_job


def lesson_of(step: Learn, pose: Pose, frame: Frame, trail: Trail, pitch_deg: float | None) -> Lesson:
    """The step has passed ``safety.teaching``."""
    here = frame.stop_at(pose)
    if step.what == "round":
        return TaughtJob(name=step.name, datum=trail.datum or frame.datum, lines=trail.finished)
    if step.radius_m is not None:
        return TaughtZone(name=step.name, lat=here.lat, lon=here.lon, radius_m=step.radius_m)
    place = TaughtPlace(name=step.name, lat=here.lat, lon=here.lon, datum=frame.datum)
    if not pose.airborne:
        return place
    pitch_deg = trail.asked_deg if pitch_deg is None else pitch_deg
    pitch_deg = None if pitch_deg is None else float(max(-90, min(90, round(pitch_deg))))
    return place.model_copy(
        update={"altitude_m": here.altitude_m, "heading_deg": here.heading_deg, "pitch_deg": pitch_deg}
    )


def is_one_job(order: JobOrder | None) -> bool:
    """Whether a plan is kept as its action. A route is kept as the legs that were flown."""
    return order is not None and order.progress.kind != "route"


def after_work(trail: Trail, job: JobProgress, site: SiteConfig, taught: Taught | None, frame: Frame) -> Trail:
    """The whole job is what has just been flown, however much of it this flight did."""
    if trail.job == job.title and (job.kind == "round" or trail.lines == (job.plan,)):
        return trail
    lines = _lines(job.name, site, taught, frame) if job.kind == "round" and job.name in site.jobs else (job.plan,)
    return of_job(trail, job.title, lines, frame)


def _lines(name: str, site: SiteConfig, taught: Taught | None, frame: Frame) -> tuple[Line, ...]:
    """A taught job keeps its stops as stops, so that the heights of a copy follow the anchor too."""
    for saved in taught.jobs if taught else ():
        raised_m = rise_m(saved.datum, frame.anchor, site)
        if saved.name == name and [written(line, raised_m) for line in saved.lines] == site.jobs[name]:
            return tuple(
                line if isinstance(line, str) else line.model_copy(update={"altitude_m": line.altitude_m + raised_m})
                for line in saved.lines
            )
    return tuple(site.jobs[name])
