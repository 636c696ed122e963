"""A user's own ROS program, which knows nothing of this package.

`once` waits until the vehicle flies north, sends one stop, and waits until it has braked.
`watch` does the same, but prints "flying" and leaves the stop to another.
`insist SECONDS` sends stops for that long, and succeeds as soon as it hears anything of the vehicle.
"""

import json
import sys
import time

import rclpy
from std_msgs.msg import Bool, String

rclpy.init()
node, states = rclpy.create_node("stock"), []
node.create_subscription(String, "/nllm/vehicle", lambda message: states.append(json.loads(message.data)), 10)
stop = node.create_publisher(Bool, "/nllm/emergency_stop", 10)


def until(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            sys.exit("gave up")
        rclpy.spin_once(node, timeout_sec=0.1)


if sys.argv[1] in ("once", "watch"):
    until(lambda: states and states[-1]["north_mps"] > 3 and stop.get_subscription_count())
    assert not states[-1]["latched"]
    if sys.argv[1] == "once":
        stop.publish(Bool(data=True))
    else:
        print("flying", flush=True)
    until(lambda: states[-1]["latched"] and abs(states[-1]["north_mps"]) < 0.3)
    print(states[-1]["pose"]["north_m"])
else:
    until(lambda: stop.publish(Bool(data=True)) or states, float(sys.argv[2]))
