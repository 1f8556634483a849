"""Whole evenings through the real bot."""

import discord
import pytest

from bot.nights.games import RESULT_SECONDS
from bot.nights.rounds import GRACE
from bot.tables.export import Export, export
from bot.tables.replay import finished_game
from bot.tables.verify import verify

SILENT = 1 << 12


def ids(*players):
    return sorted(one.id for one in players)


def alerts(night, player):
    """The messages that were sent to where a player would be notified of them."""
    places = (night.channel.id, player.member.user.dm_channel.id)
    paths = [f"/channels/{place}/messages" for place in places]
    sent = (one for one in night.env.http_requests if one.method == "POST" and one.path in paths)
    return [one for one in sent if not (one.json or {}).get("flags", 0) & SILENT]


async def test_four_friends_share_every_game_in_the_channel_on_one_panel_each(
    night, evening, short_rounds
):
    ann, *_ = players = await evening.begin(4, minutes=10, game="leader", pace="relaxed")
    (panel,), (table,), board = ann.dms, evening.tables, night.board.id
    assert table.channel == night.channel.id and not evening.threads and table.rules.first_out
    assert "Round 1 of 3" in evening.message.text and "Round 1 of 3" in panel.text and panel.hand

    await evening.play(players, until=lambda: evening.tables[0].choosers, pace=1)
    await evening.finish_game()
    sums = evening.sums()
    assert max(sums.values()) == 10 and set(evening.points().values()) == {0}
    assert f"in this round, with {sums['Ann']}" in panel.text and "Break" in panel.labels
    assert "**+10**" in night.board.text and "Rematch" not in night.board.labels

    await night.wait(RESULT_SECONDS)
    assert panel.hand and night.board.id == board and night.board.controls("hand")
    await evening.skip_on(until=lambda: evening.state.rounds_played)
    assert "Round 2 of" in panel.text and "Last round you came" in panel.text
    assert sum(evening.points().values()) in (19, 20, 21)
    await evening.skip_on(until=lambda: evening.state.round.is_final)
    assert "The final: double points" in panel.text and "The final" in evening.message.text

    live = evening.message.id
    await evening.skip_on(until=lambda: not evening.state)
    winner = next(one for one in players if f"{one.name} is champion!" in evening.message.text)
    assert evening.message.id != live and f"1st {winner.name}" in evening.message.alt
    assert "You are champion!" in winner.panel.text and [one.id for one in ann.dms] == [panel.id]
    assert len(alerts(night, ann)) == 2 and not evening.pings()
    assert len(night.messages()) == 3, (
        "the champion, and a board from before the final and one for it"
    )
    assert f"🏆 {winner.name}" in (await night.dan.tap(evening.message, "Standings")).text
    assert "rating **" in (await ann.slash("stats")).text


async def test_seven_play_in_threads_wait_with_a_game_to_watch_and_meet_in_the_final(
    night, evening, short_rounds
):
    players = await evening.begin(7, minutes=10, game="leader", pace="relaxed")
    assert sorted(len(one.seats) for one in evening.tables) == [3, 4] and len(evening.threads) == 2
    assert all(f"<#{thread}>" in evening.message.text for thread in evening.threads)
    first = {frozenset(seat.user for seat in one.seats) for one in evening.tables}

    await evening.skip_on(until=lambda: night.now > evening.state.round.last_call - 38)
    await night.wait(30)
    await evening.finish_game()
    await night.wait(RESULT_SECONDS)
    idle = next(one for one in players if not evening.table_of(one))
    assert "Next round by" in idle.panel.text and "```" not in idle.panel.text
    assert evening.tables[0].seats[0].name in idle.panel.alt
    await evening.skip_on(until=lambda: evening.state.rounds_played)
    assert not first & {frozenset(match.members) for match in evening.state.matches}

    await evening.skip_on(until=lambda: evening.state.round.is_final)
    leader = next(one for one in players if one.name == next(iter(evening.points())))
    assert "You play for the title" in leader.panel.text
    await night.wait(15)
    assert evening.table_of(leader).channel == night.channel.id
    await evening.skip_on(until=lambda: not evening.state)
    await night.wait(30)
    threads = [night.env.backend.get_channel(one) for one in evening.threads]
    assert "🏆" in evening.message.text and all(one.thread_metadata.archived for one in threads)
    assert all(len(one.dms) == 1 for one in players)


async def test_with_no_dms_one_panel_in_the_channel_lasts_from_game_to_game(night, evening):
    await night.ann.slash("night start", game="leader")
    welcome = await night.bob.tap(evening.message, "Join")
    assert "by DM" in welcome.text and "Teach me" in welcome.labels
    await night.bob.tap(welcome, "Play here, with no DM")
    assert not night.bob.dms and "The cards come" in welcome.text

    await night.wait(15)
    hand = welcome.hand
    await evening.finish_game()
    assert "in this round, with" in welcome.text
    await night.wait(RESULT_SECONDS)
    assert welcome.hand not in ([], hand) and not night.bob.dms

    await night.restart()
    await evening.finish_game()
    assert "in this round, with" in welcome.text and len(night.ann.dms) == 1


