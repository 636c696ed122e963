"""Leaves out what the speaker takes back: 右に、いや左に5m. Where the scope is in doubt, it asks."""

from nllm_ros.domain.language_codes import LanguageCode as Code
from nllm_ros.japanese.clauses import (
    FILMING,
    GOING,
    HALTING,
    HEADED,
    LIGHT,
    SLOTS,
    TURNING,
    UP_OR_DOWN,
    VERTICAL,
    Clause,
    Objection,
)
from nllm_ros.japanese.correction_scope import CONDITIONAL, EXAMPLE, check_its_scope
from nllm_ros.japanese.pieces import is_whole, pieces, role, roles
from nllm_ros.japanese.trimming import just_happens
from nllm_ros.japanese.words import Kind, Mood, Word

_STRENGTH = ("", "slip", "sorry", "correct", "cancel")
_LOOKS_BACK = 20
_FAMILIES = {
    **dict.fromkeys((*VERTICAL, *HEADED, *GOING), "travel"),
    **dict.fromkeys(TURNING, "turn"),
    **dict.fromkeys(FILMING, "film"),
    **dict.fromkeys(HALTING, "halt"),
}


def corrected(clauses: list[Clause]) -> list[Clause]:
    """One clause for each move, with every correction applied."""
    kept: list[Clause] = []
    marker = ""
    amendment: Clause | None = None
    shouts = any(clause.slots for clause in clauses[:-2]) and clauses[-1].text == clauses[-2].text
    if shouts and _calls_off(clauses[-1], interrupted=True):
        raise Objection(Code.TAKEN_BACK)  # 北へ10m、待って待って
    for clause in clauses:
        if kept and kept[-1].mood in CONDITIONAL and clause.sense == "quit" and not clause.parts and not clause.last:
            continue  # 30%になったら中止して帰還して
        for segment in _segments(clause, follows=bool(kept)):
            if isinstance(segment, str):
                marker = max(marker, segment, key=_STRENGTH.index)
                continue
            first, *rest = pieces(segment)
            if marker and kept:
                check_its_scope(marker, kept, first)
            if amendment and _says_again(amendment, first):
                marker = marker or "correct"
            amendment = first if marker and kept and not rest else None
            if marker and (earlier := _named_again(first, kept)) is not None:
                kept[earlier] = _with_new_amounts(kept[earlier], first)
            elif marker and kept:
                if _axis(first) not in ("", _axis(kept[-1])) and _axis(first) in map(_axis, kept[-_LOOKS_BACK:]):
                    raise Objection(Code.ASK_CORRECTION, EXAMPLE)  # it may be an earlier step that is said again
                kept[-1:] = _applied(marker, kept[-1], first, is_only=len(kept) == 1)
            else:
                kept.append(first)
            kept += rest
            marker = ""
    if marker in ("correct", "cancel"):
        raise Objection(Code.TAKEN_BACK)
    if marker == "sorry" and kept and just_happens(kept[-1]):
        raise Objection(Code.NO_REQUEST)  # 下げてしまってすみません
    if marker and kept and clauses[-1].all(Kind.MARK, "slip"):
        raise Objection(Code.ASK_CORRECTION, EXAMPLE)
    return kept


def _says_again(amendment: Clause, clause: Clause) -> bool:
    """In 北へ20m、いや南だ、南へ20m, the last words are the correction in full, and no second move."""
    fixed, said = ({(part.sense, part.value) for part in each.slots} for each in (amendment, clause))
    if clause.all(Kind.MARK, "also", "then") or amendment.mood is Mood.THEN:
        return False
    return fixed <= said if fixed else amendment.sense == clause.sense


