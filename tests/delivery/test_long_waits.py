"""A long 429, a hang or a slow upload is told to whoever waits, and has a way round."""

import asyncio

import pytest

from bot.delivery.api.transport import ATTEMPT_SECONDS
from tests.club import club_in, eventually
from tests.loopback import Answer
from tests.loopback import conditions as on
from tests.nights.crowd import Crowd
from tests.parties import REFUSED

pytestmark = pytest.mark.asyncio(loop_scope="module")


def threads_of(channel):
    return [one for one in channel.guild.channels.values() if one.parent]


async def offered_a_thread(club):
    party = await club.dealt()
    club.discord.grant(party.channel.guild, "create_public_threads")
    zed = club.discord.add_person("Zed")
    return party.channel, zed, await zed.slash(party.channel, "leader").reply()


async def test_a_429_on_threads_is_told_at_once_and_asked_about_once(club):
    channel, zed, offer = await offered_a_thread(club)
    fault = club.discord.faults.fail("POST", "*/threads", status=429, retry_after=100)

    for _ in range(3):
        said = await club.told(zed.click(offer, "Open in a thread"))
        assert said.startswith(REFUSED) and "no more threads" in said and "<t:" in said

    assert fault.hits == 1 and not threads_of(channel)


async def test_a_thread_that_is_on_its_way_counts(club):
    channel, zed, offer = await offered_a_thread(club)
    club.discord.faults.slow("POST", "*/threads", 5)
    zed.click(offer, "Open in a thread")
    await asyncio.sleep(3.2)

    assert "still making" in await club.told(zed.click(offer, "Open in a thread"))

    await eventually(lambda: "Your table is in" in offer.text)
    assert len(threads_of(channel)) == 1


async def test_a_night_that_gets_no_thread_uses_its_channel(club):
    club.discord.faults.fail("POST", "*/threads", status=429, retry_after=100)
    crowd = Crowd(club, 6, None)
    await crowd.gather()
    await eventually(lambda: club.rows("SELECT 1 FROM tables WHERE channel = ?", crowd.channel.id))
    assert not threads_of(crowd.channel)


async def test_an_edit_that_hangs_is_logged_made_again_and_mended_if_it_lands_late(club):
    party = await club.dealt()
    club.discord.interactions.expire_tokens()
    path = f"/channels/{party.channel.id}/messages/*"
    club.discord.faults.slow("PATCH", path, ATTEMPT_SECONDS + 4)
    await club.move(party)
    await club.move(party)

    await club.bot.says("left a request unanswered")
    await club.in_step(party)
    current = party.board.text
    await eventually(lambda: party.board.text != current)

    await club.in_step(party)


async def test_after_a_missed_answer_the_next_is_acknowledged_first(club, monkeypatch):
    monkeypatch.setattr(club.discord.interactions, "answer_within", 3)
    party, other = club.party(), club.party()
    when = [on.with_upload, on.within(party.channel)]
    club.discord.faults.slow(*on.ANY_ROUTE, 3.3, times=None, when=when)
    assert (await party.people[0].slash(party.channel, "daily")).missed
    await club.bot.says("code 10062")

    asked = await party.people[0].slash(party.channel, "daily")

    assert asked.answer is Answer.THINKING and (await asked.reply()).attachments
    assert (await other.people[0].slash(other.channel, "help")).answer is Answer.MESSAGE


async def test_a_429_on_opening_dms_puts_the_hands_behind_my_hand(tmp_path):
    async with club_in(tmp_path) as club:
        fault = club.discord.faults.fail(*on.DM_OPENING, status=429, retry_after=100)
        party = club.party(in_channel=0)
        await party.open()
        club.discord.interactions.expire_tokens()
        await party.people[0].slash(party.channel, "start")

        await eventually(lambda: sum("My hand" in one.text for one in party.channel.messages) == 2)

        assert "```" in await club.told(party.people[1].slash(party.channel, "hand"))
        assert fault.hits == 1 and not party.people[0].dm.messages


async def test_a_turn_that_was_shown_late_runs_out_though_its_deadline_is_late_too(tmp_path):
    async with club_in(tmp_path) as club:
        party = await club.dealt(timer=5)
        club.discord.interactions.expire_tokens()
        for person in party.people:
            club.discord.faults.slow(*on.ANY_ROUTE, 6, times=None, when=[on.within(person.dm)])
        await eventually(lambda: club.table(party).moves >= 2)


async def test_a_thread_during_a_long_global_429_is_refused_with_the_time(tmp_path):
    async with club_in(tmp_path) as club:
        party = await club.dealt()
        club.discord.grant(party.channel.guild, "create_public_threads")
        zed = club.discord.add_person("Zed")
        offer = await zed.slash(party.channel, "leader").reply()
        club.discord.faults.fail(*on.CHANNEL_ROUTES, status=429, retry_after=100, is_global=True)
        club.discord.interactions.expire_tokens()
        await club.move(party)
        await club.bot.says("asks for a wait")
        assert "no more threads" in await club.told(zed.click(offer, "Open in a thread"))
