"""Grounding on hand-built evidence: order, amounts, conditions and doubt. No Japanese is parsed here."""

import pytest
from nllm_ros.domain.evidence import Clause, Cue, Evidence

from nllm_ros.domain import actions as a
from nllm_ros.domain.language_codes import LanguageCode as Code
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.result import Err, Ok
from nllm_ros.domain.vehicle import Pose
from nllm_ros.safety.grounding import ground

AT_20_M = Pose(altitude_m=20, airborne=True)
GROUNDED = Ok(None)
NOT_SAID = Err(Refusal(Code.STEP_NOT_SAID))


def said(verb, text="", unknown_verb="", condition=(), origin=None, **cues):
    found = [Cue(kind, what) if isinstance(what, str) else Cue(kind, value=what) for kind, what in cues.items()]
    return Clause(text or verb, (Cue("verb", verb), *found), condition, unknown_verb, origin)


def check(plan, *clauses, start=AT_20_M, **evidence):
    return ground(tuple(plan), Evidence(clauses, **evidence), start)


def differs(text):
    return Err(Refusal(Code.STEP_DIFFERS, name=text))


def dropped(text):
    return Err(Refusal(Code.STEP_DROPPED, name=text))


CLIMB, PHOTO, LAND = said("up", distance=4), said("shoot"), said("land")
STEPS = [a.Ascend(distance=4), a.Camera("photo"), a.Land()]
BAR = Refusal(Code.NEGATED, name="no")


def test_steps_that_match_their_clauses_in_order_are_grounded():
    assert check(STEPS, CLIMB, PHOTO, LAND) == GROUNDED


def test_a_step_that_nothing_asked_for_is_refused():
    assert check(STEPS, CLIMB, PHOTO) == NOT_SAID
    assert check(STEPS[:1]) == NOT_SAID


@pytest.mark.parametrize(("left_out", "text"), [(0, "up"), (1, "shoot"), (2, "land")])
def test_a_dropped_step_is_refused_by_name(left_out, text):
    assert check(STEPS[:left_out] + STEPS[left_out + 1 :], CLIMB, PHOTO, LAND) == dropped(text)


def test_the_first_of_several_dropped_steps_is_named():
    assert check(STEPS[:1], CLIMB, PHOTO, LAND) == dropped("shoot")


def test_steps_out_of_order_are_refused():
    assert check(STEPS[::-1], CLIMB, PHOTO, LAND) == dropped("up")


def test_a_step_that_differs_is_refused_with_its_clause():
    assert check([STEPS[0], a.Rth(), STEPS[2]], CLIMB, PHOTO, LAND) == differs("shoot")


def test_a_bar_refuses_every_plan_but_the_stop_alone():
    assert check([a.Land()], LAND, bar=BAR) == Err(BAR)
    assert check([a.EmergencyStop()], LAND, bar=BAR) == GROUNDED
    assert check([a.EmergencyStop(), a.Land()], LAND, bar=BAR) == Err(BAR)


@pytest.mark.parametrize("step", [a.Reject(), a.EmergencyStop(), a.Camera("gimbal")])
def test_no_wording_asks_for_a_step_that_is_not_one(step):
    assert check([a.Land(), step], LAND, said("unknown", unknown_verb="x")) == differs("unknown")


def test_an_unknown_verb_is_held_if_nothing_contradicts_the_plan():
    clause = said("unknown", unknown_verb="soar", distance=4)
    held = Ok(Refusal(Code.UNFAMILIAR_WORDING, name="soar"))
    assert check([a.Land(), a.Ascend(distance=4)], LAND, clause, doubt="other") == held
    assert check([a.Ascend(distance=5)], clause) == differs("unknown")


def test_a_doubtful_word_holds_a_plan_that_matches():
    assert check([a.Land()], LAND, doubt="barn") == Ok(Refusal(Code.UNFAMILIAR_WORDING, name="barn"))
    assert check([a.Rth()], LAND, doubt="barn") == differs("land")


