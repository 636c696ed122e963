"""package.xml and constraints.txt against setup.py and the code."""

import re
import runpy
from pathlib import Path
from xml.etree import ElementTree

import pytest
import setuptools
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import nllm_ros

ROOT = Path(__file__).parents[2]
MANIFEST = ElementTree.parse(ROOT / "package.xml")


@pytest.fixture
def setup(monkeypatch):
    given = {}
    monkeypatch.setattr(setuptools, "setup", given.update)
    monkeypatch.chdir(ROOT)
    runpy.run_path("setup.py")
    return given


def test_the_version_is_the_packages(setup):
    assert MANIFEST.findtext("version") == setup["version"] == nllm_ros.__version__


def test_all_that_a_vehicle_asks_for_is_pinned_to_a_version_that_setup_py_allows(setup):
    lines = (ROOT / "constraints.txt").read_text().splitlines()
    pins = dict(line.split("==") for line in lines if not line.startswith("#"))
    for wanted in map(Requirement, [*setup["install_requires"], *setup["extras_require"]["model"]]):
        name = canonicalize_name(wanted.name)
        assert name in pins, f"{wanted} is not pinned: run `make constraints`"
        assert pins[name] in wanted.specifier, f"{wanted} is pinned to {pins[name]}: run `make constraints`"
    assert pins["numpy"].startswith("1.")
    assert f"sudachidict-core=={pins['sudachidict-core']}" in setup["install_requires"]


def test_every_ros_package_that_is_imported_is_declared():
    sources = [*(ROOT / "nllm_ros" / "nodes").glob("*.py"), *(ROOT / "launch").glob("*.py")]
    ros_import = re.compile(r"^(?:from|import) (rclpy|launch\w*|\w+_(?:msgs|srvs|interfaces))\b", re.MULTILINE)
    imported = {name for source in sources for name in ros_import.findall(source.read_text(encoding="utf-8"))}
    assert "rclpy" in imported
    assert imported <= {entry.text for entry in MANIFEST.iter("exec_depend")}
