import pytest

from bot.games.burnout.state import Phase
from bot.tables import agenda
from bot.tables.agenda import AUTO_PACE
from bot.tables.views import for_seat, public
from tests import positions
from tests.games.burnout.positions import COSTING


@pytest.mark.parametrize("timer", [0, 60])
@pytest.mark.parametrize(("hand", "left"), [("2c 2d", 3), ("7c 7d 2c", 2), ("7c 8c 2c", None)])
async def test_only_a_move_with_no_choice_makes_itself(night, timer, hand, left):
    await night.ann.slash("preferences", auto_play=True)
    await positions.leader(night, hand, "3c 3d", timer=timer)

    await night.wait(AUTO_PACE - 0.1)
    assert night.table.moves == 0
    await night.wait(3)

    assert night.table.moves == (left is not None) and not night.table.seats[0].missed
    assert len(night.ann.panel.hand) == (left or 3)


async def test_the_preference_takes_effect_in_mid_game_both_ways(night):
    ann, bob = await positions.leader(night, "2c 2d", "3c 3d", timer=0)
    await bob.slash("preferences", auto_play=True)
    await bob.slash("preferences", auto_play=False)
    await ann.slash("preferences", auto_play=True)
    await night.wait(60)
    assert night.table.moves == 1


async def test_only_its_player_is_told_that_a_card_was_their_only_one(night):
    await night.ann.slash("preferences", auto_play=True)
    await positions.leader(night, "7c 2c", "3c 3d", timer=0)
    await night.wait(AUTO_PACE)

    def news(table):
        return [event.kind for event in table.recent]

    assert news(for_seat(night.table, 0).public) == ["dealt", "only_move", "played"]
    assert news(for_seat(night.table, 1).public) == news(public(night.table)) == ["dealt", "played"]


async def test_a_burnout_turn_is_then_only_the_discard(night):
    await night.bob.slash("preferences", auto_play=True)
    ann, bob = await positions.burnout(night, f"{COSTING[30]} 9d", COSTING[7], timer=0)
    await ann.slash("discard", card="9d")
    await night.wait(AUTO_PACE)
    assert (night.table.state.turn, night.table.state.phase) == (1, Phase.DISCARD)
    assert "made itself" in bob.panel.text and "made itself" not in night.board.text

    await bob.tap(bob.panel, bob.panel.controls("move")[0]["label"])
    assert "made itself" not in (await bob.slash("hand")).text


async def test_a_game_stops_playing_itself_when_nobody_attends(night, monkeypatch):
    monkeypatch.setattr(agenda, "AUTO_PLAY_UNATTENDED", 2 * AUTO_PACE - 0.1)
    for player in night.players[:2]:
        await player.slash("preferences", auto_play=True)
    await positions.leader(night, "7c 9c jc kc", "8d 10d qd 2d", timer=0)
    await night.wait(60)
    assert night.table.moves == 2


async def test_the_news_says_that_a_draw_made_itself_and_only_its_player_that_a_card_did(night):
    for player in night.players[:2]:
        await player.slash("preferences", auto_play=True)
    ann, _ = await positions.leader(night, "7c 2c", "3c 3d", timer=0)

    await night.wait(AUTO_PACE)
    assert "made itself" in (await ann.slash("hand")).text
    assert "made itself" not in night.board.text
    await night.wait(AUTO_PACE)
    assert "made itself" in night.board.text


async def test_a_panel_with_a_forced_move_offers_it_in_one_tap(night):
    ann, bob = await positions.leader(night, "2c 2d", "7d 8d 3d", timer=0)
    assert "Auto-play forced moves" not in bob.panel.labels

    answer = await ann.tap(ann.panel, "Auto-play forced moves")
    assert "`/preferences`" in answer.text and "Auto-play forced moves" not in answer.labels
    await night.wait(AUTO_PACE)

    assert night.table.moves == 1 and (await night.services.preferences.of(ann.id)).auto_play
    assert "Auto-play forced moves" not in bob.panel.labels
