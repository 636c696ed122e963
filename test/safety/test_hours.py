"""Hours, daylight and permits."""

from datetime import date, datetime, timedelta, timezone

import pytest
from support.judging import JST, NOON, config, outcome, refusal, situation

from nllm_ros.safety.hours import EARLIEST, check_hours, trusted

CLIMB = "ASCEND(distance=1)"
DAYLIGHT = config(budget={"hours": "daylight"})
UNSET = datetime(1970, 1, 1, 3, tzinfo=timezone.utc)


def permit(relaxes, first=date(2026, 6, 1), last=date(2026, 6, 1)):
    return {"number": "T-1", "valid_from": first, "valid_until": last, "relaxes": relaxes}


def at_time(hour, minute=0, second=0):
    return NOON.replace(hour=hour, minute=minute, second=second)


def code(policy, wall, duration_s=0):
    reason = check_hours(situation(policy, wall), duration_s)
    return reason and reason.code.value


def test_daylight_is_computed_for_the_site():
    assert outcome(CLIMB, DAYLIGHT, wall=at_time(22)) == "policy:night"
    assert refusal(CLIMB, DAYLIGHT, wall=at_time(22))[2] == "04:47〜19:08"
    assert [code(DAYLIGHT, at_time(*time)) for time in ((4, 46), (4, 49), (19, 7), (19, 10))] == [
        "night",
        None,
        None,
        "night",
    ]
    nemuro = config(budget={"hours": "daylight"}, site={"home": {"lat": 43.3, "lon": 145.6}})
    assert (code(nemuro, at_time(4)), code(nemuro, at_time(19))) == (None, "night")
    assert code(config(budget={"hours": "daylight"}, site={"home": None}), at_time(4, 49)) is None


def test_daylight_follows_the_sites_own_day_far_from_japan():
    hawaii = config(budget={"hours": "daylight"}, site={"home": {"lat": 21, "lon": -157}})
    walls = [datetime(2026, 6, 1, hour, tzinfo=timezone.utc) for hour in (4, 10, 17)]
    assert [code(hawaii, wall) for wall in walls] == [None, "night", None]


def test_the_midnight_sun_is_day_and_the_polar_night_is_night():
    arctic = config(budget={"hours": "daylight"}, site={"home": {"lat": 80, "lon": 135}})
    assert [code(arctic, at_time(*time)) for time in ((0, 5), (12, 0), (23, 50))] == [None] * 3
    assert code(arctic, at_time(23, 50), 1800) == "night"
    assert [code(arctic, datetime(2026, 12, 20, hour, 30, tzinfo=JST)) for hour in (11, 12)] == ["night"] * 2


def test_the_plan_and_the_way_home_must_end_before_sunset():
    assert outcome(f"{CLIMB}; HOVER(duration=60)", DAYLIGHT, wall=at_time(19, 5)) == "approved"
    assert outcome(f"{CLIMB}; HOVER(duration=240)", DAYLIGHT, wall=at_time(19, 5)) == "policy:night"


def test_waiting_on_the_ground_counts_towards_closing_time():
    office = config(budget={"hours": "09:00-17:00"})
    assert outcome("TAKEOFF()", office, altitude_m=0, wall=at_time(16, 59)) == "approved"
    assert (
        outcome("HOVER(duration=50); TAKEOFF()", office, altitude_m=0, wall=at_time(16, 59)) == "policy:outside_hours"
    )


def test_hours_are_named_before_any_fault_in_the_path():
    assert outcome("MOVE(direction='east', distance=900)", DAYLIGHT, wall=at_time(22)) == "policy:night"


@pytest.mark.parametrize("proposal", ["RTH()", "LAND()", "HOVER()"])
def test_coming_down_is_allowed_at_any_hour(proposal):
    assert outcome(proposal, DAYLIGHT, wall=at_time(23)) == outcome(proposal, DAYLIGHT, wall=UNSET) == "approved"


def test_a_range_of_hours_is_inclusive_to_the_second():
    office = config(budget={"hours": "9:30-16:45"})
    times = ((9, 29, 59), (9, 30, 0), (16, 45, 0), (16, 45, 1))
    assert [code(office, at_time(*time)) for time in times] == ["outside_hours", None, None, "outside_hours"]
    assert (code(office, at_time(16, 44), 60), code(office, at_time(16, 44), 61)) == (None, "outside_hours")
    assert refusal(CLIMB, office, wall=at_time(8))[2] == "9:30-16:45"
    assert code(config(budget={"hours": "9:30-16:45", "utc_offset_h": 8}), at_time(10)) == "outside_hours"
    assert code(config(budget={"hours": "9:00-9:00"}), NOON) == "outside_hours"


def test_a_range_of_hours_is_no_way_past_the_night_without_a_permit():
    hours = {"hours": "22:00-03:00"}
    assert code(config(budget=hours), at_time(23)) == "night"
    assert code(config(budget=hours, permits=[permit({"max_altitude_m": 200})]), at_time(23)) == "night"
    permitted = config(budget=hours, permits=[permit({"night": True})])
    times = ((21, 59, 59), (23, 0, 0), (3, 0, 0), (3, 0, 1))
    assert [code(permitted, at_time(*time)) for time in times] == ["outside_hours", None, None, "outside_hours"]


def test_a_clock_that_was_never_set_is_not_believed():
    assert (trusted(EARLIEST), trusted(EARLIEST - timedelta(seconds=1))) == (True, False)
    assert outcome(CLIMB, DAYLIGHT, wall=UNSET) == "policy:clock_not_set"
    ancient = config(permits=[permit({"no_fly": ["公園"]}, date(1960, 1, 1))])
    assert outcome("GOTO(place='丘')", ancient, wall=UNSET) == "simulation:no_fly_zone"


def test_a_permit_raises_the_ceiling_only_on_its_days():
    policy = config(limits={"max_altitude_m": 200}, permits=[permit({"night": True}), permit({"max_altitude_m": 220})])
    assert (
        outcome("ASCEND(altitude=199)", policy)
        == outcome("ASCEND(altitude=199)", policy, wall=at_time(0))
        == "approved"
    )
    assert refusal("ASCEND(altitude=200)", policy)[1] == 200
    for days in (-1, 1):
        assert refusal("ASCEND(altitude=199)", policy, wall=NOON + timedelta(days=days))[1] == 150


def test_a_plan_may_not_outlast_the_permit_that_it_needs():
    policy = config(permits=[permit({"no_fly": ["公園"]})])
    assert outcome("GOTO(place='丘')", policy, wall=at_time(23, 50)) == "approved"
    assert outcome("GOTO(place='丘')", policy, wall=at_time(23, 59)) == "simulation:no_fly_zone"
    assert outcome("GOTO(place='畑')", policy, wall=at_time(23, 59, 59)) == "approved"
