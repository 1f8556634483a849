import json
import re
import subprocess
import sys

from bot.games.burnout.state import Phase
from bot.tables.commands import Tap
from tests.cogs.ledgers import attached, give_up, press, refused, walkover, wallet, wallets
from tests.players import by_taps, play_out
from tests.storage.club import DAY, audit, choice, once_round


async def play_until(night, done):
    """Quicker than tapping, for a test that is about what comes after."""
    while not done(table := night.table):
        seat = table.prompts[0].seat
        move = Tap(table.seats[seat].user, choice(table, seat), None)
        await night.submit(table.id, move)
    await night.env.settle()


def player_at(night, seat):
    return next(one for one in night.players if one.id == night.table.seats[seat].user)


async def test_a_match_from_its_stakes_to_a_verified_export(night, tmp_path):
    players = await night.deal("burnout", 3, preset="quick")
    assert await wallets(*players) == [900, 900, 900]
    assert "100 more on tables" in (await night.ann.slash("chips")).text

    await play_out(night, players, by_taps)

    replay = await press(night.dan, night.board, "replay")
    name, data = attached(await press(night.dan, replay, "export"))
    game = json.loads(data)
    fees = [turn["seat"] for turn in game["moves"] if turn["move"] == "reenter"]
    paid = [100 * 2 ** fees.count(seat) for seat in range(3)]
    (won,) = [seat for seat, player in enumerate(game["players"]) if player["place"] == 1]
    winner = players[won]
    assert await wallets(*players) == [
        1000 - paid[seat] + sum(paid) * (seat == won) for seat in range(3)
    ]
    assert f"`+{sum(paid)}` pot" in (await winner.slash("chips")).text
    await audit(night.services.database)

    stats = await night.dan.slash("stats", player=winner.member)
    assert "1 game · 1 win · 0 losses · streak 1" in stats.text
    assert f"biggest pot {sum(paid)}" in stats.text and attached(stats)[1].startswith(b"\x89PNG")
    rankings = await winner.slash("rankings")
    assert re.findall(r"\*\*(\w+)\*\*", rankings.text)[0] == winner.name
    assert "You are **1st** of 3" in rankings.text

    (file := tmp_path / name).write_bytes(data)
    assert verify(file).returncode == 0


def verify(file):
    program = [sys.executable, "-c", "from bot.cli import main; main()"]
    return subprocess.run([*program, "verify", file], capture_output=True, check=False)


async def test_somebody_who_cannot_pay_a_stake_is_told_and_not_seated(night):
    await walkover(night, night.ann, night.bob, stake=700)

    assert "has 300" in (await night.bob.slash("burnout", stake=301)).text
    assert night.table is None
    await night.ann.slash("burnout", stake=500)
    answer = await night.bob.tap(night.board, "Join")

    assert refused(answer) and "500 chips" in answer.text and "has 300" in answer.text
    assert len(night.table.seats) == 1 and await wallet(night.bob) == 300


async def test_a_fee_is_held_when_accepted_and_refused_to_one_who_cannot_pay(night):
    await night.deal("burnout", 6, preset="quick", limit=71, stake=400)
    await play_until(night, lambda table: table.state.offers)
    burned = player_at(night, night.table.state.offers[0])
    aside = night.guild.create_text_channel("aside")
    await burned.slash("burnout", where=aside, stake=300)

    answer = await burned.slash("reenter")
    assert refused(answer) and "400 chips" in answer.text and "has 300" in answer.text

    await burned.slash("leave", where=aside)
    assert not refused(await burned.slash("reenter"))
    assert await wallet(burned) == 200
    await night.admin.slash("admin end")
    assert await wallet(burned) == 1000


async def test_a_wallet_is_topped_up_the_next_day(night):
    await walkover(night, night.ann, night.bob, stake=700)
    assert await wallets(night.ann, night.bob) == [1700, 300]

    await night.wait(DAY)

    assert "`+700` top-up" in (await night.bob.slash("chips")).text
    assert await wallets(night.ann, night.bob) == [1700, 1000]


