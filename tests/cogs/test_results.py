"""What a sore loser, a second account or a moderator can and cannot do to a result."""

import json
import re

import discord
import pytest

from bot.tables.reading import read_export
from bot.tables.verify import verify
from tests import positions
from tests.cogs.ledgers import attached, calls, give_up, press, refused, walkover, wallet, wallets
from tests.games.burnout.positions import ABOUT_TO_GO_OUT, COSTING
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

    assert "Ann held up the game for too long" in night.board.text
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

    assert "rating **1,086?**" in await stats(ann)


async def test_a_second_account_that_joins_and_leaves_earns_nobody_anything(night):
    ann, bob = await night.deal("burnout", 2, stake=1000)
    await give_up(bob)

    assert await wallets(ann, bob) == [1000, 0]
    assert "No winner" in night.board.text and "Nobody gains" in night.board.text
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
    assert "A moderator took you out" in cat.panel.text
    assert [pinged for _, pinged in calls(night)] == [{cat.id}]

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
    assert night.table is None and "Admin ended this game" in night.board.text


async def test_hints_are_not_allowed_in_mid_game_for_chips_and_are_announced_otherwise(night):
    ann, _ = await night.deal("burnout", 2)
    answer = await ann.slash("hint")
    assert refused(answer) and not answer.labels
    assert refused(await ann.tap_old(night.board, f"cn1:allow_hints:{night.table.id}::"))
    await night.admin.slash("admin end")

    await night.deal("burnout", 2, stake=0)
    await press(ann, await ann.slash("hint"), "allow_hints")
    assert "Ann allowed hints" in night.board.text


async def test_an_admin_cannot_get_out_of_a_loss_by_replacing_themselves(night):
    night.players.insert(0, night.admin)
    admin, *_ = await under_way(night, "burnout", 3)
    await night.env.settle()
    await positions.refused(night, admin.slash("admin replace", player=admin.member), "`/leave`")


async def test_replacing_the_only_opponent_tells_them_and_wins_nothing(night):
    ann, bob = await under_way(night, "burnout", 2)
    await night.admin.slash("admin replace", player=bob.member)
    assert [pinged for _, pinged in calls(night)] == [{bob.id}]
    assert await wallets(ann, bob) == [1000, 1000] and "No finished games" in await stats(ann)


async def test_every_screen_counts_places_alike_after_a_leave(night):
    ann, bob, cat = await positions.leader(night, "7c", "7d", "2c 2d 2h")
    await give_up(ann)
    await night.wait(2)
    await bob.slash("play", cards="7d")

    places = ["1st Bob", "2nd Cat", "3rd Ann"]
    more = await cat.tap(night.board, "More")
    for shown in (night.board.alt, cat.panel.alt, more.text):
        assert re.findall(r"\d\w\w (?:Ann|Bob|Cat)", shown.replace("*", ""))[:3] == places
    assert "Bob is out, in 1st place" in more.text and "Ann is out" not in more.text
    assert "you came 2nd" in cat.panel.text


async def test_a_win_against_computers_says_why_no_wallet_grew(night):
    await positions.burnout(night, ABOUT_TO_GO_OUT, COSTING[30], totals=(0, 40), computers=1)
    await night.ann.slash("discard", card="9d")
    assert "takes 200 chips" in night.board.alt and await wallet(night.ann) == 1000
    assert "chips stay out of wallets" in night.board.text and "not rated" in night.board.text


@pytest.mark.parametrize(("stake", "offered"), [(500, True), (501, False)])
async def test_a_re_entry_is_offered_only_to_one_who_can_pay(night, stake, offered):
    *_, cat = await positions.round_over(night, stake=stake)
    moves = [one["custom_id"] for one in cat.panel.controls("move")]
    assert any("reenter" in move for move in moves) == offered
    assert ("wallet holds" in cat.panel.text) != offered and "wallet" not in night.board.text


async def test_a_lost_channel_takes_no_loss_from_a_leaver(night):
    side = night.guild.create_text_channel("side")
    night.channel, hall = side, night.channel
    ann, bob, cat = await under_way(night, "burnout", 3)
    await give_up(cat)
    night.env.backend.delete_channel(side.id)
    await night.wait(10)
    night.channel = hall

    assert await wallets(ann, bob, cat) == [1050, 1050, 900]
    assert not await night.services.database.run("SELECT * FROM messages")


async def test_chips_says_when_the_next_top_up_can_come(night):
    midnight = (int(night.env.now().timestamp()) // DAY + 1) * DAY
    assert f"a new day begins <t:{midnight}:R>" in (await night.ann.slash("chips")).text
