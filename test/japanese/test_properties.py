"""Generated sentences, whose plans are known by construction."""

from dataclasses import fields, replace
from typing import get_args

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from nllm_ros.domain import actions as a
from nllm_ros.domain.conversation import Context, Flown
from nllm_ros.domain.reading import Understood
from nllm_ros.domain.table import Choice, spec_of
from nllm_ros.domain.vehicle import Pose
from nllm_ros.evaluation.sameness import step_for_step
from nllm_ros.japanese.words.tables import spellings, table

ASKEW = Pose(altitude_m=20, heading_deg=17, airborne=True)  # so that forward is not north
PLACES = ["A地点", "B地点", "格納庫", "風車"]
WAYS = dict(zip(get_args(a.Direction), ["前", "後ろ", "左", "右", "北", "北東", "東", "南東", "南", "南西", "西", "北西"], strict=True))  # fmt: skip
SIDES = {"left": "左", "right": "右"}
SPINS = {"cw": "時計回り", "ccw": "反時計回り"}
SENSORS = {"battery": "バッテリー", "altitude": "高度", "position": "現在地", "speed": "速度", "gps": "GPSの状態"}
COMPARISONS = {"<": "未満", "<=": "以下"}
FALLBACKS = {"HOVER": "止まって", "RTH": "帰還して", "LAND": "着陸して"}


def in_kanji(number):
    tens, ones = divmod(number, 10)
    return ("", "十", *(f"{digit}十" for digit in "二三四五六七八九"))[tens] + ("", *"一二三四五六七八九")[ones]


@st.composite
def requests(draw):
    """A request in its て form, and its step."""

    def one(choices):
        return draw(st.sampled_from(list(choices)))

    n, k = draw(st.integers(21, 89)), draw(st.integers(2, 9))
    figure = one([str(n), in_kanji(n), str(n).translate({code: code + 0xFEE0 for code in b"0123456789"})])
    metres = figure + one(["m", "メートル", "メーター"])
    way, side, spin, sensor, place = map(one, (WAYS, SIDES, SPINS, SENSORS, PLACES))
    other = one(name for name in PLACES if name != place)
    to, go = one("にへ"), one(["進んで", "移動して", "飛んで"])
    return one(
        [
            (f"{metres}{one(['上昇して', '上がって'])}", a.Ascend(distance=n)),
            (f"{k}00cm{one(['下降して', '下げて'])}", a.Descend(distance=k)),
            (f"{WAYS[way]}{to}{metres}{go}", a.Move(way, n)),
            (f"秒速{k}mで{metres}{WAYS[way]}{to}{go}", a.Move(way, n, k)),
            (f"{SIDES[side]}{to}{figure}度{one(['回って', '旋回して'])}", a.Rotate(side, n)),
            (f"方位{figure}度を向いて", a.Rotate(heading=n)),
            ("風車の方を向いて", a.Rotate(place="風車")),
            (f"{place}{one([to, 'まで'])}{go}", a.Goto(place)),
            (f"{place}、{other}の順に回って", a.WaypointNav((place, other))),
            ("外周を巡回して", a.Patrol("外周")),
            (f"ここを中心に半径{metres}で{SPINS[spin]}に{k}周して", a.Orbit(n, spin, k)),
            (f"{place}までの経路を調べて", a.PlanRoute(place)),
            (f"{figure}秒{one(['待って', 'ホバリングして'])}", a.Hover(n)),
            ("写真を撮って", a.Camera("photo")),
            ("録画を開始して", a.Camera("video_start")),
            (f"カメラを下に{figure}度向けて", a.Camera("gimbal", -n)),
            (f"{SENSORS[sensor]}を教えて", a.Query(sensor)),
            (f"高度の上限を{metres}にして", a.SetLimit(max_altitude=n)),
        ]
    )


@st.composite
def sentences(draw):
    steps = draw(st.lists(requests(), min_size=1, max_size=3, unique_by=lambda pair: type(pair[1])))
    assume(not any(isinstance(step, a.Query | a.PlanRoute) for _, step in steps[:-1]))  # what follows may depend on it
    legs = [step for _, step in steps if isinstance(step, a.Move | a.Goto | a.WaypointNav | a.Patrol)]
    # Two plans fly alike where a place is visited twice, or where an earlier step has turned the nose to a compass point.
    assume(len(legs) < 2 and not (legs and any(isinstance(step, a.Rotate) for _, step in steps)))
    joints = [draw(st.sampled_from(["から", "、それから", "ください。次に"])) for _ in steps[1:]]
    text = "".join(words + joint for (words, _), joint in zip(steps, [*joints, ""], strict=True))
    plan = [step for _, step in steps]
    endings = [("", []), ("から着陸して", [a.Land()]), ("から帰還して", [a.Rth()])]
    words, last = draw(st.sampled_from(endings[:1] if isinstance(plan[-1], a.Query | a.PlanRoute) else endings))
    opening, polite = draw(st.sampled_from(["", "えーと、", "風が強いので"])), draw(st.sampled_from(["", "ください", "くれる？", "や"]))  # fmt: skip
    return opening + text + words + polite, (*plan, *last)


@st.composite
def rules(draw):
    sign, then, n = (draw(st.sampled_from(list(each))) for each in (COMPARISONS, FALLBACKS, range(26, 60)))
    return f"バッテリーが{n}%{COMPARISONS[sign]}になったら{FALLBACKS[then]}", (a.If("battery", f"{sign}{n}", then),)


