"""Faults that last a long time, on the simulated Discord, whose clock can be wound on."""

import multiprocessing
import sqlite3
from contextlib import closing, suppress
from datetime import timedelta

import discord
import pytest

from bot.delivery.keeper import LONGEST_RETRY
from bot.games.burnout.state import Phase
from bot.interactions.gateway import NOTICED_WITHIN
from bot.tables.agenda import next_duty
from tests.players import by_taps
from tests.positions import rig

HOUR = 3600


def time_left(night):
    return next_duty(night.table).at - night.env.now().timestamp()


def edits(night):
    return sum(request.method == "PATCH" for request in night.env.http_requests)


async def read_only(night, on):
    await night.services.database.run(f"PRAGMA query_only = {int(on)}")


async def wallets(night):
    rows = await night.services.database.run("SELECT balance FROM accounts WHERE kind = 'wallet'")
    return [balance for (balance,) in rows]


async def gateway(night, event):
    with night.env._bot_scope():  # The simulated gateway never goes away by itself.
        night.env.bot.dispatch(f"shard_{event}", 0)
    await night.env.settle()


@pytest.mark.parametrize("back", ["resumed", "ready"])
async def test_time_without_the_gateway_counts_against_nobody(night, back):
    await night.deal("leader", 2, timer=60)
    await night.wait(25)
    await night.players[0].slash("hand")
    await night.wait(20)  # It may have been dead since that was heard.
    await gateway(night, "disconnect")
    await night.wait(HOUR)
    await gateway(night, "disconnect")  # Each failed try at reconnecting says so again.
    await night.wait(HOUR)

    await gateway(night, back)

    assert night.table.moves == 0 and time_left(night) == pytest.approx(35, abs=0.1)
    await night.wait(36)
    assert night.table.moves == 1


async def test_a_drop_gives_back_no_more_than_it_can_have_taken_to_notice(night):
    await night.deal("leader", 2, timer=600)
    await night.wait(500)
    await gateway(night, "disconnect")
    await gateway(night, "resumed")
    assert time_left(night) == pytest.approx(100 + NOTICED_WITHIN, abs=0.1)


def answer_with(night, monkeypatch, delay):
    """The simulated gateway answers at once, by itself."""

    async def query_members(*_, **__):
        with suppress(TimeoutError):
            await night.env.bot.wait_for("nothing", timeout=min(delay, 30))
        if delay > 30:
            raise TimeoutError

    monkeypatch.setattr(discord.Guild, "query_members", query_members)


async def test_a_connection_that_stalls_at_a_deadline_gives_the_turn_back(night, monkeypatch):
    await night.deal("leader", 2, timer=60)
    answer_with(night, monkeypatch, 20)
    await night.wait(80)
    assert night.table.moves == 0 and time_left(night) == pytest.approx(60, abs=0.1)


async def test_a_turn_ends_on_a_live_connection_that_answers_no_question(night, monkeypatch):
    await night.deal("leader", 2, timer=60)
    answer_with(night, monkeypatch, HOUR)
    await night.wait(60 + NOTICED_WITHIN - 1)
    assert night.table.moves == 0
    await night.wait(1)
    assert night.table.moves == 1


def sleep_through(monkeypatch, days):
    """Asleep, the wall clock runs on and timers do not."""
    awake = discord.utils.utcnow
    monkeypatch.setattr(discord.utils, "utcnow", lambda: awake() + timedelta(days=days))


async def test_time_for_which_the_machine_slept_counts_against_nobody(night, monkeypatch):
    await night.deal("leader", 2, timer=60)
    await night.wait(25)
    sleep_through(monkeypatch, 1)

    await night.wait(35)
    assert night.table.moves == 0
    await night.wait(25)
    assert night.table.moves == 1


async def test_timers_work_on_an_idle_machine_that_has_slept(night, monkeypatch):
    sleep_through(monkeypatch, 3)
    await night.deal("leader", 2, timer=60)
    await night.wait(61)
    assert night.table.moves == 1


async def test_a_host_who_looks_at_the_lobby_is_not_silent(night):
    await night.open("leader", 2)
    await night.wait(100)
    await night.ann.slash("hand")
    await night.wait(100)
    assert "The host deals" in (await night.bob.slash("start")).text


@pytest.mark.logs_errors
async def test_a_table_that_cannot_move_is_closed_and_refunded(night):
    await night.deal("burnout", 2, stake=100, timer=10)
    await rig(night, phase=Phase.DRAW, stock=(), discards=())  # No game can come to this.
    await night.wait(60)
    assert night.table is None and await wallets(night) == [1000, 1000]


