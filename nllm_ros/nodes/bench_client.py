"""A client whose publishing does nothing else, so that ``nllm-ros bench`` can time it."""

from std_msgs.msg import Bool, String

from nllm_ros.nodes.client import ClientNode
from nllm_ros.nodes.qos import STOP


class BenchClient(ClientNode):
    def __init__(self, namespace: str, timeout_s: float) -> None:
        super().__init__(namespace, timeout_s)
        self._relayed = self.node.create_publisher(Bool, "relayed", STOP)

    def publish_text(self, text: str) -> None:
        self._publishers["text"].publish(String(data=text))

    def publish_stop(self) -> None:
        self._stop.publish(Bool(data=True))

    def publish_to_relay(self) -> None:
        self._relayed.publish(Bool(data=True))
