"""Splits a clause that lists several moves under one verb, or none: 前に2m、右に80cm移動."""

from nllm_ros.japanese.clauses import ACTING, FLYING, GOING, HEADED, LIGHT, RISING, SINKING, TURNING, Clause
from nllm_ros.japanese.words import Kind, Mood, Word

_EXTENTS = ("length", "angle", "spins", "laps", "number")
_OWN_SLOT = ("altitude", "radius", "diameter", "speed")
_IMPLIED = {**dict.fromkeys(RISING, ("up", "zenith")), **dict.fromkeys(SINKING, ("down", "nadir", "backward"))}


def role(part: Word) -> str:
    """The slot that a phrase fills, or "" if it fills none. A move has each at most once, places apart."""
    if part.kind is Kind.AMOUNT:
        if part.sense == "clock" or (part.sense == "angle" and part.suffix == "toward"):
            return "direction"
        if part.sense in _EXTENTS:
            return part.label if part.label in _OWN_SLOT or "itude" in part.label else "extent"
        return part.sense
    if part.kind in (Kind.PLACE, Kind.ROUTE) or part.of(Kind.TOPIC, "home"):
        return "place"
    return "direction" if part.kind is Kind.DIRECTION and part.sense != "level" else ""


def roles(parts: "tuple[Word, ...] | list[Word]") -> set[str]:
    return set(filter(None, map(role, parts)))


def is_whole(parts: "tuple[Word, ...] | list[Word]") -> bool:
    """Whether the phrases make a move with no verb: 右に5m, 倉庫へ."""
    goes_somewhere = any(role(part) == "place" and part.particle in ("ni", "made") for part in parts)
    return goes_somewhere or {"direction", "extent"} <= roles(parts)


def pieces(clause: Clause) -> list[Clause]:
    found: list[Clause] = []
    start = 0
    for index, part in enumerate(clause.parts):
        if _ends_an_item(part, clause, index):
            verb = part._replace(kind=Kind.VERB, particle="") if part.kind is Kind.ACTION else None
            item = (*clause.parts[start:index], *([] if verb else [part._replace(particle="")]))
            found += _moves(Clause(item, verb, Mood.LINK))
            start = index + 1
    return [*found, *_moves(clause._replace(parts=clause.parts[start:]))]


def _ends_an_item(part: Word, clause: Clause, index: int) -> bool:
    """10m上昇と撮影をお願い and 写真、それから帰還 are lists too."""
    if part.kind is Kind.ACTION:
        is_asked = "ask" in clause.forms or (clause.sense == "do" and clause.mood in (Mood.LINK, Mood.REQUEST))
        return part.particle == "to" and part.sense in ACTING and is_asked and clause.sense in (*ACTING, "do", "start")
    is_a_shot = part.of(Kind.TOPIC, "photo") or (part.of(Kind.AMOUNT, "count") and part.text.endswith("枚"))
    if not is_a_shot or part.particle or clause.sense not in FLYING:
        return False
    return part.pause or any(each.of(Kind.MARK, "then") for each in clause.parts[index + 1 : index + 2])


def _moves(clause: Clause) -> list[Clause]:
    if len(clause.parts) < 2:
        return [clause]
    decimals = [part for part in clause.all(Kind.AMOUNT, "number") if part.value % 1]
    if len(decimals) == 2 or clause.about("position") or clause.about("limit") or clause.sense in ("limit", "plan"):
        return [clause]
    groups: list[list[Word]] = [[]]
    chunks = _chunks(clause.parts)
    last_goal = max((index for index, chunk in enumerate(chunks) if _goals(chunk)), default=-1)
    for index, chunk in enumerate(chunks):
        is_on_the_way_on = index < last_goal and bool(_goals(groups[-1])) and "place" in roles(chunk)
        if is_on_the_way_on or _starts_anew(groups[-1], chunk):
            groups.append([])
        groups[-1] += chunk
    if is_whole(groups[-1]) and _verb_is_for_something_else(groups[-1], clause):
        final = next((i for i in range(len(groups[-1]), 0, -1) if groups[-1][i - 1].pause), 0)
        if is_whole(groups[-1][:final]):
            groups[-1:] = [groups[-1][:final], groups[-1][final:]]
    shared = [part for part in groups[0] if part.of(Kind.AMOUNT, "speed") or part.of(Kind.TOPIC, "camera")]
    groups[1:] = [[*(part for part in shared if _reaches(part, group)), *group] for group in groups[1:]]
    return [*(Clause(tuple(group), mood=Mood.LINK) for group in groups[:-1]), clause._replace(parts=tuple(groups[-1]))]


def _goals(parts: list[Word]) -> list[Word]:
    return [part for part in parts if part.kind is Kind.PLACE and part.particle in ("ni", "made")]


def _chunks(parts: tuple[Word, ...]) -> list[list[Word]]:
    """Runs of phrases with no comma, no それから and no slot twice."""
    chunks: list[list[Word]] = [[]]
    filled: set[str] = set()
    for part in parts:
        if chunks[-1] and (chunks[-1][-1].pause or part.of(Kind.MARK, "then") or role(part) in filled):
            chunks.append([])
            filled = set()
        chunks[-1].append(part)
        filled |= roles([part]) - {"place"}
    return chunks


def _starts_anew(group: list[Word], chunk: list[Word]) -> bool:
    had, has = roles(group), roles(chunk)
    if (had & has) - {"place"}:
        return True
    if has == {"place"} and all(part.particle == "via" for part in chunk if role(part)):
        return False
    if (
        group
        and group[-1].of(Kind.TOPIC, "photo")
        and not group[-1].particle
        and has & {"extent", "direction", "place"}
    ):
        return True  # 写真、もう5m上がって
    if "place" in had and "place" in has and not is_whole(group):
        return False
    if any(part.of(Kind.MARK, "then") for part in chunk[:1]):
        return bool(had)
    climbs = any(part.label == "altitude" and part.particle in ("made", "ni") for part in chunk)
    return is_whole(group) and (climbs or bool(has & {"direction", "place"}))


def _verb_is_for_something_else(group: list[Word], clause: Clause) -> bool:
    directions = [part.sense for part in group if part.kind is Kind.DIRECTION]
    if clause.sense in _IMPLIED or clause.sense in HEADED:
        return not set(directions) & set(_IMPLIED.get(clause.sense, (clause.sense,)))
    if clause.about("photo", "video"):
        return True
    return clause.sense not in (*LIGHT, *GOING, *TURNING, "set", "tilt", "patrol") and not clause.about("path")


def _reaches(shared: Word, group: list[Word]) -> bool:
    """A speed, or the camera, that is named once holds for the rest of the list."""
    if shared.kind is Kind.TOPIC:
        return any(part.of(Kind.AMOUNT, "angle") for part in group)
    level = not any(part.of(Kind.DIRECTION, "up", "down") or part.of(Kind.AMOUNT, "angle") for part in group)
    return level and "speed" not in roles(group) and bool(roles(group) & {"direction", "place"})