async def test_a_hard_computer_plays_on_when_its_worker_is_killed(night, caplog):
    others = set(multiprocessing.active_children())
    await night.deal("leader", 1, computers=1, level="hard", timer=0)
    await rig(night, turn=1)
    for worker in set(multiprocessing.active_children()) - others:
        worker.kill()

    await night.wait(2)

    assert night.table.moves == 1 and "No worker to think in" in caplog.text


@pytest.mark.logs_errors
@pytest.mark.parametrize("seconds", [30, 600])
async def test_time_on_a_read_only_disk_counts_against_nobody(night, seconds):
    await night.deal("leader", 2, timer=60)
    await night.wait(25)
    await read_only(night, True)
    player = night.on_turn()
    panel = player.panel
    answer = await player.tap(panel, panel.controls("move")[0]["label"])
    assert "couldn't save" in answer.text
    await night.wait(seconds)

    await read_only(night, False)
    await night.wait(5)

    assert night.table.moves == 0 and 30 <= time_left(night) <= 50
    assert await by_taps(player) and night.table.moves == 1


@pytest.mark.logs_errors
async def test_a_channel_lost_on_a_read_only_disk_is_closed_later(night):
    await night.deal("burnout", 2, stake=100, timer=0)
    await read_only(night, True)
    night.env.backend.delete_channel(night.channel.id)
    await night.wait(20)
    assert await wallets(night) == [900, 900]

    await read_only(night, False)
    await night.wait(5)

    assert night.table is None and await wallets(night) == [1000, 1000]


@pytest.mark.logs_errors
async def test_retries_slow_down_and_never_stop(night):
    await night.deal("leader", 2, timer=0)
    await night.wait(15 * 60)
    night.env.inject_error("PATCH", f"/channels/{night.channel.id}/*", status=503, times=None)
    stale = night.board.text
    await by_taps(night.on_turn())
    before = edits(night)

    await night.wait(600)
    assert night.board.text == stale
    assert 600 / LONGEST_RETRY <= edits(night) - before <= 600 / LONGEST_RETRY + 6

    night.env.backend.faults.clear()
    await night.wait(LONGEST_RETRY)
    assert night.board.text != stale


async def test_a_panel_that_could_not_be_deleted_wakes_when_it_is_tapped(night):
    await night.deal("leader", 2, timer=0)
    old = await night.ann.slash("hand")
    await night.wait(HOUR)
    await night.ann.slash("hand")

    await night.ann.tap(old, "My hand")

    assert night.ann.channel_panel.id == old.id and old.hand == night.ann.dms[0].hand


async def test_a_board_that_is_deleted_on_sight_is_not_posted_in_a_loop(night):
    await night.open("leader", 2)
    for _ in range(2):
        night.env.backend.delete_message(night.channel.id, night.board.id)
        await night.wait(0.1)
    assert not night.messages()

    await night.wait(5)

    assert "Join" in night.board.labels


@pytest.mark.logs_errors
@pytest.mark.parametrize(
    "damage",
    [
        "snapshot = substr(snapshot, 1, 200)",
        "snapshot = x'ff00fe'",
        "snapshot = json_set(snapshot, '$.state.hands', json('[]'))",
        "game = 'whist'",
        "saved_at = 'noon'",
    ],
)
async def test_a_corrupt_table_is_set_aside_and_refunded_and_the_rest_start(night, caplog, damage):
    other = night.guild.create_text_channel("other")
    await night.cat.slash("leader", where=other, computers=1, timer=0)
    await night.deal("burnout", 2, stake=100)
    number, panel = night.table.id, night.on_turn().panel
    player = night.on_turn()
    await night.services.close()
    with closing(sqlite3.connect(night.settings.database)) as connection, connection:
        connection.execute(f"UPDATE tables SET {damage} WHERE id = ?", (number,))

    await night.restart()

    assert f"Table {number} is unreadable" in caplog.text
    assert [table.channel for table in night.services.registry] == [other.id]
    assert await wallets(night) == [1000, 1000]
    kept = await night.services.database.run("SELECT status FROM tables WHERE id = ?", number)
    assert kept == [("corrupt",)]
    assert "ended" in (await player.tap(panel, panel.controls("move")[0]["label"])).text
    assert not (await night.ann.slash("leader")).private
