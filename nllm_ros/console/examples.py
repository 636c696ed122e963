"""Example sentences: the table's, with this site's names, kept only if the chain answers them as promised."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from nllm_ros.commander.desk import Desk
from nllm_ros.console.board import Json
from nllm_ros.domain.config import Config
from nllm_ros.domain.config.site import SiteConfig
from nllm_ros.domain.overlay import with_taught
from nllm_ros.domain.render import plain_number
from nllm_ros.domain.table import BY_NAME, TABLE, Example
from nllm_ros.domain.taught import Taught
from nllm_ros.domain.vehicle import Anchor, Pose
from nllm_ros.domain.wire import Verdict

MOST_PLACES = 6
MOST_OF_A_JOB = 2
_NOT_OFFERED = ("GOTO", "EMERGENCY_STOP", "REJECT")  # GOTO is offered once for each place instead
_OVER_TERRAIN = Example("畑を対地40mで測量して", "SURVEY(area='畑', agl=40)")  # a level survey may meet the slope


@dataclass(frozen=True, slots=True)
class _Candidate:
    example: Example
    verdict: Verdict = "approved"
    is_a_job: bool = False


class Examples:
    """Loads the dictionary when first asked. Use it from one thread."""

    def __init__(self, config: Config) -> None:
        self._config = config
        self._desk_at = lru_cache(maxsize=1)(self._open_desk)

    def _open_desk(self, anchor: Anchor | None, taught: Taught | None) -> tuple[Desk, Config]:
        site = with_taught(self._config, taught, anchor).site.model_copy(update={"home": anchor})
        config = self._config.model_copy(update={"proposer": "phrases", "site": site})
        return Desk(config), config

    def sayable_from(self, start: Pose, anchor: Anchor | None, taught: Taught | None = None) -> list[Json]:
        desk, config = self._desk_at(anchor, taught)
        offered = []
        for candidate in _candidates(config, start.airborne):
            decision = desk.judge({"text": candidate.example.text, "state": start.model_dump()})
            if (decision.verdict, decision.plan) == (candidate.verdict, candidate.example.plan):
                example = {"text": candidate.example.text, "verdict": candidate.verdict}
                offered.append(example | {"job": True} if candidate.is_a_job else example)
        return offered


def _candidates(config: Config, airborne: bool) -> Iterator[_Candidate]:
    places = list(config.site.places)[:MOST_PLACES]
    visits = [_Candidate(_renamed(BY_NAME["GOTO"].examples[0], {"A地点": place})) for place in places]
    yield from visits[:1]
    yield from _jobs(config.site)
    if airborne:
        # One that is refused and one that is held, so that a newcomer meets both before it matters.
        yield _Candidate(_climb_to(config.limits.max_altitude_m + 50), "refused")
        if config.approval.above_altitude_m is not None:
            yield _Candidate(_climb_to(config.approval.above_altitude_m + 5), "held")
    yield from visits[1:]
    names = dict(zip(("A地点", "B地点"), places, strict=False)) | {"外周": next(iter(config.site.routes), "外周")}
    for spec in TABLE:
        if spec.name not in _NOT_OFFERED and not spec.is_a_job and (airborne or spec.name != "HOVER"):
            yield from (_Candidate(_renamed(example, names)) for example in spec.examples)


def _jobs(site: SiteConfig) -> Iterator[_Candidate]:
    """Few, since each is planned in full."""
    structures = [name for name, place in site.places.items() if place.height_m]
    subjects = (("SURVEY", "畑", site.areas), ("INSPECT", "給水塔", structures), ("JOB", "朝の見回り", site.jobs))
    for action, in_the_table, names in subjects:
        for name in islice(names, MOST_OF_A_JOB):
            example = _OVER_TERRAIN if action == "SURVEY" and site.terrain else BY_NAME[action].examples[0]
            yield _Candidate(_renamed(example, {in_the_table: name}), "held", is_a_job=True)


def _renamed(example: Example, names: dict[str, str]) -> Example:
    def rename(text: str) -> str:
        return re.sub("|".join(names), lambda match: names[match[0]], text)

    return Example(rename(example.text), rename(example.plan))


def _climb_to(altitude_m: float) -> Example:
    metres = plain_number(altitude_m)
    return Example(f"高度{metres}mまで上昇して", f"ASCEND(altitude={metres})")
