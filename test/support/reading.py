"""The phrase reader and grounding together, with none of the chain's other layers."""

from nllm_ros.config.load import load_config
from nllm_ros.domain.config import Config
from nllm_ros.domain.conversation import Context
from nllm_ros.domain.reading import Understood
from nllm_ros.domain.render import render
from nllm_ros.domain.result import Ok
from nllm_ros.domain.vehicle import Pose
from nllm_ros.evaluation.cases import SHIPPED, parse_plan
from nllm_ros.japanese.facts.finder import FactFinder
from nllm_ros.japanese.language import Language
from nllm_ros.safety.grounding import ground
from nllm_ros.safety.sanitizer import shown
from support.judging import situation

SITE = load_config(SHIPPED / "site.yaml")
AT_20_M = Pose(altitude_m=20, airborne=True)
CAMERA_LEVEL = Context(pitch_deg=0)


def configured(**sections):
    return Config.model_validate({"version": 1, **sections})


class Listener:
    def __init__(self, config):
        self._config, self._finder = config, FactFinder(config)
        self._language = Language(config)

    def reading(self, text, start=AT_20_M, context=CAMERA_LEVEL):
        return self._language.read(shown(text), start, context)

    def plan(self, text, start=AT_20_M):
        """What the reader would fly with no person asked, or None."""
        reading = self.reading(text, start)
        if isinstance(reading, Understood) and self.verdict(text, reading.plan, start) == "approved":
            return render(reading.plan)
        return None

    def grounded(self, text, plan, start=AT_20_M, reading=None):
        plan = parse_plan(plan, self._config.site) if isinstance(plan, str) else plan
        now = situation(self._config, pose=start)
        return ground(plan, reading or self.reading(text, start), self._finder.facts(shown(text)), now)

    def verdict(self, text, plan, start=AT_20_M):
        grounded = self.grounded(text, plan, start)
        return ("held" if grounded.value else "approved") if isinstance(grounded, Ok) else "refused"
