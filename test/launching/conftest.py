"""The launch tests need launch_pytest, and this package as colcon installs it."""

from importlib.util import find_spec


def _lacking():
    # Not `launch`: from the repository's root, our launch/ folder passes for it.
    if find_spec("launch_pytest") is None:
        return "launch_pytest is not installed"
    from ament_index_python.resources import has_resource

    try:
        built = has_resource("packages", "nllm_ros")
    except OSError:
        built = False
    return None if built else "nllm_ros is not in a sourced colcon workspace"


LACKING = _lacking()
# A module-level skip would make launch_testing drop every other test file too.
collect_ignore = ["test_launch_files.py"] if LACKING else []


def pytest_terminal_summary(terminalreporter):
    if LACKING:
        terminalreporter.write_line(f"The launch tests were left out: {LACKING}. See docs/launch.md.", yellow=True)
