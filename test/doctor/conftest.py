import pytest

from nllm_ros import boot_service
from nllm_ros.doctor import reach


@pytest.fixture(autouse=True)
def apart_from_this_machine(monkeypatch, tmp_path):
    """A stock publisher announces itself on the network, so test_reach.py tries it in a private one."""
    monkeypatch.setattr(reach, "check_stock_publisher", lambda: ())
    monkeypatch.setattr(boot_service, "ENVIRONMENT_FILE", tmp_path / "nllm_ros.env")