def other_values(step, name):
    value, kind = getattr(step, name), spec_of(step).arguments[name]
    if isinstance(kind, Choice):
        return [] if value is None else [each for each in kind.values if each != value]
    if name == "condition":
        return [f"{sign}{step.threshold + more:g}" for sign in get_args(a.Comparison) for more in (0, 1)]
    if name == "waypoints":
        return [value[::-1], value[:1], (*value, "C地点"), ("C地点", value[1])]
    if isinstance(value, str):
        return [*PLACES, *([None] if isinstance(step, a.Orbit) else [])] if name == "place" else []
    if value is None:
        optional = isinstance(step, a.Move | a.Goto) and name in ("speed", "altitude")
        return [7.5] if optional else ["C地点"] if isinstance(step, a.Orbit) else []
    return [
        value + 1,
        value - 0.1,
        value / 2,
        *([-value] if name == "pitch" else []),
        *([None] if name in ("speed", "duration") else []),
    ]


def other_steps(step):
    for field in fields(step):
        yield from (replace(step, **{field.name: value}) for value in other_values(step, field.name))
    if isinstance(step, a.Ascend | a.Descend):
        yield from (kind(**{how: step.distance}) for kind in (a.Ascend, a.Descend) for how in ("altitude", "distance"))
    if isinstance(step, a.Goto | a.Rotate | a.PlanRoute) and step.place:
        yield from (a.Goto(step.place), a.Rotate(place=step.place), a.PlanRoute(step.place))
    yield from (a.Land(), a.Rth(), a.Hover(), a.Takeoff(), a.Camera("video_stop"))


def with_one_change(plan):
    for index, step in enumerate(plan):
        before, after = plan[:index], plan[index + 1 :]
        yield from ((*before, other, *after) for other in other_steps(step))
        yield before + after
        if not isinstance(step, a.Goto):  # to go where it already is changes nothing
            yield (*before, step, step, *after)
        yield (*before, *after[:1], step, *after[1:])
    for index in range(len(plan) + 1):
        yield from ((*plan[:index], added, *plan[index:]) for added in (a.Land(), a.Move("east", 3), a.Hover(2)))


@settings(max_examples=250)
@given(sentences() | rules())
def test_a_sentence_grounds_its_own_plan_and_every_change_to_the_plan_is_caught(listener, pair):
    text, plan = pair
    reading = listener.reading(text)
    is_sure = isinstance(reading, Understood)
    assert is_sure or len(plan) > 1, reading  # a step that may count from an earlier one is read back
    assert step_for_step(reading.plan if is_sure else reading.draft) == step_for_step(plan)
    assume(is_sure)
    assert listener.verdict(text, plan) == "approved"
    changes = [changed for changed in with_one_change(plan) if changed != plan]
    assert [changed for changed in changes if listener.verdict(text, changed, ASKEW) != "refused"] == []


ROWS = [
    row for rows in table("words", "words").values() for row in (rows.values() if isinstance(rows, dict) else [rows])
]
WORDS = [key for row in ROWS for key in list(spellings(row))[:2]]
STEMS = [next(spellings(entry)).replace("-", "")[:-1] for entry in table("words", "verbs").values()]
PIECES = st.one_of(
    st.sampled_from(WORDS),
    st.sampled_from([stem.removesuffix("す") for stem in STEMS]),
    st.sampled_from(["して", "って", "たら", "したら", "する前に", "ないで", "ように", "ので", "です", "、", "。", "？", "を", "に"]),
    st.sampled_from([*PLACES, "外周", "公園", "5m", "0m", "90度", "2周", "3枚", "30%", "9秒後に", "3時の方向", "1.5", "秒速2m"]),
    st.text(max_size=2),
)  # fmt: skip


@settings(max_examples=1500)
@given(st.lists(PIECES, max_size=9).map("".join))
def test_no_text_raises(listener, text):
    listener.plan(text)
    listener.plan(text, None)
    assert listener.verdict(text, (a.Move("southwest", 123.25),)) == "refused"


FRAGMENTS = st.sampled_from([
    "上げて", "回って", "あっちへ行って", "5m下がって", "右へ3m", "左に20度", "カメラを10度下げて", "風車の周りを回って", "2m", "東",
    "風車", "あと", "もう一回", "同じだけ", "反対に", "戻して", "元の向きに", "元の高度に", "さっきの場所へ", "そこへ", "いや、", "、",
])  # fmt: skip
FLOWN = (a.Move("east", 4), a.Rotate("left", 30), a.Camera("gimbal", -40), a.Ascend(distance=2), a.Goto("風車"))


@settings(max_examples=400)
@given(st.lists(st.lists(FRAGMENTS, min_size=1, max_size=3).map("".join), max_size=3), st.permutations(FLOWN))
def test_no_dialogue_raises_and_a_guess_stays_a_guess(listener, lines, steps):
    context = Context(trail=tuple(Flown((step,), ASKEW, 0) for step in steps), place="風車", pitch_deg=-40)
    for text in lines:
        reading = listener.reading(text, context=context)
        if isinstance(reading, Understood) and context.asked and context.asked.is_a_guess:
            assert reading == listener.reading(text, context=replace(context, asked=None))
        context = replace(context, asked=getattr(reading, "asked", None))
