"""Whether `ros2 topic pub` and its kind would reach the nodes, and so whether their stop would."""

import os
import secrets
import subprocess
import sys
from collections.abc import Iterator, Mapping
from functools import partial

from nllm_ros import boot_service, dds
from nllm_ros.doctor.findings import Finding, fail, ok, warn
from nllm_ros.domain.errors import UserError

_SUBJECT = "ros2 tools"
_EVAL = 'eval "$(nllm-ros env)"'
_LONGEST_S = 60


def check_stock_publisher() -> Iterator[Finding]:
    """Real processes try it, in a namespace that no vehicle has."""
    namespace = f"/nllm_doctor_{secrets.token_hex(8)}"
    confined = dds.environment(network=False)
    with _start("echo", namespace, confined) as echo:
        assert echo.stdout
        assert echo.stderr
        if not (middleware := echo.stdout.readline().strip()):
            cause = (echo.stderr.read().strip() or "a trial node ended at once").splitlines()[-1]
            yield warn(_SUBJECT, "not tried, since a node does not start on loopback", cause)
            return
        reaches = partial(_reaches, namespace)
        if reaches(dds.environment(network=True)):
            yield ok(_SUBJECT, f"a stock publisher is heard ({middleware})")
        elif dds.is_confined(os.environ) and reaches(os.environ):
            yield ok(_SUBJECT, f"heard from this shell; any other needs {_EVAL} too ({middleware})")
        elif reaches(confined):
            found = f"a stock publisher is not heard, so `ros2 topic pub` would stop nothing ({middleware})"
            yield warn(_SUBJECT, found, f"run {_EVAL} and `ros2 daemon stop`; `nllm-ros stop` needs neither")
        else:
            found = f"no publisher is heard, even on loopback ({middleware})"
            yield fail(_SUBJECT, found, "bring `lo` up, and let UDP to 127.0.0.1 through the firewall")
    if middleware == "rmw_cyclonedds_cpp":
        found = "Cyclone DDS answers no other host, but its ports are open on every interface"
        yield warn("network", found, "block UDP 7400 to 32767 from the network, or use rmw_fastrtps_cpp")


def check_boot_service() -> Iterator[Finding]:
    try:
        settings = boot_service.settings()
    except UserError as error:
        yield warn("boot service", str(error), "make it readable, so that its ROS settings can be compared")
        return
    if settings is None:
        return
    for name, default in boot_service.DEFAULTS.items():
        theirs, ours = settings.get(name) or default, os.environ.get(name) or default
        if theirs != ours:
            found = f"its {name} is {theirs} and this shell's is {ours}, so `nllm-ros stop` may not find it"
            yield fail("boot service", found, f"set {name} in {boot_service.ENVIRONMENT_FILE}, and run {_EVAL}")
            return
    yield ok("boot service", "it has this shell's ROS domain and middleware")


def _reaches(namespace: str, environment: Mapping[str, str]) -> bool:
    with _start("call", namespace, environment) as call:
        try:
            call.communicate(timeout=_LONGEST_S)
        except subprocess.TimeoutExpired:
            call.kill()
    return call.returncode == 0


def _start(end: str, namespace: str, environment: Mapping[str, str]) -> subprocess.Popen[str]:
    """Without SROS 2, whose policy has no place for the trial; and with no log file."""
    return subprocess.Popen(
        [sys.executable, "-m", "nllm_ros.nodes.probe", end, namespace, "--ros-args", "--disable-external-lib-logs"],
        env={name: value for name, value in environment.items() if not name.startswith("ROS_SECURITY_")},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )
