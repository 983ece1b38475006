import pytest

from tests.support.api import serving


@pytest.fixture
def api(world):
    """A server on each database."""
    with serving(world) as client:
        yield client


@pytest.fixture
def lite_api(lite):
    with serving(lite) as client:
        yield client
