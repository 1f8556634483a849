"""Whole evenings through the real bot."""

import discord
import pytest

from bot.nights.step import GRACE
from bot.tables.export import Export, export
from bot.tables.replay import finished_game
from bot.tables.verify import verify


def ids(*players):
    return sorted(one.id for one in players)


async def test_a_night_from_its_start_to_its_champion(night, evening):
    players = await evening.begin(3, game="leader", minutes=10)
    first, (thread,) = evening.message.id, evening.threads
    assert f"<#{thread}> Follow the Leader\n-# Ann, Bob, Cat" in evening.message.text
    assert evening.pings(thread) == [ids(*players)]
    assert f"<#{thread}>" in next(one.text for one in night.messages(thread) if one.stored.content)

    await evening.play(players, until=lambda: evening.state.finished)
    points = evening.points()
    assert list(points.values()) == [10, 5, 0] and evening.message.id == first
    (result,) = night.messages(thread)
    assert "Rematch" not in result.labels and "Standings" in result.labels

    await night.wait(5)
    assert [table.channel for table in evening.tables] == evening.threads == [thread]
    await evening.sleep_until_over()
    winner = next(iter(points))
    assert evening.message.id != first and f"{winner} is champion!" in evening.message.text
    assert f"1st {winner} · 10 points" in evening.message.alt
    standings = (await night.dan.tap(evening.message, "Standings")).text
    assert standings.count(f"🥇 {winner} · 10 points") == 2 and f"🏆 {winner}" in standings
    assert "rating **" in (await night.ann.slash("stats")).text


async def test_the_first_one_out_plays_on_elsewhere_and_everything_means_the_new_table(
    night, evening
):
    players = await evening.begin(4, game="leader")
    (old,), eve = evening.tables, night.players[4]
    answer = await eve.slash("night join")
    assert "once Ann, Bob, Cat or Dan is out" in answer.text and f"<#{old.channel}>" in answer.text
    assert "Eve plays once Ann, Bob, Cat or Dan is out" in evening.message.text

    watching = await eve.tap(answer, "Watch")
    assert watching.private and "Ann" in watching.alt and "```" not in watching.text

    latecomers = [*night.players[4:], night.admin]
    for player in latecomers:
        await player.slash("night join")
    await evening.hurry(until=lambda: len(evening.tables[0].contenders) < 4)
    (first,) = (one for one in players if evening.table_of(one).id != old.id)
    new = evening.table_of(first)
    assert len(evening.tables) == 2 and new.channel != old.channel
    assert evening.pings(new.channel) == [ids(first, *latecomers)]
    assert f"<#{new.channel}>" in first.dms[-1].text
    for where in (None, "dm", evening.thread(old.channel)):
        panel = await first.slash("hand", where=where)
        assert f"<#{new.channel}>" in panel.text and panel.hand == first.dms[-1].hand
    assert f"<#{new.channel}>" in (await eve.tap(evening.message, "My hand")).text

    mover = next(one for one in (first, *latecomers) if new.seat_of(one.id) == new.prompts[0].seat)
    card, *_ = await mover.suggest("play", "cards")
    assert (await mover.slash("play", cards=card)).text.startswith("✅")
    assert evening.table_of(eve).moves == 1


async def test_eight_make_two_fours_and_touch_no_wallet(night, evening):
    night.players.append(night.add_player("Hal"))
    await night.ann.slash("night start", at="in 1 minute", game="burnout")
    for player in night.players:
        await player.slash("night join")
    await night.wait(60)
    assert [len(table.seats) for table in evening.tables] == [4, 4]
    assert {(table.timer, table.rules.limit) for table in evening.tables} == {(30, 31)}
    assert not await night.services.database.run("SELECT * FROM ledger")


async def test_two_missed_turns_are_a_break_which_any_tap_ends(night, evening):
    ann, bob = await evening.begin(2, game="leader")
    await evening.play([bob], until=lambda: "On a break: Ann" in evening.message.text)
    await ann.tap(ann.panel, "I'm back")
    assert "On a break" not in evening.message.text

    await evening.play([bob], until=lambda: evening.state.finished, pace=1)
    await night.wait(30)
    assert evening.points() == {"Bob": 10, "Ann": 0} and not evening.tables
    assert "Bob is waiting for somebody to join" in evening.message.text
    await ann.tap(evening.message, "Standings")
    await night.wait(5)
    assert evening.table_of(ann)


