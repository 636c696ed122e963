"""Hazards 5, 7 and 23 with real processes: the stop against calls and sentences that wait."""

import signal
import time

import pytest
from std_msgs.msg import Bool, String
from std_srvs.srv import Trigger
from support.far import FAR, LASTING_BATTERY
from support.stack import PATIENCE_S, Stack

from nllm_ros.nodes.qos import EVENTS, STOP, quietly


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    with Stack(tmp_path_factory.mktemp("final"), FAR, speedup=2, sim=LASTING_BATTERY) as stack:
        stack.fly("離陸して高度20メートルまで上昇して")
        yield stack


@pytest.fixture
def cruising(stack):
    stack.until(lambda: stack.client.call("resume")[0])
    stack.until(lambda: not stack.vehicle.latched and not stack.vehicle.moving)
    let_pass(stack, 0.6)
    stack.until(lambda: stack.say("北へ500メートル進んで").verdict == "approved")  # a thawed commander refuses at first
    stack.until(lambda: stack.vehicle.north_mps > 4)
    return stack


def let_pass(stack, seconds):
    """By the bridge's clock, so it is awake throughout."""
    stamp = stack.vehicle.stamp
    stack.until(lambda: stack.vehicle.stamp > stamp + seconds)


def call_while_frozen(stack, services, seconds, *, stop):
    clients = [stack.client.node.create_client(Trigger, service) for service in services]
    stack.until(lambda: all(client.service_is_ready() for client in clients))
    stopper = stack.client.node.create_publisher(Bool, "emergency_stop", STOP, event_callbacks=quietly("Publisher"))
    stack.until(stopper.get_subscription_count)
    let_pass(stack, 0.5)
    stack.signal("bridge", signal.SIGSTOP)
    thaw_at = time.monotonic() + seconds
    futures = [client.call_async(Trigger.Request()) for client in clients]
    if stop:
        stopper.publish(Bool(data=True))
    stack.until(lambda: time.monotonic() > thaw_at)
    stack.signal("bridge", signal.SIGCONT)
    stack.until(lambda: all(future.done() for future in futures))
    stack.client.node.destroy_publisher(stopper)
    for client in clients:
        stack.client.node.destroy_client(client)
    return [future.result() for future in futures]


def assert_it_holds(stack):
    stack.until(lambda: stack.vehicle.latched and stack.vehicle.pose and not stack.vehicle.moving)
    let_pass(stack, 2)
    vehicle = stack.vehicle
    assert (vehicle.latched, vehicle.mode, vehicle.moving, vehicle.pose.altitude_m > 15) == (True, "hold", False, True)


@pytest.mark.parametrize("frozen_s", [0.1, 0.7, 2])
def test_the_stop_beats_every_call_made_before_it(cruising, frozen_s):
    call_while_frozen(cruising, ("return_home", "land", "resume"), frozen_s, stop=True)
    assert_it_holds(cruising)


def test_a_call_that_its_caller_may_have_given_up_on_never_acts(cruising):
    (answer,) = call_while_frozen(cruising, ("land",), 1.5, stop=False)
    let_pass(cruising, 1.5)
    assert (answer.success, cruising.vehicle.mode) == (False, "hold")
    assert cruising.client.call("hold")[0]


def test_a_stop_word_needs_no_commander(cruising):
    text = cruising.client.node.create_publisher(String, "text", EVENTS)
    cruising.until(lambda: text.get_subscription_count() == 2)
    cruising.signal("commander", signal.SIGSTOP)
    try:
        text.publish(String(data="緊急停止"))
        assert_it_holds(cruising)
    finally:
        cruising.signal("commander", signal.SIGCONT)
    cruising.until(lambda: cruising.client.decisions[-1].verdict == "stop")


@pytest.mark.parametrize("word", ["緊急停止", "止まって"])
def test_a_stop_word_goes_before_sentences_that_wait_and_none_of_them_flies(cruising, word):
    client = cruising.client
    text = client.node.create_publisher(String, "text", EVENTS)
    cruising.until(lambda: text.get_subscription_count() == 2)
    let_pass(cruising, 0.5)
    client.decisions.clear()
    for sentence in (*(f"{number}メートル上昇して" for number in range(1, 500)), "着陸して", word):
        text.publish(String(data=sentence))
    cruising.until(lambda: len(client.decisions) > 500)
    texts = [decision.text for decision in client.decisions]
    assert texts.index(word) < texts.index("着陸して")
    assert [d.text for d in client.decisions if d.verdict != "refused"] == [word]
    cruising.until(lambda: not cruising.vehicle.moving)
    assert cruising.vehicle.mode == "hold"


def test_a_second_commander_on_one_state_folder_exits(stack):
    first = stack.processes["commander"]
    stack.processes["first commander"] = first
    stack.start("commander")
    assert stack.processes["commander"].wait(PATIENCE_S) == 2
    stack.processes["commander"].stdin.close()
    stack.processes["commander"] = first
    assert "another commander" in stack.output("commander")
    assert stack.say("高度は？").verdict == "approved"
