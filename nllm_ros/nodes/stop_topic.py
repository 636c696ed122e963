"""Hears the emergency stop from every kind of publisher."""

from collections.abc import Callable
from typing import Any

from rclpy.node import Node
from rclpy.qos import DurabilityPolicy, QoSProfile, ReliabilityPolicy
from std_msgs.msg import Bool

from nllm_ros.nodes.qos import quietly

_LOOK_S = 0.2
_KEEPING = (ReliabilityPolicy.RELIABLE, DurabilityPolicy.TRANSIENT_LOCAL)


def subscribe_to_stop(node: Node, topic: str, callback: Callable[[], None]) -> None:
    """No one QoS hears every publisher and loses nothing, so a message may arrive up to three times."""
    _Subscriptions(node, topic, callback)


class _Subscriptions:
    """ROS tells a publisher "No messages will be sent" if any subscription asks for more than it offers.

    So the transient-local one exists only while a publisher that keeps its messages does. The reliable one cannot wait
    to be needed: `ros2 topic pub --once` sends at its first match, and what is sent before a subscription exists is lost.
    For the same reason it is made first.
    """

    def __init__(self, node: Node, topic: str, callback: Callable[[], None]) -> None:
        self._node, self._callback = node, callback
        self._topic = topic
        self._resolved: str = self._subscribe(ReliabilityPolicy.RELIABLE, DurabilityPolicy.VOLATILE).topic_name
        self._subscribe(ReliabilityPolicy.BEST_EFFORT, DurabilityPolicy.VOLATILE)
        self._for_kept: Any = None
        node.create_timer(_LOOK_S, self._look)

    def _hear(self, message: Bool) -> None:
        if message.data:
            self._callback()
            if self._for_kept is None:  # or the kept copy of this stop could arrive after a quick `resume`
                self._look()

    def _look(self) -> None:
        offers = (publisher.qos_profile for publisher in self._node.get_publishers_info_by_topic(self._resolved))
        wanted = any((offer.reliability, offer.durability) == _KEEPING for offer in offers)
        if wanted and self._for_kept is None:
            self._for_kept = self._subscribe(*_KEEPING)
        elif not wanted and self._for_kept is not None:
            self._node.destroy_subscription(self._for_kept)
            self._for_kept = None

    def _subscribe(self, reliability: ReliabilityPolicy, durability: DurabilityPolicy) -> Any:
        qos = QoSProfile(depth=100, reliability=reliability, durability=durability)
        return self._node.create_subscription(
            Bool, self._topic, self._hear, qos, event_callbacks=quietly("Subscription")
        )
