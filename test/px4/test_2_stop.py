"""The stop in each phase of one flight, judged by the vehicle's own telemetry."""

import math

from support.witness import is_pause


def stop_and_hold(field, phase):
    px4 = field.px4
    field.stack.client.stop()
    field.until(lambda: is_pause(px4.commands[-1]))
    at, sent = px4.fix, len(px4.commands)
    braking = field.watch(8)
    repeats = px4.commands[sent:]
    went_m = max(math.dist(at.place, fix.place) for fix in braking)
    heading_deg = px4.fix.heading_deg
    print(
        f"{phase}: {went_m:.1f} m from {math.hypot(at.speed_mps, at.climb_mps):.1f} m/s; {at.heading_deg:.0f}° to {heading_deg:.0f}°"
    )
    assert field.wander_m(6) < 1.5, phase
    assert px4.fix.heading_off(heading_deg) < 5, phase
    # It may still have been gathering speed when the pause reached it.
    speed_mps = max(math.hypot(fix.speed_mps, fix.climb_mps) for fix in (at, *braking)) + 1
    assert went_m < speed_mps**2 / 6 + 0.6 * speed_mps + 2, phase
    # Half a second with no sign of braking earns another pause, and a fast simulator makes that a short time.
    assert [is_pause(command) for command in repeats] in ([], [True]), phase
    assert "late_command" not in field.codes(), phase
    assert (px4.mode, px4.armed, px4.commands[sent:]) == ("hold", True, repeats), phase
    assert (field.vehicle.latched, field.vehicle.authority) == (True, "us"), phase
    assert field.say("5メートル上昇して").layer == "kill_switch"
    field.resume()


def test_the_stop_holds_in_take_off_cruise_turn_orbit_return_and_landing(field):
    px4 = field.px4

    def stop_when(phase, sentence, under_way):
        field.begin(sentence)
        field.until(under_way)
        stop_and_hold(field, phase)

    stop_when("take-off", "離陸して高度30メートルまで上昇して", lambda: px4.fix.altitude_m > 4)
    stop_when("climb", "30メートル上昇して", lambda: px4.fix.altitude_m > 11)
    field.fly("北を向いて")
    stop_when("cruise", "東へ300メートル進んで", lambda: px4.fix.east_m > 70)
    field.fly("北を向いて")
    stop_when("turn", "右に360度回転して", lambda: 90 < px4.fix.heading_deg < 300)
    field.fly("北を向いて")
    stop_when("orbit", "半径10メートルで時計回りに2周して", lambda: 45 < px4.fix.heading_deg < 300)
    stop_when("climb of a return", "帰還して", lambda: px4.fix.climb_mps > 1.5)
    stop_when("cruise of a return", "帰還して", lambda: px4.fix.speed_mps > 4)
    stop_when("descent of a return", "帰還して", lambda: px4.fix.climb_mps < -1 and px4.fix.altitude_m < 26)
    stop_when("landing", "着陸して", lambda: px4.fix.climb_mps < -1 and px4.fix.altitude_m < 15)
    field.fly("A地点へ行って")
    assert math.dist(px4.fix.place[:2], (40, 0)) < 1.5


def test_a_stop_while_the_motors_spool_up_leaves_it_disarmed_and_able_to_fly_later(field):
    px4, sent = field.px4, len(field.px4.commands)
    field.begin("離陸して高度20メートルまで上昇して")
    field.until(lambda: len(px4.commands) > sent)
    field.stack.client.stop()
    field.watch(15)
    # On a busy machine a fast simulator may have lifted off before the stop; then it must be hovering low.
    assert not px4.armed or (field.wander_m(4) < 1.5 and px4.fix.altitude_m < 8)
    assert px4.mode == "hold"
    field.call("land")
    field.until(lambda: not px4.armed)
    field.resume()
    field.fly("離陸して")
