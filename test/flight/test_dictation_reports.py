"""What dictation has done to other programs' orders, each under the name of its public report."""

import pytest
from support.reading import Listener, configured


@pytest.fixture(scope="module")
def listener():
    return Listener(configured())


def test_amical_131_steps_read_the_same_without_punctuation(listener):
    steps = ["6m上昇して", "右に45度回転して", "前に8m進んで"]
    plan = "ASCEND(distance=6); ROTATE(direction='right', angle=45); MOVE(direction='forward', distance=8)"
    assert listener.plan("".join(steps)) == listener.plan("、".join(steps) + "。") == plan


@pytest.mark.parametrize(
    ("heard", "meant"),
    [
        ("期待を3m上昇させて", "機体を3m上昇させて"),
        ("5m加工して", "5m下降して"),
        ("8メートル全身して", "8メートル前進して"),
        ("6m交代して", "6m後退して"),
        ("右に45℃回転して", "右に45度回転して"),
    ],
)
def test_amical_61_and_the_tello_skill_a_homophone_is_read_back_and_flies_nothing_else(listener, heard, meant):
    guess = listener.reading(heard).draft
    assert (guess, listener.verdict(heard, guess)) == (listener.reading(meant).plan, "held")
    assert listener.verdict(heard, "MOVE(direction='left', distance=5)") == "refused"
