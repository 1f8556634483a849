"""What a busy bot leaves undone, and what it still does."""

import pytest

from bot.delivery import screens
from tests import positions

SEVENS = ["7c 7d 7h 7s"] * 4


@pytest.fixture
def busy(monkeypatch):
    monkeypatch.setattr("bot.delivery.publisher.MOST_FOLLOWED", 0)


async def round_of_sevens(players):
    for player in players:
        await player.slash("play", cards="7")


async def test_only_the_panels_that_a_move_concerns_are_drawn(night, busy, monkeypatch):
    ann, bob, *_ = await positions.leader(night, *SEVENS, timer=0)
    drawn, draw = set(), screens.draw_panel

    def spy(mine, *rest):
        drawn.add(mine.seat)
        return draw(mine, *rest)

    monkeypatch.setattr(screens, "draw_panel", spy)
    await ann.tap(ann.panel, ann.panel.labels[0])

    assert drawn == {0, 1} and "Your turn" in bob.panel.text


async def test_the_dm_of_somebody_who_plays_in_the_channel_waits_until_that_panel_sleeps(
    night, busy
):
    ann, *others = await positions.leader(night, *SEVENS, timer=0)
    await ann.tap(night.board, "My hand")
    await ann.tap(ann.channel_panel, ann.channel_panel.labels[0])
    await round_of_sevens(others)
    assert "Your turn" in ann.channel_panel.text and "Your turn" not in ann.dms[0].text

    await night.wait(15 * 60)

    assert "Your turn" in ann.dms[0].text


async def test_a_look_at_the_hand_in_the_channel_does_not_stop_the_dm(night, busy):
    ann, bob, *_ = await positions.leader(night, *SEVENS, timer=0)
    await bob.tap(night.board, "My hand")
    await ann.slash("play", cards="7")
    assert "Your turn" in bob.dms[0].text


async def test_a_tap_on_a_dm_that_waited_brings_it_back(night, busy):
    ann, *others = await positions.leader(night, *SEVENS, timer=0)
    await ann.tap(night.board, "My hand")
    await ann.tap(ann.channel_panel, ann.channel_panel.labels[0])
    await night.wait(1)

    await ann.tap(ann.dms[0], ann.dms[0].labels[0])
    assert "Your turn" not in ann.dms[0].text and night.table.moves == 1
    await round_of_sevens(others)
    assert "Your turn" in ann.dms[0].text
