"""What a sore loser, a second account or a moderator can and cannot do to a result."""

import json

import discord

from bot.tables.reading import read_export
from bot.tables.verify import verify
from tests import positions
from tests.cogs.ledgers import attached, give_up, press, refused, walkover, wallet, wallets
from tests.players import by_taps, play_out
from tests.storage.club import DAY, audit, once_round

SHORT_HANDS = ("7c", "7d 7h", "7s 2c 2d")


async def stats(player):
    return (await player.slash("stats")).text


async def under_way(night, game, people, **options):
    players = await night.deal(game, people, **options)
    await once_round(night.table, night.submit)
    return players


async def verified_places(player):
    _, data = attached(await press(player, await player.slash("replay"), "export"))
    verify(read_export(data))
    return [one["place"] for one in json.loads(data)["players"]]


async def test_a_leaver_loses_although_the_others_call_the_game_off(night):
    ann, bob, cat = await under_way(night, "burnout", 3, stake=500)
    await give_up(cat)
    await ann.slash("end")
    await bob.slash("end")

    assert await wallets(ann, bob, cat) == [1250, 1250, 500]
    assert "0 wins · 1 loss" in await stats(cat)
    assert await verified_places(ann) == [1, 1, 3]


async def test_a_loser_who_stops_moving_in_an_untimed_game_has_lost(night):
    ann, bob = await positions.leader(night, "7c 7h", "2c 2d 2h", timer=0)
    await ann.slash("play", cards="7c")
    await bob.slash("draw")
    await ann.slash("hand")
    await night.wait(DAY + 1)

    assert "0 wins · 1 loss" in await stats(ann) and "1 win · 0 losses" in await stats(bob)


async def test_the_losers_cannot_vote_a_win_away(night):
    ann, bob, cat = await positions.leader(night, *SHORT_HANDS)
    await ann.slash("play", cards="7c")
    await bob.slash("end")
    await cat.slash("end")

    assert night.over and "1 win" in await stats(ann) and "unrated" not in await stats(ann)
    assert "0 wins" in await stats(bob)


async def test_a_leaver_who_is_forgotten_leaves_the_winner_rated(night):
    ann, bob = await night.open("leader", 2)
    await ann.slash("computer")
    await ann.slash("start")
    await play_out(night, [ann, bob], by_taps, until=lambda: not night.table.yet_to_move)
    await give_up(bob)
    await press(bob, await bob.slash("privacy forget"), "forget")
    await ann.slash("end")

    assert "rating **1,086**" in await stats(ann)


async def test_a_second_account_that_joins_and_leaves_earns_nobody_anything(night):
    ann, bob = await night.deal("burnout", 2, stake=1000)
    await give_up(bob)

    assert night.over and await wallets(ann, bob) == [1000, 0]
    assert "No finished games" in await stats(ann) and "1 loss" in await stats(bob)
    assert await verified_places(ann) == [1, 2]
    await audit(night.services.database)


async def test_a_tap_never_pays_a_stake_that_was_not_on_show(night):
    await walkover(night, night.ann, night.bob, stake=0)
    result = night.board
    await press(night.ann, result, "rematch")
    lobby, (old_join,) = night.board, night.board.controls("join")
    form = await night.ann.tap(lobby, "House rules")
    (stakes,) = [one for one in form.controls("set_rule") if one["custom_id"].endswith("stake")]
    await night.ann.choose(form, stakes, "500")

    await positions.refused(night, press(night.bob, result, "rematch"), "500 chips")
    await positions.refused(night, night.bob.tap_old(lobby, old_join["custom_id"]), "500 chips")
    assert await wallet(night.bob) == 1000
    await night.bob.tap(lobby, "Join")
    assert await wallet(night.bob) == 500


async def test_a_rematch_of_a_game_without_wallets_touches_none(night):
    await night.admin.slash("admin chips", action="off")
    await walkover(night, night.ann, night.bob, stake=500)
    await night.admin.slash("admin chips", action="on")

    await press(night.ann, night.board, "rematch")

    assert await wallet(night.ann) == 1000


async def test_unseating_a_computer_tells_the_host_nothing_of_a_guests_wallet(night):
    ann, bob = await night.open("burnout", 2, stake=600)
    await ann.slash("computer")
    await bob.slash("burnout", where=night.guild.create_text_channel("aside"), stake=723)

    answer = await ann.slash("unseat", computer="Pixel")

    assert answer.text == "✅ The seat is free." and "this table only" in night.board.text
    assert await wallets(ann, bob) == [1000, 277]


async def test_a_player_whom_an_admin_replaces_keeps_chips_and_record(night):
    ann, bob, cat = await under_way(night, "burnout", 3)
    await night.admin.slash("admin replace", player=cat.member)
    assert await wallet(cat) == 1000 and "A moderator took Cat out" in night.board.text

    await give_up(bob)
    assert await wallets(ann, bob, cat) == [1100, 900, 1000]
    assert "No finished games" in await stats(cat)
    assert await verified_places(cat) == [1, 3, 2]
    assert json.loads(attached(await cat.slash("privacy export"))[1])["tables"]


async def test_a_seated_moderators_end_is_a_vote_with_a_button_to_close(night):
    moderator = night.add_player("Mod", discord.Permissions(manage_messages=True))
    await night.open("leader", 2)
    await moderator.slash("join")
    await night.ann.slash("start")

    assert "1 more needed" in (await moderator.slash("end")).text and night.table.is_open
    await moderator.tap(await moderator.slash("end"), "Close it as a moderator")
    assert night.table is None and "A moderator closed" in night.board.text


async def test_a_moderator_who_ends_their_own_game_does_so_as_a_player(night):
    await night.admin.slash("leader", computers=1)
    await night.admin.slash("end")
    assert night.table is None and "moderator" not in night.board.text


async def test_hints_are_not_allowed_in_mid_game_for_chips_and_are_announced_otherwise(night):
    ann, _ = await night.deal("burnout", 2)
    answer = await ann.slash("hint")
    assert refused(answer) and not answer.labels
    assert refused(await ann.tap_old(night.board, f"cn1:allow_hints:{night.table.id}::"))
    await night.admin.slash("admin end")

    await night.deal("burnout", 2, stake=0)
    await press(ann, await ann.slash("hint"), "allow_hints")
    assert "Ann allowed hints" in night.board.text


async def test_chips_says_when_the_next_top_up_can_come(night):
    midnight = (int(night.env.now().timestamp()) // DAY + 1) * DAY
    assert f"a new day begins <t:{midnight}:R>" in (await night.ann.slash("chips")).text
