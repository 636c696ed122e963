"""Wordings of one request that read cleanly as one step, and that people also use for another. Each gets a question."""

import re
from itertools import pairwise

from nllm_ros.domain.language_codes import LanguageCode as Code
from nllm_ros.japanese.amounts import adds_on
from nllm_ros.japanese.clauses import (
    FLYING,
    GOING,
    HALTING,
    HOME_OR_BACK,
    LIGHT,
    MOVE_EXAMPLE,
    SETTING,
    TILT_EXAMPLE,
    TURNING,
    UP_OR_DOWN,
    Clause,
    Objection,
)
from nllm_ros.japanese.words import Kind, Word

_WHEREABOUTS = re.compile("の(?:座標|位置|場所)を?$")
_FROM_ITS_PITCH = re.compile("(?:角度|向き|傾き)(?:から|より)")


def check_wording(requests: list[Clause]) -> None:
    """Of the requests as they were said, before any are joined."""
    acted_somewhere = False
    for request in requests:
        there = [part for part in request.slots if part.particle == "de" and _is_where(part)]
        if there and request.sense in LIGHT and request.without(*there).says_only():
            if acted_somewhere or there[0].text.endswith("でも"):  # A地点で撮って。B地点でも
                raise Objection(Code.ASK_AGAIN, f"{there[0].text.removesuffix('も')}写真を撮って")
        elif acted_somewhere and _only_adds_places(request):
            raise Objection(Code.ASK_AGAIN, f"{request.all(Kind.PLACE)[0].sense}で写真を撮って")
        acted_somewhere |= bool(there and request.sense not in (*LIGHT, *GOING)) or request.about("radius")
        acted_somewhere |= bool(there) and request.about("photo")
        for check in (_check_places, _check_amounts, _check_ways, _check_turns, _check_filming):
            check(request)


def is_of_video(request: Clause) -> bool:
    return request.sense == "record" or request.about("video") or any(part.sense == "record" for part in request.parts)


def _only_adds_places(request: Clause) -> bool:
    places = request.all(Kind.PLACE)
    return request.sense in LIGHT and request.without(*places).says_only() and "mo" in (p.particle for p in places)


def _is_where(part: Word) -> bool:
    return part.kind is Kind.PLACE or part.label == "altitude"


def _check_places(request: Clause) -> None:
    places = request.all(Kind.PLACE)
    if request.sense in SETTING and (places or request.about("home")):
        is_here = any(part.particle in ("", "wo", "ga", "de") for part in request.all(Kind.TOPIC, "position", "here"))
        if is_here and not request.about("photo", "video", "path") and not request.all(Kind.AMOUNT):
            raise Objection(Code.NO_SUCH_ABILITY, request.text)  # 現在地をホームにして
        if any(part.suffix == "spot" and _WHEREABOUTS.search(part.text) for part in request.parts):
            raise Objection(Code.NO_SUCH_READING, request.text)  # ホームの座標ください
    if request.sense == "return" and any(
        part.particle in ("ni", "made") for part in request.all(Kind.TOPIC, "position")
    ):
        raise Objection(Code.ASK_PLACE, HOME_OR_BACK)  # 現在地に戻って
    if len(places) < 2:
        return
    starts_late = any(place.particle == "kara" for place in places[1:])
    starts_late |= request.text.startswith("最後は") and places[0].particle == "de"
    passes_one_over = any(place.text.endswith(("より", "よりも")) for place in places[:-1])
    is_there_now = places[0].pause and request.text.startswith(("今" + places[0].text, "いま" + places[0].text))
    says_how = bool(request.all(Kind.AMOUNT)) and places[0].particle == "via"
    if says_how and (places[0].text.endswith(("から", "後", "あと")) or places[-1].suffix == "above"):  # for which leg?
        raise Objection(Code.ASK_ORDER, f"{places[0].sense}へ行ってから高度30mで{places[-1].sense}へ行って")
    if starts_late or passes_one_over or is_there_now:
        raise Objection(Code.ASK_ORDER, f"{places[0].sense}、{places[1].sense}の順に回って")


