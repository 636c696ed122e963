"""The QoS of our topics."""

from typing import Any, Literal

from rclpy import node
from rclpy.qos import DurabilityPolicy, QoSProfile, ReliabilityPolicy

EVENTS = QoSProfile(depth=1000, reliability=ReliabilityPolicy.RELIABLE, durability=DurabilityPolicy.VOLATILE)
"""Text, decisions, plans and progress. Volatile, so that a node that starts late hears no old order."""

LATEST = QoSProfile(depth=1, reliability=ReliabilityPolicy.RELIABLE, durability=DurabilityPolicy.VOLATILE)

STOP = QoSProfile(depth=10, reliability=ReliabilityPolicy.RELIABLE, durability=DurabilityPolicy.VOLATILE)
"""For our own publishers, which repeat until the bridge confirms. A kept stop would latch every later bridge."""


def quietly(end: Literal["Publisher", "Subscription"]) -> Any:
    """Event callbacks that do not warn of incompatible QoS, which is expected on the stop's topic.

    Humble and Jazzy define these classes in different modules, and both import them into ``rclpy.node``.
    """
    return getattr(node, f"{end}EventCallbacks")(use_default_callbacks=False)
