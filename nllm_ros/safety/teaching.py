"""What may be taught: a new name, or a new zone."""

from nllm_ros.domain import actions as a
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.steps import Learn
from nllm_ros.safety.cursor import Cursor


def resolve(action: a.Teach | a.SaveJob | a.Forbid, at: Cursor) -> Cursor | Refusal:
    if isinstance(action, a.Forbid):
        return at.then(Learn(what="zone", name=action.name or "飛行禁止区域", radius_m=action.radius))
    return at.then(Learn(what="place" if isinstance(action, a.Teach) else "round", name=action.name))
