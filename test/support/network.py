"""Two hosts on one cable: network namespaces joined by a veth pair, and to nothing else."""

import os
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager

import pytest

from nllm_ros.dds import loopback_environment

VEHICLE_ADDRESS, STRANGER_ADDRESS = "192.0.2.1", "192.0.2.2"
WITH_ENV = ["sh", "-c", 'eval "$("$0" -m nllm_ros env)" && exec "$@"', sys.executable]
"""Put before a command, it runs that in a shell that has followed the manual."""

_AIMED_PROFILE = f"""<profiles xmlns="http://www.eprosima.com/XMLSchemas/fastRTPS_Profiles">
  <participant profile_name="aimed" is_default_profile="true"><rtps><builtin><initialPeersList>
    <locator><udpv4><address>239.255.0.1</address></udpv4></locator>
    <locator><udpv4><address>{VEHICLE_ADDRESS}</address></udpv4></locator>
  </initialPeersList></builtin></rtps></participant>
</profiles>"""
_AIMED_CYCLONE = f"""<Discovery><ParticipantIndex>auto</ParticipantIndex>
  <Peers><Peer address="{VEHICLE_ADDRESS}"/></Peers></Discovery>"""


class Host:
    """Its programs get none of our DDS settings unless they set them themselves."""

    def __init__(self, exits, **variables):
        self._exits = exits
        ours = {*loopback_environment(), "ROS_DOMAIN_ID"}
        self._environment = {name: value for name, value in os.environ.items() if name not in ours} | variables
        # Fast DDS also talks through shared memory, which two hosts do not share.
        script = "mount -t tmpfs shm /dev/shm && ip link set lo up && echo ready && exec cat"
        holder = ["unshare", "--net", "--mount", "sh", "-c", script]
        holder = exits.enter_context(subprocess.Popen(holder, stdin=subprocess.PIPE, stdout=subprocess.PIPE))
        if not holder.stdout.readline():
            pytest.skip("needs the right to make a network namespace")
        self.pid = holder.pid

    def run(self, *command, **variables):
        return subprocess.run(**self._call(command, variables), capture_output=True, timeout=200)

    def start(self, *command, **variables):
        process = subprocess.Popen(**self._call(command, variables), stdout=subprocess.PIPE)
        self._exits.enter_context(process)
        self._exits.callback(process.terminate)
        return process

    def plug_in(self, interface, address):
        script = "ip addr add $1/24 dev $0 && ip link set $0 up && ip route add default dev $0"
        self.run("sh", "-c", script, interface, address).check_returncode()

    def addresses_read_by_dds(self):
        """DDS reads the ports from 7400 up, and sends from ones that the kernel picks."""
        sockets = (line.split()[3].rpartition(":") for line in self.run("ss", "-Huan").stdout.splitlines())
        return {address for address, _, port in sockets if 7400 <= int(port) < 7650}

    def _call(self, command, variables):
        command = ["nsenter", "--target", str(self.pid), "--net", "--mount", "--wd", *map(str, command)]
        return {"args": command, "env": self._environment | variables, "text": True}


@contextmanager
def two_hosts(folder):
    """The vehicle's computer, and a stranger whose DDS knows its address."""
    if not all(map(shutil.which, ("ip", "ss", "unshare", "nsenter"))):
        pytest.skip("needs iproute2 and util-linux")
    profile = folder / "aimed.xml"
    profile.write_text(_AIMED_PROFILE)
    with ExitStack() as exits:
        vehicle = Host(exits)
        stranger = Host(exits, FASTRTPS_DEFAULT_PROFILES_FILE=str(profile), CYCLONEDDS_URI=_AIMED_CYCLONE)
        if vehicle.run(*f"ip link add here type veth peer name there netns {stranger.pid}".split()).returncode:
            pytest.skip("needs veth interfaces")
        vehicle.plug_in("here", VEHICLE_ADDRESS)
        stranger.plug_in("there", STRANGER_ADDRESS)
        yield vehicle, stranger
