"""The lean executor on a real node: what the commander and the bridge rely on in rclpy's own."""

import os
import time

import pytest

rclpy = pytest.importorskip("rclpy")


@pytest.fixture
def node(monkeypatch):
    monkeypatch.setenv("ROS_LOCALHOST_ONLY", "1")
    context = rclpy.Context()
    rclpy.init(context=context)
    made = rclpy.create_node("lean", namespace=f"/lean_{os.getpid()}", context=context)
    yield made
    made.destroy_node()
    rclpy.shutdown(context=context)


def spin_until(node, condition):
    from nllm_ros.nodes.lean_executor import LeanExecutor

    executor, deadline = LeanExecutor(node), time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        executor.spin_once(0.05)


def test_ready_callbacks_run_in_order_and_none_runs_once_destroyed(node):
    from rclpy.duration import Duration
    from std_msgs.msg import Bool

    ran = []

    def first(_):
        ran.append("first")
        node.destroy_subscription(doomed)

    node.create_guard_condition(lambda: ran.append("guard")).trigger()
    node.create_subscription(Bool, "news", first, 1)
    doomed = node.create_subscription(Bool, "news", lambda _: ran.append("doomed"), 1)
    node.create_subscription(Bool, "news", lambda _: ran.append("last"), 1)
    publisher, deadline = node.create_publisher(Bool, "news", 1), time.monotonic() + 30
    while publisher.get_subscription_count() < 3:
        assert time.monotonic() < deadline
    publisher.publish(Bool())
    assert publisher.wait_for_all_acked(Duration(seconds=30))
    spin_until(node, lambda: "guard" in ran)
    assert ran == ["first", "last", "guard"]


def test_a_publisher_that_cannot_be_heard_is_still_reported(node):
    from rclpy.qos import qos_profile_sensor_data
    from std_msgs.msg import Bool

    reports = []
    callbacks = rclpy.node.SubscriptionEventCallbacks(incompatible_qos=reports.append)
    node.create_subscription(Bool, "news", print, 1, event_callbacks=callbacks)
    node.create_publisher(Bool, "news", qos_profile_sensor_data)
    spin_until(node, lambda: reports)
    assert reports[0].total_count == 1


def test_a_timer_rings_until_it_is_cancelled(node):
    rings = []

    def ring():
        rings.append("once")
        once.cancel()

    once = node.create_timer(0.001, ring)
    node.create_timer(0.01, lambda: rings.append("again"))
    spin_until(node, lambda: rings.count("again") >= 3)
    assert rings.count("once") == 1


def test_a_call_is_answered_unless_an_earlier_callback_has_taken_it(node):
    from rclpy.executors import SingleThreadedExecutor
    from std_srvs.srv import Trigger

    from nllm_ros.nodes.backlog import waiting_calls

    taken = []
    service = node.create_service(Trigger, "resume", lambda *_: Trigger.Response(message="served"))
    caller = rclpy.create_node("caller", namespace=node.get_namespace(), context=node.context)
    client, executor = caller.create_client(Trigger, "resume"), SingleThreadedExecutor(context=node.context)
    executor.add_node(caller)
    assert client.wait_for_service(30)

    def take_first():
        taken.extend(waiting_calls(service))
        if not taken:
            earlier.trigger()

    answer = client.call_async(Trigger.Request())
    spin_until(node, lambda: executor.spin_once(0) or answer.done())
    assert answer.result().message == "served"
    earlier = node.create_guard_condition(take_first)
    earlier.trigger()
    client.call_async(Trigger.Request())
    spin_until(node, lambda: taken)
    assert len(taken) == 1
    executor.shutdown()
    caller.destroy_node()


def test_a_node_with_a_client_is_turned_away(node):
    from std_srvs.srv import Trigger

    node.create_client(Trigger, "anything")
    with pytest.raises(NotImplementedError, match="service client"):
        spin_until(node, lambda: False)
