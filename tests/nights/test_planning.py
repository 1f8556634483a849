"""Planned and weekly nights, and the seasons that they add up to."""

from dataclasses import replace
from datetime import datetime
from zoneinfo import ZoneInfo

import discord
import pytest

from bot.nights.night import Attendance, Phase, Player, Regular
from bot.nights.planning import planned, successor
from bot.nights.seasons import Tally, write_tallies
from bot.nights.store import NightStore
from bot.zones import local_time
from tests.nights.evenings import refuse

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
    plan = evening.message
    assert not evening.state and len(events(night)) == 1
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
    assert "Too few came" in over.text and "Every week" in plan.text
    assert f"<t:{int(first + WEEK)}:F>" in plan.text

    await night.restart(down_for=3 * WEEK)
    await night.wait(1)
    _, skipped, plan = evening.shown
    assert "skipped" in skipped.text and f"<t:{int(first + 4 * WEEK)}:F>" in plan.text

    planned = len(events(night))
    assert "Only whoever started" in (await night.ann.tap(plan, "Edit")).text
    question = await night.admin.tap(await night.admin.tap(plan, "Edit"), "Call it off")
    assert f"<t:{int(first + 4 * WEEK)}:F>, and every week's" in question.text
    await night.admin.tap(question, "Call it off")
    assert "called off" in plan.text and len(events(night)) == planned - 1
    assert not await night.services.database.run("SELECT * FROM nights")


async def test_a_planned_night_leaves_its_channel_free_until_then(night, evening):
    await night.ann.slash("night start", at="in 2 hours")
    assert "would overlap" in (await night.bob.slash("night start", minutes=121)).text
    await night.bob.slash("night start", minutes=60)
    await night.bob.slash("night end")
    assert (
        "called off"
        in (await night.ann.tap(await night.ann.slash("night end"), "Call it off")).text
    )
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
    assert "January 2026\n🥇 Bob · 8 points\n" in text and text.count("🏆") == 3
    await steps()
    before = await steps()
    await past_nights(night, 1, 500, "2025-11")
    assert await steps() <= 1.1 * before


async def test_a_weekly_night_that_its_server_no_longer_allows_is_skipped_and_kept(night, evening):
    await night.admin.slash("night start", at="in 1 hour", weekly=True, minutes=10)
    await night.services.guilds.amend(night.guild.id, channels=(1,))
    await night.wait(HOUR + 310)
    skipped, plan = evening.shown
    assert "skipped" in skipped.text and "Every week" in plan.text


def plan_of(night):
    (only,) = night.bot.nights.registry.in_guild(night.guild.id)
    return only


def clock(at, zone="Europe/Helsinki"):
    return f"{local_time(at, zone):%a %d %b %H:%M}"


async def in_helsinki(night):
    await night.admin.slash("admin settings", time_zone="helsinki")


async def test_a_span_gives_the_length_and_the_list_gives_each_reading_in_full(night):
    await in_helsinki(night)
    offered = await night.ann.member.autocomplete(night.channel, "night start", "at", "fri 8:00")
    assert [one["name"].split(", in")[0] for one in offered] == [
        "Friday 2 January, 08:00 Helsinki",
        "Friday 2 January, 20:00 Helsinki",
    ]
    assert await night.ann.suggest("night start", "at") and not await night.ann.suggest(
        "night start", "at", "soon"
    )
    for at, words in (
        ("fri 8:00", "could be <t:"),
        ("fri 3 jan 20:00", "disagree"),
        ("soon", "`in 2 hours`"),
    ):
        assert words in (await night.ann.slash("night start", at=at)).text
    assert (
        "two different"
        in (await night.ann.slash("night start", at="fri 20:00-22:00", minutes=30)).text
    )

    await night.ann.slash("night start", at="fri 20:00-22:00")
    assert (clock(plan_of(night).starts_at), plan_of(night).minutes) == ("Fri 02 Jan 20:00", 120)


