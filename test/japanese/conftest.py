import pytest
from support.reading import SITE, Listener


@pytest.fixture(scope="session")
def listener():
    return Listener(SITE)