def _check_amounts(request: Clause) -> None:
    for part in request.slots:
        is_a_time = part.of(Kind.AMOUNT, "duration") and part.particle == "de"
        if is_a_time and (request.sense in ("stop", "quit", "finish") or request.all(Kind.MARK, "also")):
            raise Objection(Code.FOR_LATER, part.text)  # 30秒で止めて, あと10秒で撮って
        if part.label == "altitude" and part.text.endswith("までで") and request.sense in GOING:
            raise Objection(Code.ASK_AGAIN, f"高度{part.value:g}mまで上昇して」か「高度の上限を{part.value:g}mにして")
        is_an_old_value = (
            part.label_particle == "wo" and not part.particle and request.verb is None and not request.last
        )
        by_so_much = not part.particle and (
            adds_on(request) or (part.label_particle == "wo" and request.said.startswith("抑"))
        )
        if part.kind is Kind.AMOUNT and by_so_much and (request.sense == "limit" or request.about("limit")):
            raise Objection(Code.ASK_AMOUNT, "高度の上限を50mにして")  # 上限をさらに10m
        if is_an_old_value and part.label == "altitude" and not part.pause:
            raise Objection(Code.ASK_AMOUNT, "高度を30mにして")  # 高度を50m→30mに
        repeats = part.of(Kind.AMOUNT, "times") and request.about("view")  # これを4回
        adds = part.kind is Kind.DIRECTION and part.particle == "mo" and request.without(part).says_only()  # 真下も
        if request.sense in LIGHT and (repeats or adds):
            raise Objection(Code.ASK_AGAIN, MOVE_EXAMPLE)


def _check_ways(request: Clause) -> None:
    goes_on = request.sense in (*HALTING, "keep", "tell") or request.said.startswith(("続", "つづ"))
    if request.all(Kind.MARK, "still") and (request.sense in LIGHT or "favour" in request.forms) and not goes_on:
        raise Objection(Code.NO_REQUEST)  # 北へ10mはまだ
    if request.sense == "quit" and request.slots and request.all(Kind.ACTION, *FLYING):
        raise Objection(Code.ASK_CORRECTION, MOVE_EXAMPLE)  # 高度5mへの降下はやめて
    lengths = request.all(Kind.AMOUNT, "length")
    for way in request.all(Kind.DIRECTION) if lengths else ():
        looks = way.suffix == "facing" and way.sense in UP_OR_DOWN and way.particle != "ni"  # 下向きのまま10m進んで
        turns_there = lengths[0].suffix == "ahead" and lengths[0].particle == "wo"  # 10m先を右に
        if looks or turns_there:
            raise Objection(Code.ASK_DIRECTION, f"前に{lengths[0].value:g}m移動して")
        if request.sense == "do" and lengths[0].text.endswith("までに"):  # 北は50mまでにして
            raise Objection(Code.ASK_AGAIN, f"{MOVE_EXAMPLE}」か「飛行範囲を{lengths[0].value:g}mに制限して")


def _check_turns(request: Clause) -> None:
    """A recogniser writes 一回 and 一度, "for a moment", as it writes one whole turn and one degree."""
    if not request.all(Kind.AMOUNT, "times", "angle"):
        return
    of_the_camera = request.about("camera")
    points = request.sense in ("face", "aim", "tilt") or request.said.startswith(("曲", "まが"))
    precedes_the_way = any(
        amount.text in ("1回", "1度") and (way.kind is Kind.DIRECTION or way.of(Kind.TOPIC, "camera", "nose"))
        for amount, way in pairwise(request.parts)
    )
    turns = request.sense in (*TURNING, *LIGHT, "tilt") or of_the_camera
    if (points and request.all(Kind.AMOUNT, "times")) or (precedes_the_way and turns):
        raise Objection(Code.ASK_AMOUNT, TILT_EXAMPLE if of_the_camera else "右に90度回って")


def _check_filming(request: Clause) -> None:
    said = request.said
    saves = said.startswith("保存") and is_of_video(request)
    goes_on = said.startswith(("続け", "つづけ", "継続", "続行")) and request.all(Kind.ACTION, "shoot")
    bursts = said.startswith("連写") and request.all(Kind.AMOUNT, "duration")
    if saves or goes_on or bursts:
        raise Objection(Code.ASK_AGAIN, "録画を止めて" if saves else "写真を2枚撮って」か「録画を開始して")
    files = [part for part in request.all(Kind.TOPIC, "photo", "video") if "データ" in part.text]
    switches_on = said.startswith(("オン", "on", "ON", "入れ", "起動")) and request.all(Kind.ACTION, *FLYING)
    if (files and request.sense in LIGHT) or switches_on:
        raise Objection(Code.NO_SUCH_ABILITY, request.text)  # 写真データをお願い, 自動帰還をオンにして
    if request.about("camera"):
        works_the_gimbal = (
            "ジンバル" in request.text and request.sense in ("round", "stop", "quit") and not request.slots
        )
        if works_the_gimbal or _FROM_ITS_PITCH.search(request.text):  # the present pitch is not known
            raise Objection(Code.ASK_AMOUNT, TILT_EXAMPLE)
