"""A reference is to what the vehicle flew, and nothing outlives a break in the conversation."""

import pytest
from support.crew import Crew
from support.dialogue import ASKS_THE_MODEL, Dialogue

from nllm_ros.commander import events
from nllm_ros.commander.desk import settle
from nllm_ros.domain.conversation import SILENCE_S
from nllm_ros.sim import faults

EAST = "東へ6m進んで"
TWO_MORE = "MOVE(direction='east', distance=2)"


def stop_button(crew):
    crew.world.stop()
    resume(crew)


def stop_word(crew):
    crew.say("緊急停止")
    resume(crew)


def resume(crew):
    crew.run(4)
    assert crew.world.call("resume").ok


def takeover(crew):
    crew.world.inject(faults.Pilot(0, 1))
    crew.until(lambda: crew.world.vehicle.authority != "us")
    crew.world.inject(faults.Pilot())
    resume(crew)


def landing(crew):
    crew.world.send("LAND()")
    crew.until(lambda: not crew.world.vehicle.armed)
    plan_id = crew.world.send("TAKEOFF(altitude=10)")
    crew.until(lambda: crew.world.ending(plan_id))


def bridge_restart(crew):
    crew.world.restart()
    crew.until(lambda: crew.world.vehicle.connected)
    resume(crew)


def silence(crew):
    crew.run(SILENCE_S)


@pytest.mark.parametrize(
    "lapse", [None, stop_button, stop_word, takeover, landing, bridge_restart, Crew.restart_commander, silence]
)
def test_nothing_from_before_a_break_is_referred_to_or_answered(lapse):
    crew = Crew()
    crew.fly(EAST)
    crew.say("A地点までのルートを教えて")
    crew.say("右に回って")
    if lapse:
        lapse(crew)
    crew.run(2)
    for text in ("30度", "同じだけ北へ", "元の場所に戻って", "そこへ行って", "そのルートで行って"):
        assert (would_fly(crew, text)) == (lapse is None), text
    assert would_fly(crew, "3m上昇して")


def would_fly(crew, text):
    _, decision = settle(crew.state, events.Heard("trial", text), crew.world.wall)
    return decision.verdict != "refused"


@pytest.mark.parametrize("halt", [lambda crew: crew.say("止まって"), lambda crew: crew.world.call("hold")])
def test_a_halted_move_has_a_way_and_no_amount(halt):
    crew = Crew()
    crew.say("東へ40m進んで")
    crew.run(4)
    halt(crew)
    crew.until(lambda: not crew.world.vehicle.moving)
    assert not would_fly(crew, "もう一回")
    assert not would_fly(crew, "同じだけ北へ")
    assert crew.fly("行き過ぎ、1m戻して") == "MOVE(direction='west', distance=1)"


def test_a_plan_that_the_bridge_refused_hides_the_one_before_it():
    crew = Crew()
    crew.fly(EAST)
    crew.world.disk = "full"
    refused = crew.say("北へ6m進んで")
    crew.until(lambda: crew.world.ending(refused.id))
    crew.world.disk = "working"
    assert (crew.world.ending(refused.id).state, would_fly(crew, "あと2m")) == ("refused", False)


@pytest.mark.parametrize(("waited_s", "verdict"), [(SILENCE_S - 5, "held"), (SILENCE_S + 5, "approved")])
def test_silence_ends_a_clause_that_was_left_hanging(waited_s, verdict):
    dialogue = Dialogue()
    dialogue.say("合図したら")
    dialogue.wait(waited_s)
    assert dialogue.say("3m上昇して").verdict == verdict


def test_a_long_flight_is_no_silence():
    crew = Crew()
    crew.fly("秒速0.5mで東へ70m進んで")
    crew.run(SILENCE_S - 5)
    assert crew.fly("行き過ぎ、1m戻して").startswith("MOVE(direction='west', distance=1")


def test_the_gimbal_moves_from_the_angle_that_it_reports():
    crew = Crew()
    crew.world.fly("CAMERA(action='gimbal', pitch=-60)")
    crew.run(3)
    assert crew.fly("カメラを10度上げて") == "CAMERA(action='gimbal', pitch=-50)"
    assert crew.fly("もう5度") == "CAMERA(action='gimbal', pitch=-45)"


def flown(text, **options):
    dialogue = Dialogue(**options)
    dialogue.bridge_reports(dialogue.say(text).id, "done")
    dialogue.wait(3)
    return dialogue


@pytest.mark.parametrize(("ending", "verdict"), [("done", "approved"), ("failed", "held"), (None, "held")])
def test_a_gimbal_that_reports_nothing_is_where_our_last_finished_command_left_it(ending, verdict):
    dialogue = Dialogue()
    tilt = dialogue.say("カメラを下向き60度にして")
    if ending:
        dialogue.bridge_reports(tilt.id, ending)
    assert dialogue.say("カメラを10度上げて").verdict == verdict


def test_a_gimbals_error_does_not_add_up():
    dialogue = flown("カメラを下向き60度にして")
    dialogue.see(gimbal_pitch_deg=-58.4)
    assert dialogue.say("カメラを10度上げて").plan == "CAMERA(action='gimbal', pitch=-50)"


