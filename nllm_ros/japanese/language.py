"""The one way in to the Japanese grammar. Text must be sanitised first."""

import math
from functools import lru_cache

from nllm_ros.domain.config import Config
from nllm_ros.domain.geodesy import to_local
from nllm_ros.domain.reading import Declined, Reading
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.site_config import SiteConfig
from nllm_ros.domain.vehicle import Pose
from nllm_ros.japanese import reader
from nllm_ros.japanese.analyser import Analyser
from nllm_ros.japanese.clauses import Clause, Objection
from nllm_ros.japanese.requests import requests
from nllm_ros.japanese.words import Kind

_AT_A_PLACE_M = 3.0
_WARM_UP = "風が強いので、5m下降していただけますか"


class Language:
    def __init__(self, config: Config) -> None:
        """Loads the dictionary. Raises UserError for a fault in the ``vocabulary`` section."""
        self._site = config.site
        self._analyser = Analyser(config)
        self._parse(_WARM_UP)  # builds the tables, so that the first sentence does not wait for them
        # A sentence is read, and read again when its plan is judged.
        self._requests = lru_cache(maxsize=8)(self._parse)

    def read(self, text: str, start: Pose | None) -> Reading:
        asked = self._requests(text)
        if isinstance(asked, Refusal):
            return Declined(asked)
        origin = next((_position(self._site, name) for name in _origins(asked)), None)
        at_origin = origin and start and math.dist(origin, (start.north_m, start.east_m)) <= _AT_A_PLACE_M
        return reader.read(asked, start, frozenset(_origins(asked) if at_origin else ()))

    def _parse(self, text: str) -> list[Clause] | Refusal:
        try:
            return requests(self._analyser.words(text))
        except Objection as objection:
            return objection.refusal


def _origins(asked: list[Clause]) -> list[str]:
    """The A地点 of a sentence that opens with A地点からB地点へ."""
    places = asked[0].all(Kind.PLACE)
    return [places[0].sense] if len(places) > 1 and places[0].particle == "kara" else []


def _position(site: SiteConfig, name: str) -> tuple[float, float] | None:
    place = site.places[name]
    if place.north_m is not None and place.east_m is not None:
        return place.north_m, place.east_m
    if site.home and place.lat is not None and place.lon is not None:
        return to_local(site.home, place.lat, place.lon)
    return None
