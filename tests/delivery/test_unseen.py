"""A turn that Discord would not show does not lapse, and the silence is noticed."""

import pytest

from bot.delivery.watchdog import STALLED_SECONDS
from bot.tables.agenda import next_duty
from tests import positions

SEVENS = ("7c 7d 7h 7s",) * 3


def fail(night, *paths, status=503, code=0):
    for path in paths:
        for method in ("POST", "PATCH"):
            night.env.inject_error(method, path, status=status, code=code, times=None)


@pytest.mark.logs_errors
async def test_the_clock_stops_until_the_turn_is_shown_and_the_stall_is_logged(night, caplog):
    ann, bob, _ = await positions.leader(night, *SEVENS, timer=20)
    fail(night, "/channels/*", "/webhooks/*")
    await ann.slash("play", cards="7c")

    await night.wait(STALLED_SECONDS - 5)
    assert not night.services.watchdog.stalled
    await night.wait(100)

    assert night.table.moves == 1 and not night.table.seats[1].missed
    assert night.services.watchdog.stalled and "Delivery is stalled" in caplog.text
    night.env.backend.faults.clear()
    while "Your turn" not in bob.panel.text:
        await night.wait(1)
    await night.wait(2)
    assert next_duty(night.table).at - night.now >= 18 and not night.services.watchdog.stalled
    await night.wait(25)
    assert night.table.seats[1].missed == 1


async def test_a_turn_shorter_than_the_watchdogs_patience_does_not_lapse_unseen(night):
    ann, *_ = await positions.leader(night, *SEVENS, timer=5)
    fail(night, "/channels/*", "/webhooks/*")
    await ann.slash("play", cards="7c")
    await night.wait(20)
    assert night.table.moves == 1


async def test_a_late_dm_sends_its_player_to_the_board_with_their_time_whole(night):
    ann, bob, cat = await positions.leader(night, *SEVENS, timer=20)
    fail(night, f"/channels/{bob.member.user.dm_channel.id}/*")
    await ann.slash("play", cards="7c")

    await night.wait(11)

    (notice,) = (one for one in night.messages() if "couldn't DM" in one.text)
    assert notice.stored.ping_user_ids == [bob.id]
    assert next_duty(night.table).at - night.now >= 18
    await bob.tap(panel := await bob.slash("hand"), panel.labels[0])
    assert "Your turn" in cat.panel.text
    night.env.backend.faults.clear()
    await night.wait(15)
    assert not [one for one in night.messages() if "couldn't DM" in one.text]


async def test_a_closed_dm_stops_no_clock_and_is_no_stall(night):
    night.bob.close_dms()
    ann, *_ = await positions.leader(night, *SEVENS, timer=40)
    await ann.slash("play", cards="7c")
    await night.wait(40)
    assert night.table.seats[1].missed == 1 and not night.services.watchdog.stalled


@pytest.mark.logs_errors
async def test_a_current_board_shows_no_turn_to_somebody_who_was_never_sent_there(night):
    ann, *_ = await positions.leader(night, *SEVENS, timer=60)
    await ann.slash("table")  # The board gets a token, which goes on working.
    fail(night, "/channels/*")
    await ann.slash("play", cards="7c")
    for _ in range(40):
        await night.wait(2)
    assert not night.table.seats[1].missed and night.services.watchdog.stalled


async def test_one_failing_dm_is_no_stall(night):
    ann, bob, _ = await positions.leader(night, *SEVENS, timer=0)
    fail(night, f"/channels/{bob.member.user.dm_channel.id}/*")
    await ann.slash("play", cards="7c")
    await night.wait(120)
    assert not night.services.watchdog.stalled


async def test_a_board_that_is_refused_for_good_is_no_stall(night):
    fail(night, f"/channels/{night.channel.id}/*", "/webhooks/*", status=400, code=200000)
    await night.ann.slash("leader", timer=3600)
    await night.bob.slash("join")
    await night.wait(600)
    assert not night.services.watchdog.stalled


async def test_one_servers_trouble_is_no_stall_while_another_plays_through_tokens(night):
    other = night.env.create_guild()
    channel, zed = other.create_text_channel("cards"), other.add_member(night.env.create_user("Z"))
    await zed.slash(channel, "leader")
    ann, *_ = await positions.leader(night, *SEVENS, timer=0)
    places = (night.channel.id, *(one.member.user.dm_channel.id for one in night.players[:3]))
    fail(night, *(f"/channels/{place}/*" for place in places))
    await ann.slash("play", cards="7c")
    for _ in range(4):
        await zed.slash(channel, "computer")
        await night.wait(20)
        assert not night.services.watchdog.stalled
