"""Wordings that read cleanly as one plan, and that people also use for another. Each gets a question."""

import re
from itertools import pairwise

from nllm_ros.domain.language_codes import LanguageCode as Code
from nllm_ros.japanese.clauses import (
    FILMING,
    FLYING,
    GOING,
    HEADED,
    LIGHT,
    MOVE_EXAMPLE,
    SETTING,
    TURNING,
    Clause,
    Objection,
)
from nllm_ros.japanese.motions import visiting_order
from nllm_ros.japanese.words import Kind, Mood, Word

_TOO_NEAR = re.compile("近[いす過づ]|ぶつか|当た[りる]|[行来進][きみ]?(?:過|す)ぎ|^前[のに]")


def check_in_the_light_of(remarks: list[Clause], requests: list[Clause]) -> None:
    """After 行き過ぎた, 戻って is no return home, and 下がって may be no descent."""
    overshot = any("too-much" in remark.forms or "行き過ぎ" in remark.text for remark in remarks)
    too_near = any(_TOO_NEAR.search(remark.text) and not remark.about("altitude", "ground") for remark in remarks)
    for request in requests:
        if overshot and request.sense == "return" and request.says_only() and "come" not in request.forms:
            raise Objection(Code.ASK_PLACE, "ホームに戻って」か「後ろに8m移動して")
        has_its_way = request.all(Kind.DIRECTION) or request.about("altitude") or "まで" in request.text
        if too_near and request.said.startswith(("下が", "さが")) and not has_its_way:
            raise Objection(Code.ASK_DIRECTION, "後ろに3m下がって」か「3m下降して")


def check_wording(requests: list[Clause]) -> None:
    """Of the requests as they were said, before any are joined."""
    did_something_there = False
    for request in requests:
        there = [part for part in request.slots if part.particle == "de" and part.sense != "speed"]
        names_no_action = request.sense in LIGHT and request.without(*there).says_only()
        for part in there if names_no_action else ():
            if part.text.endswith("でも") or (
                did_something_there and part.kind is Kind.PLACE
            ):  # A地点で撮って。B地点でも
                raise Objection(Code.ASK_AGAIN, f"{part.text.removesuffix('も')}写真を撮って")
        did_something_there |= any(part.kind is Kind.PLACE for part in there) and not names_no_action
        _check_once(request)
        _check_filming(request)
        names_it = any(part.particle == "wo" for part in request.all(Kind.TOPIC, "position"))
        if names_it and request.sense in SETTING and (request.all(Kind.PLACE) or request.about("home")):
            raise Objection(Code.NO_SUCH_ABILITY, request.text)  # 現在地をホームにして


def _check_once(request: Clause) -> None:
    """A recogniser writes 一回 and 一度, "for a moment", as it writes one turn and one degree."""
    for amount, following in pairwise(request.parts):
        precedes_the_way = following.kind is Kind.DIRECTION or following.of(Kind.TOPIC, "camera", "nose")
        aims = request.sense in (*TURNING, "tilt") or request.about("camera")
        if amount.text in ("1回", "1度") and precedes_the_way and aims:
            raise Objection(
                Code.ASK_AMOUNT, "カメラを下向き45度にして" if request.about("camera") else "右に90度回って"
            )


def _check_filming(request: Clause) -> None:
    saves = request.said.startswith("保存") and _is_of_video(request)
    goes_on = request.said.startswith(("続け", "つづけ", "継続", "続行")) and request.all(Kind.ACTION, "shoot")
    bursts = request.said.startswith("連写") and request.all(Kind.AMOUNT, "duration")
    if saves or goes_on or bursts:
        raise Objection(Code.ASK_AGAIN, "録画を止めて" if saves else "写真を2枚撮って」か「録画を開始して")
    if request.about("camera") and re.search("(?:角度|向き|傾き)(?:から|より)", request.text):
        raise Objection(Code.ASK_AMOUNT, "カメラを下向き45度にして")  # the present pitch is not known


def _is_of_video(request: Clause) -> bool:
    return request.sense == "record" or request.about("video") or bool(request.all(Kind.ACTION, "record"))


def check_reach(requests: list[Clause]) -> None:
    """Of the requests in their order: whether something said of one is meant for another too."""
    _check_speed([request for request in requests if _travels(request)])
    centre: Word | None = None
    for request in requests:
        if request.about("radius", "diameter") and request.sense != "limit":
            has_its_own = request.about("here", "there", "round_there") or request.all(Kind.PLACE)
            if centre and not has_its_own:
                raise Objection(Code.ASK_ORBIT, f"{centre.sense}の周りを半径8mで時計回りに1周して")
            centre = next(iter(request.all(Kind.PLACE)), None)
        elif _travels(request):
            centre = None
    for flight, request in pairwise(requests):
        if flight.mood not in (Mood.THEN, Mood.WHEN) and not request.all(Kind.MARK, "then"):
            _check_it_comes_after(flight, request)


def _travels(request: Clause) -> bool:
    is_level = any(
        part.kind is Kind.PLACE or (part.kind is Kind.DIRECTION and part.sense not in ("up", "down"))
        for part in request.parts
    )
    measured = not request.all(Kind.AMOUNT, "angle", "laps") and not request.about("camera", "nose")
    return request.sense in HEADED or (request.sense in (*GOING, *LIGHT) and is_level and measured)


def _check_speed(legs: list[Clause]) -> None:
    """秒速2mで belongs to its own leg. 速度を秒速2mにして and 速度は秒速2mで may hold for all."""
    for index, leg in enumerate(legs):
        for speed in leg.all(Kind.AMOUNT, "speed"):
            reach = legs if speed.label_particle == "wa" else legs[index:] if speed.particle == "ni" else []
            if any(not each.all(Kind.AMOUNT, "speed") for each in reach):
                raise Objection(Code.ASK_AGAIN, f"最高速度を秒速2mに制限してから{MOVE_EXAMPLE}")


def _check_it_comes_after(flight: Clause, request: Clause) -> None:
    stops = [place.sense for place in visiting_order(flight.all(Kind.PLACE))]
    for place in request.all(Kind.PLACE):
        if place.particle == "de" and place.sense in stops[:-1] and place.sense != stops[-1]:
            raise Objection(Code.ASK_ORDER, f"{place.sense}で写真を撮ってから{stops[-1]}へ行って")  # or in passing
    starts = request.sense in (*FILMING, *LIGHT, "start") and _is_of_video(request) and not request.slots
    if starts and flight.sense in (*FLYING, *LIGHT) and not flight.condition and not flight.about("camera", "photo"):
        as_well = any(part.particle in ("mo", "wa") for part in request.parts) or request.said.startswith("録画も")
        tours = flight.sense == "patrol" or flight.all(Kind.ROUTE) or flight.all(Kind.AMOUNT, "laps", "spins")
        if as_well or (tours and request.sense != "start" and "開始" not in request.said):
            raise Objection(Code.ASK_ORDER, f"録画を開始してから{MOVE_EXAMPLE}")  # or of the flight itself