@pytest.mark.parametrize("between", ["高度は？", "了解", "はい", "上げて やっぱりいい", "ズンドコ3m上がって いいえ"])
def test_what_orders_nothing_leaves_the_trail(between):
    dialogue = flown(EAST)
    for text in between.split():
        dialogue.say(text)
    assert dialogue.say("あと2m").plan == TWO_MORE


@pytest.mark.parametrize("between", ["北へ900m進んで", "宙返りして", "体育館へ行って", "高度60mまで上昇して"])
def test_an_order_that_did_not_fly_leaves_nothing_to_refer_to(between):
    dialogue = flown(EAST)
    assert dialogue.say(between).verdict != "approved"
    assert dialogue.say("あと2m").verdict == "refused"


def test_a_plan_that_never_reached_the_bridge_hides_the_one_before_it():
    dialogue = flown(EAST)
    dialogue.say("北へ6m進んで")
    dialogue.wait(6)
    assert dialogue.say("あと2m").verdict == "refused"


@pytest.mark.parametrize(("code", "plan"), [("will_hold", TWO_MORE), ("will_return", None), ("rule_fired", None)])
def test_a_flight_of_the_bridges_own_is_a_break(code, plan):
    dialogue = flown(EAST)
    dialogue.bridge_reports(None, "notice", code=code)
    assert dialogue.say("あと2m").plan == plan


@pytest.mark.parametrize(
    ("between", "is_open"),
    [("高度は？", True), ("はい", True), ("いいえ", False), ("やっぱりいい", False), ("写真を撮って", False)],
)
def test_a_question_stays_open_until_it_is_dropped_or_another_order_comes(between, is_open):
    dialogue = Dialogue()
    dialogue.say("上げて")
    decision = dialogue.say(between)
    assert ("取り消" in decision.reply, bool(decision.answers)) == (between in ("いいえ", "やっぱりいい"), is_open)
    assert not any("ASCEND" in plan for plan in dialogue.flown)
    assert dialogue.say("3m").plan == ("ASCEND(distance=3)" if is_open else None)


def test_status_questions_keep_no_question_open_for_ever():
    dialogue = Dialogue()
    dialogue.say("上げて")
    for _ in range(3):
        dialogue.wait(SILENCE_S / 2 - 1)
        dialogue.say("高度は？")
    assert dialogue.say("3m").verdict == "refused"


def test_a_sentence_that_a_stop_overtook_opens_no_question():
    dialogue = Dialogue()
    dialogue.handle(events.Heard("late", "上げて", overtaken=True))
    assert dialogue.say("3m").verdict == "refused"


@pytest.mark.parametrize(
    ("said", "place"),
    [
        ("畑までのルートを教えて", "畑"),
        ("畑までのルートを教えて 小屋までの距離は？", "小屋"),
        ("畑までのルートを教えて 高度は？", "畑"),
        ("畑までのルートを教えて 体育館まで行ける？", None),
        ("畑までのルートを教えて 赤い車が見えます", None),
        ("畑までのルートを教えて 東へ6m進んで", None),
        ("小屋の隣の家は見える？", None),
        ("畑と小屋は見える？", None),
    ],
)
def test_there_is_the_one_place_last_mentioned(said, place):
    dialogue = Dialogue()
    for text in said.split():
        dialogue.bridge_reports(dialogue.say(text).id, "done")
    assert dialogue.say("そこへ行って").plan == (place and f"GOTO(place='{place}')")


@pytest.mark.parametrize(
    ("between", "flies"), [("高度は？", True), ("了解", True), ("いいえ", False), ("3m上昇して", False)]
)
def test_a_refused_leg_leaves_its_way_round_and_nothing_else(between, flies):
    dialogue = flown("東へ1m進んで")
    assert dialogue.say("丘へ行って").answers == ("そのルートで行って",)
    assert dialogue.state.memory.trail == ()
    dialogue.bridge_reports(dialogue.say(between).id, "done")
    assert dialogue.say("そのルートで行って").plan == ("GOTO(place='丘', route='detour')" if flies else None)


def test_a_sentence_that_waits_for_the_model_keeps_the_context_in_which_it_was_heard():
    dialogue = Dialogue(ASKS_THE_MODEL, has_model=True)
    dialogue.say("上げて")
    assert dialogue.model_answers("REJECT()").code == "ask_amount"
    assert dialogue.say("3m") is None
    dialogue.say("いい天気ですね")
    assert (dialogue.model_answers("ASCEND(distance=3)").verdict, dialogue.flown) == (
        "approved",
        ["ASCEND(distance=3)"],
    )


def test_but_loses_it_at_a_break():
    dialogue = Dialogue(ASKS_THE_MODEL, has_model=True)
    dialogue.say("上げて")
    assert dialogue.model_answers("REJECT()").code == "ask_amount"
    assert dialogue.say("3m") is None
    dialogue.see(authority="pilot")
    dialogue.see(authority="us")
    assert (dialogue.model_answers("ASCEND(distance=3)").verdict, dialogue.flown) == ("refused", [])
