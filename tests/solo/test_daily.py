"""`/daily`."""

import asyncio
import json
import os
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import replace
from datetime import UTC, date, datetime
from functools import partial

import pytest

from bot.engine.game import Level
from bot.games import GAMES
from bot.solo.daily import GRACE, WORTHWHILE, rehearse, worthwhile_seed
from bot.solo.daily_store import Dailies, Deal
from bot.storage import personal
from bot.storage.backup import back_up_daily
from bot.storage.guilds import KEPT_AFTER_REMOVAL
from bot.tables.opening import Opening, set_up
from bot.tables.replay import finished_game
from bot.tables.workers import Workers
from tests.club import PRESENTERS
from tests.solo.answers import ANSWERS
from tests.solo.playing import offered, play_on, table_of

DAY = 86_400


@pytest.fixture
async def night(night):
    """At six in the morning, and without pictures, which take most of the time."""
    await night.wait((6 * 3600 - night.now) % DAY)
    for player in night.players[:3]:
        await player.slash("preferences", text_only=True)
    return night


async def finish(player, game="leader"):
    """The result, and the table's number."""
    panel = await player.slash("daily", game=game)
    number = table_of(player).id
    await play_on(player, panel)
    return panel, number


async def record(player, number):
    store = player.night.services.registry.store
    return await finished_game(store, number, None, player.id, float("inf"))


def points(seen):
    return int(re.search(r"Score: (\d+)", seen.text)[1])


@pytest.mark.parametrize("game", PRESENTERS)
async def test_two_members_games_are_identical_move_for_move(night, game):
    """Bob is slow, moves to his DM, and has the bot restart under him."""
    anns, first = await finish(night.ann, game)
    panel = await night.bob.slash("daily", game=game)
    second = table_of(night.bob).id
    assert panel.private and "Hint" not in panel.labels
    await play_on(night.bob, panel, moves=2, pause=100)
    await night.restart(down_for=3600)
    bobs = await night.bob.slash("daily", where="dm")
    await play_on(night.bob, bobs, pause=50)

    one, other = await record(night.ann, first), await record(night.bob, second)
    assert one.moves == other.moves and one.moves
    assert one.table.state == other.table.state and points(anns) == points(bobs) > 0
    assert one.table.rules.model_dump().items() >= one.table.game.for_points.items()
    assert not night.messages() and not await night.services.database.run("SELECT * FROM records")


async def test_todays_table_says_what_a_score_is_made_of(night):
    await finish(night.ann)
    assert "100 for each rival" in (await night.ann.slash("daily", game="leader")).text


async def test_hard_answers_alike_when_there_is_no_worker(night, monkeypatch):
    _, first = await finish(night.ann, "valepaska")

    def no_processes(self):
        raise OSError("none left")

    monkeypatch.setattr(Workers, "_running_pool", no_processes)
    _, second = await finish(night.bob, "valepaska")
    assert (await record(night.ann, first)).moves == (await record(night.bob, second)).moves


def test_computers_answer_alike_in_any_process():
    """Each seat of a seeded game of each kind, at both levels, under two orders of hashing."""
    runs = [
        subprocess.Popen(
            [sys.executable, "-m", "tests.solo.answers"],
            env=os.environ | {"PYTHONHASHSEED": seed},
            stdout=subprocess.PIPE,
            text=True,
        )
        for seed in "12"
    ]
    one, other = (run.communicate()[0].splitlines() for run in runs)
    assert one == other and len(one) == ANSWERS * len(GAMES)


def test_a_deal_that_is_over_too_soon_is_passed_over(seeded):
    game = GAMES["burnout"]
    opening = Opening(0, 0, 1, "Ann", game, game.short_rules(), 0, False, salt="daily")
    opening = replace(opening, computers=[Level.NORMAL] * 2)

    def moves(seed):
        return rehearse(set_up(1, opening, 0, False, seed))

    assert min(moves(str(seed)) for seed in range(12)) < WORTHWHILE.start
    assert all(moves(worthwhile_seed(opening)) in WORTHWHILE for _ in range(12))


