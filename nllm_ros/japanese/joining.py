"""Joins the clauses that make one request, and fills in what a request leaves to the one before it."""

from nllm_ros.domain.language_codes import LanguageCode as Code
from nllm_ros.japanese.clauses import (
    FLYING,
    GOING,
    HALTING,
    HEADED,
    LIGHT,
    SINKING,
    THEN,
    TRAVELLING,
    TURNING,
    UP_OR_DOWN,
    VERTICAL,
    Clause,
    Objection,
)
from nllm_ros.japanese.echoes import echoes, goes_home, makes_exact, restates
from nllm_ros.japanese.motions import visiting_order
from nllm_ros.japanese.pieces import is_whole, role, roles
from nllm_ros.japanese.words import Kind, Mood, Word

_AGAIN = ("もう", "もっかい", "もっぺん", "再", "同じく", "同様に")


def joined(clauses: list[Clause]) -> list[Clause]:
    found: list[Clause] = []
    follows_a_milestone = False
    for index, said in enumerate(clauses):
        clause = said.adding(THEN) if follows_a_milestone and said.parts else said
        follows_a_milestone = False
        previous = found[-1] if found else None
        following = clauses[index + 1] if index + 1 < len(clauses) else None
        if delays := [part for part in clause.all(Kind.AMOUNT, "duration") if part.suffix == "after"]:
            if (
                len(clause.slots) == 1
                and clause.sense in LIGHT
                and not clause.about("photo", "video")
                and not following
            ):
                raise Objection(Code.FOR_LATER, delays[0].text)  # 上昇して。5分後に
            found.append(_wait(delays[0], previous))
            clause, previous = clause.without(delays[0]), found[-1]
        if clause.said == "し" and not clause.parts:
            raise Objection(Code.UNKNOWN_WORDING, clause.said)  # しじゅう is forty, not し and ten
        if clause.sense in LIGHT and all(part.of(Kind.MARK, "now", "also", "little") for part in clause.parts):
            if previous and any(mark.text.startswith(_AGAIN) for mark in clause.parts):
                raise Objection(Code.ASK_ORDER, f"{previous.text}」か「{previous.text}、さらに{previous.text}")
            continue
        if previous and {previous.sense, clause.sense} <= {"tell", "plan"} and clause.says_only():
            continue
        if clause.mood is Mood.LINK and clause.sense == "elapse":
            clause = clause._replace(mood=Mood.THEN)  # 3秒おいて
        if (owner := _owner_of(clause, found)) is not None:
            found[owner] = found[owner].adding(*(part._replace(particle=_goal(part)) for part in clause.slots))
        elif clause.mood in (Mood.WHEN, Mood.THEN) and (settled := _milestone(clause, previous)) is not None:
            found += settled
            follows_a_milestone = not settled
        elif previous and (merged := _merged(previous, clause, following)):
            found[-1] = merged
        else:
            found.append(_continued(previous, clause) if previous else clause)
    if not found:
        raise Objection(Code.NO_REQUEST)
    return found


def _owner_of(clause: Clause, earlier: list[Clause]) -> int | None:
    """Which earlier request lacks the amount that 降下は5mで gives."""
    named = [part for part in clause.parts if part not in clause.slots]
    if clause.sense not in LIGHT or not clause.slots or [(p.kind, p.particle) for p in named] != [(Kind.ACTION, "wa")]:
        return None
    owners = [index for index, each in enumerate(earlier) if each.sense == named[0].sense]
    return owners[0] if len(owners) == 1 and not roles(earlier[owners[0]].parts) & roles(clause.parts) else None


def _goal(part: Word) -> str:
    return "" if part.particle == "de" and part.sense != "speed" and not part.label else part.particle


def _wait(duration: Word, previous: Clause | None) -> Clause:
    """10秒後に is a wait between two steps. Before the first it is a plan for later."""
    if previous is None:
        raise Objection(Code.FOR_LATER, duration.text)
    return Clause((duration._replace(suffix="", particle=""),), Word(Kind.VERB, "wait", ""), Mood.LINK)


