"""A taken channel stops nobody."""

import discord
import pytest

from bot.tables.export import export
from bot.tables.reading import read_export
from bot.tables.replay import finished_game
from bot.tables.verify import verify
from tests import positions
from tests.players import by_taps, play_out
from tests.positions import refused


def label(seen, action):
    return seen.controls(action)[0]["label"]


def called(night):
    return {
        user for one in night.messages() if one.stored.content for user in one.stored.ping_user_ids
    }


async def verified(night, table=1):
    game = await finished_game(night.services.registry.store, table, night.guild.id)
    verify(read_export(export(game).encode()))
    return game.table


async def test_a_second_table_opens_in_a_thread_as_it_was_asked_for(night):
    await night.ann.slash("leader", computers=1, timer=0)
    options = {
        "limit": 31,
        "arranging": "strict",
        "stake": 50,
        "distinct_suits": True,
        "timer": 120,
    }
    offer = await refused(night, night.bob.slash("burnout", **options), "already a table")
    assert "50 chips" in label(offer, "thread")
    button = offer.controls("thread")[0]["custom_id"]

    await night.bob.tap(offer, label(offer, "thread"))
    await night.bob.tap_old(offer, button)

    (table,) = night.services.registry.seating(night.bob.id)
    assert f"<#{table.channel}>" in offer.text and table.timer == options.pop("timer")
    assert table.rules == table.game.rules_type(**options) and table.wallet_stake == 50
    assert "Russian Burnout" in night.messages(table.channel)[-1].text
    (listing,) = (await night.cat.slash("table")).followups
    assert (
        listing.private and f"<#{table.channel}>" in listing.text and "5 free seats" in listing.text
    )


async def test_the_sixth_is_offered_a_thread_and_the_seventh_is_shown_it(night):
    await night.open("leader", 5, jokers=True)
    fay, gus = night.players[5:7]
    offer = await refused(night, fay.tap(night.board, "Join"), "Every seat")
    await fay.tap(offer, "Open in a thread")
    (table,) = night.services.registry.seating(fay.id)
    assert table.rules.jokers
    await refused(night, gus.slash("join"), f"<#{table.channel}>", "4 free seats")


async def test_without_the_permission_the_offer_says_what_to_grant(night):
    await night.open("leader", 1)
    offer = await night.bob.slash("leader")
    with night.env._bot_scope():
        denied = discord.PermissionOverwrite(create_public_threads=False)
        channel = night.env.bot.get_channel(night.channel.id)
        await channel.set_permissions(channel.guild.me, overwrite=denied)
    await refused(night, night.bob.tap(offer, "Open in a thread"), "Create Public Threads")


@pytest.mark.parametrize("game", ["leader", "valepaska", "burnout"])
async def test_a_latecomer_plays_a_computers_seat_unrated_and_for_no_wallet(night, game):
    ann, bob, cat = night.players[:3]
    await night.open(game, 2, preset="quick", timer=0)
    await ann.slash("computer")
    await ann.slash("start")
    offer = await refused(night, cat.tap(night.board, "My hand"), "no seat")

    await cat.tap(offer, "Play for Pixel")

    assert (
        len(offer.hand) == len(night.table.state.hands[2]) and "Cat took over" in night.board.text
    )
    await refused(night, cat.slash("end"), "dealt in")
    await play_out(night, [ann, bob, cat], by_taps)
    table = await verified(night)
    assert {user for user, _, _ in table.ratings} == {ann.id, bob.id}
    assert not await night.services.records.of(night.guild.id, cat.id)
    assert not await night.services.database.run("SELECT 1 FROM ledger WHERE reason = 'pot'")

    await cat.tap(await cat.slash("privacy forget"), "Forget me")
    assert str(cat.id) not in str(await night.services.database.run("SELECT * FROM tables"))
    await verified(night)


async def test_nobody_who_has_seen_a_hand_gets_another(night):
    ann, bob, cat = night.players[:3]
    await night.open("leader", 2, timer=0)
    for command in ("computer", "computer", "start"):
        await ann.slash(command)
    offer = await cat.slash("join")
    first, second = (one["custom_id"] for one in offer.controls("take_over"))
    await cat.tap_old(offer, first)
    await cat.slash("leave")
    await bob.tap(await bob.slash("leave"), "Leave the game")

    for player in (cat, bob):
        offer = await player.slash("join")
        assert not offer.controls("take_over")
        await refused(night, player.tap_old(offer, second), "seen one hand")
    assert night.table.seats[2].is_computer and "Pixel" in night.board.alt


async def test_the_game_goes_on_for_a_latecomer_and_ends_when_they_go(night):
    await night.ann.slash("leader", computers=2, timer=0)
    await night.bob.tap(await night.bob.slash("join"), "Play for Gizmo")
    await night.ann.tap(await night.ann.slash("leave"), "Leave the game")
    assert night.table.is_open
    await night.bob.slash("leave")
    assert (await verified(night)).places[0] == 3


async def test_the_host_can_take_a_seat_back_from_a_latecomer(night):
    await night.ann.slash("leader", computers=1, timer=0)
    await night.bob.tap(await night.bob.slash("join"), "Play for Pixel")
    await night.ann.slash("unseat", player=night.bob.member)
    assert night.table.seats[1].is_computer


@pytest.mark.parametrize("opened_by", ["Rematch", "command"])
async def test_whoever_asks_is_called_for_the_next_game_once(night, opened_by):
    ann, _ = await positions.leader(night, "7c", "7d 2h", timer=0)
    for player in (night.cat, night.dan):
        asked = await player.tap(await player.slash("join"), "Call me next game")
    await night.dan.tap(asked, "Don't call me")
    await night.restart()
    await ann.slash("play", cards="7c")
    assert not called(night)

    await (ann.tap(night.board, "Rematch") if opened_by == "Rematch" else ann.slash("valepaska"))

    assert called(night) - {night.bob.id} == {night.cat.id} and night.cat.id in night.table.held
    await ann.slash("end")
    await ann.slash("leader")
    assert not night.table.held


async def test_a_person_who_waits_comes_before_a_computer(night):
    await night.ann.slash("leader", computers=4, timer=0)
    await night.bob.tap(await night.bob.slash("join"), "Call me next game")
    await play_out(night, [night.ann], by_taps)
    await night.ann.tap(night.board, "Rematch")
    await night.bob.tap(night.board, "Join")
    assert [seat.is_person for seat in night.table.seats] == [True, False, False, False, True]


async def test_watchers_and_those_who_are_out_follow_the_table(night):
    ann, bob, _ = await positions.leader(night, "7c", "7d 7h 2h", "7s 2s 3s", timer=0)
    watching = await night.dan.tap(await night.dan.slash("hand"), "Watch")
    await ann.tap(ann.panel, ann.panel.labels[0])
    await night.wait(2)
    await bob.slash("play", cards="7d")
    await night.wait(2)

    assert "Bob played" in watching.text and "Bob played" in ann.panel.text
    assert watching.private and "```" not in watching.text and "2♥" not in watching.alt
    await night.wait(20 * 60)
    await night.cat.slash("play", cards="7s")
    assert "Cat played" in (await ann.tap(ann.panel, "Watch")).text
