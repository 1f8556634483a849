"""What a busy bot leaves undone, and what it still does."""

import pytest

from tests import positions

SEVENS = ["7c 7d 7h 7s"] * 4


@pytest.fixture
def busy(monkeypatch):
    monkeypatch.setattr("bot.delivery.publisher.MOST_FOLLOWED", 0)


async def round_of_sevens(players):
    for player in players:
        await player.slash("play", cards="7")


async def play_in_the_channel(night, player):
    await player.tap(night.board, "My hand")
    await night.wait(1)  # A tap is known by its later token, and simulated time stands still.
    await player.tap(player.channel_panel, player.channel_panel.labels[0])


async def test_the_dm_of_somebody_who_plays_in_the_channel_waits_until_that_panel_sleeps(
    night, busy
):
    ann, *others = await positions.leader(night, *SEVENS, timer=0)
    await play_in_the_channel(night, ann)
    await round_of_sevens(others)
    assert "Your turn" in ann.channel_panel.text and "Your turn" not in ann.dms[0].text

    await night.wait(15 * 60)

    assert "Your turn" in ann.dms[0].text


async def test_a_look_at_the_hand_in_the_channel_does_not_stop_the_dm(night, busy):
    ann, bob, *_ = await positions.leader(night, *SEVENS, timer=0)
    await bob.tap(night.board, "My hand")
    await ann.slash("play", cards="7")
    assert "Your turn" in bob.dms[0].text


async def test_a_dm_that_waits_says_so_once_and_a_tap_brings_it_back(night, busy):
    ann, *others = await positions.leader(night, *SEVENS, timer=0)
    await play_in_the_channel(night, ann)
    await round_of_sevens(others)
    assert "gone to sleep" in ann.dms[0].text
    sent = len(night.env.http_requests)
    await ann.tap(ann.channel_panel, ann.channel_panel.labels[0])
    await round_of_sevens(others)
    assert not [one for one in night.env.http_requests[sent:] if str(ann.dms[0].id) in one.path]
    await night.wait(1)

    await ann.tap(ann.dms[0], "My hand")
    await ann.tap(ann.dms[0], ann.dms[0].labels[0])
    assert "Wait for your turn" in ann.dms[0].text and night.table.moves == 9
    await round_of_sevens(others)
    assert "Your turn" in ann.dms[0].text


@pytest.mark.parametrize(("status", "code"), [(404, 10008), (401, 50027)])
async def test_the_dm_takes_over_from_a_panel_that_takes_no_edit(night, busy, status, code):
    ann, *others, last = await positions.leader(night, *SEVENS, timer=0)
    await play_in_the_channel(night, ann)
    await round_of_sevens(others)
    night.env.inject_error("PATCH", "/webhooks/*", status=status, code=code, times=None)

    await last.slash("play", cards="7")

    assert "Your turn" in ann.dms[0].text


async def test_the_channel_panel_of_somebody_who_plays_in_their_dm_sleeps_until_tapped(night, busy):
    ann, *others = await positions.leader(night, *SEVENS, timer=0)
    await ann.tap(night.board, "My hand")
    panel = ann.private_messages[-1]
    await night.wait(1)
    await ann.tap(ann.dms[0], ann.dms[0].labels[0])
    await round_of_sevens(others)
    assert "gone to sleep" in panel.text and "Your turn" in ann.dms[0].text

    await night.wait(1)
    await ann.tap(panel, "My hand")

    assert "Your turn" in panel.text
