from support.world import World, configured

OUT, BACK = "MOVE(direction='north', distance=40)", "MOVE(direction='south', distance=40)"


def restart(world):
    world.run(3)
    world.restart()
    world.run(4)
    world.call("resume")


def test_small_climbs_end_at_the_same_ceiling():
    world = World.in_the_air(configured(limits={"max_altitude_m": 35}))
    endings = [world.attempt("ASCEND(distance=10)").code for _ in range(3)]
    assert endings == ["arrived", "arrived", "ceiling"]


def test_the_flights_distance_adds_up_across_plans_and_a_restart():
    world = World.in_the_air(configured(budget={"hours": "any", "max_distance_per_flight_m": 120}))
    world.fly(OUT)
    world.fly(BACK)
    restart(world)
    assert world.attempt(OUT).code == "flight_distance_spent"


def test_the_days_flights_add_up_across_landings_and_a_restart():
    world = World.in_the_air(configured(budget={"hours": "any", "max_flights_per_day": 2}), altitude_m=3)
    world.fly("LAND(); TAKEOFF(altitude=3); LAND()")
    restart(world)
    assert world.attempt("TAKEOFF()").code == "day_flights_spent"


def test_landing_and_taking_off_again_does_not_move_the_range_limit():
    world = World.in_the_air(configured(limits={"max_range_m": 60}), altitude_m=3)
    world.fly(f"{OUT}; LAND()")
    restart(world)
    world.fly("TAKEOFF(altitude=3)")
    assert world.attempt(OUT).code == "range"
