"""Where an order begins, and how an order says that it needs a question."""

from typing import NamedTuple

from nllm_ros.domain.actions import Plan
from nllm_ros.domain.codes.language import LanguageCode
from nllm_ros.domain.conversation import Context
from nllm_ros.domain.vehicle import Pose
from nllm_ros.japanese.grammar.surroundings import OPEN_GROUND, Surroundings


class Scene(NamedTuple):
    """``start`` is where the whole sentence begins. The rest is as it stands after the sentence's earlier steps."""

    altitude_m: float | None
    places: frozenset[str]  # the named places that the vehicle is at
    context: Context = Context()
    start: Pose | None = None
    is_first: bool = True  # or only a halt came before
    surroundings: Surroundings = OPEN_GROUND


class Unclear(Exception):
    """The order needs a question, which offers these plans."""

    def __init__(self, code: LanguageCode, *offers: Plan) -> None:
        self.code, self.offers = code, offers