async def test_edit_changes_the_plan_its_message_and_its_event(night, evening):
    await in_helsinki(night)
    plan = await night.ann.slash("night start", at="fri 20:00", title="@everyone **Cup**")
    (event,) = events(night)
    assert "@\u200beveryone \\*\\*Cup" in plan.text and event.name == "@everyone **Cup**"
    assert "tap Join" in event.description
    editor = await night.ann.tap(plan, "Edit")
    games, pace, length = editor.controls("night_set")

    await night.ann.choose(editor, games, "leader", "burnout")
    await night.ann.choose(editor, pace, "relaxed")
    await night.ann.choose(editor, length, "90")
    assert "90 minutes · Follow the Leader and Russian Burnout · Relaxed pace" in plan.text
    assert (
        "can't read" in (await night.ann.fill(editor, "Time and title", at="soon", title="")).text
    )
    await night.ann.fill(editor, "Time and title", at="sat 19:00", title="Final")

    assert clock(plan_of(night).starts_at) == "Sat 03 Jan 19:00" and "Final" in plan.text
    (moved,) = events(night)
    assert (moved.id, moved.name) == (event.id, "Final") and "17:00" in str(
        moved.scheduled_start_time
    )
    await night.bob.slash("night start", at="sat 22:00")
    assert "overlap" in (await night.ann.choose(editor, length, "240")).text


async def test_ending_just_after_tonight_asks_before_the_series_goes(night, evening):
    await night.admin.slash("night start", weekly=True)
    assert "The night is over" in (await night.admin.slash("night end")).text
    series = plan_of(night)
    for question in (
        await night.admin.slash("night end"),
        await night.admin.slash("admin end", night=series.id),
    ):
        assert f"Call off the night of <t:{int(series.starts_at)}:F>" in question.text
    assert plan_of(night) == series

    stale = await night.admin.slash("night end")
    await night.admin.tap(question, "Skip that week")
    for label in ("Skip that week", "Call it off"):
        assert "has changed since" in (await night.admin.tap(stale, label)).text
    assert plan_of(night).starts_at == series.starts_at + WEEK


async def test_a_weekly_night_keeps_the_servers_clock_whatever_its_zone_becomes(night):
    await night.admin.slash("night start", at="fri 18:00 UTC", weekly=True)
    await in_helsinki(night)
    assert clock(plan_of(night).starts_at) == "Fri 02 Jan 20:00"
    summer = successor(replace(plan_of(night), phase=Phase.OVER), night.now + 25 * WEEK)
    assert clock(summer.starts_at) == "Fri 26 Jun 20:00"

    await night.admin.slash("admin settings", time_zone="İstanbul")
    assert clock(plan_of(night).starts_at, "Europe/Istanbul") == "Fri 02 Jan 20:00"


def test_an_hour_that_the_clocks_skip_moves_only_that_week():
    first = datetime(2027, 3, 21, 3, 30, tzinfo=ZoneInfo("Europe/Helsinki")).timestamp()
    weeks = [planned(1, 1, 1, first, 60, weekly=True, zone="Europe/Helsinki")]
    for _ in range(2):
        weeks.append(successor(replace(weeks[-1], phase=Phase.OVER), weeks[-1].ends_at))
    assert [clock(one.starts_at)[-5:] for one in weeks] == ["03:30", "04:30", "03:30"]


async def test_those_who_marked_the_event_are_called_and_it_ends_with_the_night(night, evening):
    await night.ann.slash("night start", at="in 1 hour")
    (event,) = events(night)
    await night.bob.member.subscribe_event(event.id)
    await night.wait(HOUR - 600)
    await night.cat.member.subscribe_event(event.id)
    await night.wait(600)
    assert evening.pings() == [[night.bob.id], [night.bob.id, night.cat.id]]
    await night.ann.slash("night end")
    assert not events(night)


async def test_a_private_channel_gets_no_event(night):
    await night.ann.slash("night start", at="in 1 hour")
    hidden = discord.PermissionOverwrite(view_channel=False)
    with night.env._bot_scope():
        channel = night.bot.get_channel(night.channel.id)
        await channel.set_permissions(channel.guild.me, view_channel=True)
        await channel.set_permissions(channel.guild.default_role, overwrite=hidden)
    await night.env.settle()
    assert not events(night)
    await night.restart()
    assert plan_of(night) and not events(night)


