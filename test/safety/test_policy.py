"""Who may fly, what the domain allows, and what the policy permits."""

import pytest
from support.judging import USUAL, config, judge, outcome, refusal, situation

from nllm_ros.domain import steps as s
from nllm_ros.domain.codes.chain import ChainCode
from nllm_ros.domain.codes.language import LanguageCode
from nllm_ros.domain.facts import Facts
from nllm_ros.domain.reading import Declined
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.render import render
from nllm_ros.domain.vehicle import Autopilot, LastMotion, Tightened, Totals
from nllm_ros.safety import chain
from nllm_ros.safety.recheck import check_flight, recheck

EAST = "MOVE(direction='east', distance=50)"
RULE = "IF(sensor='battery', condition='<30', action='RTH')"
PHOTO = "CAMERA(action='photo')"


@pytest.mark.parametrize(
    "proposal", ["HOVER()", "LAND()", "RTH()", "QUERY(sensor='gps'); LAND()", "PLAN_ROUTE(place='畑')"]
)
def test_a_latched_vehicle_can_be_asked_and_brought_down(proposal):
    assert outcome(proposal, latched=True) == "approved"


@pytest.mark.parametrize(
    "proposal", [EAST, f"{PHOTO}; {EAST}", RULE, "HOVER(duration=5)", "LAND(); TAKEOFF()", "FLIP()", "("]
)
def test_nothing_else_passes_the_latch(proposal):
    assert outcome(proposal, latched=True) == "kill_switch:latched"


@pytest.mark.parametrize("who", ["pilot", "ground_station", "failsafe"])
def test_while_someone_else_flies_only_questions_pass(who):
    assert outcome("LAND()", authority=who) == outcome("(", authority=who) == f"kill_switch:{who}_is_flying"
    assert outcome("QUERY(sensor='status')", authority=who) == "approved"


@pytest.mark.parametrize(
    ("proposal", "state", "code"),
    [
        (EAST, {"altitude_m": 0}, "on_the_ground"),
        ("ROTATE(heading=90)", {"altitude_m": 0}, "on_the_ground"),
        (f"LAND(); {EAST}", {}, "on_the_ground"),
        ("TAKEOFF()", {}, "already_airborne"),
        ("TAKEOFF(); TAKEOFF()", {"altitude_m": 0}, "already_airborne"),
        ("LAND()", {"altitude_m": 0}, "already_landed"),
        ("RTH(); LAND()", {}, "already_landed"),
        ("RTH()", {"altitude_m": 0, "armed": True}, "already_landed"),
        (EAST, {"pose": None}, "no_telemetry"),
        (EAST, {"pose": None, "gps": False}, "no_gps"),
        (EAST, {"pose": None, "gps": False, "connected": False}, "no_telemetry"),
        (EAST, {"connected": False}, "no_telemetry"),
        (PHOTO, {"connected": False}, "no_telemetry"),
        ("RTH()", {"pose": None}, "no_telemetry"),
    ],
)
def test_what_is_impossible_in_this_state_is_refused(proposal, state, code):
    assert outcome(proposal, **state) == f"validator:{code}"


@pytest.mark.parametrize("state", [{"armed": True}, {"busy": "take-off"}])
def test_a_vehicle_that_may_be_lifting_off_can_be_told_to_land(state):
    assert outcome("LAND()", altitude_m=0, **state) == "approved"


@pytest.mark.parametrize("proposal", ["LAND()", "HOVER()", "HOVER(duration=9999)"])
def test_holding_and_landing_need_nothing(proposal):
    blind = {"pose": None, "connected": False, "gps": False, "battery_pct": None, "home": None, "armed": False}
    judgement = judge(proposal, config(domain="camera"), **blind)
    assert (judgement.verdict, judgement.end, judgement.warning) == ("approved", None, None)


@pytest.mark.parametrize(
    "proposal", [PHOTO, RULE, "QUERY(sensor='gps')", "SET_LIMIT(max_speed=3)", "TAKEOFF(); LAND()"]
)
def test_these_can_be_said_on_the_ground(proposal):
    assert outcome(proposal, altitude_m=0) == "approved"


