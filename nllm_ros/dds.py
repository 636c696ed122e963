"""The environment that keeps DDS on loopback, since whoever can publish can command."""

from pathlib import Path

_PROFILE = str(Path(__file__).parent / "config" / "loopback.xml")
_CYCLONE = (
    "<CycloneDDS><Domain><General><Interfaces><NetworkInterface address='127.0.0.1'/></Interfaces>"
    "<AllowMulticast>false</AllowMulticast></General><Discovery><ParticipantIndex>auto</ParticipantIndex>"
    "<MaxAutoParticipantIndex>32</MaxAutoParticipantIndex><Peers><Peer address='127.0.0.1'/></Peers>"
    "</Discovery></Domain></CycloneDDS>"
)


def loopback_environment() -> dict[str, str]:
    """The variables to add. With either of ROS's own localhost settings, its transports would replace ours."""
    return {
        "FASTRTPS_DEFAULT_PROFILES_FILE": _PROFILE,
        "FASTDDS_DEFAULT_PROFILES_FILE": _PROFILE,
        "CYCLONEDDS_URI": _CYCLONE,
        "ROS_AUTOMATIC_DISCOVERY_RANGE": "SYSTEM_DEFAULT",
        "ROS_LOCALHOST_ONLY": "",
        "ROS_STATIC_PEERS": "",
    }
