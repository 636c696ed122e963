"""Every branch of the kill switch, with nothing else in the way."""

import itertools

import pytest

from nllm_ros.domain.steps import Brake, GoHome, LiftOff, Shoot, TouchDown, Wait
from nllm_ros.flight.kill_switch import Switch, is_echo, lets_through, pause_for, press, release, renew
from nllm_ros.flight.link.px4 import PAUSE_IN_HOLD, PAUSE_INTO_HOLD, Mode
from nllm_ros.flight.watch.authority import Control

OPEN = Switch("life", latched=False)
LATCHED = Switch("life", latched=True, turns=1, pressed_at=100)


def flying(started, *modes, **changes):
    return Control(**{"surveyed": True, "started": started, "modes": frozenset(modes), **changes})


def test_a_new_switch_has_not_been_pressed():
    assert Switch("life", latched=False, turns=0, pressed_at=None) == OPEN


def test_a_press_latches_and_a_release_clears():
    assert press(OPEN, 100) == LATCHED
    assert release(LATCHED) == Switch("life", latched=False, turns=2, pressed_at=None)


def test_renewing_changes_the_epoch_and_nothing_else():
    assert renew(LATCHED) == Switch("life", latched=True, turns=2, pressed_at=100)
    assert renew(OPEN).latched is False


def test_no_epoch_comes_round_again_within_a_life_or_across_lives():
    epochs = []
    for life in ("a", "a1", "b"):
        switch = Switch(life, latched=False)
        for turn in [lambda s: press(s, 0), lambda s: press(s, 1), release, release, renew] * 5:
            epochs.append(switch.epoch)
            switch = turn(switch)
    assert len(set(epochs)) == len(epochs)


@pytest.mark.parametrize(("now", "echo"), [(100, True), (100.49, True), (100.5, False), (200, False)])
def test_a_stop_is_an_echo_for_half_a_second(now, echo):
    assert is_echo(LATCHED, now) is echo


def test_the_first_stop_after_a_start_or_a_resume_is_never_an_echo():
    assert not is_echo(Switch("life", latched=True), 0)
    assert not is_echo(release(LATCHED), 100)


@pytest.mark.parametrize(
    ("steps", "way_down"),
    [
        ((Brake(),), True),
        ((TouchDown(),), True),
        ((Brake(), GoHome()), True),
        ((TouchDown(), LiftOff(altitude_m=5)), False),
        ((Wait(duration_s=5), TouchDown()), False),
        ((Shoot(action="photo"),), True),
    ],
)
def test_only_a_way_down_or_camera_work_passes_the_latch(steps, way_down):
    assert lets_through(LATCHED, steps) is way_down
    assert lets_through(OPEN, steps)


@pytest.mark.parametrize(
    "change", [{"who": who} for who in ("pilot", "ground_station", "failsafe")] + [{"surveyed": False}]
)
@pytest.mark.parametrize("mode", [Mode.HOLD, Mode.TAKEOFF, Mode.RETURN])
def test_there_is_no_pause_unless_we_know_that_we_are_flying(change, mode):
    for airborne, motors in itertools.product([False, True], repeat=2):
        assert pause_for(flying(mode, mode, **change), airborne=airborne, motors_may_run=motors) is None


@pytest.mark.parametrize(
    ("control", "pause"),
    [
        (flying(Mode.HOLD, Mode.HOLD), PAUSE_IN_HOLD),
        (flying(Mode.TAKEOFF, Mode.TAKEOFF, Mode.HOLD), PAUSE_INTO_HOLD),
        (flying(Mode.RETURN, Mode.RETURN), PAUSE_INTO_HOLD),
        (flying(Mode.LAND, Mode.HOLD, Mode.LAND), PAUSE_INTO_HOLD),
        (flying(Mode.HOLD, Mode.HOLD, Mode.RETURN), PAUSE_INTO_HOLD),
        (flying(None, Mode.POSITION), None),
    ],
)
def test_in_the_air_the_pause_changes_only_a_mode_that_we_started(control, pause):
    assert pause_for(control, airborne=True, motors_may_run=True) is pause


@pytest.mark.parametrize(
    ("control", "motors", "pause"),
    [
        (flying(Mode.TAKEOFF, Mode.TAKEOFF, Mode.HOLD), True, PAUSE_INTO_HOLD),
        (flying(Mode.TAKEOFF, Mode.TAKEOFF, Mode.HOLD), False, PAUSE_INTO_HOLD),
        (flying(Mode.HOLD, Mode.HOLD), True, None),
        (flying(Mode.HOLD, Mode.HOLD), False, PAUSE_IN_HOLD),
    ],
)
def test_on_the_ground_a_pause_cancels_a_take_off_and_never_starts_one(control, motors, pause):
    assert pause_for(control, airborne=False, motors_may_run=motors) is pause
