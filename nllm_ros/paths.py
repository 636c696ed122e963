"""Where a vehicle's topics and files are, unless told otherwise."""

import os
from pathlib import Path

DEFAULT_NAMESPACE = "/nllm"


def default_state_dir(namespace: str) -> Path:
    base = Path(os.environ.get("XDG_STATE_HOME") or Path.home() / ".local" / "state")
    return base / "nllm_ros" / namespace.strip("/").replace("/", ".")
