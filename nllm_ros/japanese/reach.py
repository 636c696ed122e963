"""Asks where something said of one request may be meant for another too: a speed, a height, a centre or a recording."""

import re
from itertools import pairwise

from nllm_ros.domain.language_codes import LanguageCode as Code
from nllm_ros.japanese.amounts import ORBIT_EXAMPLE
from nllm_ros.japanese.clauses import (
    FILMING,
    FLYING,
    GOING,
    HALTING,
    HEADED,
    HOME_OR_BACK,
    LIGHT,
    MOVE_EXAMPLE,
    ORDER_EXAMPLE,
    RECORDING_OR_VEHICLE,
    SETTING,
    TILT_EXAMPLE,
    TURNING,
    UP_OR_DOWN,
    VERTICAL,
    Clause,
    Objection,
)
from nllm_ros.japanese.doubts import is_of_video
from nllm_ros.japanese.motions import visiting_order
from nllm_ros.japanese.pieces import roles
from nllm_ros.japanese.sequence import RULE_EXAMPLE
from nllm_ros.japanese.words import Kind, Mood, Word

_AS_A_SETTING = re.compile("ように?(?:設定|セット)|設定に|ルール")
_MEANWHILE = re.compile("^録画も|様子|[てで]おいて|で$")
_WISH = re.compile("(?:が|けど|けれど|けども)$")


def check_reach(requests: list[Clause]) -> None:
    """Of the requests in their order of doing."""
    for request in requests:
        if request.sense in ("land", "rth", "return") and not request.condition and _AS_A_SETTING.search(request.said):
            raise Objection(Code.ASK_RULE, RULE_EXAMPLE)  # 帰還するように設定して, but for when?
    if len(requests) < 2:
        return
    _check_legs([request for request in requests if _travels(request)])
    _check_centres(requests)
    _check_the_way_ahead(requests)
    _check_the_camera(requests)
    for flight, request in pairwise(requests):
        if _only_names_a_place(flight) and request.about("there") and request.sense not in HALTING:
            place = flight.all(Kind.PLACE)[0].sense  # 倉庫を向いて、そこに着陸して
            raise Objection(Code.ASK_PLACE, f"{place}へ行って")
        if flight.mood not in (Mood.THEN, Mood.WHEN) and not flight.condition and not request.all(Kind.MARK, "then"):
            _check_it_is_another_step(flight, request)
            _check_it_comes_after(flight, request)


def _travels(request: Clause) -> bool:
    ways = [*request.all(Kind.PLACE), *request.all(Kind.DIRECTION)]
    turns = request.all(Kind.AMOUNT, "angle", "laps") or request.about("camera", "nose")
    is_level = any(way.sense not in UP_OR_DOWN for way in ways) and not turns
    return request.sense in HEADED or (request.sense in (*GOING, *LIGHT) and is_level)


def _check_legs(legs: list[Clause]) -> None:
    """秒速2mで belongs to its own leg. 速度を秒速2mにして and a closing 高度は30mで may hold for all."""
    if len(legs) > 1 and _heights(legs[-1]) and not _heights(legs[0]):
        raise Objection(Code.ASK_ORDER, f"高度{_heights(legs[-1])[0].value:g}mにしてから{MOVE_EXAMPLE}")
    unset = [index for index, leg in enumerate(legs) if not leg.all(Kind.AMOUNT, "speed")]
    for index, leg in enumerate(legs if unset else ()):
        for speed in leg.all(Kind.AMOUNT, "speed"):
            if speed.label_particle == "wa" or (speed.particle == "ni" and index < unset[-1]):
                raise Objection(Code.ASK_AGAIN, f"最高速度を秒速2mに制限してから{MOVE_EXAMPLE}")


def _only_names_a_place(request: Clause) -> bool:
    return bool(request.all(Kind.PLACE)) and (request.sense in ("face", "aim", "plan") or request.about("nose"))


def _heights(request: Clause) -> list[Word]:
    return [part for part in request.slots if part.label == "altitude" and part.label_particle == "wa"]


def _check_centres(requests: list[Clause]) -> None:
    """After an orbit round a place, another lap may be round that place, or round where the vehicle is."""
    centre: Word | None = None
    for request in requests:
        laps_again = centre is not None and bool(request.all(Kind.AMOUNT, "laps")) and not request.all(Kind.ROUTE)
        if laps_again or (request.about("radius", "diameter") and request.sense != "limit"):
            if centre and not (request.about("here", "there", "round_there") or request.all(Kind.PLACE)):
                raise Objection(Code.ASK_ORBIT, f"{centre.sense}の周りを{ORBIT_EXAMPLE}")
            centre = next(iter(request.all(Kind.PLACE)), None)
        elif _only_names_a_place(request):
            centre = request.all(Kind.PLACE)[0]
        elif _travels(request):
            centre = None


def _check_the_way_ahead(requests: list[Clause]) -> None:
    """After a leg to the east, そのまま may be on to the east, or where the nose points."""
    sideways = False
    for request in requests:
        ways = request.all(Kind.DIRECTION)
        if (
            sideways
            and request.all(Kind.MARK, "onward")
            and request.sense in (*GOING, *LIGHT)
            and roles(request.parts) - {"speed"} == {"extent"}
        ):
            raise Objection(Code.ASK_DIRECTION, MOVE_EXAMPLE)
        if _travels(request) and ways:
            sideways = ways[0].sense != "forward" and not request.said.startswith(("ず", "寄", "スライド"))
        elif request.sense in TURNING:
            sideways = False


