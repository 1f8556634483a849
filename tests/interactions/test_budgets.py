"""What one member can leave in public."""

import re

from bot.interactions.throttle import SHARES, TABLES, THREADS
from bot.nights.access import PLANS


def says_when(night, answer, seconds):
    at = int(re.search(r"<t:(\d+):R>", answer.text)[1])
    return answer.private and answer.text.startswith("🚫") and 0 < at - night.now <= seconds


async def test_threads_run_out_for_one_member_alone_and_come_back(night):
    await night.cat.slash("leader", timer=86_400)

    async def open_and_end(player):
        answer = await player.tap(await player.slash("leader"), "Open in a thread")
        for table in night.services.registry.seating(player.id):
            await night.admin.slash("admin end", table=table.id)
        await night.wait(4)
        return answer

    for _ in range(THREADS.most):
        assert "Your table is in" in (await open_and_end(night.ann)).text
    assert says_when(night, await open_and_end(night.ann), THREADS.seconds)
    assert sum(one.is_thread for one in night.env.backend.channels.values()) == THREADS.most
    assert "Your table is in" in (await open_and_end(night.bob)).text
    await night.wait(THREADS.seconds)
    assert "Your table is in" in (await open_and_end(night.ann)).text


async def test_lobbies_run_out_and_a_refused_one_costs_nothing(night):
    await night.bob.slash("leader")
    assert "already a table" in (await night.ann.slash("leader")).text
    await night.bob.slash("end")
    for _ in range(TABLES.most):
        assert not (await night.ann.slash("leader")).private
        await night.ann.slash("end")
        await night.wait(1)
    assert says_when(night, await night.ann.slash("leader"), TABLES.seconds)


async def test_the_same_thing_is_shared_once_and_shares_run_out(night):
    assert not (await night.ann.slash("rankings", share=True)).private
    again = await night.bob.slash("rankings", share=True)
    assert "already" in again.text and len(night.messages()) == 1

    for number in range(SHARES.most):
        other = night.add_player(f"Guest{number}").member
        answer = await night.ann.slash("stats", player=other, share=True)
    assert says_when(night, answer, SHARES.seconds) and len(night.messages()) == SHARES.most


async def test_nights_run_out_and_so_their_events(night):
    for _ in range(PLANS.most):
        assert not (await night.ann.slash("night start", at="in 2 hours")).private
        await night.ann.tap(await night.ann.slash("night end"), "Call it off")
        await night.wait(1)
    assert says_when(night, await night.ann.slash("night start", at="in 2 hours"), PLANS.seconds)


async def test_a_member_has_one_night_on_and_two_planned_which_stops_no_admin(night):
    first, second = (night.guild.create_text_channel(name) for name in ("first", "second"))
    await night.ann.slash("night start", where=first)
    assert "overlaps your night" in (await night.ann.slash("night start", where=second)).text

    answers = [
        await player.slash("night start", at=f"in {day * 24 + hours} hours")
        for day, player in enumerate(night.players[:6], 1)
        for hours in (2, 4, 6)
    ]

    assert [not one.private for one in answers] == [True, True, False] * 5 + [False] * 3
    assert not (await night.admin.slash("night start", at="in 9 days")).private
