import pytest
import pytest_asyncio

from tests.wire.club import club_in


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def shared_club(tmp_path_factory):
    async with club_in(tmp_path_factory.mktemp("club")) as club:
        yield club


@pytest.fixture
def club(shared_club):
    """One bot for a whole module. A test fails if it makes the bot print a traceback."""
    before = len(shared_club.bot.output)
    yield shared_club
    shared_club.discord.faults.clear()
    shared_club.discord.network.latency = 0
    shared_club.discord.limits.enabled = False
    assert "Traceback" not in shared_club.bot.output[before:], shared_club.bot.output[before:]
