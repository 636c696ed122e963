"""What reaches PX4 late, and what it has stored, judged by the vehicle's own telemetry."""

import math
import signal
import time

from std_srvs.srv import Trigger

REPOSITION, ARM, TAKE_OFF, RETURN = 192, 400, 22, 20


def last_sent(px4, command):
    return next(m for m in reversed(px4.commands) if m.command == command and not math.isnan(getattr(m, "z", 0)))


def test_a_return_lands_at_home_though_a_rally_point_is_nearer(field):
    px4 = field.px4
    field.fly("離陸して高度10メートルまで上昇して、北へ70メートル進んで")
    px4.store_rally_points((60, 25))
    try:
        field.until(lambda: "MISSION_ACK" in px4.latest)
        assert px4.latest["MISSION_ACK"].type == 0
        field.fly("帰還して")
        print(f"landed {math.hypot(*px4.fix.place[:2]):.2f} m from home")
        assert math.hypot(*px4.fix.place[:2]) < 1.5
        assert "returning_by_own_way" in field.codes()
    finally:
        px4.store_rally_points()
        field.until(lambda: "MISSION_ACK" in px4.latest)


def test_late_commands_move_no_latched_vehicle(field):
    px4, sent = field.px4, len(field.px4.commands)
    field.fly("離陸して高度15メートルまで上昇して")
    arm, take_off = (next(m for m in px4.commands[sent:] if m.command == command) for command in (ARM, TAKE_OFF))
    field.fly("北へ40メートル進んで")
    field.begin("帰還して")
    field.until(lambda: px4.mode == "return")
    field.call("hold")
    field.until(lambda: not field.vehicle.moving)
    field.hear_news()
    field.begin("西へ70メートル進んで")
    field.until(lambda: px4.fix.speed_mps > 4)
    late = [last_sent(px4, REPOSITION), last_sent(px4, RETURN)]
    field.stack.client.stop()
    for message in late:
        field.watch(8)
        px4.deliver_again(message)
        went_m = field.wander_m(15)
        print(f"late command {message.command}: {went_m:.1f} m")
        assert went_m < 8
        assert (px4.mode, field.vehicle.authority, field.vehicle.latched) == ("hold", "us", True)

    field.call("land")
    field.until(lambda: not px4.armed)
    px4.command(176, 1, 4, 3)  # Hold: PX4 does not arm in Land
    field.until(lambda: px4.mode == "hold")
    field.watch(3)
    told = field.codes().count("late_command")
    px4.deliver_again(arm)
    px4.deliver_again(take_off)
    field.until(lambda: field.codes().count("late_command") > told)
    highest_m = max(fix.altitude_m for fix in field.watch(12))
    print(f"late arming: {highest_m:.1f} m up, armed {px4.armed}")
    # On a busy machine a fast simulator may have lifted off by then; it must then be hovering low.
    assert not px4.armed or (highest_m < 8 and field.wander_m(4) < 1.5)


def test_the_stop_beats_calls_that_a_frozen_bridge_had_not_served(field):
    px4, stack = field.px4, field.stack
    field.fly("離陸して高度15メートルまで上昇して")
    clients = [stack.client.node.create_client(Trigger, service) for service in ("return_home", "land", "resume")]
    field.until(lambda: all(client.service_is_ready() for client in clients))
    field.hear_news()
    stack.signal("bridge", signal.SIGSTOP)
    answers, thaw_at = [client.call_async(Trigger.Request()) for client in clients], time.monotonic() + 1.2
    stack.client.while_waiting = lambda: time.monotonic() > thaw_at and stack.signal("bridge", signal.SIGCONT)
    stack.client.stop()
    stack.client.while_waiting = lambda: None
    field.until(lambda: all(answer.done() for answer in answers))
    assert [answer.result().success for answer in answers] == [False] * 3
    assert (field.wander_m(10) < 2, px4.mode, field.vehicle.latched) == (True, "hold", True)
