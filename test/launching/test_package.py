"""package.xml against the code."""

import re
from pathlib import Path
from xml.etree import ElementTree

import nllm_ros

ROOT = Path(__file__).parents[2]
MANIFEST = ElementTree.parse(ROOT / "package.xml")


def test_the_version_is_the_packages():
    assert MANIFEST.findtext("version") == nllm_ros.__version__


def test_every_ros_package_that_is_imported_is_declared():
    sources = [*(ROOT / "nllm_ros" / "nodes").glob("*.py"), *(ROOT / "launch").glob("*.py")]
    ros_import = re.compile(r"^(?:from|import) (rclpy|launch\w*|\w+_(?:msgs|srvs|interfaces))\b", re.MULTILINE)
    imported = {name for source in sources for name in ros_import.findall(source.read_text(encoding="utf-8"))}
    assert "rclpy" in imported
    assert imported <= {entry.text for entry in MANIFEST.iter("exec_depend")}