def _named_again(new: Clause, kept: list[Clause]) -> int | None:
    """Which step before the last has the direction or the place that a correction names."""
    names = {(part.kind, part.sense) for part in new.slots if part.kind is not Kind.AMOUNT}
    recent = range(max(0, len(kept) - _LOOKS_BACK), len(kept))
    owners = [index for index in recent if names & {(part.kind, part.sense) for part in kept[index].slots}]
    if not owners or owners == [len(kept) - 1]:
        return None
    if len(owners) > 1 or new.sense not in LIGHT or new.slots[0].particle != "wa":
        raise Objection(Code.ASK_CORRECTION, EXAMPLE)
    return owners[0]


def _with_new_amounts(old: Clause, new: Clause) -> Clause:
    """北に10m、東に20m、あ、北は15mで."""
    amended = _amended(old, new.without(new.slots[0])._replace(mood=old.mood, last=old.last))
    if amended is None:
        raise Objection(Code.ASK_CORRECTION, EXAMPLE)
    return amended


def _axis(clause: Clause) -> str:
    if clause.all(Kind.AMOUNT, "angle"):
        return "turn"
    if any(part.sense not in UP_OR_DOWN for part in (*clause.all(Kind.DIRECTION), *clause.all(Kind.PLACE))):
        return "level"
    is_vertical = clause.sense in VERTICAL or clause.all(Kind.DIRECTION) or clause.about("altitude")
    return "vertical" if is_vertical else "level" if clause.sense in HEADED else ""


def _segments(clause: Clause, follows: bool) -> list[Clause | str]:
    """The clause cut at its markers, each marker as its sense."""
    found: list[Clause | str] = []
    parts: list[Word] = []
    for part in clause.parts:
        comes_after = part.text.startswith("間違い") and bool(parts) and parts[-1].particle == "no"
        if part.of(Kind.MARK, "correct") and comes_after and follows:
            found += ["correct", Clause((*parts[:-1], parts[-1]._replace(particle="")))]  # 西の間違いでした
            parts = []
        elif part.of(Kind.MARK, *_STRENGTH):
            if ("逆" in part.text or "反対" in part.text) and not _gives_a_way(clause, part):
                raise Objection(Code.ASK_CORRECTION, EXAMPLE)
            found += [*([Clause(tuple(parts))] if any(p.kind is not Kind.MARK for p in parts) else []), part.sense]
            parts = [p for p in parts if all(q.kind is Kind.MARK for q in parts)]
        else:
            parts.append(part)
    rest = clause._replace(parts=tuple(parts))
    gives_it_up = rest.slots and all(p.kind in (*SLOTS, Kind.MARK) and p.particle != "de" for p in parts)
    if rest.sense == "quit" and gives_it_up and not rest.last:
        return [*found, Clause((*parts[:-1], parts[-1]._replace(particle=""))), "correct"]  # 倉庫はやめて鉄塔へ
    if (follows or any(isinstance(each, Clause) for each in found)) and _calls_off(rest, interrupted=bool(found)):
        may_be_a_step = not found and not rest.last  # 行って、ちょっと待って、撮って
        return [*found, "cancel" if rest.sense == "quit" else "sorry" if may_be_a_step else "correct"]
    return [*found, rest] if parts or clause.verb else found


def _gives_a_way(clause: Clause, marker: Word) -> bool:
    """After 逆だ, the old direction must not stand."""
    after = clause.parts[clause.parts.index(marker) :]
    return clause.sense in (*VERTICAL, *HEADED) or bool(roles(after) & {"direction", "place"})


def _calls_off(clause: Clause, interrupted: bool) -> bool:
    """やめて after a request calls it off, and so do あ、待って and ちょっと待って."""
    if any(part.kind is not Kind.MARK for part in clause.parts):
        return False
    says_wait = clause.verb is not None and clause.verb.text.startswith(("待っ", "まっ", "ストップ"))
    hesitates = clause.text.startswith(("ちょっと", "ちょい")) and says_wait and clause.mood is not Mood.THEN
    return clause.sense == "quit" or hesitates or (interrupted and says_wait)