def _milestone(clause: Clause, previous: Clause | None) -> list[Clause] | None:
    """What 着いたら, 終わったら and 10秒たったら add to the plan. None if the clause is none of those."""
    said = [
        part
        for part in clause.parts
        if part.kind is not Kind.MARK and part.text not in ("それが", "そこに", "そこまで")
    ]
    if clause.sense in ("elapse", "do") and [part.sense for part in said] == ["duration"]:
        has_waited = previous is not None and previous.sense in HALTING and not clause.all(Kind.MARK, "also")
        is_that_wait = previous is not None and [(p.sense, p.value) for p in previous.slots[-1:]] == [
            ("duration", said[0].value)
        ]
        return [] if has_waited and is_that_wait else [_wait(said[0], previous)]
    if clause.all(Kind.MARK, "suppose", "later"):
        return None
    if clause.sense == "finish" and [(part.sense, part.pause, part.particle) for part in said] == [("photo", True, "")]:
        return [Clause(clause.parts, mood=Mood.LINK)]  # 写真、終わったら
    reaches = clause.sense in ("arrive", "become")
    if previous is not None and previous.condition is None:
        reached, goals = (
            [place.sense for place in visiting_order(each.all(Kind.PLACE))] for each in (clause, previous)
        )
        if (
            reaches
            and reached
            and goals
            and reached[-1] != goals[-1]
            and (reached[-1] in goals or previous.sense == "head")
        ):
            raise Objection(Code.ASK_ORDER, f"{reached[-1]}で写真を撮ってから{goals[-1]}へ行って")
        known = {(part.sense, part.value) for part in previous.parts} | {(previous.sense, 0)}
        is_known = all((part.sense, part.value) in known and not part.bound for part in said)
        is_level = previous.sense in (*TRAVELLING, *HEADED, *LIGHT) and not previous.all(Kind.DIRECTION, *UP_OR_DOWN)
        is_the_same = clause.sense == previous.sense or (bool(said) and is_level and clause.sense in TRAVELLING)
        is_the_same |= bool(clause.all(Kind.ROUTE))
        only_links = clause.mood is Mood.WHEN or (not clause.all(Kind.AMOUNT) and previous.mood is not Mood.THEN)
        repeats = only_links and is_the_same and not clause.all(Kind.MARK, "also")
        if is_known and (reaches or repeats or clause.sense == "finish"):
            return []
    if reaches and clause.all(Kind.PLACE):
        return [clause.meaning("go")]
    return None


