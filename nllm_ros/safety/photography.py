"""What the camera can do. These are part of the policy layer, which the bridge runs again."""

from nllm_ros.domain.codes.camera import CameraCode
from nllm_ros.domain.config import Config
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.steps import FlyTo, Shoot, Steps
from nllm_ros.safety import motion
from nllm_ros.safety.situation import Situation

_START_M = 2.5  # the bridge takes a plan that was judged from nearly this far away
_SHORTEST_INTERVAL_S = 0.5  # however quick the camera, each picture is ordered and answered over the link
_HAIR_S = 1e-6


def min_interval_s(config: Config) -> float:
    return config.camera.min_interval_s if config.camera else 0


def check_steps(steps: Steps, situation: Situation) -> Refusal | None:
    least_s, pose = min_interval_s(situation.config), situation.start
    for step in steps:
        if isinstance(step, Shoot) and step.action == "interval_start":
            asked_s, shortest_s = step.interval_s or 0, max(least_s, _SHORTEST_INTERVAL_S)
            if asked_s < shortest_s:
                return Refusal(CameraCode.INTERVAL_TOO_SHORT, asked_s, shortest_s)
        if isinstance(step, FlyTo) and (pictures := step.pictures):
            last_m = pictures.first_m + (pictures.count - 1) * pictures.every_m
            if last_m > motion.level_distance_m(pose, step.north_m, step.east_m) + _START_M:
                return Refusal(CameraCode.PICTURES_OFF_THE_LEG)
            if pictures.count > 1 and (apart_s := pictures.every_m / step.speed_mps) < least_s - _HAIR_S:
                return Refusal(CameraCode.INTERVAL_TOO_SHORT, apart_s, least_s)
        pose = motion.pose_after(step, pose)
    return None


def check_job(steps: Steps, situation: Situation) -> Refusal | None:
    """Any other plan flies, and finds out at its photograph."""
    shoots = any(step == Shoot(action="photo") or (isinstance(step, FlyTo) and step.pictures) for step in steps)
    return Refusal(CameraCode.CAMERA_ABSENT) if shoots and situation.vehicle.camera is False else None