def _check_the_camera(requests: list[Clause]) -> None:
    tilted = shot = False
    for request in requests:
        if tilted and request.about("camera") and request.sense in VERTICAL and request.all(Kind.AMOUNT, "angle"):
            raise Objection(Code.ASK_AMOUNT, TILT_EXAMPLE)  # from level, or from the last tilt?
        if shot and request.sense in ("stop", "quit", "finish") and "撮影" in request.text:
            raise Objection(Code.ASK_AGAIN, "録画を開始して")  # so the first 撮影 was no still
        tilted |= request.about("camera") and bool(request.slots)
        shot |= request.said.startswith("撮影") and request.sense == "shoot" and request.says_only()
        shot &= not is_of_video(request) or request.sense in ("stop", "quit", "finish")


def _check_it_is_another_step(first: Clause, second: Clause) -> None:
    photographs = second.sense == "shoot" or second.about("photo")
    if _WISH.search(first.said) and "wanted" in first.forms and second.sense not in LIGHT:
        raise Objection(Code.ASK_ORDER, ORDER_EXAMPLE)  # 撮ってほしいんですが、倉庫へ行って
    if photographs and first.sense == "return" and not first.parts:
        raise Objection(Code.ASK_PLACE, HOME_OR_BACK)  # 戻って撮り直して
    names_what = (
        second.mood is Mood.BARE and is_of_video(second) and second.sense in ("", "record") and not second.slots
    )
    if first.sense in ("stop", "quit") and first.says_only() and names_what:
        raise Objection(Code.ASK_AGAIN, RECORDING_OR_VEHICLE)  # 止めて、録画
    faces_it = first.sense == "head" and first.mood is Mood.LINK and not first.pause and first.all(Kind.PLACE)
    if faces_it and (photographs or second.sense == "record"):
        raise Objection(Code.ASK_ORDER, f"{first.all(Kind.PLACE)[0].sense}の方を向いて写真を撮って")
    keeps_it = second.said.startswith(("保存", "残", "ください")) and second.says_only("photo")
    if keeps_it and (first.sense in ("shoot", "take") or first.about("photo")):
        raise Objection(Code.ASK_AGAIN, "写真を2枚撮って")
    for goal, move in ((first, second), (second, first)):  # 倉庫まで、北に30m
        only_a_goal = goal.verb is None and [(part.kind, part.particle) for part in goal.parts] == [
            (Kind.PLACE, "made")
        ]
        if only_a_goal and _travels(move) and roles(move.parts) == {"direction", "extent"}:
            raise Objection(Code.ASK_ORDER, f"{goal.parts[0].sense}へ行ってから{MOVE_EXAMPLE}")


def _check_it_comes_after(flight: Clause, request: Clause) -> None:
    stops = [place.sense for place in visiting_order(flight.all(Kind.PLACE))]
    for place in request.all(Kind.PLACE):
        if place.particle == "de" and place.sense in stops[:-1] and place.sense != stops[-1]:
            raise Objection(Code.ASK_ORDER, f"{place.sense}で写真を撮ってから{stops[-1]}へ行って")  # or in passing
    tours = flight.sense == "patrol" or bool(flight.all(Kind.ROUTE) or flight.all(Kind.AMOUNT, "laps", "spins"))
    shoots = flight.sense in FILMING or flight.about("photo")
    flies = flight.sense in (*FLYING, *LIGHT) and not flight.about("camera", "photo")
    if flies and request.sense in (*FILMING, *LIGHT, "start", "round") and is_of_video(request) and not request.slots:
        as_well = any(part.particle in ("mo", "wa") for part in request.parts) or _MEANWHILE.search(request.text)
        if as_well or (tours and request.sense != "start" and "開始" not in request.said):
            raise Objection(Code.ASK_ORDER, f"録画を開始してから{MOVE_EXAMPLE}")  # or of the flight itself
    says_how = request.sense in LIGHT and request.text.endswith("で")
    if (tours or shoots) and any(says_how or part.particle == "wa" for part in request.all(Kind.TOPIC, "camera")):
        raise Objection(Code.ASK_ORDER, "カメラを真下に向けてから写真を撮って")
    if says_how and request.about("nose") and (_travels(flight) or shoots):
        raise Objection(Code.ASK_ORDER, f"東を向いてから{MOVE_EXAMPLE}")
    is_level = shoots or (flies and flight.sense not in (*VERTICAL, "takeoff"))
    at_a_height = request.sense in GOING and [(part.label, part.particle) for part in request.slots] == [
        ("altitude", "de")
    ]
    if is_level and at_a_height:
        raise Objection(Code.ASK_ORDER, f"高度{request.slots[0].value:g}mにしてから{MOVE_EXAMPLE}")
    if is_level and request.sense in (*SETTING, "keep") and request.slots and request.slots == _heights(request):
        raise Objection(Code.ASK_ORDER, f"高度{request.slots[0].value:g}mにしてから{MOVE_EXAMPLE}")
