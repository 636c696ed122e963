"""A pytest plugin that marks what `make quick` leaves out, and shares the tests among xdist's workers.

A file stays whole, and in order, on one worker. The files that keep real time go first, since they mostly wait.
Those that only compute come last. Priority falls along that order, so no test starves one that is more pressed for time.
A run in one process keeps its usual order.
"""

import functools
import os
import re
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import is_hypothesis_test

TESTS = Path(__file__).parent.parent
ONE_VEHICLE = ("conformance", "px4")
"""Each test flies on from where the last one left the vehicle. At ten times speed, a wait of 50 ms for a core shows."""
REAL_TIME = (*ONE_VEHICLE, "system", "console", "bench", "doctor", "sim")
"""Longest first. A file elsewhere keeps real time if it imports one of the modules below."""
_PACED_MODULES = ("support.stack", "support.rig", "support.network", "conformance.serving", "threading", "time")
_QUICK_FLIGHTS = 1
"""Of each test that flies in simulated time, this many cases are not `thorough`."""
_LONGEST_FIRST = (*REAL_TIME, "flight", "inference", "japanese", "commander", "hazards")
_MOST_WORKERS = 4
_FIRST_NICENESS = os.nice(0)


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


def niceness_of(path):
    """It never falls as the turns go by, since only root can take a priority back."""
    if folder_of(path) in ONE_VEHICLE:
        return 0
    return 4 if keeps_real_time(path) else 10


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


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    if _is_worker(item.config) and keeps_real_time(item.session.items[0].path):  # or there is nobody to give way to
        os.nice(max(0, _FIRST_NICENESS + niceness_of(item.path) - os.nice(0)))
