"""A pytest plugin that marks what `make quick` leaves out, and shares the tests among xdist's workers.

A file stays whole, and in order, on one worker. The files that keep real time go first, since they mostly wait.
Those that only compute come last and at a lower priority, so they starve no flight that is still in the air.
A run in one process keeps its usual order.
"""

import fcntl
import functools
import gc
import os
import re
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import is_hypothesis_test

TESTS = Path(__file__).parent.parent
ONE_VEHICLE = ("conformance", "px4")
"""Each test flies on from where the last one left the vehicle."""
ALONE = ("test_the_stop_holds_in_take_off_cruise_turn_orbit_return_and_landing",)
"""No other test runs meanwhile. This one counts pauses, and at ten times speed a delay of 50 ms earns a second."""
REAL_TIME = (*ONE_VEHICLE, "system", "console", "bench", "doctor", "sim")
"""Longest first. A file elsewhere keeps real time if it imports one of the modules below."""
_PACED_MODULES = ("support.stack", "support.rig", "support.network", "conformance.serving", "threading", "time")
_QUICK_FLIGHTS = 1
"""Of each test that flies in simulated time, this many cases are not `thorough`."""
_LONGEST_FIRST = (*REAL_TIME, "flight", "inference", "japanese", "commander", "hazards")
_MOST_WORKERS = 4
_NICENESS = 5


def folder_of(path):
    return path.relative_to(TESTS).parts[0]


@functools.cache
def imports_of(path):
    return set(re.findall(r"^ *(?:from|import) ([\w.]+)", path.read_text(encoding="utf-8"), re.MULTILINE))


def keeps_real_time(path):
    return folder_of(path) in REAL_TIME or not imports_of(path).isdisjoint(_PACED_MODULES)


def group_of(path):
    return "vehicle" if folder_of(path) in ONE_VEHICLE else str(path.relative_to(TESTS).with_suffix(""))


@functools.cache
def turn_of(path):
    folder = folder_of(path)
    return not keeps_real_time(path), _LONGEST_FIRST.index(folder) if folder in _LONGEST_FIRST else len(_LONGEST_FIRST)


@functools.cache
def _give_way():
    """Once and for good: only root can take a priority back, and no real-time file comes after this."""
    os.nice(_NICENESS)


def _is_worker(config):
    return hasattr(config, "workerinput")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores fills the waits. Many more would stall the nodes, which then rightly refuse to fly."""
    return min(len(os.sched_getaffinity(0)) + 1, _MOST_WORKERS)


@pytest.hookimpl(tryfirst=True)  # before -m and xdist read the marks
def pytest_collection_modifyitems(config, items):
    cases = Counter()
    for item in items:
        test = item.nodeid.partition("[")[0]
        cases[test] += 1
        flies = "support.world" in imports_of(item.path)
        if is_hypothesis_test(getattr(item, "obj", None)) or (flies and cases[test] > _QUICK_FLIGHTS):
            item.add_marker("thorough")
        if keeps_real_time(item.path):
            item.add_marker("realtime")
        if _is_worker(config):
            item.add_marker(pytest.mark.xdist_group(group_of(item.path)))
    if _is_worker(config):
        items.sort(key=lambda item: turn_of(item.path))


def pytest_collection_finish():
    """A full collection through every test and module would stall the threads that relay a flight's packets."""
    gc.freeze()


@pytest.hookimpl(hookwrapper=True, tryfirst=True)  # so that the wait does not count towards the test's time limit
def pytest_runtest_protocol(item):
    if not _is_worker(item.config):
        yield
        return
    if keeps_real_time(item.session.items[0].path) and not keeps_real_time(item.path):
        _give_way()
    shared = Path(item.config.option.basetemp).parent
    with (shared / "cores.lock").open("w") as cores:
        with (shared / "queue.lock").open("w") as queue:  # while one test waits to be alone, no other starts
            fcntl.flock(queue, fcntl.LOCK_EX)
            fcntl.flock(cores, fcntl.LOCK_EX if item.name in ALONE else fcntl.LOCK_SH)
        yield
