"""An aside is passed over, but it can change what the request beside it means. Then there is a question."""

import re
from itertools import takewhile

from nllm_ros.domain.language_codes import LanguageCode as Code
from nllm_ros.japanese.amounts import ORBIT_EXAMPLE
from nllm_ros.japanese.clauses import (
    FILMING,
    GOING,
    HALTING,
    HEADED,
    HOME_OR_BACK,
    LIGHT,
    MOVE_EXAMPLE,
    RECORDING_OR_VEHICLE,
    SLOTS,
    TRAVELLING,
    TURNING,
    VERTICAL,
    Clause,
    Objection,
)
from nllm_ros.japanese.doubts import is_of_video
from nllm_ros.japanese.pieces import role, roles
from nllm_ros.japanese.remarks import PAST, URGING
from nllm_ros.japanese.words import Kind, Mood, Word, written

_TOO_NEAR = re.compile("近[いす過づ]|ぶつか|当た[りる]|[行来進][きみ]?(?:過|す)ぎ|^前[のに]")


def check_in_the_light_of(remarks: list[Clause], requests: list[Clause]) -> None:
    """After 行き過ぎた, 戻って is no return home, and 下がって may be no descent."""
    overshot = any("too-much" in remark.forms or "行き過ぎ" in remark.text for remark in remarks)
    too_near = any(_TOO_NEAR.search(remark.text) and not remark.about("altitude", "ground") for remark in remarks)
    too_near |= any(remark.sense in ("takeoff", "land") and not remark.forms & PAST for remark in remarks)
    elsewhere = any(remark.all(Kind.PLACE) or remark.all(Kind.AMOUNT, "length") for remark in remarks)
    if elsewhere and requests[0].about("there") and not requests[0].slots and requests[0].sense not in HALTING:
        raise Objection(Code.ASK_PLACE, MOVE_EXAMPLE)  # 倉庫に異常があるので、そこで撮って
    circles = (
        requests[0].about("radius", "diameter")
        and requests[0].sense != "limit"
        and not requests[0].about("here", "limit")
    )
    named = [place.sense for remark in remarks for place in remark.all(Kind.PLACE)]
    if circles and named and not requests[0].all(Kind.PLACE):
        raise Objection(Code.ASK_ORBIT, f"{named[-1]}の周りを{ORBIT_EXAMPLE}")  # 鉄塔を撮りたいから半径10mで
    films = any(map(is_of_video, remarks))
    for request in requests:
        if films and request.sense in ("stop", "quit") and not request.parts:
            raise Objection(Code.ASK_AGAIN, RECORDING_OR_VEHICLE)
        if overshot and request.sense == "return" and request.says_only() and "come" not in request.forms:
            raise Objection(Code.ASK_PLACE, HOME_OR_BACK)
        if too_near and request.said.startswith(("下が", "さが")) and not _has_its_way(request):
            raise Objection(Code.ASK_DIRECTION, "後ろに3m下がって」か「3m下降して")


def _has_its_way(request: Clause) -> bool:
    return bool(request.all(Kind.DIRECTION)) or request.about("altitude") or "まで" in request.text


def check_it_may_be_carried(lead_in: tuple[Word, ...], request: Clause | None) -> None:
    """In 北に10m、風が強いので進んで the move leads in to the request. In 前方10m、木があるので止まって it is the tree's."""
    named = [part for part in lead_in if part.kind in SLOTS and part.particle not in ("de", "via")]
    if not named:
        return
    if request is None:
        belongs = any(part.particle in ("ni", "made") for part in named)
    else:
        wants_them = request.sense in (*LIGHT, *TRAVELLING, *HEADED, *VERTICAL, *TURNING, "patrol")
        belongs = wants_them and not roles(request.parts) & roles(named) and not request.about("here", "photo")
    if not belongs:
        raise Objection(Code.RESERVATION, written(named))


def check_it_takes_nothing_from(request: Clause, aside: Clause) -> None:
    """In A地点で風に注意して着陸して, the place that stands in the aside may be the landing's."""
    if aside.last or aside.has_subject() or aside.forms & PAST:
        return
    stays = request.sense in ("land", "alight", *HALTING, *FILMING) or request.about("photo", "video")
    lacks_a_goal = (stays or (request.sense in TRAVELLING and not request.slots)) and not request.all(Kind.PLACE)
    says_how = aside.mood is Mood.FORBID or aside.sense in URGING
    bars_the_way = aside.mood is Mood.FORBID and aside.sense in (*GOING, "pass")
    for part in takewhile(lambda part: part.kind in (*SLOTS, Kind.MARK), aside.parts):
        is_a_goal = part.kind is Kind.PLACE and part.particle in (("de",) if bars_the_way else ("de", "ni", "made"))
        is_a_setting = part.kind is Kind.AMOUNT and part.particle == "de" and role(part) not in roles(request.parts)
        takes_its_goal = is_a_goal and lacks_a_goal and not part.text.endswith("は")
        if takes_its_goal or (says_how and (is_a_setting or part.particle == "via")):
            raise Objection(Code.RESERVATION, aside.text)