def _merged(first: Clause, second: Clause, following: Clause | None) -> Clause | None:
    """The two clauses as one, if they are one request."""
    if first.mood in (Mood.IF, Mood.WHEN, Mood.BEFORE):
        return None
    unmeasured = first.without(*first.all(Kind.DIRECTION, "down", "nadir")).says_only("altitude", "here", "ground")
    if second.sense == "land" and first.sense in SINKING and unmeasured and not first.last:
        return second  # 降りて着陸して
    if echoes(first, second):
        return second
    if first.verb is None and first.slots and restates(first, second):
        return second
    if orbit := _at_a_distance(first, second):
        return orbit
    clash = roles(first.parts) & roles(second.parts)
    both = second._replace(parts=(*first.parts, *second.parts))
    if makes_exact(first, second) and not second.all(Kind.MARK, "then"):
        return second if second.all(Kind.DIRECTION) else second.adding(*first.all(Kind.DIRECTION))
    if goes_home(first) and second.sense in ("land", "alight") and not second.slots:
        both = both.without(*second.all(Kind.TOPIC, "ground", "here", "there"))
        return both._replace(verb=first.verb).adding(Word(Kind.TOPIC, "return_and_land", ""))
    heads_for = first.sense == "head" and first.mood is Mood.LINK and not first.pause and first.all(Kind.PLACE)
    if heads_for and {"direction", "extent"} <= roles(second.parts) and not second.all(Kind.MARK, "then"):
        raise Objection(Code.ASK_ORDER, f"{first.slots[0].sense}へ行ってから北へ8m移動して")  # or only towards it
    if first.sense == second.sense == "tell" and not first.parts:
        return second  # 教えて、バッテリー
    is_unmeasured = first.sense in (*VERTICAL, *HEADED) and not first.slots and first.pause
    if clash or second.all(Kind.MARK, "then") or (second.all(Kind.MARK, "also") and not is_unmeasured):
        return None
    shoots = first.sense in ("shoot", "take") or (first.sense in LIGHT and first.about("photo"))
    only_counts = second.sense == "shoot" and (not second.said or "please" in second.forms)
    if shoots and only_counts and not second.about("photo") and not second.all(Kind.PLACE):
        return both._replace(verb=first.verb).meaning("shoot")  # 撮影、1枚
    if (
        first.sense == "circle"
        and not first.pause
        and second.sense in (*TRAVELLING, "round")
        and second.all(Kind.AMOUNT, "laps")
    ):
        return both._replace(verb=first.verb)  # 半径30mの円を描いて1周飛んで
    if _says_which_way(first, second):
        return both.meaning("go") if second.sense == "forward" and first.all(Kind.PLACE) else both
    if second.sense in (*TRAVELLING, "patrol") and second.says_only("there") and first.slots:
        if first.sense in (*LIGHT, "set"):
            return both._replace(parts=first.parts)  # 目標、倉庫。移動開始
        if first.mood is Mood.BARE and first.sense in FLYING and not first.last:
            return both._replace(verb=first.verb)
    if first.sense in (*LIGHT, "set", "keep") and _is_fragment(first):
        return both
    if second.sense in LIGHT and first.verb and _completes(first, second):
        if first.sense in VERTICAL:  # 上昇、高度35m names the goal
            goals = [part for part in second.parts if part.label == "altitude" and not part.particle]
            both = both.changing(goals[0], particle="made") if goals else both
        return both._replace(verb=first.verb, mood=first.mood if following else Mood.REQUEST)
    return None


def _at_a_distance(first: Clause, second: Clause) -> Clause | None:
    """鉄塔から15m離れて時計回りに1周して, and 半径15mを保って1周して."""
    lengths = first.all(Kind.AMOUNT, "length")
    circles = second.all(Kind.AMOUNT, "laps") and not roles(second.parts) & {"radius", "diameter"}
    if not circles or len(lengths) != 1 or first.mood is not Mood.LINK or first.all(Kind.DIRECTION):
        return None
    keeps_off = first.said.startswith(("離れ", "はなれ")) and not lengths[0].label
    if not (keeps_off or (first.sense == "keep" and lengths[0].label in ("radius", "range"))):
        return None
    centres = [*first.all(Kind.PLACE), *second.all(Kind.PLACE)]
    if len(centres) != 1 or centres[0].particle not in ("kara", "around"):
        return None
    both = second._replace(parts=(*first.parts, *second.parts))
    return both.changing(centres[0], particle="around").changing(lengths[0], label="radius")


def _says_which_way(first: Clause, second: Clause) -> bool:
    """北に向かって10m進んで, and 飛んで戻って."""
    if (
        second.sense not in (*GOING, *HEADED, *VERTICAL, "rth")
        or first.mood not in (Mood.LINK, Mood.BARE)
        or first.last
    ):
        return False
    if first.sense == "fly":
        return not first.slots and not first.all(Kind.MARK, "little", "onward")
    if second.sense in ("return", "bring_back") and first.sense == "head" and (places := first.all(Kind.PLACE)):
        raise Objection(Code.ASK_ORDER, f"{places[-1].sense}へ行ってから帰還して")  # or back to that place
    heads = first.sense == "head" and bool(first.slots or first.about("home"))
    aims = first.sense == "aim" and not first.about("nose", "camera", "vehicle", "bearing")
    goes_there = second.sense in (*GOING, *HEADED) or not first.all(Kind.PLACE)
    return (heads or aims) and goes_there and "extent" not in roles(first.parts)


