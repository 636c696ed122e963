"""Hazard 23: no reply claims what telemetry has not shown, and what would surprise the operator is said."""

from dataclasses import replace

import pytest
from support import judging
from support.dialogue import Dialogue
from support.world import World

from nllm_ros.domain.steps import Rule
from nllm_ros.domain.vehicle import Autopilot, Tightened
from nllm_ros.domain.wire import OLDEST_PLAN_S
from nllm_ros.flight.events import Tick
from nllm_ros.flight.link import reports
from nllm_ros.flight.watch import view
from nllm_ros.japanese.speak import status
from nllm_ros.sim import faults

RULE = "IF(sensor='battery', condition='<30', action='RTH')"
MINUTE = "CAMERA(action='video_start'); HOVER(duration=60); CAMERA(action='video_stop')"


def said(world):
    return "".join(progress.reply for progress in world.progress)


def test_a_cut_link_is_not_called_a_stop():
    world = World.in_the_air()
    plan = world.cruise()
    world.inject(faults.LinkLoss())
    reply = world.finish(plan).reply
    assert ("止まります" in reply, "飛び続ける" in reply, "送信機" in reply) == (False, True, True)


def test_a_stop_into_a_link_that_has_just_gone_is_taken_back():
    world = World.in_the_air()
    world.cruise()
    world.inject(faults.LinkLoss())
    world.stop()
    world.run(3)
    assert "確認できません。送信機" in world.progress[-1].reply


def test_a_stop_that_does_not_get_through_is_said_within_seconds_and_so_is_its_end():
    world = World.in_the_air()
    world.cruise()
    world.inject(faults.LinkLoss(6, "up"))
    world.stop()
    world.run(4)
    assert world.codes()[-1] == "not_braking_yet"
    world.run(12)
    assert world.codes()[-1] == "holding"


@pytest.mark.parametrize("way", ["both", "up"])
@pytest.mark.parametrize("service", ["land", "hold"])
def test_with_no_link_a_button_promises_nothing(service, way):
    world = World.in_the_air()
    world.inject(faults.LinkLoss(way=way))
    world.run(6)
    assert world.vehicle.deaf is (way == "up")
    message = world.call(service).message
    assert ("着陸します" in message or "止まります" in message, "送信機" in message) == (False, True)


@pytest.mark.parametrize("text", ["着陸して", "止まって"])
@pytest.mark.parametrize("deaf", [False, True])
def test_with_no_link_a_sentence_promises_nothing(text, deaf):
    dialogue = Dialogue(deaf=deaf)
    dialogue.wait(3, telemetry=deaf)
    decision = dialogue.say(text)
    assert decision.verdict == "approved"
    assert ("着陸します" in decision.reply or "止まります" in decision.reply, "送信機" in decision.reply) == (
        False,
        True,
    )


def test_a_plan_is_not_reported_as_unsent_while_the_bridge_would_still_take_it():
    dialogue = Dialogue()
    dialogue.say("着陸して")
    dialogue.wait(OLDEST_PLAN_S, telemetry=False)
    assert dialogue.said == []
    dialogue.wait(0.5, telemetry=False)
    assert "応答がなく" in dialogue.said[0]


def test_an_overturned_vehicle_is_not_said_to_hover():
    world = World.in_the_air()
    plan = world.cruise()
    world.inject(faults.Overturn())
    ending = world.finish(plan)
    assert (ending.code, "止まります" in ending.reply) == ("overturned", False)
    world.run(20)
    for reply in (
        world.stop().reply,
        *(status.answer(s, view.situation_of(world.state)) for s in ("status", "altitude")),
    ):
        assert ("転倒" in reply, "待機" in reply, "高度は" in reply) == (True, False, False)
    world.call("resume")
    assert world.attempt("ASCEND(distance=5)").code == "lying_overturned"


@pytest.mark.parametrize("ending", [World.stop, lambda world: world.inject(faults.Pilot())])
def test_a_rule_that_is_dropped_is_named(ending):
    world = World.in_the_air()
    world.fly(RULE)
    ending(world)
    world.run(2)
    assert "「バッテリー残量が30%を下回ったら帰還」は取り消しました" in said(world)


