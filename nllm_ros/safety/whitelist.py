"""The whitelist layer: may this domain use this action?"""

from nllm_ros.domain import actions as a
from nllm_ros.domain.codes.chain import ChainCode
from nllm_ros.domain.config import Config
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.steps import Rule, Steps
from nllm_ros.domain.table import spec_of

EVERYWHERE = ("LAND", "HOVER", "EMERGENCY_STOP")
_GIVEN_BY = {
    "lift_off": ("TAKEOFF",),
    "fly_to": ("MOVE", "ASCEND", "DESCEND", "GOTO", "WAYPOINT_NAV", "PATROL", "ORBIT"),
    "turn": ("ROTATE", "ORBIT", "MOVE", "GOTO", "WAYPOINT_NAV", "PATROL"),
    "circle": ("ORBIT",),
    "wait": ("HOVER",),
    "brake": ("HOVER",),
    "touch_down": ("LAND",),
    "go_home": ("RTH",),
    "shoot": ("CAMERA",),
    "tighten": ("SET_LIMIT",),
    "rule": ("IF",),
}


def check_actions(plan: a.Plan, config: Config) -> Refusal | None:
    needs = [(spec_of(action).name,) for action in plan]
    return _check([*needs, *((action.action,) for action in plan if isinstance(action, a.If))], config)


def check_steps(steps: Steps, config: Config) -> Refusal | None:
    """The bridge sees only steps, so it asks that some allowed action could have given each."""
    needs = [_GIVEN_BY[step.kind] for step in steps]
    return _check([*needs, *((step.action,) for step in steps if isinstance(step, Rule))], config)


def _check(needs: list[tuple[str, ...]], config: Config) -> Refusal | None:
    allowed = {*EVERYWHERE, *config.whitelist[config.domain]}
    return next((Refusal(ChainCode.NOT_IN_DOMAIN, name=names[0]) for names in needs if allowed.isdisjoint(names)), None)
