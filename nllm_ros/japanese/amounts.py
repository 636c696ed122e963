"""Says what each amount in a request measures. 30m may be a distance, an altitude, a radius or a speed."""

from nllm_ros.domain.language_codes import LanguageCode as Code
from nllm_ros.japanese.clauses import (
    COMPASS,
    GOING,
    HALTING,
    HEADED,
    LIGHT,
    TURNING,
    UP_OR_DOWN,
    VERTICAL,
    Clause,
    Objection,
)
from nllm_ros.japanese.words import Kind, Word, fold

ORBIT_EXAMPLE = "半径8mで時計回りに1周して"
_COORDINATES = {
    "north_latitude": ("lat", 1), "south_latitude": ("lat", -1), "east_longitude": ("lon", 1), "west_longitude": ("lon", -1),
}  # fmt: skip
_CLOCK = {0: "forward", 12: "forward", 3: "right", 6: "backward", 9: "left"}


def settled(clause: Clause) -> Clause:
    """The clause with each amount's ``sense`` set to what it measures."""
    clause = _with_coordinates(clause)
    parts = [each for part in clause.parts for each in (_settled(part, clause) if part.kind is Kind.AMOUNT else [part])]
    return clause._replace(parts=tuple(parts))


def _with_coordinates(clause: Clause) -> Clause:
    """座標35.1, 134.2 gives the latitude first."""
    numbers = clause.all(Kind.AMOUNT, "number")
    if len(numbers) != 2 or numbers[1].label or not (clause.about("position") or all(n.value % 1 for n in numbers)):
        return clause
    lat, lon = (
        number._replace(label=label)
        for number, label in zip(numbers, ("north_latitude", "east_longitude"), strict=True)
    )
    return clause.without(*numbers, *clause.all(Kind.TOPIC, "position")).adding(lat._replace(particle=""), lon)


def _settled(amount: Word, clause: Clause) -> list[Word]:
    if amount.label in _COORDINATES:
        sense, sign = _COORDINATES[amount.label]
        return [amount._replace(sense=sense, value=sign * amount.value, label="")]
    if amount.sense == "clock":
        return _by_the_clock(amount, clause)
    if amount.sense == "length":
        return [_length(amount, clause)]
    if amount.sense == "angle" or (amount.sense == "number" and amount.label == "bearing"):
        return [_angle(amount, clause)]
    if amount.sense in ("laps", "spins", "times"):
        return [_repeats(amount, clause)]
    if amount.sense == "number":
        unit = (
            "度"
            if clause.sense in TURNING
            else "秒"
            if clause.sense in HALTING
            else "%"
            if amount.label == "battery"
            else "m"
        )
        digits = f"{amount.value:g}"
        raise Objection(Code.ASK_UNIT, f"{digits}{unit}")
    return [amount]


def _length(amount: Word, clause: Clause) -> Word:
    is_signed = any(way.text in ("+", "プラス") for way in clause.parts)
    if amount.particle == "ni" and (amount.suffix == "after" or is_signed):  # 5m後に, +5mに
        raise Objection(Code.ASK_DIRECTION, f"{amount.value:g}m上昇して」か「後ろに{amount.value:g}m移動して")
    if amount.label == "speed" or (clause.about("speed") and clause.sense == "limit" and not amount.label):
        # 速度5m is per second and 速度20キロ per hour, as people say them.
        return amount._replace(sense="speed", value=amount.value / (3600 if _in_kilometres(amount) else 1))
    if amount.label in ("radius", "diameter") or (clause.about("circle") and amount.particle == "no"):
        if not amount.label:
            raise Objection(Code.ASK_ORBIT, ORBIT_EXAMPLE)
        return amount._replace(
            sense="radius", value=amount.value / (2 if amount.label == "diameter" else 1), particle=""
        )
    if amount.particle == "de" and _in_kilometres(amount) and not amount.label:
        raise Objection(Code.ASK_UNIT, f"時速{amount.value / 1000:g}キロ")
    return amount._replace(sense="altitude" if _is_absolute(amount, clause) else "distance")


def _in_kilometres(amount: Word) -> bool:
    return "きろ" in fold(amount.text) or "km" in fold(amount.text)


def _is_absolute(amount: Word, clause: Clause) -> bool:
    """Xまで and 高度Xに are absolute; X上昇 and 高度をX上げて are relative."""
    directions = clause.all(Kind.DIRECTION)
    vertical = clause.sense in VERTICAL or bool(clause.all(Kind.DIRECTION, *UP_OR_DOWN))
    stays_at = amount.particle == "de" and (bool(amount.label) or clause.sense in HALTING)
    if stays_at and not amount.label and clause.all(Kind.MARK, "also"):  # あと10mで止まって
        raise Objection(Code.ASK_DIRECTION, f"前に{amount.value:g}m移動して")
    is_goal = stays_at or amount.particle in ("made", "ni") or amount.suffix == "spot"
    if amount.label == "altitude":
        if vertical and amount.text.endswith(("分", "ぶん", "分だけ")):
            return False
        changes_it = clause.sense == "set" and amount.label_particle == "wo"  # 高度を5m変えて
        if not vertical and len(clause.slots) == 1 and _may_be_a_change(amount, clause):
            raise Objection(
                Code.ASK_ALTITUDE_OR_DISTANCE, f"高度{amount.value:g}mにして」か「{amount.value:g}m上昇して"
            )
        if is_goal or amount.bound or amount.label_particle == "no" or not (vertical or changes_it):
            return True
        if vertical and (amount.label_particle == "wo" or clause.sense in ("raise", "lower")):
            return False
    elif amount.suffix != "above":
        if clause.sense in HEADED or any(part.sense not in UP_OR_DOWN for part in directions):
            return False
        over = [place for place in clause.all(Kind.PLACE) if place.suffix == "above"]
        if clause.sense == "takeoff" or (over and (is_goal or not vertical)):
            return True
        return (
            is_goal and (vertical or clause.sense in HALTING or clause.about("altitude")) and amount.suffix != "ahead"
        )
    elif clause.all(Kind.PLACE):
        return True
    verb = "下降" if clause.sense in VERTICAL[2:] else "上昇"
    raise Objection(
        Code.ASK_ALTITUDE_OR_DISTANCE, f"高度{amount.value:g}mまで{verb}して」か「{amount.value:g}m{verb}して"
    )


