import logging
import random

import pytest

from tests.night import night_in


@pytest.fixture
def seeded(monkeypatch, request):
    """Deals and computers' whims follow from the test's name, so that a failure repeats."""
    source = random.Random(request.node.name)
    monkeypatch.setattr("secrets.token_hex", lambda size: source.randbytes(size).hex())
    monkeypatch.setattr("bot.tables.thinker.Random", lambda: random.Random(source.random()))


@pytest.fixture
async def night(tmp_path, seeded, caplog, request):
    """Fails a test in which the bot logs an error, unless it is marked `logs_errors`."""
    async with night_in(tmp_path) as night:
        yield night
    errors = [one for one in caplog.get_records("call") if one.levelno >= logging.ERROR]
    assert request.node.get_closest_marker("logs_errors") or not errors, caplog.text
