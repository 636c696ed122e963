"""The kill_switch layer as the commander sees it: is the stop latched, or is someone else flying?"""

from nllm_ros.domain import actions as a
from nllm_ros.domain.chain_codes import ChainCode
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.vehicle import Vehicle

_SOMEONE_ELSE = {
    "pilot": ChainCode.PILOT_IS_FLYING,
    "ground_station": ChainCode.GROUND_STATION_IS_FLYING,
    "failsafe": ChainCode.FAILSAFE_IS_FLYING,
}
WAYS_DOWN = (a.Hover(), a.Land(), a.Rth())


def check_authority(plan: a.Plan, vehicle: Vehicle) -> Refusal | None:
    """An empty ``plan`` stands for a sentence that has not been understood."""
    orders = [action for action in plan if not isinstance(action, a.Query | a.PlanRoute)]
    if plan and not orders:
        return None
    if vehicle.authority != "us":
        return Refusal(_SOMEONE_ELSE[vehicle.authority])
    if vehicle.latched and not (plan and all(order in WAYS_DOWN for order in orders)):
        return Refusal(ChainCode.LATCHED)
    return None
