import pytest

from tests.host_tools.spinglass.phones.party import Party
from tests.host_tools.spinglass.web.conftest import (  # noqa: F401 (they are fixtures)
    chromium,
    open_page,
    sim,
    start,
    start_sim,
)


@pytest.fixture
def start_party(request):
    """Chromium starts only for a test that opens a page."""
    parties = []

    def open_a_page(url, **options):
        return request.getfixturevalue("open_page")(url, **options)

    def start_party(*arguments, **options):
        parties.append(Party(open_a_page, *arguments, **options))
        return parties[-1]

    yield start_party
    for party in parties:
        party.close()


@pytest.fixture
def party(start_party):
    return start_party()
