"""Planned and weekly nights, and the seasons that they add up to."""

import pytest

from bot.nights.seasons import Tally, write_tallies

HOUR, WEEK = 3600, 7 * 86_400


def events(night):
    return list(night.env.backend.get_guild(night.guild.id).scheduled_events.values())


async def test_those_who_signed_up_are_called_and_dealt_in_once_they_tap(night, evening):
    plan = await night.ann.slash("night start", at="in 2 hours", minutes=30)
    assert not plan.private and ":F>" in plan.text and "30 minutes" in plan.text
    assert len(events(night)) == 1
    for player in night.players[:4]:
        assert "signed up" in (await player.tap(plan, "Join")).text
    await night.dan.tap(plan, "Leave")
    await night.cat.slash("preferences", no_pings=True)
    assert "Coming: Ann, Bob and Cat" in plan.text

    await night.restart(down_for=HOUR)
    await night.wait(HOUR - 10)
    assert not evening.state and evening.message.id == plan.id and len(events(night)) == 1
    await night.wait(10)
    called = evening.pings()
    assert evening.message.id != plan.id and called[-1] == sorted([night.ann.id, night.bob.id])
    await night.restart()
    for player in (night.bob, night.cat):
        await player.tap(evening.message, "Join")
    await night.wait(60)
    assert evening.table_of(night.bob) and evening.table_of(night.cat) and not night.ann.dms
    assert evening.pings() == called


@pytest.mark.parametrize(("late", "words"), [(29, "Game night, until"), (31, "was skipped")])
async def test_after_downtime_it_starts_late_or_is_skipped(night, evening, late, words):
    plan = await night.ann.slash("night start", at="in 1 hour")
    await night.restart(down_for=HOUR + late * 60)
    await night.wait(1)
    assert words in evening.message.text and evening.message.id != plan.id


async def test_a_weekly_night_comes_again_until_it_is_called_off(night, evening):
    await night.admin.slash("night start", at="in 1 hour", weekly=True, minutes=10)
    first = night.bot.nights.registry.in_guild(night.guild.id)[0].starts_at
    await night.wait(HOUR)
    await evening.sleep_until_over()
    over, plan = evening.shown
    assert "no champion" in over.text and "Every week" in plan.text
    assert f"<t:{int(first + WEEK)}:F>" in plan.text

    await night.restart(down_for=3 * WEEK)
    await night.wait(1)
    _, skipped, plan = evening.shown
    assert "skipped" in skipped.text and f"<t:{int(first + 4 * WEEK)}:F>" in plan.text

    planned = len(events(night))
    assert "Only whoever started" in (await night.ann.tap(plan, "Call it off")).text
    await night.admin.tap(await night.admin.tap(plan, "Call it off"), "Call it off")
    assert "called off" in plan.text and len(events(night)) == planned - 1
    assert not await night.services.database.run("SELECT * FROM nights")


async def test_a_planned_night_leaves_its_channel_free_until_then(night, evening):
    await night.ann.slash("night start", at="in 2 hours")
    assert "would overlap" in (await night.bob.slash("night start", minutes=121)).text
    await night.bob.slash("night start", minutes=60)
    await night.bob.slash("night end")
    assert "called off" in (await night.ann.slash("night end")).text
    elsewhere = night.guild.create_text_channel("other")
    await night.ann.slash("night start", where=elsewhere)
    assert f"<#{elsewhere.id}>" in (await night.bob.slash("night join")).text


async def past_nights(night, first, count, season):
    async with night.services.database.transaction() as session:
        for number in range(first, first + count):
            people = night.players[number % 2 :][:3]
            tallies = [
                Tally(place, one.id, one.name, one.name, 30 - 10 * place, 1, 2)
                for place, one in enumerate(people, 1)
            ]
            await write_tallies(session, night.guild.id, number, number, season, tallies)


async def test_a_season_adds_up_its_month_at_a_cost_that_does_not_grow(night):
    async def steps():
        counted = []
        connection = night.services.database._connection
        await connection.set_progress_handler(lambda: counted.append(1), 1)
        await night.bot.nights.seasons.season(night.guild.id, "2026-01")
        await night.bot.nights.seasons.night(night.guild.id, 5003)
        await night.bot.nights.seasons.champions(night.guild.id, 5)
        await connection.set_progress_handler(None, 1)
        return len(counted)

    await past_nights(night, 5001, 3, "2026-01")
    await past_nights(night, 4001, 10, "2025-12")
    text = (await night.ann.slash("night standings")).text
    assert (
        "January 2026\n🥇 Bob · 50 points\n" in text
        and "First in 1 of 2 games" in text
        and text.count("🏆") == 5
    )
    await steps()
    before = await steps()
    await past_nights(night, 1, 500, "2025-11")
    assert await steps() <= 1.1 * before


async def test_a_weekly_night_stops_once_its_channel_is_no_longer_allowed(night, evening):
    plan = await night.admin.slash("night start", at="in 1 hour", weekly=True)
    await night.services.guilds.amend(night.guild.id, channels=(1,))
    await night.wait(HOUR)
    assert "called off" in plan.text and not evening.shown
