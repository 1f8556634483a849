"""Members who are banned, go away, fall silent, or cannot be told apart."""

import discord
import pytest

from bot.interactions.members import TRUSTED_SECONDS
from bot.tables.agenda import LOBBY_IDLE, LOBBY_WARNING, LONG_SILENCE
from bot.tables.lobby import HOST_SILENCE
from bot.tables.public import Presence
from tests import positions
from tests.cogs.ledgers import another_server, calls, press, refused, walkover, wallet
from tests.night import Player

HANDS = ("7c 7h", "7d 2h", "7s 2c 2d")


async def ban(night, player):
    night.env.backend.apply_ban(night.guild.id, player.id, None)
    await night.env.settle()


async def go_away(night, player):
    night.guild.remove_member(player.member)
    await night.env.settle()


def called(night, username, nickname):
    return Player(night, night.guild.add_member(night.env.create_user(username), nick=nickname))


def seated(night):
    return [seat.name for seat in night.table.seats]


async def test_a_ban_takes_a_player_from_the_table_at_once(night):
    ann, *_ = await positions.leader(night, *HANDS)
    await ban(night, ann)
    assert night.table.leavers == (0,) and "no longer on this server" in night.board.text


async def test_a_ban_in_a_lobby_frees_the_seat(night):
    ann, _ = await night.open("burnout", 2)
    await ban(night, ann)
    assert seated(night) == ["Bob"] and night.table.host == night.bob.id


@pytest.mark.parametrize("tapping", [True, False])
async def test_somebody_who_has_left_the_server_cannot_play_on_from_their_dm(night, tapping):
    ann, *_ = await positions.leader(night, *HANDS)
    await go_away(night, ann)
    if tapping:
        button = ann.panel.controls("move")[0]["custom_id"]
        answer = await ann.tap_old(ann.panel, button)
    else:
        answer = await ann.slash("play", where="dm", cards="7c")
    assert "no longer on that table's server" in answer.text and night.table.leavers == (0,)


async def test_discord_is_asked_after_a_member_seldom_and_a_failure_unseats_nobody(night):
    ann, *_ = await positions.leader(night, *HANDS, timer=0)
    route = f"/guilds/{night.guild.id}/members/{ann.id}"
    night.env.inject_error("GET", route, status=403, code=50001, times=None)
    for _ in range(3):
        await ann.slash("hand", where="dm")
    assert sum(one.path == route for one in night.env.http_requests) == 1
    assert not night.table.leavers


async def test_a_look_up_that_a_busy_bot_put_off_holds_up_no_later_answer(night):
    ann, *_ = await positions.leader(night, *HANDS)
    permits = [await night.services.members._rate_limit.take() for _ in range(25)]
    for permit in permits:
        permit.expires = float("inf")
    await ann.slash("hand", where="dm")
    await go_away(night, ann)
    assert not night.table.leavers
    for permit in permits:
        permit.expires = 0

    answer = await ann.slash("hand", where="dm")

    assert not refused(answer) and night.table.leavers == (0,)


async def test_somebody_who_has_left_the_server_blocks_no_vote(night):
    ann, bob = await night.open("leader", 2)
    await ann.slash("computer")
    await ann.slash("start")
    await go_away(night, bob)
    assert "closed" in (await ann.slash("end")).text and night.table is None


async def test_a_seat_that_falls_silent_is_given_up_if_its_owner_has_left_the_server(night):
    ann, *_ = await positions.leader(night, *HANDS, timer=0)
    await go_away(night, ann)
    await night.wait(LONG_SILENCE + 1)
    assert night.table.leavers == (0,)


@pytest.mark.parametrize("going", [ban, go_away])
async def test_a_name_leaves_the_rankings_while_its_owner_is_gone(night, going):
    await walkover(night, night.ann, night.bob)
    await going(night, night.ann)
    rankings = await night.bob.slash("rankings")
    assert "Ann" not in rankings.text and "You are **1st** of 1" in rankings.text

    if going is ban:
        night.env.backend.remove_ban(night.guild.id, night.ann.id)
    night.guild.add_member(night.ann.member.user)
    await night.wait(TRUSTED_SECONDS)
    assert "` 1` **Ann**" in (await night.bob.slash("rankings")).text


async def test_somebody_who_was_unseated_stays_out_until_the_host_relents(night):
    ann, bob = await night.open("leader", 2)
    answer = await ann.slash("unseat", player=bob.member)
    assert calls(night) == [
        (f"<@{bob.id}> The host freed your seat at Follow the Leader.", {bob.id})
    ]
    await positions.refused(night, bob.slash("join"), "unseated")
    await positions.refused(night, bob.tap(night.board, "Join"), "unseated")

    await press(ann, answer, "readmit")
    assert not refused(await bob.slash("join")) and not calls(night)


async def test_the_host_cannot_let_back_somebody_whom_a_moderator_unseated(night):
    ann, bob = await night.open("leader", 2)
    await night.admin.slash("admin replace", player=bob.member)
    ((words, pinged),) = calls(night)
    assert "A moderator freed your seat" in words and pinged == {bob.id}
    assert refused(await ann.tap_old(night.board, f"cn1:readmit:{night.table.id}::{bob.id}"))
    assert refused(await bob.slash("join"))


async def test_those_present_can_drop_a_silent_host_who_may_come_back_as_a_guest(night):
    ann, _, cat = await night.open("burnout", 3)
    await night.wait(HOST_SILENCE)
    assert refused(await night.dan.slash("unseat", player=ann.member))

    await cat.slash("unseat", player=ann.member)

    assert night.table.host == cat.id and await wallet(ann) == 1000
    assert not refused(await ann.slash("join"))


