import pytest

from tests.support.club import Club


@pytest.fixture
async def club(database):
    club = await Club(database).open()
    yield club
    await club.services.close()
