import asyncio
from dataclasses import replace

import pytest

from bot.engine.refusal import Refusal
from bot.storage.database import Database
from bot.storage.errors import StorageError
from bot.storage.ledger import ALLOWANCE, Transfer, Why
from bot.storage.messages import MessageStore, Posted
from bot.storage.tables import Change, TableStore


@pytest.fixture
async def database(tmp_path):
    database = Database(tmp_path / "cardnight.db")
    await database.open()
    yield database
    await database.close()


@pytest.fixture
def store(database):
    return TableStore(database)


def change(table, move=0, **more):
    """Table N is in channel N, and its snapshot is the number of its latest move."""
    plain = Change(table, 1, table, "leader", "playing", str(move), 0, ((move, 0, "move"),))
    return replace(plain, **more)


async def snapshots(store):
    return {one.id: one.snapshot for one in await store.unsettled()}


async def test_moves_that_share_a_commit_are_each_saved_once(store):
    async def play(table):
        for move in range(5):
            await store.save(change(table, move))

    await asyncio.gather(*map(play, range(1, 21)))

    assert await snapshots(store) == dict.fromkeys(range(1, 21), b"4")
    assert [len(await store.moves(table)) for table in range(1, 21)] == [5] * 20


async def test_more_changes_than_one_statement_can_hold_are_all_saved(store):
    await asyncio.gather(*(store.save(change(table)) for table in range(1, 4201)))
    assert len(await snapshots(store)) == 4200


async def test_what_is_saved_comes_back_exactly(store):
    text, at = """Ann'); DROP TABLE moves; -- "♣" \\u0000 🃏""", 1766681234.1234567
    await store.save(change(1, snapshot=text, at=at, moves=((0, 2, text), (1, -1, '{"a": 1}'))))
    (stored,) = await store.unsettled()
    assert (stored.snapshot.decode(), stored.saved_at) == (text, at)
    assert await store.moves(1) == [(2, text), (-1, '{"a": 1}')]
    assert await store.last_id() == 1


async def test_all_who_share_a_commit_go_on_in_the_same_turn_of_the_loop(store):
    order = []

    async def play(table):
        await store.save(change(table))
        order.append("saved")
        asyncio.get_running_loop().call_soon(order.append, "next turn")

    await asyncio.gather(*map(play, range(1, 21)))

    # The first commits alone, and the second for all the rest.
    assert "saved" * 18 in "".join(order)


@pytest.mark.parametrize("faulty", [1, 2, 3, 4])
async def test_one_tables_fault_fails_nobody_else_in_its_commit(store, faulty):
    for table in range(1, 5):
        await store.save(change(table))
    repeated = change(faulty, 0, snapshot="changed")
    changes = [repeated if table == faulty else change(table, 1) for table in range(1, 5)]

    outcomes = await asyncio.gather(*map(store.save, changes), return_exceptions=True)

    assert [isinstance(one, StorageError) for one in outcomes] == [
        one is repeated for one in changes
    ]
    assert await snapshots(store) == dict.fromkeys(range(1, 5), b"1") | {faulty: b"0"}


async def test_a_change_that_failed_is_not_saved_with_a_later_one(store, database):
    await database.run("PRAGMA query_only = 1")
    saves = (store.save(change(table)) for table in (1, 2, 3))
    outcomes = await asyncio.gather(*saves, return_exceptions=True)
    assert all(isinstance(one, StorageError) for one in outcomes)

    await database.run("PRAGMA query_only = 0")
    await store.save(change(4))

    assert await snapshots(store) == {4: b"0"}


async def test_a_move_that_cannot_be_paid_for_is_not_made(store, database):
    stakes = (Transfer(Why.STAKE, 7, 100), Transfer(Why.STAKE, 8, ALLOWANCE + 1))
    with pytest.raises(Refusal):
        await store.save(change(1, transfers=stakes))
    assert await snapshots(store) == {} and await store.moves(1) == []
    assert await database.run("SELECT * FROM ledger") == []


async def test_a_channel_holds_one_open_table(store):
    await store.save(change(1))
    with pytest.raises(StorageError):
        await store.save(change(2, channel=1))
    await store.save(change(1, 1, status="finished"))
    await store.save(change(2, channel=1))
    assert await snapshots(store) == {2: b"0"}


async def test_an_ended_table_is_taken_up_until_its_end_has_been_shown(store, database):
    await store.save(change(1, status="finished"))
    await store.save(change(2, status="closed"))
    await MessageStore(database).keep(Posted(1, "board", 0, 1, 99))
    assert set(await snapshots(store)) == {1, 2}

    await store.retire(1)
    await store.retire(2)

    assert await snapshots(store) == {}
    assert await store.finished(1) and await store.moves(2) == []
    assert await store.last_id() == 2  # Old buttons name their table, so no number comes back.
