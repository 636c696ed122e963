"""What people do between the manoeuvres. None of it may be mistaken for a takeover or a fault."""

import math

FALSE_ALARMS = {"pilot_has_control", "ground_station_has_control", "left_envelope", "brake_unconfirmed", "home_moved"}


def test_changes_of_mind_a_landing_while_latched_and_a_second_flight(field):
    px4 = field.px4
    field.begin("離陸して高度20メートルまで上昇して")
    field.until(lambda: px4.fix.altitude_m > 5)
    field.fly("止まって")
    field.begin("北へ200メートル進んで")
    field.until(lambda: px4.fix.north_m > 25)
    field.fly("帰還して")
    assert math.dist(px4.fix.place, (0, 0, 0)) < 1.5

    field.fly("離陸して高度3メートルまで上昇して")
    field.begin("東へ200メートル進んで")
    field.until(lambda: px4.fix.east_m > 15)
    field.stack.client.stop()
    field.fly("着陸して")
    assert field.vehicle.latched
    field.resume()

    landed = px4.fix
    field.fly("離陸して高度8メートルまで上昇してからA地点へ行って")
    assert math.dist(px4.fix.place, (40, 0, 8)) < 1.5
    field.begin("着陸して")
    field.until(lambda: px4.fix.altitude_m < 6)
    field.fly("帰還して")
    assert math.dist(px4.fix.place, landed.place) < 1.5
    assert not FALSE_ALARMS & set(field.codes())


def test_a_bridge_killed_in_mid_leg_comes_back_latched_brakes_and_flies_on_after_resume(field):
    px4, stack = field.px4, field.stack
    field.fly("離陸して高度10メートルまで上昇して")
    field.begin("南へ900メートル進んで")
    field.until(lambda: px4.fix.north_m < -10)
    stack.kill("bridge")
    stack.start("bridge")
    field.until(lambda: field.vehicle.latched and px4.fix.speed_mps < 0.5)
    assert px4.fix.north_m > -850
    assert field.vehicle.authority == "us"
    field.watch(4)
    field.resume()
    stopped = px4.fix
    field.fly("東へ10メートル進んで")
    assert math.dist(px4.fix.place, (stopped.north_m, stopped.east_m + 10, 10)) < 2
    assert not FALSE_ALARMS & set(field.codes())