@pytest.mark.parametrize(
    "plan", [MINUTE, MINUTE.replace("HOVER(duration=60)", "MOVE(direction='north', distance=150)")]
)
@pytest.mark.parametrize("interrupt", [World.stop, World.restart, lambda world: world.inject(faults.Pilot())])
def test_a_recording_ends_when_its_plan_is_dropped(plan, interrupt):
    world = World.in_the_air()
    world.send(plan)
    world.run(5)
    assert (world.truth.recording, world.vehicle.recording) == (True, True)
    interrupt(world)
    world.run(5)
    assert (world.truth.recording, world.vehicle.recording, "録画を停止しました" in said(world)) == (False, False, True)


def test_a_recording_with_no_end_outlives_a_stop_and_a_restart_and_can_be_ended_while_latched():
    world = World.in_the_air()
    world.fly("CAMERA(action='video_start')")
    world.stop()
    world.restart()
    world.run(5)
    assert (world.truth.recording, world.vehicle.recording) == (True, True)
    world.fly("CAMERA(action='video_stop')")
    assert (world.truth.recording, world.vehicle.latched) == (False, True)


@pytest.mark.parametrize("interrupt", [World.stop, lambda world: world.inject(faults.Pilot(1))])
def test_camera_work_runs_whoever_is_flying_and_sends_no_flight_command(interrupt):
    world = World.in_the_air()
    interrupt(world)
    world.run(8)
    since_s, plan = world.now_s, world.send(MINUTE)
    world.run(5)
    world.fly("CAMERA(action='photo')")
    assert (world.ending(plan), world.truth.recording) == (None, True)
    assert world.finish(plan).state == "done"
    assert [command.name for command in world.commands(since_s)] == ["video_start", "photo", "video_stop"]


def test_a_timer_does_not_end_a_later_recording():
    world = World.in_the_air()
    world.send(MINUTE)
    world.run(5)
    world.fly("CAMERA(action='video_stop'); CAMERA(action='video_start')")
    world.run(70)
    assert world.truth.recording


@pytest.mark.parametrize("vehicle", [{"latched": True}, {"authority": "pilot"}])
@pytest.mark.parametrize("text", ["録画を止めて", "60秒間録画して", "写真を撮って"])
def test_the_commander_lets_camera_work_through(text, vehicle):
    decision = Dialogue(**vehicle).say(text)
    assert (decision.verdict, "待機" in decision.reply) == ("approved", False)


def test_the_climb_of_a_return_is_said():
    world = World.in_the_air()
    world.fly("MOVE(direction='north', distance=60)")
    world.call("return_home")
    world.run(2)
    assert "高度30メートルまで上昇" in said(world)
    far = Dialogue(north_m=60, autopilot=Autopilot(return_altitude_m=30))
    assert "高度30メートルまで上昇" in far.say("帰還して").reply
    assert (
        "上昇"
        not in Dialogue(north_m=60, altitude_m=40, autopilot=Autopilot(return_altitude_m=30)).say("帰還して").reply
    )


@pytest.mark.parametrize(
    ("text", "words", "is_said"),
    [
        ("バッテリーが90%未満になったら帰還して", "すでに", True),
        ("バッテリーが30%未満になったら帰還して", "すでに", False),
        ("60分ホバリングして", "最後までは待てません", True),
        ("1分ホバリングして", "バッテリー", False),
    ],
)
def test_a_rule_that_is_true_and_a_wait_that_is_too_long_get_a_word(text, words, is_said):
    decision = Dialogue().say(text)
    assert (decision.verdict, words in decision.reply) == ("approved", is_said)


@pytest.mark.parametrize(
    ("sensor", "words"),
    [("limits", "高度40メートル（着陸まで）"), ("rules", "30%を下回ったら帰還"), ("recording", "録画中です")],
)
def test_limits_rules_and_a_recording_can_be_asked_about(sensor, words):
    rule = Rule(sensor="battery", comparison="<", threshold=30, action="RTH")
    vehicle = judging.vehicle(tightened=Tightened(max_altitude_m=40), rules=(rule,), recording=True)
    situation = replace(view.situation_of(World().state), vehicle=vehicle)
    assert words in status.answer(sensor, situation)
    assert words in status.answer("status", situation)