def test_an_amount_said_twice_must_be_used_twice():
    twice = Clause("up", (*CLIMB.cues, Cue("distance", value=4)))
    assert check([a.Ascend(distance=4)], twice) == differs("up")


@pytest.mark.parametrize(
    ("spoken", "planned", "agrees"),
    [
        (10, 10, True), (10, 10.001, False), (10, 9.999, False), (12.5, 12.5, True), (12.5, 12.51, False),
        (12.5, 12, False), (0.1 + 0.2, 0.3, True),
        (50 / 9, 5.556, True), (50 / 9, 5.55, True), (50 / 9, 5.6, True), (50 / 9, 5.61, False), (50 / 9, 5.5, False),
        (30.48, 30.5, True), (30.48, 30.51, False), (30.48, 30, False),
        (0.25, 0.2, False), (0.25, 0.262, True), (0.25, 0.263, False), (0.04, 0.05, False),
        (0, 0, True), (0, 1e-9, False),
    ],
)  # fmt: skip
def test_only_an_amount_with_more_decimals_may_be_rounded_and_only_a_little(spoken, planned, agrees):
    assert (check([a.Ascend(distance=planned)], said("up", distance=spoken)) == GROUNDED) is agrees


def test_a_negative_amount_may_be_rounded_too():
    assert check([a.Camera("gimbal", -33.3)], said("aim", topic="camera", angle=-33.33)) == GROUNDED


@pytest.mark.parametrize(("lat", "lon"), [(35.1234001, 135.1234), (35.1234, 135.1234001), (135.1234, 35.1234)])
def test_coordinates_must_be_exact(lat, lon):
    clause = said("go", lat=35.1234, lon=135.1234)
    assert check([a.Goto(lat=35.1234, lon=135.1234)], clause) == GROUNDED
    assert check([a.Goto(lat=lat, lon=lon)], clause) == differs("go")


LOW_BATTERY = Cue("topic", "battery"), Cue("comparison", "<", 30)


@pytest.mark.parametrize(("verb", "action"), [("hover", "HOVER"), ("rth", "RTH"), ("land", "LAND")])
def test_a_rule_needs_its_own_action(verb, action):
    clause = said(verb, condition=LOW_BATTERY)
    grounded = [then for then in ("HOVER", "RTH", "LAND") if check([a.If("battery", "<30", then)], clause) == GROUNDED]
    assert grounded == [action]


@pytest.mark.parametrize(
    "step", [a.Rth(), a.If("altitude", "<30", "RTH"), a.If("battery", "<=30", "RTH"), a.If("battery", "<31", "RTH")]
)
def test_a_rule_needs_its_own_sensor_comparison_and_threshold(step):
    assert check([step], said("rth", condition=LOW_BATTERY)) == differs("rth")


def test_a_request_for_now_grounds_no_rule():
    assert check([a.If("battery", "<30", "RTH")], said("rth")) == differs("rth")


def test_returning_and_landing_is_one_request_with_or_without_the_land():
    both = said("rth", topic="return_and_land")
    assert check([a.Rth()], both) == GROUNDED
    assert check([a.Rth(), a.Land()], both) == GROUNDED
    assert check([*STEPS[:2], a.Rth(), a.Land()], CLIMB, PHOTO, both) == GROUNDED
    assert check([a.Rth(), a.Hover()], both) == NOT_SAID
    assert check([a.Rth(), a.Land()], said("rth")) == NOT_SAID
    assert check([a.Rth(), a.Rth(), a.Land()], both, said("rth")) == NOT_SAID


FROM_A, TO_B = said("go", "from A", place="A", origin=(30, 40)), said("go", "to B", place="B")


@pytest.mark.parametrize(
    ("start", "may_be_left_out"),
    [(Pose(north_m=30, east_m=43), True), (Pose(north_m=30, east_m=43.1), False), (AT_20_M, False), (None, False)],
)
def test_the_place_to_set_out_from_may_be_left_out_only_by_a_vehicle_that_is_there(start, may_be_left_out):
    assert check([a.Goto("B")], FROM_A, TO_B, start=start) == (GROUNDED if may_be_left_out else dropped("from A"))
    assert check([a.WaypointNav(("A", "B"))], FROM_A, TO_B, start=start) == GROUNDED


