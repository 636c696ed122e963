"""The ROS settings of the systemd unit in deploy/. It reads no .bashrc, so a shell's may differ."""

import shlex
from pathlib import Path

from nllm_ros.domain.errors import UserError

ENVIRONMENT_FILE = Path("/etc/nllm_ros.env")
DEFAULTS = {"ROS_DOMAIN_ID": "0", "RMW_IMPLEMENTATION": "rmw_fastrtps_cpp"}
"""What two programs must agree on to find each other, and what ROS takes when it is not set."""


def settings() -> dict[str, str] | None:
    """Those that the unit's file sets, or None if there is no such file."""
    try:
        lines = ENVIRONMENT_FILE.read_text(encoding="utf-8-sig").splitlines()
        pairs = (map(str.strip, line.partition("=")) for line in lines)
        return {name: " ".join(shlex.split(value)) for name, _, value in pairs if name in DEFAULTS}
    except FileNotFoundError:
        return None
    except (OSError, ValueError) as error:
        raise UserError(f"cannot read {ENVIRONMENT_FILE}: {getattr(error, 'strerror', error)}") from None
