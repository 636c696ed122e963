"""The environment that keeps DDS on loopback, since whoever can publish can command.

The launch files import this under the system's Python, so it uses only the standard library.
"""

import os
from collections.abc import Mapping
from importlib import metadata
from pathlib import Path

PROFILE = Path(__file__).parent / "config" / "loopback.xml"
CONFINABLE = ("rmw_fastrtps_cpp", "rmw_fastrtps_dynamic_cpp", "rmw_cyclonedds_cpp")
"""The middlewares that obey these variables."""

_MARK = "NLLM_DDS"
_KILTED_RCLPY = 9
_CYCLONE = (
    '<CycloneDDS><Domain><General><Interfaces><NetworkInterface address="127.0.0.1"/></Interfaces>'
    "<AllowMulticast>false</AllowMulticast></General><Discovery><ParticipantIndex>auto</ParticipantIndex>"
    '<MaxAutoParticipantIndex>32</MaxAutoParticipantIndex><Peers><Peer address="127.0.0.1"/></Peers>'
    "</Discovery></Domain></CycloneDDS>"
)


def loopback_environment() -> dict[str, str]:
    """The variables to add. With either of ROS's own localhost settings, its transports would replace ours."""
    warns_of_old_name = (rclpy_generation() or 0) >= _KILTED_RCLPY
    return {
        _MARK: "loopback",
        "FASTRTPS_DEFAULT_PROFILES_FILE": "" if warns_of_old_name else str(PROFILE),
        "FASTDDS_DEFAULT_PROFILES_FILE": str(PROFILE),
        "CYCLONEDDS_URI": _CYCLONE,
        "ROS_AUTOMATIC_DISCOVERY_RANGE": "SYSTEM_DEFAULT",
        "ROS_LOCALHOST_ONLY": "",
        "ROS_STATIC_PEERS": "",
    }


def is_confined(environment: Mapping[str, str]) -> bool:
    return environment.get(_MARK) == "loopback"


def environment(*, network: bool) -> dict[str, str]:
    """This process's, for a node or a client. ``network`` also undoes what `nllm-ros env` did to the shell."""
    ours = loopback_environment()
    if not network:
        return {**os.environ, **ours}
    return {name: value for name, value in os.environ.items() if not (name in ours and is_confined(os.environ))}


def rclpy_generation() -> int | None:
    """Its major version: 3 in Humble, 7 in Jazzy, 9 in Kilted. Unlike ROS_DISTRO, the wheels have it too."""
    try:
        return int(metadata.version("rclpy").partition(".")[0])
    except metadata.PackageNotFoundError:
        return None
