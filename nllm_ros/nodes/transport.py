"""Starts rclpy for a node, on loopback if the environment asks for that."""

import os
import socket
from collections.abc import Sequence

import psutil
import rclpy
from rclpy.signals import SignalHandlerOptions

from nllm_ros import dds
from nllm_ros.domain.errors import UserError

_JAZZY_RCLPY = 7
_TO_THIS_HOST = """
<transport_descriptor>
  <transport_id>to_this_host</transport_id>
  <type>UDPv4</type>
  <TTL>0</TTL>
  <interfaceWhiteList>{}</interfaceWhiteList>
</transport_descriptor>
"""


def start_ros() -> None:
    if dds.is_confined(os.environ):
        if (middleware := rclpy.get_rmw_implementation_identifier()) not in dds.CONFINABLE:
            raise UserError(
                f"{middleware} cannot be kept on loopback, so other hosts could command the vehicle: "
                f"set RMW_IMPLEMENTATION={dds.CONFINABLE[0]}, or accept that with --network or network:=true"
            )
        if (dds.rclpy_generation() or _JAZZY_RCLPY) < _JAZZY_RCLPY:
            profile = os.memfd_create("loopback.xml")
            os.write(profile, profile_for_humble(_own_addresses()).encode())
            os.environ["FASTRTPS_DEFAULT_PROFILES_FILE"] = f"/proc/self/fd/{profile}"
    rclpy.init(signal_handler_options=SignalHandlerOptions.NO)


def profile_for_humble(addresses: Sequence[str]) -> str:
    """The loopback profile, with a second transport that only sends.

    A stock tool announces this host's network addresses, and Humble's Fast DDS will not answer a local address that no
    transport lists. This one lists them. It opens nothing to read from, since every locator that the profile listens on
    is 127.0.0.1, which it does not list. An address that comes up later is not known to be local, and is answered anyway.
    """
    profile = dds.PROFILE.read_text(encoding="utf-8")
    if not addresses:  # an empty list would allow every interface
        return profile
    transport = _TO_THIS_HOST.format("".join(f"<address>{address}</address>" for address in addresses))
    profile = profile.replace("</transport_descriptors>", f"{transport}</transport_descriptors>")
    return profile.replace("</userTransports>", "<transport_id>to_this_host</transport_id></userTransports>")


def _own_addresses() -> list[str]:
    running = {name for name, state in psutil.net_if_stats().items() if state.isup}
    return [
        entry.address
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in running and entry.family == socket.AF_INET and entry.address != "127.0.0.1"
    ]