def adds_on(clause: Clause) -> bool:
    """Whether あと, さらに or 今より makes its amount one to add to what is so now."""
    marks = [mark.text for mark in clause.all(Kind.MARK, "also") if not mark.pause]
    return any(mark in ("あと", "さらに", "更に", "もう", "追加で") or "より" in mark for mark in marks)


def _may_be_a_change(amount: Word, clause: Clause) -> bool:
    """高度を5mずらして and 方位をあと10度 name a reading, and give no new value for it."""
    if clause.sense == "limit" and not adds_on(clause):
        return False
    if amount.particle:
        return any("より" in mark.text for mark in clause.all(Kind.MARK, "also"))
    if amount.label == "bearing" and clause.sense in ("turn", "round", "reverse"):
        return True
    changes = clause.sense in (*GOING, "set", "turn", "round") and (
        amount.label_particle == "wo" or clause.said.startswith(("ず", "離", "変", "戻", "調整", "微調整", "補正"))
    )
    return changes or adds_on(clause) or amount.text.endswith(("分", "だけ"))


def _angle(amount: Word, clause: Clause) -> Word:
    sided = clause.all(Kind.DIRECTION) or clause.about("camera", "pitch")
    if amount.label == "bearing" and clause.all(Kind.DIRECTION) and (amount.particle or not amount.label_particle):
        raise Objection(Code.ASK_DIRECTION, f"機首を方位{amount.value:g}度に向けて")  # 右旋回で方位270 is no 270° turn
    aimed = amount.suffix == "toward" or (amount.particle == "ni" and clause.about("nose"))
    turns_by_it = amount.suffix == "toward" and amount.particle == "wo" and clause.sense == "set"  # 180度方向を変えて
    if sided or turns_by_it or not (amount.label == "bearing" or aimed or clause.about("bearing")):
        return amount._replace(sense="angle")
    if not aimed and _may_be_a_change(amount, clause) and len(clause.slots) == 1:
        return amount._replace(sense="angle")
    if clause.sense in GOING and clause.all(Kind.AMOUNT, "length") and amount.value % 45 == 0:
        return Word(Kind.DIRECTION, COMPASS[int(amount.value // 45) % 8], amount.text)
    return amount._replace(sense="heading")


def _repeats(amount: Word, clause: Clause) -> Word:
    """A lap is an orbit's if there is a centre or a radius, and otherwise a turn on the spot."""
    if amount.sense == "times" and clause.sense not in (*TURNING, "patrol"):
        return amount._replace(sense="count")
    if (
        clause.about("radius", "diameter", "circle")
        or clause.sense == "circle"
        or any(
            (part.kind in (Kind.PLACE, Kind.ROUTE) and part.particle != "de") or part.particle == "around"
            for part in clause.parts
        )
    ):
        return amount._replace(sense="laps")
    on_the_spot = clause.about("here", "nose", "there") or (clause.sense == "turn" and "旋回" not in clause.text)
    if (
        amount.sense == "laps"
        and amount.value >= 1
        and not on_the_spot
        and not clause.all(Kind.DIRECTION, "left", "right")
    ):
        raise Objection(Code.ASK_ORBIT, ORBIT_EXAMPLE)
    return amount._replace(sense="angle", value=amount.value * 360)


def _by_the_clock(amount: Word, clause: Clause) -> list[Word]:
    """3時の方向 is to the right of the nose. 3時に alone is a time of day."""
    if amount.suffix != "toward" or amount.value not in range(13):
        raise Objection(Code.FOR_LATER, amount.text)
    hour = int(amount.value)
    if clause.sense in (*TURNING, "set") or (clause.sense in LIGHT and clause.about("nose")):
        if hour % 6 == 0:
            raise Objection(Code.ASK_DIRECTION, "右に180度回って")
        side = Word(Kind.DIRECTION, "right" if hour < 6 else "left", amount.text)
        return [side, Word(Kind.AMOUNT, "angle", "", 30 * min(hour, 12 - hour))]
    if hour not in _CLOCK:
        way = "右" if hour < 6 else "左"
        raise Objection(Code.ASK_ONE_AT_A_TIME, f"{way}に{30 * min(hour, 12 - hour)}度回ってから前に5m進んで")
    return [Word(Kind.DIRECTION, _CLOCK[hour], amount.text)]
