"""Joins words into phrases: a noun or an amount with its label, its suffix and its particle. Fillers go."""

from itertools import pairwise, takewhile

from nllm_ros.japanese.clauses import ACTING, FLYING, GOING, HEADED, VERTICAL
from nllm_ros.japanese.context import START, ends_a_reason, in_context, is_filler, thing
from nllm_ros.japanese.words import Kind, Mood, Word

NOUNS = ("noun", "scenery", "listener", "trouble", "occasion", "role")
_SECONDS = {"second": 1, "minute": 60, "hour": 3600}
_LABELS: dict[str, tuple[str, ...]] = {
    "length": ("altitude", "radius", "diameter", "speed", "range"),
    "speed": ("speed",),
    "angle": ("bearing", "nose", "pitch", "north_latitude", "south_latitude", "east_longitude", "west_longitude"),
    "percent": ("battery",),
}
_LABELS["number"] = (*_LABELS["length"], *_LABELS["angle"], "battery", "position")
_MEASURED_BY = {**dict.fromkeys(("up", "down", *HEADED), "length"), "turn": "angle", "wait": "duration"}
_LIGHT_VERBS = ("start", "stop", "quit", "finish", "do", "be")
_COMPOUNDING = ("speed", "status", "position", "range", "detail", "path")
_AFORESAID = ("例の", "さっきの", "先ほどの", "先程の", "さきほどの")
_LABELLING = ("", "wo", "wa", "ga", "mo")


def phrases(words: list[Word]) -> list[Word]:
    found: list[Word] = []
    words = _without_quoted_names(words)
    for before, word, following in zip([START, *words], words, [*words[1:], START], strict=False):
        last = found[-1] if found else START
        word = in_context(before, word, following, found)
        if ends_a_reason(before, word, last):
            is_its_ending = last.mood in (Mood.BARE, Mood.THEN) and before.kind is Kind.VERB
            predicate = (
                found.pop()
                if is_its_ending
                else Word(Kind.VERB, "be", before.text if before.kind is Kind.FILLER else "")
            )
            found.append(predicate._replace(text=predicate.text + word.text, mood=Mood.REASON))
            continue
        if word.kind is Kind.FILLER or is_filler(word, found, following):
            continue
        if word.of(Kind.BREAK, "comma"):
            found[-1:] = [each._replace(pause=True) for each in found[-1:]]
        elif (
            _stammers(found, word)
            or _introduces(last, word)
            or (last.text == "進行方向" and word.kind is Kind.DIRECTION)
        ):
            found[-1] = word
        elif joined := _joined(last, word):
            found[-1:] = joined
        else:
            found.append(word)
    return _verbs_last(_labelled(found))


def _without_quoted_names(words: list[Word]) -> list[Word]:
    """Brackets round a name only set it off. Any others quote."""
    kept: list[Word] = []
    for word in words:
        if not word.of(Kind.BREAK, "quote"):
            kept.append(word)
        elif len(kept) >= 2 and kept[-2].text in '「『"“' and kept[-1].kind in (Kind.PLACE, Kind.ROUTE):
            del kept[-2]
        else:
            kept.append(word._replace(kind=Kind.MARK, sense="meta"))
    return kept


def _stammers(found: list[Word], word: Word) -> bool:
    """右に、右に5m."""
    if word.kind is Kind.AMOUNT and word.sense != "number":
        return found[-1:] == [word]
    if (
        word.kind not in (Kind.DIRECTION, Kind.PLACE, Kind.ROUTE)
        or not found
        or not found[-1].of(word.kind, word.sense)
    ):
        return False
    return found[-1].particle in ("", "ni") and not any(each.kind is Kind.AMOUNT for each in found[-2:])


def _introduces(last: Word, name: Word) -> bool:
    """観測点のB地点 and さっきのB地点 are B地点. 隣の倉庫 may be another one."""
    known = last.of(Kind.UNKNOWN, "role") or last.text in _AFORESAID
    return known and last.particle == "no" and name.kind in (Kind.PLACE, Kind.ROUTE)


