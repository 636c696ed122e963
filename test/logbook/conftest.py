import pytest
from logbook.logs import Log


@pytest.fixture
def log(tmp_path, capsys):
    return Log(tmp_path, capsys)
