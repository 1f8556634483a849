import asyncio
import json
from functools import partial

import pytest

from bot.engine.refusal import Refusal
from bot.history.store import HistoryStore
from bot.storage import personal
from bot.storage.messages import MessageStore
from bot.tables import codec
from bot.tables.commands import Close, Leave, VoteToEnd
from bot.tables.public import Closing
from bot.tables.replay import finished_game
from bot.tables.table import FORGOTTEN
from tests.storage.club import ANN, BOB, CAT, ELSEWHERE, HERE, Club, audit, name_of, traces_of


@pytest.fixture
async def club(tmp_path, seeded):
    async with Club(tmp_path / "cardnight.db") as club:
        yield club
        await audit(club.database)


def left_of(club, user):
    return traces_of(club.path, user, name_of(user))


async def test_forgetting_reaches_every_kind_of_table(club):
    finished = await club.settle(ANN, BOB, guild=ELSEWHERE)
    closed, unreadable = await club.deal(ANN, BOB), await club.deal(ANN, BOB)
    await club.registry.submit(closed.id, Close(Closing.MODERATOR))
    await club.database.run(
        "UPDATE tables SET snapshot = CAST(x'ff' || snapshot AS TEXT) WHERE id = ?", unreadable.id
    )
    running = await club.deal(ANN, BOB, CAT)
    await club.registry.submit(running.id, VoteToEnd(ANN))
    await club.registry.submit(running.id, Leave(ANN, confirmed=True))
    await club.restart()
    assert left_of(club, ANN) >= {"id as a column", "id as text", "name"}

    await club.registry.forget(ANN)

    assert not left_of(club, ANN) and left_of(club, BOB)
    await club.restart()
    assert club.registry.get(running.id).seats[0].name == FORGOTTEN
    game = await finished_game(club.registry.store, finished.id, ELSEWHERE)
    assert list(game.frames())[-1].state == finished.state


async def test_a_damaged_old_game_stops_nobody_being_forgotten_and_costs_nobody_a_result(club):
    table = await club.settle(ANN, BOB)
    await club.database.run("UPDATE tables SET snapshot = snapshot || '}'")

    await club.registry.forget(ANN)

    assert not left_of(club, ANN)
    assert len(await HistoryStore(club.database).rating_history(HERE, "burnout", BOB, 10)) == 2
    with pytest.raises(Refusal, match="no_such_game"):
        await finished_game(club.registry.store, table.id, HERE)


async def test_somebody_who_sits_down_while_being_forgotten_keeps_their_wallet(club):
    await club.open(ANN)

    with pytest.raises(Refusal, match="still_seated"):
        await personal.erase(club.database, ANN, club.now, partial(codec.scrub, user=ANN))

    statement = await club.statement(ANN)
    assert (statement.balance, statement.on_tables) == (900, 100)


async def test_copies_left_in_a_pages_unused_space_go_too(club):
    """SQLite leaves them now and then as it rebalances. Without secure delete it does at once."""
    await club.database.run("PRAGMA secure_delete = OFF")
    await club.settle(ANN, BOB)
    await club.database.run("DELETE FROM records WHERE user = ?", ANN)
    await club.restart()

    await club.registry.forget(ANN)

    assert not left_of(club, ANN)


async def test_an_export_has_every_seat_and_nothing_of_anybody_else(club):
    await club.settle(ANN, BOB, guild=ELSEWHERE)
    running = await club.deal(BOB, ANN, CAT)
    await club.registry.submit(running.id, Leave(ANN, confirmed=True))
    await club.open(BOB, CAT)

    data = await personal.gather(club.database, ANN)

    seats = [(one["status"], one["seat"], one["name"], one["place"]) for one in data["tables"]]
    assert seats == [("finished", 0, name_of(ANN), 1), ("playing", 1, name_of(ANN), None)]
    wallets = {one["server"]: (one["balance"], one["on_tables"]) for one in data["wallets"]}
    assert wallets == {str(ELSEWHERE): (1100, 0), str(HERE): (900, 100)}
    text = json.dumps(data, ensure_ascii=False)
    assert not any(secret in text for secret in (str(BOB), name_of(BOB), running.seed))


async def test_forgetting_lets_moves_through_and_takes_up_where_it_was_cut_short(club, monkeypatch):
    monkeypatch.setattr(personal, "_TABLES_AT_ONCE", 1)
    for _ in range(4):
        await club.settle(ANN, BOB)

    forgetting = asyncio.create_task(club.registry.forget(ANN))
    while len(await club.database.run("SELECT 1 FROM results WHERE user = ?", ANN)) > 2:
        assert not forgetting.done()
    forgetting.cancel()
    await asyncio.wait([forgetting])
    await club.restart()
    assert left_of(club, ANN)
    await club.registry.forget(ANN)

    assert not left_of(club, ANN)


async def test_a_write_that_was_queued_before_forgetting_does_not_outlive_it(club):
    messages = MessageStore(club.database)
    others = [messages.keep_dm_channel(user, user) for user in range(1, 2000)]
    queued = asyncio.gather(*others, messages.keep_dm_channel(ANN, 1))
    await asyncio.sleep(0)

    await club.registry.forget(ANN)

    await queued
    assert await messages.dm_channel(ANN) is None
