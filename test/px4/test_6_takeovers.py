"""The pilot comes last: once PX4 has heard a radio, losing it starts a failsafe."""

INJECT_FAILURE, BATTERY, OK, OFF = 420, 100, 0, 1
CENTRED, RIGHT = (0, 0, 500, 0), (0, 800, 500, 0)


def cruise(field):
    field.fly("離陸して高度15メートルまで上昇して")
    plan_id = field.begin("北へ300メートル進んで")
    field.until(lambda: field.px4.fix.speed_mps > 4)
    return plan_id


def is_left_alone(field, named):
    sent = len(field.px4.commands)
    assert named in field.stack.client.stop().reply
    for service in ("hold", "land", "return_home"):
        ok, reply = field.call(service)
        assert not ok
        assert named in reply
    assert field.say("着陸して").layer == "kill_switch"
    field.watch(3)
    return len(field.px4.commands) == sent


def test_a_battery_failsafe_is_left_to_land_the_vehicle(field):
    px4, plan_id = field.px4, cruise(field)
    px4.command(INJECT_FAILURE, BATTERY, OFF, 0)
    try:
        assert field.ending_of(plan_id).state != "done"
        field.until(lambda: field.vehicle.authority == "failsafe")
        sent = len(px4.commands)
        assert is_left_alone(field, "フェイルセーフ")
        field.until(lambda: not px4.armed)
        assert len(px4.commands) == sent
    finally:
        px4.command(INJECT_FAILURE, BATTERY, OK, 0)


def test_a_pilot_who_takes_over_keeps_the_vehicle_until_resume(field):
    px4, plan_id = field.px4, cruise(field)
    px4.sticks = CENTRED
    field.watch(3)
    px4.sticks = RIGHT
    assert field.ending_of(plan_id).code == "pilot_has_control"
    px4.sticks = CENTRED
    assert is_left_alone(field, "パイロット")
    assert px4.mode == "position"
    field.until(lambda: px4.fix.speed_mps < 0.5)
    field.resume()
    field.fly("5メートル上昇して")
    field.fly("着陸して")
    field.fly("離陸して")
    field.fly("着陸して")
