"""Short answers that a question might be given. The commander offers only those that it would take."""

from collections.abc import Iterator

from nllm_ros.domain.codes.language import LanguageCode
from nllm_ros.domain.config.site import SiteConfig
from nllm_ros.domain.conversation import Asked, Sketch
from nllm_ros.domain.refusal import Refusal

TAKE_THE_ROUTE = "そのルートで行って"
_FOR_A_GAP = {
    "distance": ("1m", "3m", "5m", "10m"),
    "angle": ("15度", "45度", "90度", "180度"),
    "tilted": ("10度", "30度", "45度"),
    "most": ("30m", "50m", "100m"),
    "fastest": ("秒速2m", "秒速5m"),
    "way": ("前", "後ろ", "左", "右"),
    "side": ("左", "右"),
    "tilt": ("上", "下"),
    "vertical": ("上", "下"),
    "radius": ("半径10m", "半径20m", "半径30m"),
    "spin": ("時計回り", "反時計回り"),
    "interval": ("2秒ごと", "5秒ごと", "10秒ごと"),
    "laps": ("1周", "2周", "3周"),
}
_FOR_AN_ORBIT = {"side": ("時計回り", "反時計回り"), "angle": _FOR_A_GAP["laps"]}
_BETWEEN_READINGS = {"vertical": ("上", "下"), "way": ("前", "後ろ"), "target": ("高度",), "distance": ("動く量",)}


def candidates(question: Refusal, asked: Asked, site: SiteConfig) -> Iterator[str]:
    """For each reading, what fills its first gap; where none has a gap, what tells the readings apart."""
    if question.code is LanguageCode.ASK_LAND_OR_DESCEND:
        yield "着陸して"
    gaps = [next((order for order in reading if order.missing), None) for reading in asked.readings]
    for order in filter(None, gaps):
        yield from _fillers(order, site)
    is_about_a_quote = any(
        slot in ("note", "name") for each in asked.readings for order in each for slot, _ in order.slots
    )
    if not (any(gaps) or is_about_a_quote):
        slots = [{slot for order in reading for slot, _ in order.slots} for reading in asked.readings]
        differing = set.union(*slots) - set.intersection(*slots)
        yield from (word for slot, words in _BETWEEN_READINGS.items() if slot in differing for word in words)


def _fillers(order: Sketch, site: SiteConfig) -> tuple[str, ...]:
    slot = order.missing[0]
    if slot == "structure":
        return tuple(name for name, place in site.places.items() if place.height_m)
    if slot in ("goal", "route", "area"):
        return tuple(site.places if slot == "goal" else site.routes if slot == "route" else site.areas)
    return (_FOR_A_GAP | _FOR_AN_ORBIT if order.does == "orbit" else _FOR_A_GAP).get(slot, ())