async def test_a_passing_error_loses_no_event_and_leaves_none_behind(night):
    night.env.inject_error("POST", "/guilds/*/scheduled-events", status=503, code=0)
    await night.ann.slash("night start", at="in 2 hours")
    await night.wait(61)
    assert len(events(night)) == 1
    night.env.inject_error("DELETE", "/guilds/*/scheduled-events/*", status=503, code=0)
    await night.ann.tap(await night.ann.slash("night end"), "Call it off")
    await night.wait(61)
    assert not events(night)


@pytest.mark.logs_errors
async def test_a_reminder_goes_out_once_though_that_was_never_saved(night, evening, monkeypatch):
    plan = await night.ann.slash("night start", at="in 1 hour")
    await night.bob.tap(plan, "Join")
    with monkeypatch.context() as patch:
        patch.setattr(NightStore, "save", refuse)
        await night.wait(HOUR - 890)
    await night.restart(down_for=400)
    await night.wait(30)
    assert evening.pings() == [[night.bob.id]] and plan_of(night).reminded


async def test_a_stale_reminder_is_skipped(night, evening):
    await night.bob.tap(await night.ann.slash("night start", at="in 1 hour"), "Join")
    await night.restart(down_for=HOUR - 60)
    await night.wait(59)
    assert not evening.pings()


def test_a_regular_who_misses_four_in_a_row_is_no_longer_called():
    week = replace(planned(1, 1, 1, 0, 60, weekly=True), regulars=(Regular(1), Regular(2)))
    for phase in (Phase.OVER, Phase.SKIPPED, Phase.OVER, Phase.OVER, Phase.OVER):
        assert week.invited == [1, 2]
        week = successor(replace(week, phase=phase, players=(Player(2, "", "", Attendance.IN),)), 0)
    assert week.invited == [2]


async def test_the_best_four_nights_count_and_an_upgrade_leaves_past_months_alone(night):
    await past_nights(night, 1, 12, "2026-01")
    seasons, database = night.bot.nights.seasons, night.services.database
    totals = {one.name: one.points for one in await seasons.season(night.guild.id, "2026-01")}
    assert totals == {"Ann": 12, "Bob": 12, "Cat": 8, "Dan": 4}

    await database.run("UPDATE night_results SET season = NULL, began_at = ?", night.now)
    await database.run("UPDATE seasons SET points = 99")
    await database.run("INSERT INTO seasons SELECT user, guild, '2025-12', 99, 1, 1 FROM seasons")
    await night.restart()

    seasons = night.bot.nights.seasons
    assert {one.points for one in await seasons.season(night.guild.id, "2025-12")} == {99}
    assert {
        one.name: one.points for one in await seasons.season(night.guild.id, "2026-01")
    } == totals


async def test_a_new_clock_time_keeps_the_day_and_those_signed_up_are_told(night, evening):
    await night.admin.slash("admin settings", time_zone="Helsinki")
    day = local_time(night.now + 3 * 86_400, "Europe/Helsinki")
    plan = await night.admin.slash("night start", at=f"{day:%A} 20:00", weekly=True)
    await night.ann.tap(plan, "Join")

    await night.admin.fill(await night.admin.tap(plan, "Edit"), "Time and title", at="19:00")

    (moved,) = night.bot.nights.registry
    assert f"{local_time(moved.starts_at, moved.zone):%F %H:%M}" == f"{day:%F} 19:00"
    assert "is not on" in night.messages()[-1].text and evening.pings() == [[night.ann.id]]


async def test_a_regular_who_leaves_is_not_called_that_week_but_the_next(night, evening):
    plan = await night.admin.slash("night start", at="in 2 hours", minutes=10, weekly=True)
    await night.ann.tap(plan, "Every week")
    assert "Don't call me" in (await night.ann.tap(plan, "Leave")).labels

    await night.wait(3 * HOUR)
    assert not evening.pings()
    await night.wait(WEEK - HOUR - 600)
    assert evening.pings() == [[night.ann.id]]