def _is_fragment(clause: Clause) -> bool:
    """Phrases that need a request to belong to: 秒速2mで, A地点経由で."""
    if is_whole(clause.parts) or clause.about("limit", "photo", "video", "camera"):
        return False
    if clause.verb:
        return roles(clause.parts) == {"speed"}
    places = [part for part in clause.parts if role(part) == "place"]
    if any(part.particle in ("in_order", "") for part in places):
        return False
    return bool(places) or all(part.label != "altitude" or part.particle == "de" for part in clause.parts)


def _completes(request: Clause, afterthought: Clause) -> bool:
    """上昇して、10m. 着陸して、倉庫に."""
    if (
        request.mood is Mood.THEN
        or afterthought.about("there")
        or (request.all(Kind.MARK, "onward") and afterthought.all(Kind.DIRECTION))
    ):
        return False
    if request.sense in VERTICAL and request.all(Kind.AMOUNT, "length") and afterthought.all(Kind.AMOUNT, "length"):
        return False
    if _is_fragment(afterthought._replace(verb=None)):
        return True
    if [(part.label, part.label_particle, part.particle) for part in afterthought.parts] == [("altitude", "wa", "")]:
        return request.sense in (*TRAVELLING, *HEADED, "takeoff", "patrol")  # 北へ20m進んで。高度は30m
    if request.sense == "circle" and roles(afterthought.parts) <= {"extent", "direction", "radius"}:
        return True
    lacks_a_goal = not roles(request.parts) & {"extent", "place", "altitude"}
    if request.sense in ("land", "tell", "plan"):
        takes_one = request.sense == "land" or request.about("path")
        return takes_one and lacks_a_goal and bool(afterthought.all(Kind.PLACE))
    return (
        lacks_a_goal
        and request.sense in (*GOING, *HEADED, *VERTICAL, *TURNING)
        and not request.about("camera")
        and not (request.sense in ("face", "aim") and request.slots)
    )


def _continued(previous: Clause, clause: Clause) -> Clause:
    """さらに5m goes on as before, and 10m進んで after a turn goes ahead."""
    if roles(clause.parts) - {"speed"} != {"extent"} or previous.mood is Mood.BEFORE:
        return clause
    if clause.sense in ("advance", "go", "fly") and (previous.sense in TURNING or previous.all(Kind.AMOUNT, "angle")):
        return clause if previous.about("camera") else clause.adding(Word(Kind.DIRECTION, "forward", ""))
    goals = [part for part in clause.slots if part.sense == "length" and part.particle == "ni"]
    if goals and previous.sense in VERTICAL and previous.about("altitude") and clause.sense in LIGHT:
        return clause.changing(goals[0], label="altitude")  # 高度を6m下げて14mに
    alike = {part.sense for part in previous.parts if role(part) == "extent"} & {part.sense for part in clause.parts}
    backed_off = previous.sense == "backward" or bool(previous.all(Kind.DIRECTION, "backward"))
    if (
        backed_off
        and clause.said.startswith(("下が", "さが"))
        and clause.all(Kind.MARK, "also")
        and not clause.about("altitude")
    ):
        return clause.adding(Word(Kind.DIRECTION, "backward", ""))  # 3mバックして、もう1m下がって
    climbs = previous.sense in VERTICAL or bool(previous.all(Kind.DIRECTION, *UP_OR_DOWN))
    is_straight_on = any(not mark.text.endswith(("まま", "ままで")) for mark in clause.all(Kind.MARK, "onward"))
    if is_straight_on or (climbs and clause.sense in TRAVELLING):
        return clause  # 5m降下して、まっすぐ15m進んで is no second descent
    if alike and clause.all(Kind.MARK, "also", "onward") and clause.sense in (*LIGHT, *TRAVELLING, previous.sense):
        carried = [part for part in previous.parts if role(part) == "direction" or part.of(Kind.TOPIC, "camera")]
        carried += [] if "speed" in roles(clause.parts) else previous.all(Kind.AMOUNT, "speed")
        return clause.meaning(previous.sense).adding(*(part._replace(text="") for part in carried))
    return clause
