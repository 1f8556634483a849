import gc
import logging
import random
from pathlib import Path

import pytest
import pytest_asyncio

import cogs
from bot.games import GAMES
from tests.club import club_in
from tests.games.eights.rules import Eights
from tests.night import night_in

EIGHTS_COGS = Path(__file__).parent / "games/eights/cogs"


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: not item.get_closest_marker("long"))


def pytest_collection_finish():
    """Or the collector would go through every test and library, again and again."""
    gc.freeze()
    gc.set_threshold(10_000, 10, 10)


@pytest.fixture
def seeded(monkeypatch, request):
    """Deals and computers' choices follow from the test's name, so that a failure repeats."""
    source = random.Random(request.node.name)
    monkeypatch.setattr("secrets.token_hex", lambda size: source.randbytes(size).hex())
    monkeypatch.setattr("bot.tables.thinker.Random", lambda: random.Random(source.random()))


@pytest.fixture
def fourth_game(monkeypatch):
    """All that it takes: a line in the registry, and a cog under the game's key."""
    monkeypatch.setitem(GAMES, Eights.key, Eights())
    monkeypatch.setattr(cogs, "__path__", [*cogs.__path__, str(EIGHTS_COGS)])


@pytest.fixture
async def night(tmp_path, seeded, caplog, request, monkeypatch):
    """Fails a test in which the bot logs an error, unless it is marked `logs_errors`."""
    # How much of a game a review sees must not depend on how busy the machine is.
    for name, value in (("NICENESS", 0), ("MOST_SECONDS", 500), ("LONGEST_REVIEW", 600)):
        monkeypatch.setattr(f"bot.history.reviewer.{name}", value)
    async with night_in(tmp_path) as night:
        yield night
    errors = [one for one in caplog.get_records("call") if one.levelno >= logging.ERROR]
    assert request.node.get_closest_marker("logs_errors") or not errors, caplog.text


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