def _applied(marker: str, old: Clause, new: Clause, is_only: bool) -> list[Clause]:
    if new.sense == "quit" or (new.sense == "stop" and new.all(Kind.ACTION)):
        raise Objection(Code.TAKEN_BACK)
    adds = new.all(Kind.MARK, "also", "then", "beforehand", "first") or any(map(_is_added, new.parts))
    if marker == "correct" and old.verb and any(map(_is_added, new.parts)):
        raise Objection(Code.ASK_CORRECTION, EXAMPLE)  # やっぱり写真も
    leads_on = old.mood in (*CONDITIONAL, Mood.THEN) and new.mood is not old.mood
    is_a_height = roles(new.parts) == {"altitude"} and _axis(old) == "level" and new.parts[-1].particle != "made"
    is_a_setting = (new.sense in LIGHT and _is_a_setting(new.parts)) or (new.sense in (*LIGHT, "set") and is_a_height)
    only_says_how = bool(old.verb) and is_a_setting and not _overlap(old, new)
    if marker in ("slip", "sorry") and (only_says_how or (leads_on and marker == "sorry" and new.verb)):
        return [old, new]  # 北へ20m進んで、あ、高度は30mで; 着いたら、すみません、写真をお願い
    if marker in ("slip", "sorry"):
        unrelated = _family(old) != _family(new) and not _overlap(old, new)
        if adds or (unrelated and old.verb is None and not is_whole(old.parts)):
            return [old, new] if old.verb or is_whole(old.parts) else [new._replace(parts=(*old.parts, *new.parts))]
        if marker == "slip" and old.verb and (new.verb or is_whole(new.parts)):
            raise Objection(Code.ASK_CORRECTION, EXAMPLE)
        is_another_step = new.about("photo", "video") or (is_whole(new.parts) and _family(old) != "travel")
        if unrelated and (new.sense not in LIGHT or (old.verb and is_another_step)):
            raise Objection(Code.ASK_CORRECTION, EXAMPLE)
    if new.all(Kind.MARK, "beforehand", "first") and old.verb:
        return [old, new]
    if marker != "cancel" and (amended := _amended(old, new)):
        return [amended]
    if not is_only or leads_on or only_says_how or (marker != "cancel" and _loses_its_setting(old, new)):
        raise Objection(Code.ASK_CORRECTION, EXAMPLE)
    if blocking := [p for p in old.parts if p.kind is Kind.UNKNOWN and p.particle in ("wo", "wa", "ga")]:
        return [new.adding(*blocking)]
    return [new]


def _loses_its_setting(old: Clause, new: Clause) -> bool:
    """A地点で写真じゃなくて動画を may still mean at A地点."""
    has_one = any(_is_a_setting([part]) for part in old.parts) or (bool(old.all(Kind.PLACE)) and _family(old) == "land")
    return has_one and not roles(new.parts) - {"duration", "count"}


def _is_added(part: Word) -> bool:
    return part.particle == "mo" or part.text.endswith(("にも", "へも", "でも"))


def _is_a_setting(parts: "tuple[Word, ...] | list[Word]") -> bool:
    """Whether the phrases say only where, how high or when: A地点で, 高度は30m, 30%以下で."""
    said = [part for part in parts if part.kind is not Kind.MARK]
    settings = (
        part.kind in (Kind.PLACE, Kind.AMOUNT) and (part.particle == "de" or part.label_particle == "wa")
        for part in said
    )
    return bool(said) and all(settings) and not any(part.particle in ("made", "ni") for part in said)


def _overlap(old: Clause, new: Clause) -> bool:
    """Whether they fill a slot twice. After 高度30mまで, 40mまで is the altitude again."""
    goals = (any(part.kind is Kind.AMOUNT and part.particle == "made" for part in each.parts) for each in (old, new))
    return bool(roles(old.parts) & roles(new.parts)) or all(goals)


def _family(clause: Clause) -> str:
    actions = clause.all(Kind.ACTION)
    sense = actions[0].sense if actions and clause.sense in LIGHT else clause.sense
    return _FAMILIES.get(sense, sense)