async def test_a_break_or_leaving_keeps_the_points_and_the_game_in_hand(night, evening):
    ann, bob, cat = players = await evening.begin(3, game="leader")
    assert "is still on" in (await ann.tap(evening.message, "Break")).text
    await evening.play(players, until=lambda: not evening.tables[0].yet_to_move)
    goodbye = await bob.slash("night leave")
    await bob.tap(goodbye, "Leave the game")
    assert "once that has ended" in (await bob.slash("night join")).text
    await bob.slash("night leave")

    await evening.play(players, until=lambda: evening.state.finished, pace=2)
    await night.wait(200)
    points = evening.points()
    assert points["Bob"] == 0 and sorted(points.values()) == [0, 5, 10] and not evening.tables
    assert "when I deal you in" in (await cat.slash("hand")).text
    assert "/night join" in (await night.dan.slash("join")).text
    await ann.tap(evening.message, "Join")
    await night.wait(5)
    assert evening.table_of(ann) and evening.points() == points


async def test_the_last_games_get_five_minutes_and_then_end_as_they_stand(night, evening):
    ann, bob = players = await evening.begin(2, game="burnout")
    (table,) = evening.tables
    assert "Only whoever started" in (await bob.slash("night end")).text
    assert "No more tables" in (await ann.slash("night end")).text
    assert "Time is up" in evening.message.text and "Join" not in evening.message.labels
    assert "Time is up" in (await night.cat.slash("night join")).text

    for _ in range(GRACE // 29):
        await evening.round(players, pace=29)
    await night.wait(GRACE % 29 - 1)
    assert evening.tables
    await night.wait(1)
    assert not evening.state
    assert "Time was up" in night.messages(table.channel)[-1].text and "🏆" in evening.message.text
    assert evening.pings()[-1] == ids(*players)
    game = await finished_game(night.services.registry.store, table.id, table.guild)
    assert game.moves[-1][1].verb == "time_up"
    verify(Export.model_validate_json(export(game)))


async def test_a_moderator_ends_it_at_once_and_without_a_game_there_is_no_champion(night, evening):
    await evening.begin(2)
    moderator = night.add_player("Mod", discord.Permissions(manage_messages=True))
    await moderator.tap(await moderator.slash("night end"), "End them now")
    assert "no champion" in evening.message.text and not evening.tables
    assert "/night start" in (await night.ann.slash("night join")).text
    assert not await night.services.database.run("SELECT * FROM nights")


async def test_the_message_is_kept_in_sight(night, evening):
    await night.ann.slash("night start")
    first = evening.message
    for _ in range(8):
        await night.bob.member.send(night.channel, "Hello")
    await night.wait(1)
    assert night.messages()[-1].id == evening.message.id != first.id

    night.env.backend.delete_message(night.channel.id, evening.message.id)
    await night.wait(6)
    assert "Game night" in evening.message.text
    assert "already on" in (await night.bob.slash("night start")).text


async def test_an_ordinary_table_can_share_the_channel(night, evening):
    await evening.begin(2, game="leader")
    await night.cat.slash("leader", computers=1)
    await night.restart()
    assert evening.message and len([one for one in night.messages() if one.controls("hand")]) == 1
    assert f"<#{night.channel.id}>" in (await night.cat.slash("hand")).text
    assert f"<#{evening.threads[0]}>" in (await night.ann.slash("hand")).text


@pytest.mark.parametrize(
    ("settings", "options", "words"),
    [
        ({"games_off": ("leader",)}, {"game": "leader"}, "turned that game off"),
        ({"games_off": ("leader", "valepaska", "burnout")}, {}, "every game off"),
        ({"channels": (1,)}, {}, "open in <#1>"),
        ({}, {"weekly": True}, "Manage Server"),
        ({}, {"at": "20:00"}, "no time zone"),
    ],
)
async def test_what_the_server_does_not_allow(night, evening, settings, options, words):
    await night.services.guilds.amend(night.guild.id, **settings)
    answer = await night.ann.slash("night start", **options)
    assert answer.private and words in answer.text and not evening.shown


async def test_a_game_that_is_turned_off_meanwhile_is_not_dealt(night, evening):
    await night.ann.slash("night start")
    await night.services.guilds.amend(night.guild.id, games_off=("leader", "burnout"))
    await night.bob.slash("night join")
    await night.wait(15)
    (table,) = evening.tables
    assert table.game_key == "valepaska" and table.rules.truthful_leads and len(table.seats) == 3


async def test_a_fourth_game_needs_nothing_of_its_own(fourth_game, night, evening):
    await evening.begin(3, game="eights")
    assert [table.game_key for table in evening.tables] == ["eights"]
