"""The bot runs with any one feature taken out of `bot.app`. import-linter holds the imports."""

import pytest

from tests import positions
from tests.test_shape import LAYERS

COMMAND_OF = {"history": "stats", "solo": "daily", "nights": "night"}
UNKNOWN = "no longer know that control"


@pytest.fixture
def without(night, monkeypatch):
    async def restart_without(feature):
        monkeypatch.setattr(f"bot.app.{feature.title()}", lambda services: None)
        monkeypatch.setattr(f"bot.app.CardNight._{feature}_cogs", lambda self: ())
        await night.restart()
        commands = {command.name for command in night.bot.tree.get_commands()}
        assert set(COMMAND_OF.values()) - commands == {COMMAND_OF[feature]}

    return restart_without


def test_every_feature_is_tried():
    features = LAYERS[LAYERS.index(["cogs"]) + 1]
    assert {f"bot.{feature}" for feature in COMMAND_OF} == set(features)


@pytest.mark.parametrize("feature", COMMAND_OF)
async def test_a_game_is_found_listed_and_played_out(night, without, feature):
    await without(feature)
    assert "Valepaska" in (await night.ann.slash("help")).labels

    ann, _ = await positions.leader(night, "7c", "7d 7h")
    assert "Follow the Leader" in (await night.admin.slash("admin tables")).text
    await ann.slash("play", cards="7c")

    assert night.over


async def test_without_nights_an_admin_finds_none_and_still_ends_a_table(night, without):
    await without("nights")
    await night.deal("leader", 2)

    assert await night.admin.suggest("admin end", "night") == []
    assert "no night with that number" in (await night.admin.slash("admin end", night=1)).text
    assert "is closed" in (await night.admin.slash("admin end")).text


async def test_without_solo_a_night_offers_no_lesson(night, without):
    await night.ann.slash("night start", at="in 2 hours")
    earlier_welcome = await night.bob.slash("night join")
    await without("solo")

    assert "Teach me" not in (await night.cat.slash("night join")).labels
    assert UNKNOWN in (await night.bob.tap(earlier_welcome, "Teach me")).text


async def test_without_history_a_results_replay_is_refused(night, without):
    await without("history")
    ann, _ = await positions.leader(night, "7c", "7d 7h")
    await ann.slash("play", cards="7c")

    assert UNKNOWN in (await ann.tap(night.board, "Replay")).text