def _joined(last: Word, word: Word) -> list[Word] | None:
    """What replaces ``last`` when ``word`` follows it, or None if the two stay apart."""
    if last.of(Kind.VERB, *GOING) and last.mood is Mood.PLAIN and not last.pause and word.of(Kind.TOPIC, "path"):
        return [word._replace(text=last.text + word.text)]  # 倉庫へ行くルート
    if last.kind is Kind.BREAK or (last.kind is Kind.VERB and last.mood is not Mood.BARE):
        return None
    text = last.text + word.text
    if last.kind is Kind.VERB:
        if last.pause:
            return None
        if not _makes_a_noun(word):
            if word.kind is not Kind.VERB:
                return None
            if "verbal-noun" not in last.forms and not (last.sense in ("aim", "head") and word.sense in FLYING):
                return [word._replace(sense="unknown", text=text)]  # 降り出す is no 降りる
            if _is_a_second_step(last, word):
                return None
        is_ours = last.sense != "unknown" and (last.sense != "inspect" or word.sense in ("wo", "start"))
        noun = Word(Kind.ACTION, last.sense, last.text) if is_ours else Word(Kind.UNKNOWN, "noun", last.text)
        return _joined(noun, word) or [noun, word]
    if word.kind is Kind.PARTICLE:
        adds_nothing = last.particle and (word.sense in ("wa", "mo") or word.text in ("さ", "と"))
        particle = last.particle if adds_nothing or last.particle == "in_order" else word.sense
        return [last._replace(text=text, particle=particle)]
    if word.of(Kind.SUFFIX, "only") and not last.pause:
        return [last._replace(text=text)]
    if last.of(Kind.UNKNOWN, "scenery") and last.particle == "no" and not last.suffix and not last.pause:
        is_its_own = word.of(Kind.UNKNOWN, "scenery", "occasion") or word.text == "点検"  # パネルの列, 橋の点検
        return [word._replace(kind=Kind.UNKNOWN, sense=thing(text, ""), text=text, mood=None)] if is_its_own else None
    if last.pause or last.particle:
        return None
    if last.kind in (Kind.UNKNOWN, Kind.ACTION) and word.kind is not Kind.VERB and thing(text, "") == "role":
        return [Word(Kind.UNKNOWN, "role", text)]
    if word.kind is Kind.SUFFIX:
        return [last._replace(text=text, suffix=last.suffix if word.sense == "about" else word.sense)]
    if word.kind is Kind.BOUND or (last.kind is Kind.AMOUNT and word.text == "ちょっと"):
        return [last._replace(text=text, bound=word.sense if word.kind is Kind.BOUND else "~")]
    is_a_label = word.of(Kind.AMOUNT, "number") or (word.kind is Kind.UNKNOWN and word.text.isascii())
    if is_a_label and last.sense == "vehicle":
        return [Word(Kind.AMOUNT, "vehicle", text)]  # ドローン01
    if last.of(Kind.AMOUNT, "number") and word.of(Kind.UNKNOWN, *NOUNS):
        return [word._replace(text=text)]  # 500kg
    if (last.of(Kind.UNKNOWN, *NOUNS) or last.text == "この") and word.of(Kind.UNKNOWN, *NOUNS):
        return [word._replace(text=text, sense=thing(text, word.sense))]
    if last.of(Kind.UNKNOWN, "scenery") and word.of(Kind.TOPIC, "status"):
        return [last._replace(text=text)]  # 生育状況
    if last.of(Kind.MARK, "ability") and word.text == "用":
        return [word._replace(text=text)]  # オルソ用に names a purpose
    if last.kind is Kind.UNKNOWN and word.of(Kind.VERB, "do") and "suru" in word.forms:
        return [word._replace(sense="unknown", text=text)]
    return None


def _is_a_second_step(first: Word, second: Word) -> bool:
    """撮影着陸 may be two orders run together. 着陸待て, 着陸注意 and 録画回して are one."""
    if first.sense == "record" and second.sense in ("round", "take", "shoot"):
        return False
    return first.sense not in ACTING or (
        second.sense in ACTING and not second.text.startswith(("待っ", "待て", "待ち"))
    )


def _makes_a_noun(after: Word) -> bool:
    """Whether the verbal noun before this word is used as a noun: 録画を, 録画停止, 帰り道, 着陸灯."""
    if after.kind in (Kind.PARTICLE, Kind.SUFFIX, Kind.BOUND) or after.of(Kind.UNKNOWN, *NOUNS):
        return True
    return after.of(Kind.VERB, *_LIGHT_VERBS) or after.of(Kind.TOPIC, *_COMPOUNDING)


def _labelled(words: list[Word]) -> list[Word]:
    """Fold 高度を30m and 30mの高さ into one phrase each."""
    found: list[Word] = []
    for word, following in pairwise([*words, START]):
        last = found[-1] if found else word
        if last.kind is Kind.RATE and word.of(Kind.AMOUNT, "length", "speed"):
            value = word.value / _SECONDS[last.sense] if word.sense == "length" else word.value
            word = word._replace(sense="speed", text=last.text + word.text, value=value)
            found.pop()
            last = found[-1] if found else word
        text = last.text + word.text
        if word.kind is Kind.AMOUNT and _names(last, word) and last.particle in _LABELLING:
            found[-1] = word._replace(text=text, label=last.sense, label_particle=last.particle)
        elif last.kind is Kind.AMOUNT and _names(word, last) and (last.particle == "no" or word.text == "半径で"):
            found[-1] = last._replace(
                text=text, label=word.sense, label_particle="no", particle=word.particle, pause=word.pause
            )
        elif _is_the_goal_of(last, word, following):
            found[-1] = word._replace(text=text, label="altitude")
        else:
            found.append(word)
    return found


def _verbs_last(words: list[Word]) -> list[Word]:
    """上昇5m、前進10m puts each amount after its verb."""
    found: list[Word] = []
    for word in words:
        last = found[-1] if found else START
        measures = word.of(Kind.AMOUNT, _MEASURED_BY.get(last.sense, "none")) and word.particle in ("", "made")
        has_one = any(each.kind is Kind.AMOUNT for each in takewhile(_is_no_verb, found[-2:-6:-1]))
        if measures and last.mood is Mood.BARE and not last.pause and not has_one:
            found[-1:] = [word._replace(pause=False), last._replace(pause=word.pause)]
        else:
            found.append(word)
    return found


def _is_no_verb(word: Word) -> bool:
    return word.kind not in (Kind.VERB, Kind.BREAK)


def _names(topic: Word, amount: Word) -> bool:
    return topic.kind is Kind.TOPIC and topic.sense in _LABELS.get(amount.sense, ())


def _is_the_goal_of(origin: Word, goal: Word, following: Word) -> bool:
    """In 高度を20mから35mに, only the 35m is asked for."""
    lengths = origin.of(Kind.AMOUNT, "length") and goal.of(Kind.AMOUNT, "length")
    is_height = "altitude" in (origin.label, goal.label) or following.of(Kind.VERB, *VERTICAL)
    return lengths and is_height and origin.particle == "kara" and goal.particle in ("ni", "made")