async def test_a_computer_at_the_deal_means_chips_for_that_table_only(night):
    ann, bob = await night.open("burnout", 2, stake=600)
    await ann.slash("computer")
    assert await wallets(ann, bob) == [1000, 1000]

    await ann.slash("start")
    for player in (bob, ann):
        await give_up(player)

    assert night.table is None and await wallets(ann, bob) == [1000, 1000]
    assert "biggest pot 0" in (await ann.slash("stats")).text


async def test_a_host_cannot_stake_the_wallet_of_a_guest_who_sat_down_for_free(night):
    await night.ann.slash("burnout", stake=1000)
    await night.ann.slash("computer")
    await night.bob.slash("join")

    await night.ann.slash("unseat", computer=night.table.seats[1].name)
    await night.ann.slash("start")

    assert len(night.table.seats) == 2 and await wallet(night.bob) == 1000


async def test_turning_wallets_off_empties_the_tables_but_gives_a_leaver_nothing(night):
    ann, bob, cat = await night.deal("burnout", 3)
    await once_round(night.table, night.submit)
    await give_up(cat)

    answer = await night.admin.slash("admin chips", action="off")
    assert "1 open table gave its stakes back" in answer.text
    assert "returned the stakes" in night.board.text and refused(await ann.slash("chips"))

    await give_up(bob)
    await walkover(night, ann, bob, stake=5000)
    await night.admin.slash("admin chips", action="on")
    assert await wallets(ann, bob, cat) == [1000, 1000, 900]
    await audit(night.services.database)


async def test_a_reset_leaves_no_chips_on_tables_to_come_back_later(night):
    await walkover(night, night.ann, night.bob, stake=500)
    await walkover(night, night.cat, night.dan, stake=500)
    await night.ann.slash("burnout", stake=1500)
    await night.cat.slash("join")
    await night.ann.slash("start")
    await once_round(night.table, night.submit)

    question = await night.admin.slash("admin chips", action="reset")
    assert "1 open table will give its stakes back" in question.text
    await press(night.admin, question, "reset_chips")
    await give_up(night.cat)

    assert await wallets(*night.players[:4]) == [1000] * 4


async def test_a_reset_asks_first(night):
    await walkover(night, night.ann, night.bob)
    question = await night.admin.slash("admin chips", action="reset")
    assert await wallets(night.ann, night.bob) == [1100, 900]

    await press(night.admin, question, "reset_chips")

    assert await wallets(night.ann, night.bob) == [1000, 1000]
    assert "`-100` reset" in (await night.ann.slash("chips")).text


async def test_whoever_alone_holds_up_a_staked_table_has_left(night):
    await night.deal("burnout", 2, preset="quick", timer=0)
    await once_round(night.table, night.submit)
    seat = night.table.prompts[0].seat
    staller, waiting = player_at(night, seat), player_at(night, 1 - seat)

    await night.wait(DAY + 1)

    assert night.table is None
    statement = (await staller.slash("chips")).text
    assert "refund" not in statement and "`+200` pot" in (await waiting.slash("chips")).text


async def test_a_table_that_everyone_has_abandoned_is_refunded(night):
    players = await night.deal("burnout", 2, preset="quick", timer=15)

    await night.wait(DAY + 300)

    assert night.table is None
    for player in players:
        assert "`+100` refund" in (await player.slash("chips")).text


async def test_the_losers_cannot_call_off_a_match_without_the_leader(night):
    players = await night.deal("burnout", 3, preset="quick", limit=501)
    await play_until(night, lambda table: table.state.phase is Phase.SHOW)
    totals = [standing.total for standing in night.table.state.standings]
    leader = players[totals.index(min(totals))]

    for player in players:
        if player is not leader:
            await player.slash("end")
    assert night.table and await wallets(*players) == [900] * 3

    await leader.slash("end")
    assert night.table is None and await wallets(*players) == [1000] * 3
