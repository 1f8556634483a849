import asyncio
from dataclasses import replace

import pytest

from bot.engine.refusal import Refusal
from bot.storage.errors import StorageError
from bot.storage.ledger import Why
from bot.storage.wallets import Wallets
from bot.tables.commands import Close, Forget, Join, Leave
from bot.tables.public import Closing, Status
from bot.tables.settlement import settle
from tests.storage.club import ANN, BOB, CAT, DAY, ELSEWHERE, HERE, Club, audit


@pytest.fixture
async def club(tmp_path, seeded):
    async with Club(tmp_path / "cardnight.db") as club:
        yield club
        await audit(club.database)


async def test_the_same_chips_cannot_be_staked_at_two_tables_at_once(club):
    tables = [await club.open(host, stake=600) for host in (ANN, BOB)]

    answers = await asyncio.gather(
        *(club.registry.submit(table.id, Join(CAT, "Cat")) for table in tables),
        return_exceptions=True,
    )

    (refusal,) = [one for one in answers if isinstance(one, Refusal)]
    assert (refusal.reason, refusal.facts["balance"]) == ("cannot_pay", 400)
    assert len(club.registry.seating(CAT)) == 1


async def test_a_wallet_can_pay_its_last_chip_and_no_more(club):
    can_pay = Wallets(club.database).can_pay
    assert await can_pay(HERE, ANN, 1000, club.now)
    assert not await can_pay(HERE, ANN, 1001, club.now)


async def test_a_top_up_comes_once_a_day_and_counts_chips_on_tables(club):
    await club.settle(BOB, ANN, stake=700)
    await club.open(ANN, stake=200)
    assert await club.balances(ANN, BOB) == [100, 1700]

    club.now += DAY
    assert await club.balances(ANN, BOB) == [800, 1700]

    await club.settle(BOB, ANN, stake=800)
    assert await club.balances(ANN) == [0]


async def test_a_day_begun_with_enough_keeps_its_top_up_for_later(club):
    await club.balances(ANN)
    club.now += DAY
    await club.settle(BOB, ANN, stake=1000)
    assert await club.balances(ANN) == [1000]

    await club.settle(BOB, ANN, stake=1000)
    assert await club.balances(ANN) == [0]


async def test_each_server_has_its_own_wallets(club):
    await club.settle(ANN, BOB, stake=300, guild=ELSEWHERE)
    await club.reset()

    assert await club.balances(ANN, BOB) == [1000, 1000]
    assert (await club.statement(ANN, ELSEWHERE)).balance == 1300


async def test_a_reset_counts_chips_on_tables(club):
    await club.settle(ANN, BOB, stake=500)
    table = await club.open(ANN, BOB, stake=300)

    await club.reset()
    await club.registry.submit(table.id, Close(Closing.MODERATOR))

    assert await club.balances(ANN, BOB) == [1000, 1000]


async def test_a_tie_splits_the_pot_with_odd_chips_to_the_earlier_seat(club):
    table = await club.deal(ANN, BOB, CAT, stake=101)

    assert [one.winnings for one in settle(replace(table, places=(3, 1, 1)))] == [0, 152, 151]


async def test_a_match_does_not_end_unless_its_pot_and_results_are_written(club):
    table = await club.begin(ANN, BOB)
    await club.database.run(
        "CREATE TEMP TRIGGER fail BEFORE INSERT ON results BEGIN SELECT raise(ABORT, 'full'); END"
    )

    with pytest.raises(StorageError):
        await club.registry.submit(table.id, Leave(BOB, confirmed=True))
    await club.restart()

    assert club.registry.get(table.id).status is Status.PLAYING
    assert await club.balances(ANN, BOB) == [900, 900]
    await club.registry.submit(table.id, Leave(BOB, confirmed=True))
    assert await club.balances(ANN, BOB) == [1100, 900]


async def test_an_unreadable_table_is_refunded_from_the_books(club):
    await club.deal(ANN, BOB, stake=250)
    await club.database.run("UPDATE tables SET snapshot = '{'")

    await club.restart()

    assert await club.balances(ANN, BOB) == [1000, 1000]


async def test_a_forget_that_is_cut_short_does_not_give_a_leaver_their_stake_back(club):
    table = await club.deal(ANN, BOB, CAT, stake=400)
    await club.registry.submit(table.id, Leave(CAT, confirmed=True))

    await club.registry.submit(table.id, Forget(CAT))
    await club.restart()

    assert [entry.why for entry in (await club.statement(CAT)).entries] == [Why.STAKE, Why.TOP_UP]
    await club.registry.submit(table.id, Close(Closing.MODERATOR))
    assert await club.balances(ANN, BOB, CAT) == [1000, 1000, 600]


@pytest.mark.parametrize(("lost", "left"), [(1000, 0), (300, 700)])
async def test_being_forgotten_earns_no_second_top_up(club, lost, left):
    await club.settle(BOB, ANN, stake=lost)

    for _ in range(3):
        await club.registry.forget(ANN)
        await club.restart()
        assert await club.balances(ANN, CAT) == [left, 1000]

    club.now += DAY
    assert await club.balances(ANN) == [1000]


async def test_winnings_do_not_come_back_after_being_forgotten(club):
    await club.settle(ANN, BOB, stake=500)

    await club.registry.forget(ANN)

    assert await club.balances(ANN, BOB) == [1000, 500]
