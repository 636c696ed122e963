"""Checks of this machine: ROS, the dictionary, the model, the clock and the state folder."""

import importlib
import os
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path

from nllm_ros.audit.reader import verify
from nllm_ros.doctor.findings import Finding, fail, ok, warn
from nllm_ros.domain.config import Config
from nllm_ros.domain.errors import UserError
from nllm_ros.inference.worker import HOW_TO_INSTALL, open_worker
from nllm_ros.japanese.words.edition import dictionary_edition
from nllm_ros.safety.hours import local_time, permits_in_force, trusted


def check_ros() -> Finding:
    try:
        importlib.import_module("nllm_ros.nodes.bridge")
    except ImportError as error:
        cure = "source your ROS 2 install's setup.bash or, on x86-64 Linux, install the `ros` extra"
        return fail("ROS 2", str(error).splitlines()[0], cure)
    return ok("ROS 2", f"rclpy and the messages load ({os.environ.get('ROS_DISTRO') or 'no ROS 2 is sourced'})")


def check_dictionary() -> Finding:
    try:
        importlib.import_module("nllm_ros.japanese.words.dictionary").Sudachi()
    except ImportError as error:
        return fail("dictionary", str(error).splitlines()[0], "install this package again, as docs/install.md says")
    return ok("dictionary", dictionary_edition())


def check_model(config: Config) -> Finding:
    """Only loading it, as the commander will, shows that it is whole and fits in memory."""
    try:
        worker = open_worker(config)
        if worker is None and config.proposer == "phrases":
            return ok("model", "none is used: the proposer is `phrases`")
        if worker is None:
            cure = f"run `nllm-ros model pull`; if llama-cpp-python is missing, {HOW_TO_INSTALL}"
            return warn("model", "none can be run, so only the phrase reader will answer", cure)
        with closing(worker):
            worker.wait_ready()
            return ok("model", f"{worker.identity} loads")
    except UserError as error:
        return fail("model", str(error), "see `nllm-ros model list`, or fly without one: --proposer phrases")


def check_clock(config: Config, wall: datetime, utc_ahead_s: float | None = None) -> Finding:
    """The time that the nodes would go by: the vehicle's GPS time, ``utc_ahead_s`` after ``wall``, if it gives one."""
    moment = wall + timedelta(seconds=utc_ahead_s or 0)
    now = f"{local_time(config, moment):%Y-%m-%d %H:%M %z}"
    cure = "let the vehicle get a GPS fix, or set the clock by NTP or `date -s`"
    if not trusted(moment):
        level = warn if config.budget.hours == "any" else fail
        return level("clock", f"it reads {now}, so hours and permits cannot be judged", cure)
    in_force = permits_in_force(config, moment)
    if idle := [permit.number for permit in config.permits if permit not in in_force]:
        return warn("clock", f"on {now}, permit {idle[0]} is not in force", "renew it, or take it out of `permits`")
    if utc_ahead_s is None:
        return warn("clock", f"it reads {now}, and no GPS time confirms that", f"compare it with a watch; {cure}")
    return ok("clock", f"{now}, by the vehicle's GPS")


def check_state_dir(folder: Path) -> Finding:
    nearest = next(path for path in (folder, *folder.absolute().parents) if os.path.exists(path))
    if not nearest.is_dir() or not os.access(nearest, os.W_OK | os.X_OK):
        return fail("state folder", f"{nearest} is not a folder that you can write to", "give another --state-dir")
    if faults := [fault for node in ("bridge", "commander") for fault in verify(folder, node)]:
        return warn("state folder", faults[0], f"see `nllm-ros audit verify {folder}`")
    if os.path.lexists(folder / "latch.json"):
        return warn("state folder", "the emergency stop is latched", "once the nodes are up, run `nllm-ros resume`")
    return ok("state folder", str(folder))