def test_a_domain_may_use_only_its_own_actions():
    camera = config(domain="camera")
    assert outcome(PHOTO, camera) == "approved"
    assert (outcome(f"{PHOTO}; {EAST}", camera), refusal(EAST, camera)[2]) == ("whitelist:not_in_domain", "MOVE")
    assert refusal("GOTO(place='畑')", config(whitelist={"drone": ["MOVE"]}))[2] == "GOTO"


def test_a_standing_rule_is_no_way_round_the_whitelist():
    only_rules = config(whitelist={"drone": ["IF"]})
    assert refusal(RULE, only_rules)[2] == recheck(judge(RULE).steps, situation(only_rules)).name == "RTH"
    assert outcome(RULE.replace("RTH", "LAND"), only_rules) == "approved"


@pytest.mark.parametrize(
    "proposal",
    [
        EAST,
        PHOTO,
        "ROTATE(heading=9)",
        "ORBIT(radius=9, direction='cw', laps=1)",
        "RTH()",
        "SET_LIMIT(max_speed=3)",
        "PATROL(location='見回り')",
    ],
)
def test_the_bridge_applies_the_whitelist_to_steps(proposal):
    steps, name = judge(proposal).steps, proposal.partition("(")[0]
    assert recheck(steps, situation(config(whitelist={"drone": [name]}))) is None
    layer, reason = check_flight(steps, situation(config(whitelist={"drone": []}))).error
    assert (layer, reason.code) == ("whitelist", ChainCode.NOT_IN_DOMAIN)


def test_the_bridge_asks_what_it_knows_before_it_flies_steps():
    leg = judge(EAST).steps
    assert check_flight(leg, situation(altitude_m=0)).error == ("validator", Refusal(ChainCode.ON_THE_GROUND))
    assert recheck(leg, situation(pose=None)).code is ChainCode.NO_TELEMETRY
    assert recheck((s.GoHome(),), situation(pose=None, gps=False)).code is ChainCode.NO_GPS
    unplaced = config(site={"home": None, "places": {"畑": {"lat": 35, "lon": 135}}, "routes": {}})
    assert recheck(leg, situation(unplaced)).code is ChainCode.SITE_NOT_PLACED


def test_a_vehicle_that_lies_overturned_does_not_take_off():
    assert outcome("TAKEOFF()", altitude_m=0, overturned=True) == "validator:lying_overturned"


def test_grounding_refuses_after_the_whitelist_and_before_the_policy():
    bar = Refusal(LanguageCode.NEGATED)
    judgement = chain.judge("ASCEND(distance=900)", Declined(bar), Facts(""), (), situation())
    assert (judgement.verdict, judgement.layer, judgement.reasons) == ("refused", "grounding", (bar,))
    assert render(judgement.plan) == "ASCEND(distance=900)"
    assert chain.judge(EAST, Declined(bar), Facts(""), (), situation(config(domain="camera"))).layer == "whitelist"
    assert chain.judge(EAST, Declined(bar), Facts(""), (), situation(altitude_m=0)).layer == "validator"


@pytest.mark.parametrize(
    ("proposal", "policy", "state"),
    [
        ("ASCEND(altitude=5)", USUAL, {}),
        (EAST, USUAL, {"altitude_m": 0}),
        (EAST, config(domain="camera"), {}),
        (EAST, USUAL, {"busy": "other"}),
        (EAST, USUAL, {"gps": False}),
    ],
)
def test_a_refusal_shows_the_plan_and_gives_nothing_to_fly(proposal, policy, state):
    judgement = judge(proposal, policy, **state)
    assert (judgement.verdict, render(judgement.plan), judgement.steps) == ("refused", proposal, ())


