"""Databases and buttons that earlier releases wrote still open, and their games go on."""

import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.tables.export import export
from bot.tables.reading import read_export
from bot.tables.replay import finished_game
from bot.tables.verify import verify
from tests.players import by_taps, play_out
from tests.solo.playing import play_on

FIXTURES = Path(__file__).parent / "fixtures/released"
GAMES = json.loads((FIXTURES / "d018d90-buttons.json").read_text(encoding="utf-8"))
EVENING = json.loads((FIXTURES / "4d5f22b-buttons.json").read_text(encoding="utf-8"))
WEEK = 7 * 86_400


async def upgrade(night, release, old, channels, changes=""):
    """Restart on a release's database, with Discord's ids changed to this simulation's.

    Its old messages are gone.
    """
    people = (*night.players, night.admin)
    ids = dict(zip(old["users"], (player.id for player in people), strict=False))
    ids |= {old["channels"][name]: channel.id for name, channel in channels.items()}
    ids[old["guild"]] = night.guild.id
    script = re.sub(
        r'(?<!"salt":")\b1\d{18}\b',
        lambda found: str(ids.get(int(found[0]), int(found[0]) - 10**16)),
        (FIXTURES / f"{release}.sql").read_text(encoding="utf-8"),
    )
    await night.services.close()
    night.settings.database.unlink()
    with closing(sqlite3.connect(night.settings.database)) as database:
        database.executescript(script + changes)
    await night.restart()
    await night.wait(5)


@pytest.fixture
async def channels(night, request):
    """Upgrades from 4d5f22b, a minute after it stopped by the simulated clock."""
    assert night.now < EVENING["now"]
    await night.wait(EVENING["now"] + 60 - night.now)
    channels = {
        "cards": night.channel,
        "weekly": night.guild.create_text_channel("weekly"),
        "thread": night.env.backend.create_thread(night.channel.id, "Table", night.env.bot.user.id),
    }
    await upgrade(night, "4d5f22b", EVENING["ids"], channels, getattr(request, "param", ""))
    return channels


def points_under(heading, standings):
    """The points, by name, under the first heading that begins with these words."""
    section = standings.text.partition(f"### {heading}")[2].partition("###")[0]
    return {name: int(points) for name, points in re.findall(r"(\w+) · (\d+) point", section)}


async def test_games_in_play_are_finished_from_their_old_buttons(night):
    channels = {game: night.guild.create_text_channel(game) for game in GAMES["ids"]["channels"]}
    await upgrade(night, "d018d90", GAMES["ids"], channels)
    players = night.players[:3]

    for game, night.channel in channels.items():
        written = GAMES["tables"][game]
        (player,) = (one for one in players if one.name == written["player"])
        panel = await player.slash("hand")
        assert night.table.moves == written["moves"] and sorted(panel.hand) == sorted(
            written["hand"]
        )
        assert "🚫" not in (await player.tap_old(panel, written["move"])).text
        assert night.table.moves > written["moves"]
        for button in written["board"]:
            assert "no longer know" not in (await player.tap_old(night.board, button)).text

    for night.channel in channels.values():
        for player in players:
            await player.slash("preferences", no_dms=True)
            await player.slash("hand")
        await play_out(night, players, by_taps)

    for table in range(1, 5):
        game = await finished_game(night.services.registry.store, table, night.guild.id)
        verify(read_export(export(game).encode()))
    assert "2 games" in (await night.ann.slash("stats")).text
    records = await night.services.records.of(night.guild.id, night.ann.id)
    assert {one.game: one.rated_games for one in records}["leader"] == 2
    assert (await night.services.preferences.of(night.cat.id)).two_colours
    wallets = await night.services.database.run(
        "SELECT sum(balance) FROM accounts WHERE kind = 'wallet'"
    )
    assert wallets == [(3000,)]


