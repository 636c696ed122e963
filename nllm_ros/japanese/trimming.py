"""Drops the phrases that cannot bear on what is done, and spells the rest in one way."""

from nllm_ros.japanese.clauses import COMPASS, GOING, HALTING, LIGHT, SINKING, THEN, TRAVELLING, VERTICAL, Clause
from nllm_ros.japanese.pieces import role
from nllm_ros.japanese.words import Kind, Mood, Word, fold

_ASKING = (Mood.LINK, Mood.REQUEST, Mood.THEN)


def trimmed(clause: Clause) -> Clause:
    clause = clause.without(*_landmark(clause), *_this_flight(clause), *_purpose(clause))
    parts = [_plain(part, clause) for part in clause.parts if not _adds_nothing(part, clause)]
    if any(part.text.startswith(("俯角", "仰角")) for part in parts):
        parts.append(Word(Kind.TOPIC, "camera", ""))
    return clause._replace(parts=tuple(parts))


def _landmark(clause: Clause) -> tuple[Word, ...]:
    """The 畑の端まで of 畑の端まで南へ30m飛んで: the direction and the distance say all that it could."""
    end = next((index for index, part in enumerate(clause.parts) if part.particle != "no"), 0)
    if not clause.all(Kind.UNKNOWN) or clause.sense not in TRAVELLING or "ichidan" in clause.forms:
        return ()
    *owners, goal = clause.parts[: end + 1]
    rest = [part for part in clause.parts[end + 1 :] if not part.of(Kind.AMOUNT, "speed")]
    is_measured = sorted(role(part) for part in rest) == ["direction", "extent"]
    is_a_goal = goal.of(Kind.UNKNOWN, "noun", "scenery", "role") and goal.text.endswith(("へ", "まで"))
    is_unnamed = all(part.kind in (Kind.UNKNOWN, Kind.DIRECTION) or part.text == "次の" for part in owners)
    by_compass = any(part.of(Kind.DIRECTION, *COMPASS) for part in rest)
    return (*owners, goal) if is_measured and is_a_goal and is_unnamed and by_compass else ()


def _this_flight(clause: Clause) -> tuple[Word, ...]:
    """今回の飛行は before a limit: every limit lasts for this flight."""
    if len(clause.parts) < 3 or clause.parts[0].text not in ("今回の", "今日の", "本日の", "この"):
        return ()
    job = clause.parts[1]
    is_a_job = job.of(Kind.ACTION, "go", "patrol") or job.text.startswith(("点検", "作業", "調査", "測量", "実験"))
    limits = clause.sense == "limit" or clause.about("limit") or any(part.bound == "<=" for part in clause.parts)
    return clause.parts[:2] if is_a_job and limits and job.particle in ("wa", "de", "no") else ()


def _purpose(clause: Clause) -> tuple[Word, ...]:
    """報告書の写真用に、 is one phrase, whatever its nouns are."""
    end = next((index for index, part in enumerate(clause.parts) if part.particle not in ("", "no")), 0)
    nouns = clause.parts[: end + 1]
    if not nouns or not nouns[-1].text.endswith("用に") or not nouns[-1].pause:
        return ()
    return nouns if all(part.kind in (Kind.UNKNOWN, Kind.TOPIC) and not part.pause for part in nouns[:-1]) else ()


def just_happens(clause: Clause) -> bool:
    """下がっちゃって is a casual request, or the start of a report."""
    return any(ending in clause.said for ending in ("しまっ", "しまい", "ちゃっ", "じゃっ"))


def _films(clause: Clause) -> bool:
    return clause.sense in ("shoot", "record") or clause.about("photo", "video")


def _adds_nothing(part: Word, clause: Clause) -> bool:
    if part.kind is Kind.UNKNOWN:
        return _is_background(part, clause)
    if _cites_an_order(part, clause):
        return True
    if part.text in ("1回", "1度") and part is clause.parts[0]:  # 一回 and 一度, as a recogniser writes them
        return clause.sense in (*HALTING, *VERTICAL, "takeoff", "land", "rth", "return") and not clause.about("camera")
    if part.particle == "kara":
        # Where angles, heights and moves are measured from anyway.
        is_datum = part.of(Kind.TOPIC, "altitude") and bool(clause.all(Kind.AMOUNT))
        is_datum |= part.of(Kind.TOPIC, "home") and clause.about("altitude") and clause.sense in VERTICAL
        if part.of(Kind.TOPIC, "ground"):  # 地面から5m上がって may be absolute
            is_datum = all(each.label or each.particle in ("ni", "made") for each in clause.all(Kind.AMOUNT))
        return is_datum or part.of(Kind.DIRECTION, "level")
    if part.of(Kind.ACTION, "land") and part.particle == "made":
        return clause.sense == "limit" or clause.about("limit")  # as every limit is
    if part.of(Kind.TOPIC, "destination", "centre"):
        return bool(clause.all(Kind.PLACE))
    if part.of(Kind.AMOUNT, "stops"):
        return part.value == len(clause.all(Kind.PLACE))  # A地点とB地点の2か所
    if part.of(Kind.DIRECTION, "level"):
        return bool(clause.all(Kind.DIRECTION, *COMPASS))
    if part.kind is not Kind.TOPIC:
        return False
    if part.text in ("時間は", "時間"):
        return bool(clause.all(Kind.AMOUNT, "duration"))
    if part.text in ("方向は", "方角は"):
        return bool(clause.all(Kind.AMOUNT, "length"))
    in_view = part.sense in ("status", "there") or part.text.startswith("全体")
    return in_view and part.particle in ("wo", "no") and _films(clause)


