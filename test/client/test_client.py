"""``nllm_ros.api.Client``, as an outside program uses it, against real nodes."""

import re
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from support.stack import PATIENCE_S, Domain, Stack

from nllm_ros import dds
from nllm_ros.api import Client, NoAnswer, NotHeld, UserError

MANUAL = Path(__file__).parents[2] / "docs" / "python.md"


def client_of(stack, timeout_s=PATIENCE_S):
    return Client(stack.namespace, timeout_s=timeout_s, domain_id=stack.domain.id)


def run_outside(program, stack):
    """In a stock shell, with none of the DDS settings that our commands make."""
    stock = {name: value for name, value in stack.environment.items() if name not in dds.loopback_environment()}
    ran = subprocess.run([sys.executable, "-c", program], env=stock, capture_output=True, text=True, timeout=200)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    assert "Traceback" not in ran.stderr
    return ran.stdout


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    with Stack(tmp_path_factory.mktemp("client")) as stack:
        stack.fly("離陸して")
        yield stack


@pytest.fixture
def drone(stack):
    with client_of(stack) as drone:
        yield drone


def test_the_manuals_example_flies_two_legs(tmp_path):
    example = re.findall(r"```python\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)[0]
    assert len(example.splitlines()) <= 10
    with Stack(tmp_path) as stack:
        poses = re.findall(r"north_m=(\S+) east_m=(\S+)", run_outside(example, stack))
    flown = [float(metres) for pose in poses for metres in pose]
    assert flown == pytest.approx([0, 0, 10, 0, 10, 10, 0, 0], abs=1.5)


def test_what_does_not_fly_ends_at_once(drone):
    refused, answered = drone.say("高度500mまで上昇して"), drone.say("高度は？")
    assert (drone.wait(refused, 0).state, drone.wait(refused, 0).code) == ("refused", refused.code)
    assert (drone.wait(answered, 0).state, drone.wait(answered, 0).reply) == ("done", answered.reply)


def test_an_ending_is_kept_for_a_late_wait_and_a_time_out_cancels_nothing(drone):
    first = drone.say("北へ20m進んで")
    with pytest.raises(TimeoutError, match=first.id):
        drone.wait(first, timeout_s=0)
    ending = drone.wait(first)
    assert drone.wait(drone.say("南へ20m進んで")).state == ending.state == "done"
    assert drone.wait(first, timeout_s=0) == ending


def test_a_held_plan_is_waited_for_until_it_is_answered(stack, drone):
    older, held = drone.say("高度55mまで上昇して"), drone.say("高度55mまで上昇して")
    assert (older.verdict, held.verdict, drone.wait(older).code) == ("held", "held", "superseded")
    assert drone.deny(held).code == drone.wait(held).code == "denied"
    with pytest.raises(NotHeld):
        drone.approve(held)

    held = drone.say("高度55mまで上昇して")
    with ThreadPoolExecutor() as pool, client_of(stack) as leader:
        ending = pool.submit(drone.wait, held)
        assert leader.approve(held.id, by="班長").verdict == "approved"
        assert ending.result().state == "done"
    assert drone.vehicle.pose.altitude_m == pytest.approx(55, abs=1.5)
    assert drone.wait(drone.say("高度20mまで降下して")).state == "done"


def test_yes_flies_the_guess_that_was_read_back(drone):
    guess = drone.say("ズンドコ3m上がって")
    assert (guess.read_back, drone.say("はい").id, drone.wait(guess).state) == (True, guess.id, "done")


def test_the_same_words_at_once_each_get_their_own_decision(stack, drone):
    with ThreadPoolExecutor() as pool, client_of(stack) as other:
        decisions = list(pool.map(lambda client: client.say("バッテリーは？"), [drone, other] * 6))
    assert len({decision.id for decision in decisions}) == 12


def test_another_thread_stops_the_flight_that_is_being_waited_for(drone):
    with ThreadPoolExecutor() as pool:
        ending = pool.submit(drone.wait, flight := drone.say("東へ80m進んで"))
        while drone.vehicle.busy != flight.id:
            assert not ending.done()
        assert (drone.stop().code, drone.vehicle.latched) == ("stopped", True)
        assert ending.result().state == "cancelled"
    assert drone.say("西へ5m進んで").layer == "kill_switch"
    while not drone.resume():
        assert drone.vehicle.latched
    assert not drone.vehicle.latched


@pytest.mark.parametrize(
    ("text", "why"), [("上昇\0しないで", "NUL"), ("\ud800", "UTF-8"), ("あ" * 10**6, "longer")], ids=len
)
def test_text_that_ros_cannot_carry_is_not_sent(drone, text, why):
    with pytest.raises(UserError, match=why):
        drone.say(text)


def test_a_closed_client_says_so(drone):
    decision = drone.say("高度は？")
    drone.close()
    for call in (
        drone.stop,
        drone.resume,
        lambda: drone.say("高度は？"),
        lambda: drone.wait(decision),
        lambda: drone.vehicle,
    ):
        with pytest.raises(UserError, match="closed"):
            call()


OWN_NODE = """
import os, signal, rclpy
from std_msgs.msg import String
from nllm_ros.api import Client

def start():
    rclpy.init()
    return rclpy.create_node("mine")

def surroundings():
    return dict(os.environ), signal.getsignal(signal.SIGINT), signal.getsignal(signal.SIGTERM)

node = start() if {first} else None
before = surroundings()
with Client(timeout_s=60) as drone:
    assert drone.say("高度は？").verdict == "approved"
    assert surroundings() == before
    node = node or start()
    answers = []
    node.create_subscription(String, "ping", lambda _: answers.append(drone.say("高度は？")), 1)
    ping = node.create_publisher(String, "ping", 1)
    while not answers:
        ping.publish(String())
        rclpy.spin_once(node, timeout_sec=0.1)
assert rclpy.ok()
unclosed = Client(timeout_s=60)
rclpy.shutdown()
print(unclosed.vehicle.connected)
"""


@pytest.mark.parametrize("first", [True, False], ids=["node first", "client first"])
def test_it_works_beside_the_callers_own_node(stack, first):
    assert run_outside(OWN_NODE.format(first=first), stack) == "True\n"


CTRL_C = """
import os, signal, threading, rclpy
from nllm_ros.api import Client

signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's background job starts with it ignored
rclpy.init()
with Client(timeout_s=60) as drone:
    flight = drone.say("離陸して高度40mまで上昇して")
    assert flight.verdict == "approved", flight.reply
    try:
        threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT)).start()
        drone.wait(flight)
    except KeyboardInterrupt:
        print(drone.stop().code)
"""


def test_a_stop_is_delivered_after_ctrl_c_has_shut_rclpy_down(tmp_path):
    with Stack(tmp_path) as stack:
        stack.until(lambda: stack.vehicle.gps and stack.vehicle.battery_pct)
        assert run_outside(CTRL_C, stack) == "stopped\n"
        stack.until(lambda: stack.vehicle.latched)


def test_a_halting_word_a_hung_commander_and_a_dead_bridge_each_end_a_wait(tmp_path):
    with Stack(tmp_path, speedup=3) as stack, client_of(stack, timeout_s=6) as drone:
        stack.fly("離陸して")
        flight = drone.say("北へ80m進んで")
        stack.until(lambda: stack.vehicle.ground_speed_mps > 1)
        assert drone.wait(drone.say("止まって")).state == "done"
        assert drone.wait(flight).state == "cancelled"

        flight = drone.say("東へ80m進んで")
        stack.until(lambda: stack.vehicle.busy == flight.id)
        stack.signal("bridge", signal.SIGSTOP)
        with pytest.raises(NoAnswer, match="has gone"):
            drone.wait(flight)
        stack.signal("bridge", signal.SIGCONT)

        stack.signal("commander", signal.SIGSTOP)
        assert (drone.say("緊急停止").verdict, drone.vehicle.latched) == ("stop", True)


def test_each_call_names_the_node_that_does_not_answer():
    with closing(Domain()) as domain, Client("drone7", timeout_s=0.2, domain_id=domain.id) as drone:
        for call, missing in (
            (lambda: drone.say("離陸して"), "no commander"),
            (lambda: drone.approve("a-1"), "no commander"),
            (drone.stop, "NOT CONFIRMED"),
            (drone.resume, "no bridge"),
            (lambda: drone.vehicle, "no bridge"),
        ):
            with pytest.raises(NoAnswer, match=f"{missing}.* in /drone7 .*ROS_DOMAIN_ID {domain.id}"):
                call()
    with pytest.raises(UserError, match="not a ROS namespace"):
        Client("1号機")


def test_without_ros_the_api_imports_and_a_client_says_what_it_needs():
    program = "import sys; sys.modules['rclpy'] = None; from nllm_ros.api import Client, Desk; Client()"
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert "UserError: this needs ROS 2" in ran.stderr
