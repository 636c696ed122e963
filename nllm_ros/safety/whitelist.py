"""The whitelist layer: may this domain use this action?"""

from collections.abc import Mapping, Sequence

from nllm_ros.domain import actions as a
from nllm_ros.domain.codes.chain import ChainCode
from nllm_ros.domain.config import Config
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.steps import FlyTo, GoHome, LiftOff, Rule, Shoot, Steps, Turn
from nllm_ros.domain.table import TABLE, StepType, spec_of

_EVERYWHERE = frozenset(spec.name for spec in TABLE if spec.in_every_domain)
_PLAINEST: Mapping[StepType, str] = {FlyTo: "MOVE", Turn: "ROTATE"}
"""Of the several actions that give such a step, the one that a refusal names."""
_GIVEN_BY = {
    kind: sorted((spec.name for spec in TABLE if kind in spec.gives), key=lambda name: name != _PLAINEST.get(kind))
    for spec in TABLE
    for kind in spec.gives
} | {LiftOff: ["TAKEOFF"], GoHome: ["RTH"], Shoot: ["CAMERA"]}  # a job that does these needs them allowed too


def check_actions(plan: a.Plan, config: Config) -> Refusal | None:
    needs = [(spec_of(action).name,) for action in plan]
    return _check([*needs, *((action.action,) for action in plan if isinstance(action, a.If))], config)


def check_steps(steps: Steps, config: Config) -> Refusal | None:
    """The bridge sees only steps, so it asks that some allowed action could have given each."""
    needs = [_GIVEN_BY[type(step)] for step in steps]
    needs += [_GIVEN_BY[Shoot] for step in steps if isinstance(step, FlyTo) and step.pictures]
    return _check([*needs, *((step.action,) for step in steps if isinstance(step, Rule))], config)


def _check(needs: list[Sequence[str]], config: Config) -> Refusal | None:
    allowed = {*_EVERYWHERE, *config.whitelist[config.domain]}
    return next((Refusal(ChainCode.NOT_IN_DOMAIN, name=names[0]) for names in needs if allowed.isdisjoint(names)), None)