@pytest.mark.parametrize(
    ("allowed", "too_much", "code", "figures"),
    [
        (
            "MOVE(direction='east', distance=9, speed=20.01)",
            "MOVE(direction='east', distance=9, speed=20.02)",
            "too_fast",
            (20.02, 20),
        ),
        ("ASCEND(altitude=149.99)", "ASCEND(altitude=150)", "ceiling", (150, 150)),
        ("LAND(); TAKEOFF(altitude=149)", "LAND(); TAKEOFF(altitude=150)", "ceiling", (150, 150)),
        ("ASCEND(distance=129)", "ASCEND(distance=150)", "amount_too_large", (150, 150)),
        ("; ".join(["HOVER()"] * 20), "; ".join(["HOVER()"] * 21), "too_many_steps", (21, 20)),
        ("SET_LIMIT(max_altitude=150)", "SET_LIMIT(max_altitude=151)", "loosens_limit", (151, 150)),
        ("SET_LIMIT(max_range=500)", "SET_LIMIT(max_range=90); SET_LIMIT(max_range=91)", "loosens_limit", (91, 90)),
        ("SET_LIMIT(max_altitude=2.1)", "SET_LIMIT(max_altitude=2)", "limit_below_floor", (2, 2)),
        ("SET_LIMIT(max_speed=2)", "SET_LIMIT(max_speed=2); GOTO(place='畑', speed=3)", "too_fast", (3, 2)),
        (
            "LAND(); HOVER(duration=60); TAKEOFF()",
            "LAND(); HOVER(duration=30); HOVER(duration=31); TAKEOFF()",
            "waits_to_take_off",
            (61, 60),
        ),
    ],
)
def test_each_limit_holds_at_its_boundary(allowed, too_much, code, figures):
    assert (outcome(allowed), outcome(too_much), refusal(too_much)[:2]) == ("approved", f"policy:{code}", figures)


def test_only_waiting_on_the_ground_counts_against_a_take_off():
    assert (
        outcome(
            "HOVER(duration=60); TAKEOFF(); HOVER(duration=90); LAND(); HOVER(duration=60); TAKEOFF()", altitude_m=0
        )
        == "approved"
    )
    assert outcome("ASCEND(distance=1); LAND(); HOVER(duration=90); CAMERA(action='photo')") == "approved"


def test_a_plan_may_not_resolve_to_more_steps_than_the_bridge_takes():
    def visits(count):
        return "; ".join([f"WAYPOINT_NAV(waypoints={['畑'] * 50})"] * 20 + ["HOVER()"] * (count - 1000))

    roomy = config(limits={"max_steps": 100})
    assert outcome(visits(1000), roomy) == "approved"
    assert (outcome(visits(1001), roomy), refusal(visits(1001), roomy)[:2]) == ("policy:too_many_steps", (1001, 1000))
    assert len(judge(visits(1001), roomy).plan) == 21


@pytest.mark.parametrize(
    ("tightened", "proposal", "expected"),
    [
        (Tightened(max_altitude_m=30), "ASCEND(distance=10)", "simulation:ceiling"),
        (Tightened(max_altitude_m=30), "SET_LIMIT(max_altitude=31)", "policy:loosens_limit"),
        (Tightened(max_range_m=49), EAST, "simulation:range"),
        (Tightened(max_speed_mps=3), "GOTO(place='畑', speed=4)", "policy:too_fast"),
    ],
)
def test_an_earlier_limit_binds_later_sentences(tightened, proposal, expected):
    assert outcome(proposal, tightened=tightened) == expected


def test_standing_rules_are_bounded_and_a_repeat_is_not_a_new_one():
    rules = tuple(s.Rule(sensor="battery", comparison="<", threshold=n, action="RTH") for n in range(21, 32))
    assert (
        outcome(RULE, rules=rules[:9])
        == outcome(RULE, rules=rules[:10])
        == outcome("LAND()", rules=rules)
        == "approved"
    )
    crowded = {"rules": (*rules[:9], rules[10])}
    assert (outcome(RULE, **crowded), refusal(RULE, **crowded)[:2]) == ("policy:too_many_rules", (11, 10))


@pytest.mark.parametrize("again", [EAST, f"{EAST}; QUERY(sensor='gps')", f"HOVER(); {EAST}; {PHOTO}"])
def test_the_same_motion_within_the_cooldown_is_a_duplicate(again):
    recent = LastMotion(plan=EAST, age_s=1.9)
    assert (outcome(again, last_motion=recent), refusal(again, last_motion=recent)[:2]) == (
        "policy:duplicate",
        (1.9, 2),
    )
    assert outcome(again, last_motion=LastMotion(plan=EAST, age_s=2)) == "approved"