async def test_other_peoples_coming_and_going_keeps_no_lobby_for_an_absent_host(night):
    await night.ann.slash("leader")
    await night.wait(LOBBY_IDLE - 200)
    await night.bob.slash("join")
    await night.bob.slash("leave")
    await night.wait(200)
    assert night.table is None


async def test_an_absent_host_gives_way_to_those_who_wait(night):
    await night.ann.slash("leader")
    await night.wait(LOBBY_IDLE - 200)
    await night.bob.slash("join")
    await night.wait(100)
    assert "The host has two minutes" in night.board.text
    assert [pinged for _, pinged in calls(night)] == [{night.ann.id}]
    await night.wait(100)
    assert seated(night) == ["Bob"] and night.table.host == night.bob.id


async def test_a_lobby_warns_before_it_closes_and_a_tap_keeps_it(night):
    ann, _ = await night.open("leader", 2)
    await night.wait(LOBBY_IDLE - LOBBY_WARNING)
    assert "closes within two minutes" in night.board.text
    assert [pinged for _, pinged in calls(night)] == [{ann.id, night.bob.id}]
    assert refused(await night.cat.tap(night.board, "I'm here"))

    await ann.tap(night.board, "I'm here")
    await night.wait(LOBBY_WARNING)
    assert seated(night) == ["Ann", "Bob"] and "closes" not in night.board.text and not calls(night)


@pytest.mark.parametrize("tapping", [True, False])
async def test_a_long_silent_seat_goes_to_a_computer_until_its_owner_is_back(night, tapping):
    ann, bob, _ = await positions.leader(night, *HANDS, timer=0)
    await positions.refused(night, bob.slash("unseat", player=ann.member), "ten minutes")
    await night.wait(LONG_SILENCE)
    assert refused(await night.dan.slash("unseat", player=ann.member))

    assert all("24 hours counts as leaving" in one.text for one in (ann.panel, night.board))
    assert not ann.panel.controls("hand_over") and bob.panel.controls("hand_over")
    await (
        press(bob, night.board, "hand_over") if tapping else bob.slash("unseat", player=ann.member)
    )
    await night.wait(2)
    assert night.on_turn() is bob and night.table.seats[0].presence is Presence.AWAY

    await ann.slash("hand")
    assert night.table.seats[0].is_here and not night.table.leavers


async def test_a_replay_is_for_its_players_and_those_who_can_see_its_channel(night):
    ann, bob, cat, dan = night.players[:4]
    seeing, blind = (discord.PermissionOverwrite(view_channel=on) for on in (True, False))
    hall, night.channel = (
        night.channel,
        night.guild.create_text_channel("den", overwrites={dan.member: blind, cat.member: seeing}),
    )
    await night.env.settle()
    number = await walkover(night, ann, bob)
    night.channel = hall

    for player in (ann, cat):
        assert await player.suggest("replay", "table") == [number]
        replay = await player.slash("replay")
        assert not refused(replay)
    assert not await dan.suggest("replay", "table")
    assert refused(await dan.slash("replay")) and refused(await dan.slash("replay", table=number))
    assert refused(await dan.tap_old(await dan.slash("help"), f"cn1:export:{number}::"))


async def test_a_replay_of_a_private_thread_is_for_its_members(night):
    ann, bob, cat, dan = night.players[:4]
    hall, backend = night.channel, night.env.backend
    thread = backend.create_thread(
        hall.id, "den", ann.id, type=discord.ChannelType.private_thread.value
    )
    for user in (bob.id, cat.id, night.env.bot.user.id):
        backend.add_thread_member(thread.id, user)
    await night.env.settle()
    (night.channel,) = hall.threads
    number = await walkover(night, ann, bob)
    night.channel = hall

    assert not refused(await cat.slash("replay", table=number))
    assert refused(await dan.slash("replay", table=number))


async def test_players_with_the_same_name_or_none_are_told_apart(night):
    names = {"sam_k": "Sam", "sammy": "sam", "ghost": "\u3164\u2800", "dana": "דנה"}
    host, *guests = (called(night, *name) for name in names.items())
    await host.slash("leader")
    for guest in guests:
        await guest.slash("join")
    for name in ("Sam (sam\\_k)", "sam (sammy)", "ghost", "\u2068דנה\u2069"):
        assert f"**{name}**" in night.board.text
    await host.slash("start")
    assert all(name in night.board.alt for name in ("Sam (sam_k)", "sam (sammy)", "ghost"))


async def test_a_new_nickname_reaches_the_table_and_the_rankings(night):
    await walkover(night, night.ann, night.bob)
    await night.deal("leader", 2)
    night.env.backend.edit_member(night.guild.id, night.bob.id, {"nick": "Robert"})
    await night.bob.slash("rules")

    assert "Robert" in night.board.alt and "Bob" not in night.board.alt + night.board.text
    assert "**Robert**" in (await night.ann.slash("rankings")).text


async def test_a_refusal_names_every_table_that_could_be_meant(night):
    there, ann_there = await another_server(night, night.ann)
    side, empty = (night.guild.create_text_channel(name) for name in ("side", "empty"))
    await ann_there.slash("leader", where=there)
    for channel in (night.channel, side):
        await night.ann.slash("leader", where=channel)
    here = [f"<#{night.channel.id}>", f"<#{side.id}>"]

    def named(answer):
        assert answer.text.startswith("🚫")
        return [one for one in (*here, f"<#{there.id}>") if one in answer.text]

    assert named(await night.ann.slash("hand", where=empty)) == here
    assert (
        named(await night.admin.slash("admin replace", where=empty, player=night.ann.member))
        == here
    )
    assert len(named(await night.ann.slash("privacy forget"))) == 3
    assert len(named(await night.ann.slash("draw", where="dm"))) == 3