def _amended(old: Clause, new: Clause) -> Clause | None:
    """``old`` with the slots or the verb that ``new`` says again, or None if ``new`` is another request altogether."""
    keeps_verb = new.sense in (*LIGHT, "set") and not new.all(Kind.ACTION)
    if old.verb and not keeps_verb and _family(old) != _family(new):
        return None
    if not old.verb and not keeps_verb and not _overlap(old, new):
        return None
    turns_back = new.sense in ("return", "bring_back", "reverse") and new.sense != old.sense and not new.slots
    goes_instead = old.sense in VERTICAL and new.sense in GOING and bool(new.all(Kind.PLACE))
    if turns_back or goes_instead or (keeps_verb and not roles(new.parts)):
        return None
    if new.sense in VERTICAL and _axis(old) == _axis(new) == "vertical" and (heights := new.all(Kind.AMOUNT, "length")):
        if old.verb:  # 高度30mまで上げて、いや10m上げて is relative, as its last words are
            old = old.without(*old.all(Kind.AMOUNT, "length"))
        elif any(part.particle == "made" for part in old.parts) and not heights[0].particle:
            raise Objection(Code.ASK_CORRECTION, EXAMPLE)
    overlaps = any(_replaced(list(old.parts), part) is not None for part in new.parts)
    kept, said_again = list(old.parts), []
    for part in new.parts:
        if (index := _replaced(kept, part)) is not None:
            said_again.append((kept[index], _in_place_of(kept[index], part)))
            del kept[index]
        elif keeps_verb and role(part) and not overlaps:
            return None
        else:
            said_again.append((part, part))
    replacements = {id(before): after for before, after in said_again}
    parts = [replacements.pop(id(part), part) for part in old.parts] + list(replacements.values())
    restated = new.sense in (*VERTICAL, *HEADED) and new.sense != old.sense
    if restated or "place" in roles(new.parts) or (is_whole(new.parts) and "place" in roles(old.parts)):
        stale = {"direction", "place"} | ({"extent"} if "place" in roles(new.parts) - roles(old.parts) else set())
        parts = [part for part in parts if role(part) not in stale - roles(new.parts)]
    redirected = keeps_verb and old.sense in (*VERTICAL, *HEADED) and "direction" in roles(new.parts)
    verb = None if redirected else old.verb if keeps_verb and old.verb else new.verb
    return new._replace(parts=tuple(parts), verb=verb)


def _replaced(parts: list[Word], new: Word) -> int | None:
    """Which earlier phrase a phrase replaces. 秒速5m、いや3m replaces the speed, though it says no 秒速."""
    bare = new.of(Kind.AMOUNT, "length", "number") and not new.label
    indices = [
        index
        for index, old in enumerate(parts)
        if (role(new) and role(old) == role(new)) or (bare and old.of(Kind.AMOUNT, "length", "speed", "number"))
    ]
    if len(indices) > 1 and bare:
        alike = [index for index in indices if (parts[index].particle == "de") == (new.particle == "de")]
        if len(alike) != 1 and indices[-1] != len(parts) - 1:
            raise Objection(Code.ASK_CORRECTION, EXAMPLE)
        indices = alike or indices
    return indices[-1] if indices else None


def _in_place_of(old: Word, new: Word) -> Word:
    if old.of(Kind.AMOUNT, "speed") and new.sense == "length":
        if ("キロ" in old.text or "km" in old.text) != ("キロ" in new.text or "km" in new.text) or "分" in old.text:
            raise Objection(Code.ASK_CORRECTION, EXAMPLE)
        new = new._replace(sense="speed", value=new.value / (3600 if "キロ" in new.text or "km" in new.text else 1))
    # In 10m上昇して、いや5mで, the で makes no altitude of it.
    particle = new.particle if new.particle == "made" or new.label or new.kind is not Kind.AMOUNT else ""
    named = new if new.label else old
    return new._replace(
        particle=particle or old.particle,
        suffix=new.suffix or old.suffix,
        label=named.label,
        label_particle=named.label_particle,
    )
