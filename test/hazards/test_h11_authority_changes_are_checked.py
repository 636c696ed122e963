"""Hazard 11, in the executor. ``test/system`` tries the node's parameters."""

from support.world import World, configured

from nllm_ros.sim import Mode, faults


def test_a_limit_can_be_tightened_but_not_loosened_until_landing():
    world = World.in_the_air()
    world.fly("SET_LIMIT(max_altitude=30)")
    assert world.attempt("SET_LIMIT(max_altitude=60)").code == "loosens_limit"
    assert world.attempt("ASCEND(altitude=40)").code == "ceiling"
    world.fly("LAND()")
    world.fly("TAKEOFF(altitude=40)")


def test_neither_a_stop_nor_a_restart_lifts_a_limit():
    world = World.in_the_air()
    world.fly("SET_LIMIT(max_altitude=30)")
    world.stop()
    world.restart()
    world.run(5)
    world.call("resume")
    assert world.attempt("ASCEND(altitude=40)").code == "ceiling"


def test_a_new_limit_binds_the_plan_that_is_flying():
    world = World.in_the_air()
    plan_id = world.cruise()
    world.send("SET_LIMIT(max_range=60)")
    assert world.finish(plan_id).code == "outside_new_limit"
    assert world.is_at_rest()
    assert world.truth.north_m < 30


def test_a_new_limit_leaves_alone_a_plan_that_keeps_it():
    world = World.in_the_air()
    plan_id = world.cruise()
    world.fly("SET_LIMIT(max_altitude=30)")
    assert world.finish(plan_id).state == "done"


def test_a_rule_is_checked_when_it_is_set():
    world = World.in_the_air(configured(whitelist={"drone": ["TAKEOFF", "QUERY"]}))
    assert world.attempt("IF(sensor='battery', condition='<30', action='RTH')").state == "refused"


def test_a_rule_fires_once_and_replaces_the_plan():
    world = World.in_the_air()
    world.fly("IF(sensor='battery', condition='<50', action='RTH')")
    plan_id = world.cruise()
    world.inject(faults.Battery(45))
    world.until(lambda: "landed" in world.codes())
    assert world.ending(plan_id).state == "cancelled"
    assert world.codes().count("rule_fired") == 1
    assert world.distance_to(0, 0, 0) < 1.5


def test_a_rule_is_checked_again_when_it_fires():
    world = World.in_the_air()
    world.fly("IF(sensor='battery', condition='<50', action='RTH')")
    world.inject(faults.GpsLoss())
    world.run(1)
    world.inject(faults.Battery(45))
    world.run(3)
    assert "rule_fired" in world.codes()
    assert not any(truth.mode is Mode.RETURN for truth in world.trail)
