"""Detours and flights round an obstacle, judged by where the stand-in really goes."""

import math

from support.world import World, configured

SITE = {
    "places": {
        "倉庫": {"north_m": 90, "east_m": 0},
        "鉄塔": {"north_m": 90, "east_m": 40, "height_m": 20, "radius_m": 4},
    },
    "no_fly": {"池": {"north_m": 45, "east_m": 0, "radius_m": 15}},
}


def test_a_detour_and_a_tour_of_a_tower_keep_their_margins_and_each_arrival_is_named():
    world = World.in_the_air(configured(site=SITE))
    for plan, end, said in [
        ("GOTO(place='倉庫', route='detour')", (90, 0, 10), "倉庫に到着しました（高度10メートル）。"),
        ("GOTO(place='鉄塔')", (90, 30, 10), "鉄塔のそばに到着しました（高度10メートル）。"),
        (
            "GOTO(place='鉄塔', side='east', offset=10, route='detour')",
            (90, 54, 10),
            "完了しました（高度10メートル）。",
        ),
        ("GOTO(place='鉄塔', over=8)", (90, 40, 28), "鉄塔の上空に到着しました（高度28メートル）。"),
        ("ROTATE(to='home')", (90, 40, 28), "完了しました（高度28メートル）。"),
    ]:
        assert world.fly(plan).reply == said
        assert world.distance_to(*end) < 1.2
    assert abs(world.truth.heading_deg % 360 - 180 - math.degrees(math.atan(40 / 90))) < 5
    assert min(math.hypot(t.north_m - 45, t.east_m) for t in world.trail) > 15 + 5
    assert min(math.hypot(t.north_m - 90, t.east_m - 40) for t in world.trail if t.altitude_m < 25) > 4 + 5