def test_another_motion_or_a_repeated_way_down_is_no_duplicate():
    assert outcome(EAST.replace("50", "51"), last_motion=LastMotion(plan=EAST, age_s=0)) == "approved"
    assert outcome("LAND()", last_motion=LastMotion(plan="LAND()", age_s=0)) == "approved"


def test_during_a_plan_only_ways_down_and_asides_pass():
    for proposal in ("HOVER()", "LAND()", f"{PHOTO}; RTH()", PHOTO, RULE, "QUERY(sensor='speed')"):
        assert outcome(proposal, busy="other") == "approved"
    for proposal in (EAST, f"HOVER(); {EAST}", "TAKEOFF()"):
        assert outcome(proposal, busy="other") == "policy:busy"


@pytest.mark.parametrize(
    ("state", "moving", "returning"),
    [
        ({"gps": False}, "policy:no_gps", "policy:no_gps"),
        ({"home": None}, "policy:no_home", "policy:no_home"),
        ({"battery_pct": None}, "policy:battery_unknown", "approved"),
        ({"battery_pct": 24.9}, "policy:battery_low", "approved"),
        ({"battery_pct": 25}, "approved", "approved"),
        ({"autopilot": Autopilot()}, "approved", "approved"),
    ],
)
def test_unknown_is_not_fine_but_a_low_battery_may_come_home(state, moving, returning):
    assert (outcome(EAST, **state), outcome("RTH()", **state)) == (moving, returning)


def test_a_low_battery_refusal_gives_the_figures():
    assert refusal(EAST, battery_pct=20) == (20, 25, "")


def test_gps_can_be_waived():
    assert outcome(EAST, config(limits={"require_gps": False}), gps=False) == "approved"


@pytest.mark.parametrize(
    ("action", "expected"),
    [(None, "policy:low_battery_action_unknown"), (0, "policy:low_battery_action_unsafe"), (2, "approved")],
)
def test_no_take_off_unless_px4_would_act_on_a_low_battery(action, expected):
    assert outcome("TAKEOFF()", altitude_m=0, autopilot=Autopilot(low_battery_action=action)) == expected


@pytest.mark.parametrize(
    ("key", "total", "code"),
    [
        ("max_distance_per_flight_m", "flight_m", "flight_distance_spent"),
        ("max_distance_per_day_m", "day_m", "day_distance_spent"),
        ("max_time_per_flight_s", "flight_s", "flight_time_spent"),
        ("max_time_per_day_s", "day_s", "day_time_spent"),
    ],
)
def test_budgets_count_what_has_been_flown(key, total, code):
    policy = config(budget={key: 100})
    plan = f"{EAST}; HOVER(duration={50 - 10 - 5 / 3:.6f})"  # 50 m and 50 s
    assert outcome(plan, policy, totals=Totals(**{total: 50.009})) == "approved"
    spent = {"totals": Totals(**{total: 51})}
    assert (outcome(plan, policy, **spent), refusal(plan, policy, **spent)[:2]) == (f"policy:{code}", (101, 100))
    assert outcome("RTH()", policy, north_m=100, **spent) == "approved"


def test_a_landing_inside_a_plan_does_not_reset_its_budget_and_the_way_home_is_free():
    policy = config(budget={"max_distance_per_flight_m": 100})
    assert outcome(f"{EAST}; LAND(); TAKEOFF(); {EAST}", policy) == "policy:flight_distance_spent"
    assert outcome(f"{EAST}; {EAST}; RTH()", policy) == "approved"


def test_take_offs_are_counted_but_the_last_flight_may_go_on():
    policy = config(budget={"max_flights_per_day": 2})
    assert outcome("TAKEOFF()", policy, altitude_m=0, totals=Totals(day_flights=1)) == "approved"
    assert refusal("TAKEOFF(); LAND(); TAKEOFF()", policy, altitude_m=0, totals=Totals(day_flights=1))[:2] == (3, 2)
    assert outcome(EAST, policy, totals=Totals(day_flights=3)) == "approved"


def test_one_leg_can_be_limited():
    policy = config(limits={"max_leg_m": 50})
    assert outcome(f"{EAST}; {EAST}", policy) == "approved"
    assert outcome(f"{EAST}; ASCEND(distance=51)", policy) == "policy:leg_too_long"
