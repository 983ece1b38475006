import contextlib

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


@pytest.fixture(scope="module")
def browser():
    from tests.support.browser import chromium  # the oldest libraries' run has no Playwright

    with chromium() as launched:
        yield launched


@pytest.fixture
def site(world, browser):
    """The console in a browser, on each database."""
    from tests.support.browser import Site

    with contextlib.closing(Site(world, browser)) as opened:
        yield opened
