"""The kill_switch layer as the commander sees it: is the stop latched, or is someone else flying?"""

from nllm_ros.domain import actions as a
from nllm_ros.domain.codes.chain import ChainCode
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.steps import times_a_recording
from nllm_ros.domain.vehicle import Vehicle

_SOMEONE_ELSE = {
    "pilot": ChainCode.PILOT_IS_FLYING,
    "ground_station": ChainCode.GROUND_STATION_IS_FLYING,
    "failsafe": ChainCode.FAILSAFE_IS_FLYING,
}
WAYS_DOWN = (a.Hover(), a.Land(), a.Rth())


def is_always_heard(plan: a.Plan) -> bool:
    """Whether the plan only asks, holds or comes down."""
    return bool(plan) and all(action in WAYS_DOWN or _only_asks(action) for action in plan)


def check_authority(plan: a.Plan, vehicle: Vehicle) -> Refusal | None:
    """An empty ``plan`` stands for a sentence that has not been understood."""
    if plan and all(_only_asks(action) or works_the_camera(plan, index) for index, action in enumerate(plan)):
        return None
    if vehicle.authority != "us":
        return Refusal(_SOMEONE_ELSE[vehicle.authority])
    if vehicle.latched and not is_always_heard(plan):
        return Refusal(ChainCode.LATCHED)
    return None


def works_the_camera(plan: a.Plan, index: int) -> bool:
    return isinstance(plan[index], a.Camera | a.Note | a.Teach | a.SaveJob | a.Forbid) or times_a_recording(plan, index)


def _only_asks(action: a.Action) -> bool:
    return isinstance(action, a.Query | a.PlanRoute)