async def test_the_first_two_to_ask_get_the_same_deal(night):
    dailies, now = night.bot.solo.dailies, night.now
    ask = partial(dailies.renew, 1, "leader", now, 5, lambda day: now + 60)
    assert {one.seed for one in await asyncio.gather(ask("one"), ask("other"))} == {"one"}


async def test_it_is_in_a_backup_and_goes_with_its_server(night):
    await finish(night.ann)
    names = ("daily_deals", "daily_attempts", "daily_habits", "tables")
    copy = back_up_daily(night.settings.database, date(2030, 1, 1))
    with closing(sqlite3.connect(copy)) as reader:
        assert all(reader.execute(f"SELECT * FROM {name}").fetchall() for name in names)

    await night.services.guilds.note_present([], night.now)
    assert await night.services.guilds.purge(night.now + KEPT_AFTER_REMOVAL) == [night.guild.id]
    for name in names:
        assert not await night.services.database.run(f"SELECT * FROM {name}")


async def test_help_names_all_three(night):
    commands = await night.ann.tap(await night.ann.slash("help"), "Commands")
    line = re.search("On your own: .*", commands.text)[0]
    assert all(word in line for word in ("/learn", "/daily", "DM"))


async def test_each_server_game_and_day_has_a_seed_of_its_own(night):
    other = night.env.create_guild()
    member, channel = other.add_member(night.ann.member.user), other.create_text_channel("c")
    await night.env.settle()
    await member.slash(channel, "daily", game="leader")
    for game in ("leader", "burnout"):
        await night.ann.slash("daily", game=game)
    seeds = {table.seed for table in night.services.registry}
    assert len((await night.ann.slash("daily", where="dm")).controls("daily")) == 2
    await night.wait(DAY)
    await night.ann.slash("daily", game="leader")
    assert len(seeds | {table_of(night.ann).seed}) == 4


async def test_nothing_of_the_deal_gets_out_until_the_day_is_over(night):
    ann = night.ann
    panel = await ann.slash("daily", game="leader")
    table = table_of(ann)
    assert "no hints" in (await ann.slash("hint")).text
    await night.wait(5)
    more = await ann.tap(panel, "More")
    await play_on(ann, panel)
    await ann.tap_old(panel, f"cn1:more:{table.id}::")
    for action in ("replay", "export", "review"):
        assert "stays shut" in (await ann.tap_old(more, f"cn1:{action}:{table.id}::")).text
    assert "stays shut" in (await ann.slash("replay", table=table.id)).text
    for command in ("replay", "review"):
        assert "stays shut" in (await ann.slash(command)).text
    assert (await night.bob.slash("replay")).text.startswith("🚫")
    assert not await night.bob.suggest("replay", "table")
    data = await personal.gather(night.services.database, ann.id)
    assert data["daily_deals"][0]["score"] == points(panel)
    assert table.seed not in json.dumps(data) + "".join(one.text for one in ann.private_messages)

    shared = await ann.tap(panel, "Share")
    assert not shared.private and points(shared) == points(panel)
    assert not re.search("[♣♦♥♠]", shared.text) and not shared.alt
    assert (await night.bob.tap(shared, "Play today's deal")).private
    assert table_of(night.bob).seed == table.seed

    await night.wait(table.terms.closes_at - night.now - 1)
    assert "stays shut" in (await ann.slash("replay", table=table.id)).text
    await night.wait(1)
    assert not len(night.services.registry)
    replay = await ann.tap(await ann.tap(panel, "Today's table"), "Replay")
    assert replay.controls("export")
    assert f"Table {table.id}" in (await ann.slash("review")).text
    assert (await night.admin.slash("replay", table=table.id)).text.startswith("🚫")


@pytest.mark.parametrize("way_out", ["leave", "end", "privacy forget"])
async def test_no_way_out_earns_another_attempt(night, way_out):
    ann = night.ann
    await ann.slash("daily", game="leader")
    question = await ann.slash(way_out)
    assert len(night.services.registry) == 1
    await ann.tap(question, question.labels[0])
    await night.restart()

    answer = await ann.slash("daily", game="leader")
    assert re.search("scores nothing|had your attempt", answer.text)
    assert not len(night.services.registry)
    await night.wait(2 * DAY)
    assert not await night.services.database.run("SELECT * FROM daily_marks")
    assert (await ann.slash("daily", game="leader")).hand