async def test_somebody_whose_dms_are_closed_is_told_once_for_the_night(night, evening):
    night.bob.close_dms()
    await evening.one_game(2)
    await night.wait(RESULT_SECONDS)
    assert evening.pings() == [[night.bob.id]]
    assert (await night.bob.tap(evening.message, "My hand")).hand


async def test_a_latecomer_watches_and_sits_in_for_the_next_game(night, evening):
    await evening.begin(3, game="leader")
    assert (await night.dan.slash("join")).text.startswith("✅")
    panel = night.dan.panel
    assert "You sit in for the next game" in panel.text and "Ann" in panel.alt
    assert "```" not in panel.text and "next game" in (await night.dan.slash("hand")).text
    assert "no game just now" in (await night.dan.slash("draw", where="dm")).text

    await evening.finish_game()
    await night.wait(RESULT_SECONDS)
    assert len(evening.tables[0].seats) == 4 and panel.hand
    for where in (None, "dm"):
        assert (await night.dan.slash("hand", where=where)).hand == panel.hand


async def test_a_ping_is_only_for_somebody_who_seems_absent(night, evening):
    await night.ann.slash("night start", game="burnout")
    await night.wait(300)
    await night.bob.slash("night join")
    await night.wait(15)
    assert evening.pings() == [[night.ann.id]]
    await night.wait(19)
    assert len(evening.pings()) == 1
    await night.wait(1)
    assert evening.pings()[1:] == [[night.on_turn().id]]


async def test_a_night_sets_its_own_rules_and_touches_no_wallet(night, evening):
    await evening.begin(2, pace="relaxed")
    seen = {}
    for _ in range(3):
        seen[evening.tables[0].game_key] = evening.tables[0]
        await night.admin.slash("admin end")
        assert "earns no points" in night.ann.panel.text
        await night.wait(RESULT_SECONDS)
    assert {table.timer for table in seen.values()} == {60} and seen["burnout"].rules.first_burn
    assert seen["valepaska"].rules.doubt_seconds == 12 and len(seen["valepaska"].seats) == 3
    assert not await night.services.database.run("SELECT * FROM ledger")


async def test_two_missed_turns_are_a_break_which_any_tap_ends(night, evening):
    ann, bob = await evening.begin(2, game="burnout")
    await evening.play([bob], until=lambda: "On a break: Ann" in evening.message.text)
    await evening.play([bob], until=lambda: evening.state.finished, pace=1)
    assert "You were away, so this game is worth 0" in ann.panel.text
    assert "Ann **0** (away)" in night.board.text
    await night.wait(30)
    assert evening.sums() == {"Bob": 10, "Ann": 0} and not evening.tables
    assert "Waiting for one more" in bob.panel.text and "You are on a break" in ann.panel.text
    await ann.tap(evening.message, "Standings")
    await night.wait(10)
    assert evening.table_of(ann)

    await evening.play([bob], until=lambda: "On a break: Ann" in evening.message.text)
    await ann.tap(ann.panel, "I'm back")
    assert "On a break" not in evening.message.text


async def test_a_break_keeps_the_game_in_hand_and_giving_it_up_is_worth_nothing(night, evening):
    ann, bob, cat, dan = await evening.begin(4, game="leader")
    assert "is still on" in (await ann.tap(evening.message, "Break")).text and ann.panel.hand
    await bob.tap(await bob.slash("night leave"), "Leave the game")
    assert "You have left the night" in bob.panel.text

    await evening.finish_game()
    assert "Bob **0** (left the game)" in night.board.text and "on a break" in ann.panel.text
    await night.wait(RESULT_SECONDS)
    assert ids(cat, dan) == sorted(seat.user for seat in evening.tables[0].seats)
    await ann.tap(ann.panel, "I'm back")
    assert "You sit in for the next game" in ann.panel.text


async def test_ending_a_night_gives_the_last_games_five_minutes(night, evening):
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
    assert not evening.state and "🏆" in evening.message.text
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


async def test_an_ordinary_table_that_has_the_channel_sends_the_night_to_a_thread(night, evening):
    await night.cat.slash("leader", computers=1)
    await evening.begin(2, game="leader")
    await night.restart()
    assert [table.channel for table in evening.tables] == evening.threads
    assert f"<#{night.channel.id}>" in (await night.cat.slash("hand")).text
    assert "Round 1 of 6" in (await night.ann.slash("hand")).text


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
