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


def test_a_node_with_a_client_is_turned_away(node):
    from std_srvs.srv import Trigger

    node.create_client(Trigger, "anything")
    with pytest.raises(NotImplementedError, match="service client"):
        spin_until(node, lambda: False)
