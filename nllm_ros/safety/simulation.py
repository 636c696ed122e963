"""The simulation layer: does the whole path stay legal?"""

from nllm_ros.domain.codes.chain import ChainCode
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.steps import Circle
from nllm_ros.safety.clearance import check_leg
from nllm_ros.safety.course import Course
from nllm_ros.safety.motion import level_distance_m

ON_THE_CIRCLE_M = 1.5


def check_path(course: Course) -> Refusal | None:
    for stage in course.outward:
        leg, step = stage.leg, stage.leg.step
        if isinstance(step, Circle):
            from_centre_m = level_distance_m(leg.start, step.north_m, step.east_m)
            if abs(from_centre_m - step.radius_m) > ON_THE_CIRCLE_M:
                return Refusal(ChainCode.OFF_THE_CIRCLE)
        if refusal := check_leg(leg, stage.envelope):
            return refusal
    return None