def test_a_later_visit_does_not_stand_for_the_place_set_out_from():
    there = Pose(north_m=30, east_m=40)
    assert check([a.WaypointNav(("B", "A"))], FROM_A, TO_B, said("go", place="A"), start=there) == GROUNDED


def test_a_take_off_to_a_height_may_be_one_step_or_two():
    clauses = said("takeoff"), said("up", altitude=12)
    assert check([a.Takeoff(12)], *clauses) == GROUNDED
    assert check([a.Takeoff(), a.Ascend(12)], *clauses) == GROUNDED
    assert check([a.Takeoff(13)], *clauses) == differs("up")
    assert check([a.Takeoff()], *clauses) == dropped("up")


def test_a_take_off_is_a_climb_however_low():
    assert check([a.Takeoff(0.5)], said("takeoff"), said("up", altitude=0.5)) == GROUNDED
    assert check([a.Takeoff(3)], said("takeoff"), said("down", altitude=3)) == differs("down")


def test_the_height_that_would_be_flown_anyway_goes_without_saying():
    assert check([a.Takeoff(5)], said("takeoff")) == GROUNDED
    assert check([a.Takeoff(6)], said("takeoff")) == NOT_SAID
    assert check([a.Goto("B", altitude=20)], TO_B) == GROUNDED
    assert check([a.Goto("B", altitude=21)], TO_B) == differs("to B")
    assert check([a.Goto("B", altitude=20)], TO_B, start=None) == differs("to B")


@pytest.mark.parametrize(
    ("before", "start", "goal", "verbs"),
    [
        ([], AT_20_M, 21, ["up"]), ([], AT_20_M, 19, ["down"]), ([], AT_20_M, 20, ["up", "down"]),
        ([], None, 21, ["up", "down"]),
        ([(a.Ascend(distance=4), CLIMB)], AT_20_M, 23, ["down"]),
        ([(a.Descend(distance=4), said("down", distance=4))], AT_20_M, 17, ["up"]),
        ([(a.Takeoff(), said("takeoff"))], None, 6, ["up"]),
    ],
)  # fmt: skip
@pytest.mark.parametrize("moves", [True, False])
def test_an_altitude_argument_is_a_climb_or_a_descent_from_where_the_step_begins(before, start, goal, verbs, moves):
    step = a.Move("left", 3, altitude=goal) if moves else a.Goto("B", altitude=goal)
    plan, clauses = [*(each for each, _ in before), step], [clause for _, clause in before]
    level = said("go", direction="left", distance=3) if moves else TO_B
    results = {verb: check(plan, *clauses, said(verb, altitude=goal), level, start=start) for verb in ("up", "down")}
    assert [verb for verb, result in results.items() if result == GROUNDED] == verbs


def test_a_list_of_places_may_be_one_step_or_many():
    clauses = said("go", place="A"), TO_B
    assert check([a.WaypointNav(("A", "B"))], *clauses) == GROUNDED
    assert check([a.Goto("A"), a.Goto("B")], *clauses) == GROUNDED
    assert check([a.WaypointNav(("A", "C"))], *clauses) == differs("to B")


def test_only_the_place_just_reached_is_an_orbit_s_centre_without_saying():
    lap = said("circle", radius=8, direction="cw", laps=1)
    assert check([a.Goto("B"), a.Orbit(8, "cw", 1, "B")], TO_B, lap) == GROUNDED
    assert check([a.Goto("B"), a.Orbit(8, "cw", 1)], TO_B, lap) == GROUNDED
    assert check([a.Goto("B"), a.Orbit(8, "cw", 1, "A")], TO_B, lap) == differs("circle")
    assert check([a.Goto("B"), STEPS[0], a.Orbit(8, "cw", 1, "B")], TO_B, CLIMB, lap) == differs("circle")
    assert check([a.Orbit(8, "cw", 1, "")], lap) == differs("circle")
