"""The two ends of the doctor's trial of a stock publisher: ``echo NAMESPACE`` and ``call NAMESPACE``.

They use a namespace of the doctor's own, and no topic or type that a bridge obeys.
"""

import select
import sys
import time

import rclpy
from rclpy.node import Node
from std_msgs.msg import Empty

from nllm_ros.domain.errors import UserError
from nllm_ros.nodes.transport import start_ros

_PATIENCE_S = 6.0
_SPIN_S = 0.1


def echo(namespace: str) -> int:
    """Joins as a node does, prints the middleware's name, and answers until its standard input closes."""
    start_ros()
    node = Node("echo", namespace=namespace)
    node.create_subscription(Empty, "call", node.create_publisher(Empty, "answer", 10).publish, 10)
    print(rclpy.get_rmw_implementation_identifier(), flush=True)
    while not select.select([sys.stdin], [], [], 0)[0]:
        rclpy.spin_once(node, timeout_sec=_SPIN_S)
    return 0


def call(namespace: str) -> int:
    """Joins as any ROS program does, and succeeds if it is answered."""
    rclpy.init()
    node = Node("call", namespace=namespace)
    answers: list[Empty] = []
    node.create_subscription(Empty, "answer", answers.append, 10)
    publisher = node.create_publisher(Empty, "call", 10)
    deadline = time.monotonic() + _PATIENCE_S
    while not answers and time.monotonic() < deadline:
        publisher.publish(Empty())
        rclpy.spin_once(node, timeout_sec=_SPIN_S)
    return 0 if answers else 1


if __name__ == "__main__":
    try:
        sys.exit({"echo": echo, "call": call}[sys.argv[1]](sys.argv[2]))
    except UserError as error:
        sys.exit(str(error))
    finally:
        rclpy.try_shutdown()