async def test_a_finished_night_keeps_its_champion_and_its_season(night, channels):
    written = EVENING["finished_night"]

    standings = await night.dan.slash("night standings")

    assert f"🏆 {max(written['points'], key=written['points'].get)}" in standings.text
    standings = await night.dan.tap_old(standings, written["standings"])
    assert points_under("", standings) == written["points"]


async def test_a_running_night_ends_with_its_points_standing(night, channels):
    written = EVENING["running_night"]

    standings = await night.dan.slash("night standings")

    assert points_under("Final standings", standings) == written["points"]
    standings = await night.dan.tap_old(standings, written["buttons"]["Standings"])
    assert points_under("Final standings", standings) == written["points"]
    assert any("is champion" in one.text for one in night.messages())
    assert points_under("Season", standings) == {"Ann": 1 + 3, "Bob": 2 + 2, "Cat": 3 + 1}
    assert standings.text.count("🏆") == 2


async def test_a_weekly_plan_calls_those_who_signed_up_and_comes_again(night, channels):
    written, night.channel = EVENING["weekly_plan"], channels["weekly"]
    eve, gus = night.players[4], night.players[6]
    assert (await eve.tap_old(night.board, written["buttons"]["Join"])).text.startswith("✅")
    assert "Coming: Dan, Gus and Eve" in night.board.text

    await night.wait(written["starts_at"] + 30 - night.now)

    for player in (night.dan, gus, eve):
        await player.tap_old(night.board, written["buttons"]["Join"])
    await night.wait(30)
    for player in (night.dan, gus, eve):
        assert (await player.slash("hand")).hand
    for _ in range(30):
        await night.wait(120)
    assert f"<t:{int(written['starts_at'] + WEEK) // 60 * 60}:F>" in night.board.text


async def test_a_daily_deal_in_play_is_finished_and_lengthens_its_streak(night, channels):
    written, eve = EVENING["daily"], night.players[4]
    panel = await eve.slash("daily", game="leader")
    assert panel.hand == written["hand"]

    assert "🚫" not in (await eve.tap_old(panel, written["move"])).text
    await play_on(eve, panel)

    assert f"🔥 {written['streak'] + 1} days" in panel.text
    assert "Not ranked" in (await eve.slash("daily", game="leader")).text


_VALEPASKA_TOO = """
    INSERT INTO daily_deals SELECT guild, 'valepaska', day, ends_at, seed FROM daily_deals;
    INSERT INTO daily_attempts SELECT user, guild, 'valepaska', day, table_id, name, 200, 2, 3
    FROM daily_attempts WHERE score IS NULL;
"""


@pytest.mark.parametrize("channels", [_VALEPASKA_TOO], ids=["valepaska"], indirect=True)
async def test_a_daily_deal_is_not_ranked_across_a_change_of_its_computers(night, channels):
    ann = night.ann
    await play_on(ann, await ann.slash("daily", game="valepaska"))
    day = (await ann.slash("daily", game="valepaska")).text
    assert "Score:" in day and "Not ranked" in day and "`1` Eve" in day and "Ann" not in day
    assert "2 players have finished" in day

    await night.wait(86_400)
    await play_on(ann, await ann.slash("daily", game="valepaska"))
    day = (await ann.slash("daily", game="valepaska")).text
    assert "Not ranked" not in day and "`1` **Ann" in day and "2 days in a row" in day


async def test_a_lesson_goes_on_from_its_step(night, channels):
    written, fay = EVENING["lesson"], night.players[5]
    panel = await fay.slash("hand")
    assert panel.hand == written["hand"] and written["line"] in panel.text

    assert "🚫" not in (await fay.tap_old(panel, written["moves"][0])).text
    await play_on(fay, panel)

    assert "you came 1st" in panel.text


async def test_old_games_count_head_to_head(night, channels):
    duels = await night.services.database.run("SELECT user, rival, ahead FROM head_to_head")
    user, rival, ahead = max(duels, key=lambda duel: duel[2])
    winner, reader = (next(one for one in night.players if one.id == who) for who in (user, rival))
    assert f"Against you: {ahead} to" in (await reader.slash("stats", player=winner.member)).text
