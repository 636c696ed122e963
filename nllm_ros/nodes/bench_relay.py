"""The baseline of ``nllm-ros bench``: the least that rclpy can do to turn a topic into a UDP packet."""

import contextlib
import socket

import rclpy
from rclpy.executors import ExternalShutdownException
from std_msgs.msg import Bool

from nllm_ros.nodes.qos import STOP


def main() -> None:
    rclpy.init()
    node = rclpy.create_node("relay")
    port = node.declare_parameter("port", 0).value
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as wire:
        node.create_subscription(Bool, "relayed", lambda _: wire.sendto(b"!", ("127.0.0.1", port)), STOP)
        with contextlib.suppress(KeyboardInterrupt, ExternalShutdownException):
            rclpy.spin(node)


if __name__ == "__main__":
    main()
