"""The kill_switch layer as the commander sees it: is the stop latched, or is someone else flying?"""

from nllm_ros.domain import actions as a
from nllm_ros.domain.codes.chain import ChainCode
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.vehicle import Vehicle

_SOMEONE_ELSE = {
    "pilot": ChainCode.PILOT_IS_FLYING,
    "ground_station": ChainCode.GROUND_STATION_IS_FLYING,
    "failsafe": ChainCode.FAILSAFE_IS_FLYING,
}
WAYS_DOWN = (a.Hover(), a.Land(), a.Rth())
_RECORDING = (a.Camera("video_start"), a.Camera("video_stop"))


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
    """A wait between the start and the end of a recording is the camera's too."""
    action, around = plan[index], (*plan[max(index - 1, 0) : index], *plan[index + 1 : index + 2])
    waits = isinstance(action, a.Hover) and action.duration is not None
    return isinstance(action, a.Camera) or (waits and around == _RECORDING)


def _only_asks(action: a.Action) -> bool:
    return isinstance(action, a.Query | a.PlanRoute)