def _cites_an_order(part: Word, clause: Clause) -> bool:
    return part.of(Kind.MARK, "directive") and part.particle in ("de", "along") and clause.mood in _ASKING


def _is_background(noun: Word, clause: Clause) -> bool:
    if noun.sense in ("scenery", "trouble") and noun.pause and not noun.particle:
        is_a_sighting = clause.verb is None and all(part.particle == "" for part in clause.parts)  # 鳥、右10m
        return noun is clause.parts[0] and not is_a_sighting  # 雨、戻って
    if noun.sense in ("trouble", "occasion") and noun.particle == "de":
        if noun.sense == "trouble" and (
            noun.text.endswith("では") or "よう" in clause.said[:-2] or just_happens(clause)
        ):
            return False  # 強風では and 強風で着陸するようにして are conditions
        return clause.mood is not Mood.BARE  # 強風で降りて asks, but 突風で上昇 reports
    if noun.sense == "listener" and noun.particle in ("no", "kara"):  # 所長の指示で
        return any(_cites_an_order(part, clause) for part in clause.parts)
    if noun.particle == "no" and not noun.suffix and _names_the_height(noun, clause):
        return True
    if noun.text == "途中で":
        return sorted(place.particle == "via" for place in clause.all(Kind.PLACE)) == [False, True]
    if noun.sense == "role" and noun.particle == "wa":
        return clause.sense in (*GOING, "round") and bool(clause.all(Kind.PLACE))  # 経由地はC地点、B地点の順で
    if noun.sense == "scenery" and noun.particle == "de":
        return noun.text.startswith("この")  # この現場では
    if noun.particle == "along":
        return noun.sense == "noun" and not any(sign in noun.text for sign in ("沿", "行", "伝", "づた"))  # 規定どおり
    # 屋根を撮って: the camera takes what it points at.
    is_subject = (noun.sense == "scenery" and noun.particle in ("wo", "no")) or noun.text.endswith("用の")
    return noun.text.endswith("用に") or (is_subject and _films(clause))


def _names_the_height(noun: Word, clause: Clause) -> bool:
    """規定の高度40mまで: the number says all that the noun could."""
    after = clause.parts[clause.parts.index(noun) + 1 :][:1]
    is_a_plan = noun.text.startswith(("規定", "予定", "所定", "既定", "基準", "目線"))
    return is_a_plan and any(part.label == "altitude" and part.particle in ("made", "ni", "de") for part in after)


def _plain(part: Word, clause: Clause) -> Word:
    if part.of(Kind.TOPIC, "there") and part.particle == "kara":
        return THEN._replace(text=part.text)
    if part.kind is Kind.TOPIC:
        return _plain_topic(part, clause)
    if part.kind is Kind.PLACE:
        return part._replace(particle=_particle_of(part, clause))
    if part.of(Kind.DIRECTION, "forward") and part.particle == "wo" and _turns_to_a_point(clause):
        return part._replace(kind=Kind.TOPIC, sense="nose")  # 正面を東に向けて
    is_last = part is clause.parts[-1]
    if part.label == "altitude" and part.particle == "wo" and clause.sense == "head":
        return part._replace(particle="made")  # 高度25mを目指して
    if part.label == "altitude" and part.particle == "kara" and _films(clause):
        return part._replace(particle="de")
    if part.kind is Kind.AMOUNT and part.particle == "to" and is_last and clause.sense == "do":
        return part._replace(particle="ni")  # 35mとする
    if part.particle == "no" and role(part) and is_last and "verbal-noun" in clause.forms:
        return part._replace(particle="")  # 5mの上昇
    return part


def _turns_to_a_point(clause: Clause) -> bool:
    aims = clause.sense in ("set", "aim", "do") and not clause.all(Kind.AMOUNT)
    return aims and any(way.particle == "ni" for way in clause.all(Kind.DIRECTION, *COMPASS))


def _plain_topic(topic: Word, clause: Clause) -> Word:
    if fold(topic.text).startswith(("地上", "ちじょう")) and not clause.all(Kind.AMOUNT):
        return topic._replace(sense="ground")
    if topic.sense == "home" and topic.particle == "wo" and clause.sense == "head":
        return topic._replace(particle="ni")
    if topic.sense == "position" and topic.text.startswith("現在") and clause.sense in SINKING:
        return topic._replace(sense="here")
    return topic


def _particle_of(place: Word, clause: Clause) -> str:
    if clause.about("centre"):
        return "around"
    if place.particle in ("de", "") and clause.about("destination"):
        return "ni"
    if place.particle == "wo" and clause.sense == "head":
        return "ni"
    is_next = clause.all(Kind.MARK, "then", "first") or "ask" in clause.forms
    if place.particle == "de" and is_next and clause.sense in LIGHT and clause.without(place).says_only():
        return "ni"  # 次はB地点で
    if (
        place.particle == "de"
        and clause.sense in (*GOING, "round", "patrol")
        and clause.all(Kind.PLACE)[1:][-1:] == [place]
    ):
        return "in_order"  # A地点、B地点、C地点で回って
    if place.particle == "via" and "寄っ" in place.text and place is clause.parts[-1] and clause.verb is None:
        return "ni"  # A地点に寄って, and no further
    return "" if place.particle == "no" and clause.all(Kind.AMOUNT, "stops") else place.particle
