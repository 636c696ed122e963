"""Hazard 14: `up` keeps DDS on loopback, and a stock ROS program on the same machine is still heard."""

import shutil
import subprocess
import sys

import pytest
from support.stack import COMMAND

from nllm_ros.dds import loopback_environment

STOCK_PUBLISHER = """
import rclpy
from std_msgs.msg import String
rclpy.init()
node, replies = rclpy.create_node("stock"), []
node.create_subscription(String, "/nllm/reply", lambda message: replies.append(message.data), 10)
text = node.create_publisher(String, "/nllm/text", 10)
node.create_timer(0.5, lambda: text.publish(String(data="高度は？")))
while not any("お答え" in reply for reply in replies):
    rclpy.spin_once(node)
"""
# A private network with one interface beside loopback, and nothing at the far end of it.
SCRIPT = """
ip link set lo up && ip link add here type veth peer name there && ip addr add 192.0.2.1/24 dev here || exit 77
ip link set here up && ip link set there up && ip route add default dev here
python=$1 program=$2; shift 2
"$@" & trap "kill $!; wait" EXIT
timeout 120 "$python" -c "$program" && cat /proc/net/udp
"""


@pytest.mark.parametrize(("options", "confined"), [((), True), (("--network",), False)])
def test_dds_listens_beyond_loopback_only_when_told_to(tmp_path, monkeypatch, options, confined):
    if not shutil.which("ip") or subprocess.run(["unshare", "-n", "true"], capture_output=True).returncode:
        pytest.skip("needs `ip` and the right to make a network namespace")
    for name in loopback_environment():
        monkeypatch.delenv(name, raising=False)
    up = [*COMMAND, "up", "--proposer", "phrases", "--state-dir", tmp_path, *options]
    ran = subprocess.run(
        ["unshare", "-n", "sh", "-c", SCRIPT, "sh", sys.executable, STOCK_PUBLISHER, *up],
        capture_output=True,
        text=True,
    )
    if ran.returncode == 77:
        pytest.skip("needs veth interfaces")
    addresses = {
        line.split()[1].split(":")[0] for line in ran.stdout.splitlines() if line.split()[0].rstrip(":").isdigit()
    }
    assert addresses, ran.stderr
    assert (addresses == {"0100007F"}) is confined, addresses
