import pytest

from tests.nights.evenings import Evening


@pytest.fixture
def evening(night):
    return Evening(night)


@pytest.fixture
def short_rounds(monkeypatch):
    """Ten minutes then hold three rounds."""
    monkeypatch.setattr("bot.nights.rounds.ROUND", 200)
    monkeypatch.setattr("bot.nights.rounds.SHORTEST_ROUND", 100)
