"""Example sentences: the table's, with this site's names, kept only if the chain answers them as promised."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from nllm_ros.commander.desk import Desk
from nllm_ros.console.board import Json
from nllm_ros.domain.config import Config
from nllm_ros.domain.render import plain_number
from nllm_ros.domain.table import BY_NAME, TABLE, Example
from nllm_ros.domain.vehicle import Anchor, Pose
from nllm_ros.domain.wire import Verdict

MOST_PLACES = 6
_TABLE_NAMES = re.compile("A地点|B地点|外周")
_NOT_OFFERED = ("GOTO", "EMERGENCY_STOP", "REJECT")  # GOTO is offered once for each place instead


@dataclass(frozen=True, slots=True)
class _Candidate:
    example: Example
    verdict: Verdict = "approved"


class Examples:
    """Loads the dictionary when first asked. Use it from one thread."""

    def __init__(self, config: Config) -> None:
        self._config = config
        self._desk_at = lru_cache(maxsize=1)(self._open_desk)

    def _open_desk(self, anchor: Anchor | None) -> Desk:
        site = self._config.site.model_copy(update={"home": anchor})
        return Desk(self._config.model_copy(update={"proposer": "phrases", "site": site}))

    def sayable_from(self, start: Pose, anchor: Anchor | None) -> list[Json]:
        desk = self._desk_at(anchor)
        offered = []
        for candidate in _candidates(self._config):
            if not start.airborne and (candidate.verdict != "approved" or candidate.example.plan.startswith("HOVER")):
                continue
            decision = desk.judge({"text": candidate.example.text, "state": start.model_dump()})
            if (decision.verdict, decision.plan) == (candidate.verdict, candidate.example.plan):
                offered.append({"text": candidate.example.text, "verdict": candidate.verdict})
        return offered


def _candidates(config: Config) -> Iterator[_Candidate]:
    places = list(config.site.places)[:MOST_PLACES]
    visits = [_Candidate(_renamed(BY_NAME["GOTO"].examples[0], {"A地点": place})) for place in places]
    yield from visits[:1]
    # One that is refused and one that is held, so that a newcomer meets both before it matters.
    yield _Candidate(_climb_to(config.limits.max_altitude_m + 50), "refused")
    if config.approval.above_altitude_m is not None:
        yield _Candidate(_climb_to(config.approval.above_altitude_m + 5), "held")
    yield from visits[1:]
    names = dict(zip(("A地点", "B地点"), places, strict=False)) | {"外周": next(iter(config.site.routes), "外周")}
    for spec in TABLE:
        if spec.name not in _NOT_OFFERED:
            yield from (_Candidate(_renamed(example, names)) for example in spec.examples)


def _renamed(example: Example, names: dict[str, str]) -> Example:
    def rename(text: str) -> str:
        return _TABLE_NAMES.sub(lambda match: names.get(match[0], match[0]), text)

    return Example(rename(example.text), rename(example.plan))


def _climb_to(altitude_m: float) -> Example:
    metres = plain_number(altitude_m)
    return Example(f"高度{metres}mまで上昇して", f"ASCEND(altitude={metres})")
