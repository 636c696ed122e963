"""Hazards 1 and 4 with real processes, DDS and UDP."""

import signal
from contextlib import ExitStack, closing

import pytest
from rclpy.qos import DurabilityPolicy, QoSProfile, ReliabilityPolicy
from std_msgs.msg import Bool
from support.far import FAR, LASTING_BATTERY
from support.stack import Domain, Stack

from nllm_ros.nodes.qos import quietly

PUBLISHERS = [
    QoSProfile(depth=1, reliability=reliability, durability=durability)
    for reliability in (ReliabilityPolicy.RELIABLE, ReliabilityPolicy.BEST_EFFORT)
    for durability in (DurabilityPolicy.VOLATILE, DurabilityPolicy.TRANSIENT_LOCAL)
]


def stack_in(folder, **options):
    return Stack(folder, FAR, **{"speedup": 5, "sim": LASTING_BATTERY, **options})


def catch_up(stack):
    """The commander may be a message behind us."""
    stamp = stack.vehicle.stamp
    stack.until(lambda: stack.vehicle.stamp > stamp + 0.3)


def set_off(stack):
    catch_up(stack)
    lift = "" if stack.vehicle.pose.airborne else "離陸してから"
    decision = stack.say(f"{lift}北へ2000メートル進んで")
    assert decision.verdict == "approved", decision
    stack.until(lambda: stack.vehicle.north_mps > 4)


def has_braked(stack):
    vehicle = stack.vehicle
    return vehicle.latched and vehicle.pose and vehicle.pose.airborne and not vehicle.moving


def stop_publisher(stack, topic, qos):
    publisher = stack.client.node.create_publisher(Bool, topic, qos, event_callbacks=quietly("Publisher"))
    stack.until(publisher.get_subscription_count)
    return publisher


def test_the_stop_is_heard_from_every_kind_of_publisher_and_false_does_nothing(tmp_path):
    with stack_in(tmp_path) as stack:
        for qos in PUBLISHERS:
            set_off(stack)
            publisher = stop_publisher(stack, "emergency_stop", qos)
            publisher.publish(Bool(data=False))
            catch_up(stack)
            assert not stack.vehicle.latched
            # Best effort may lose a message, so its publishers repeat.
            stack.until(
                lambda p=publisher: p.publish(Bool(data=True)) or stack.client.poll(lambda: stack.vehicle.latched, 1)
            )
            stack.until(lambda: has_braked(stack))
            publisher.publish(Bool(data=False))
            catch_up(stack)
            assert stack.vehicle.latched
            stack.client.node.destroy_publisher(publisher)
            assert stack.client.call("resume")[0]
            stack.until(lambda: not stack.vehicle.latched)


def test_a_stop_kept_from_before_the_bridge_started_is_heard_and_then_nothing_asks_for_kept_ones(tmp_path):
    with stack_in(tmp_path, start=()) as stack:
        node = stack.client.node

        def durabilities():
            return [end.qos_profile.durability for end in node.get_subscriptions_info_by_topic("/nllm/emergency_stop")]

        publisher = node.create_publisher(Bool, "emergency_stop", PUBLISHERS[1])
        publisher.publish(Bool(data=True))
        stack.start("bridge")
        stack.until(lambda: stack.vehicle and stack.vehicle.latched)
        node.destroy_publisher(publisher)
        stack.until(lambda: durabilities() == [DurabilityPolicy.VOLATILE] * 2)

        assert stack.client.call("resume")[0]
        stack.until(lambda: not stack.vehicle.latched)
        node.create_publisher(Bool, "emergency_stop", PUBLISHERS[1]).publish(Bool(data=True))  # before any match
        stack.until(lambda: stack.vehicle.latched)


@pytest.mark.parametrize("fate", [signal.SIGSTOP, signal.SIGKILL])
def test_the_stop_brakes_without_the_commander_and_outlives_a_restart_of_both_nodes(tmp_path, fate):
    with stack_in(tmp_path) as stack:
        set_off(stack)
        stack.signal("commander", fate)
        stopped = stack.run("stop")
        assert stopped.returncode == 0, stopped.stderr
        stack.until(lambda: has_braked(stack))
        assert stack.vehicle.pose.north_m < 1900

        # On the ground, only the file can tell the next bridge of the stop.
        assert stack.client.call("land")[0]
        stack.until(lambda: not stack.vehicle.armed and (stack.state_dir / "latch.json").exists())
        life = stack.vehicle.epoch.split("-")[0]
        for node in ("commander", "bridge"):
            stack.kill(node)
            stack.start(node)
        stack.until(lambda: not stack.vehicle.epoch.startswith(life) and stack.vehicle.pose)
        assert stack.vehicle.latched
        stack.until(lambda: "緊急停止がかかったまま" in stack.output("bridge"))
        # DDS goes on listing the killed commander for a while, so the first sentences may reach nobody.
        client = stack.client
        client.decisions.clear()
        stack.until(lambda: client.say("離陸して") or client.poll(lambda: client.decisions, 1))
        assert client.decisions[0].layer == "kill_switch"


def test_the_stop_command_fails_when_no_bridge_confirms(tmp_path):
    with stack_in(tmp_path, start=("bridge",)) as stack:
        stack.signal("bridge", signal.SIGSTOP)
        stack.client.timeout_s = 2
        with pytest.raises(Exception, match="NOT CONFIRMED"):
            stack.client.stop()


def test_a_commander_killed_in_mid_plan_leaves_the_bridge_to_finish_it(tmp_path):
    with stack_in(tmp_path) as stack:
        decision = stack.say("離陸してから北へ30メートル進んで")
        stack.until(lambda: stack.vehicle.armed)
        stack.kill("commander")
        assert stack.client.ending_of(decision.id, 90).state == "done"


def test_a_bridge_that_is_told_to_end_brakes_and_exits_cleanly(tmp_path):
    with stack_in(tmp_path) as stack:
        set_off(stack)
        assert stack.kill("bridge", signal.SIGTERM) == 0
        stack.start("bridge")
        stack.until(lambda: has_braked(stack))
        assert stack.vehicle.pose.north_m < 1900
        assert "Traceback" not in stack.output("bridge")


def test_three_vehicles_fly_from_their_own_topics_and_one_message_stops_them_all(tmp_path):
    with ExitStack() as exits:
        domain = exits.enter_context(closing(Domain()))
        fleet = [
            exits.enter_context(stack_in(tmp_path / name, namespace=f"/{name}", domain=domain, speedup=3))
            for name in ("alpha", "bravo", "charlie")
        ]
        ways = [("北", "north_mps", 1), ("東", "east_mps", 1), ("南", "north_mps", -1)]
        for stack, (way, _, _) in zip(fleet, ways, strict=True):
            assert stack.say(f"離陸してから{way}へ2000メートル進んで").verdict == "approved"
        for stack, (_, speed, sign) in zip(fleet, ways, strict=True):
            stack.until(lambda stack=stack, speed=speed, sign=sign: getattr(stack.vehicle, speed) * sign > 4)
        publisher = stop_publisher(fleet[0], "/emergency_stop", PUBLISHERS[1])
        fleet[0].until(lambda: publisher.get_subscription_count() == 3 * len(fleet))
        publisher.publish(Bool(data=True))
        for stack in fleet:
            stack.until(lambda stack=stack: has_braked(stack))