async def test_forgetting_takes_a_player_off_the_table_and_out_of_the_file(night):
    await finish(night.ann)
    panel, _ = await finish(night.bob)
    assert "`1` Ann" in (await night.bob.tap(panel, "Today's table")).text
    await night.ann.tap(await night.ann.slash("privacy forget"), "Forget me")

    table = await night.bob.slash("daily")
    assert "Ann" not in table.text and "1 player has finished" in table.text
    for name in ("daily_attempts", "daily_habits", "uncounted"):
        sql = f"SELECT * FROM {name} WHERE user = ?"
        assert not await night.services.database.run(sql, night.ann.id)
    assert str(night.ann.id).encode() not in night.settings.database.read_bytes()


async def test_a_streak_grows_by_the_day_and_a_missed_day_ends_it(night):
    streaks = []
    for days in (1, 2, 0):
        panel, _ = await finish(night.ann)
        streaks.append(re.search(r"🔥 (\d)", panel.text)[1])
        await night.wait(days * DAY)
    assert streaks == ["1", "2", "1"]


async def test_the_day_follows_the_time_zone_and_no_change_of_it_brings_a_second_deal(night):
    await night.admin.slash("admin settings", time_zone="Tokyo")
    panel = await night.ann.slash("daily", game="leader")
    first = table_of(night.ann)
    ends = datetime.fromtimestamp(first.terms.closes_at - GRACE, UTC)
    assert (ends.hour, ends.minute, ends.toordinal()) == (15, 0, first.terms.note["day"])
    assert "1 daily deal is in play" in (await night.admin.slash("admin tables")).text
    assert (await night.admin.slash("admin end", table=first.id)).text.startswith("🚫")

    await night.admin.slash("admin settings", time_zone="Honolulu")
    await night.bob.slash("daily", game="leader")
    assert table_of(night.bob).seed == first.seed

    await night.wait(ends.timestamp() - night.now + 60)
    panel = await night.ann.slash("daily")
    assert offered(panel) and table_of(night.ann).id == first.id
    await night.wait(GRACE)
    await night.cat.slash("daily", game="leader")
    later = table_of(night.cat)
    assert later.terms.note["day"] == first.terms.note["day"] + 1 and later.seed != first.seed


async def test_refusals(night):
    assert "on a server first" in (await night.ann.slash("daily", where="dm")).text
    await night.services.guilds.amend(night.guild.id, games_off=("leader",))
    assert "turned that game off" in (await night.ann.slash("daily", game="leader")).text
    await night.ann.slash("daily")
    assert table_of(night.ann).game_key != "leader"


async def test_the_days_table_costs_no_more_with_ten_times_the_history(night):
    """Counted in steps of SQLite's machine."""
    database, today = night.services.database, date(2030, 1, 1).toordinal()
    dailies, deal, costs = Dailies(database), Deal(1, "leader", today, 0), []
    for days in (30, 300):
        rows = [
            (user, 1, "leader", today - ago, user, f"P{user}", 100 + user // 2, 1, 1)
            for user in range(1, 21)
            for ago in range(days)
        ]
        async with database.transaction() as session:
            await session.run_many(f"REPLACE INTO daily_attempts VALUES (?{', ?' * 8}, 1)", rows)
        steps = []
        await database._connection.set_progress_handler(lambda steps=steps: steps.append(1), 1)
        day = await dailies.day_table(deal, 3, 8)
        await dailies.habits(3)
        await database._connection.set_progress_handler(None, 1)
        costs.append(len(steps))
    assert 0 < costs[1] <= costs[0]
    assert [one.user for one in day.best] == [20, 18, 19, 16, 17, 14, 15, 12]
    assert (day.finishers, day.position, day.before.day) == (20, 18, today - 1)