def test_the_heading_after_a_brake_is_not_that_at_the_peak_of_the_swing():
    world = World.in_the_air()
    world.cruise("MOVE(direction='east', distance=100)")
    world.call("hold")
    body, turn = world.sim.vehicle.body, world.sim.vehicle.body.turn
    body.turn = lambda _, dt_s: turn(1.4, dt_s)
    world.until(lambda: world.truth.speed_mps < 0.9 and world.truth.heading_deg > 78)
    world.run(0.7)
    body.turn = lambda _, dt_s: turn(0.87, dt_s)
    world.until(lambda: "holding" in world.codes())
    assert "方位50度" in said(world)


@pytest.mark.parametrize("unheard", [reports.Health, reports.HomePoint, reports.Gps])
def test_a_new_bridge_raises_no_alarm_about_what_it_has_yet_to_hear(unheard):
    world = World.in_the_air()
    world.restart()
    for _ in range(30):
        heard = world.codec.read(b"".join(world.sim.advance(world.now_s + 0.1)))
        world.handle(Tick(tuple(report for report in heard if not isinstance(report, unheard))))
    world.run(5)
    assert world.codes()[-1] == "started_airborne"


@pytest.mark.parametrize("takeover", [faults.StationMode("land"), faults.Failsafe("land")])
def test_a_vehicle_that_another_has_landed_is_not_said_to_be_flown(takeover):
    world = World.in_the_air(altitude_m=4)
    world.inject(takeover)
    world.until(lambda: not world.vehicle.armed)
    answer = status.answer("status", view.situation_of(world.state))
    assert ("地上で待機" in answer, "解除" in answer, "飛行中" in answer, "作動中" in answer) == (
        True,
        True,
        False,
        False,
    )
    assert "ています" not in world.call("land").message


def test_a_stop_that_sends_nothing_says_to_use_the_transmitter():
    world = World.in_the_air()
    world.inject(faults.Failsafe("return"))
    world.run(2)
    assert "止めるには送信機" in world.stop().reply


def test_a_stop_on_the_ground_warns_of_motors_that_run():
    world = World.on_the_ground()
    assert "近づかないで" not in world.stop().reply
    world.call("resume")
    world.send("TAKEOFF(altitude=10)")
    world.until(lambda: world.truth.armed)
    assert "近づかないで" in world.stop().reply


@pytest.mark.parametrize("service", ["land", "hold"])
def test_an_overturned_vehicle_is_promised_nothing(service):
    world = World.in_the_air()
    world.inject(faults.Overturn())
    world.run(10)
    message = world.call(service).message
    assert ("転倒" in message, "着陸します" in message or "止まります" in message) == (True, False)


def test_a_rule_that_fires_into_a_cut_link_promises_nothing():
    world = World.in_the_air()
    world.fly("IF(sensor='battery', condition='<50', action='LAND')")
    world.inject(faults.LinkLoss(way="up"))
    world.run(6)
    world.inject(faults.Battery(45))
    world.until(lambda: "rule_fired" in world.codes())
    assert ("着陸します" in said(world), "送信機" in said(world)) == (False, True)


@pytest.mark.parametrize("way", ["both", "up", "down"])
@pytest.mark.parametrize("stopped", [True, False])
def test_a_timed_recording_ends_when_a_cut_link_returns(way, stopped):
    world = World.in_the_air()
    world.send(MINUTE.replace("60", "5"))
    world.run(3)
    world.inject(faults.LinkLoss(15, way))
    if stopped:
        world.stop()
    world.run(22)
    assert (world.truth.recording, world.vehicle.recording, "no_camera" in world.codes()) == (False, False, False)


def test_the_status_says_that_the_vehicle_cannot_hear_us():
    world = World.in_the_air()
    world.inject(faults.LinkLoss(way="up"))
    world.run(6)
    assert "送信機" in status.answer("status", view.situation_of(world.state))
