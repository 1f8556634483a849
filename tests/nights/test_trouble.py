"""Whatever Discord refuses, and wherever the bot stops, a night goes on or ends in good order."""

import pytest

from bot.nights.store import NightStore
from bot.storage.errors import StorageError


async def refuse(*_):
    raise StorageError("The disk is full.")


@pytest.mark.parametrize(("status", "code"), [(403, 50013), (400, 160004), (400, 160006), (503, 0)])
async def test_without_threads_it_plays_in_its_own_channel(night, evening, status, code):
    path = f"/channels/{night.channel.id}/threads"
    night.env.inject_error("POST", path, status=status, code=code, times=1)
    await evening.begin(2, game="leader")
    assert [table.channel for table in evening.tables] == [night.channel.id]
    assert "no more threads" in evening.message.text

    await night.cat.slash("night join")
    await night.dan.slash("night join")
    await night.wait(30)
    assert len(evening.tables) == 1 and "Next to be dealt: Cat and Dan" in evening.message.text
    await night.wait(36)
    assert evening.table_of(night.cat).channel in evening.threads
    assert "no more threads" not in evening.message.text


def change_thread(night, thread, **metadata):
    night.env.backend.edit_channel(thread, {}, thread_metadata=metadata)


@pytest.mark.parametrize("fate", ["deleted", "locked"])
@pytest.mark.parametrize("in_play", [True, False])
async def test_a_lost_thread_is_replaced(night, evening, fate, in_play):
    ann, _ = await (evening.begin(2, game="leader") if in_play else evening.one_game(2))
    (thread,) = evening.threads
    if fate == "deleted":
        night.env.backend.delete_channel(thread)
    else:
        change_thread(night, thread, locked=True)
    await night.wait(6)
    assert evening.table_of(ann).channel != thread
    assert evening.state.finished == (not in_play) and evening.state.deals == 2


async def test_an_archived_thread_is_woken(night, evening):
    ann, _ = await evening.one_game(2)
    (thread,) = evening.threads
    change_thread(night, thread, archived=True)
    await night.wait(6)
    assert evening.table_of(ann).channel == thread and night.messages(thread)[-2].controls("hand")


async def test_threads_that_take_no_board_are_not_made_without_end(night, evening):
    await night.ann.slash("night start", minutes=10)
    await night.bob.slash("night join")
    night.env.inject_error("POST", "/channels/*/messages", status=403, code=50001, times=None)
    for _ in range(60):
        await night.wait(5)
    assert len(evening.threads) <= 10 and not evening.state, "its own message could not go up again"


async def test_with_its_channel_gone_it_ends_and_its_points_stand(night, evening):
    await night.admin.slash("night start", weekly=True, game="leader")
    await night.ann.slash("night join")
    await night.wait(15)
    await evening.hurry(until=lambda: not evening.tables)
    await night.wait(5)
    night.env.backend.delete_channel(night.channel.id)
    await night.wait(60)
    assert not evening.tables and not await night.services.database.run("SELECT * FROM nights")
    standings = await night.ann.slash("night standings", where=night.guild.create_text_channel("b"))
    assert "10 points" in standings.text


@pytest.mark.logs_errors
async def test_a_game_that_ends_unnoticed_counts_once(night, evening, monkeypatch):
    """As if the bot were killed between the table's commit and the night's."""
    await evening.begin(3, game="leader")
    with monkeypatch.context() as patch:
        patch.setattr(NightStore, "save", refuse)
        await evening.hurry(until=lambda: not evening.tables)
        assert not evening.points()
    for _ in range(2):
        await night.restart()
        assert list(evening.points().values()) == [10, 5, 0]


@pytest.mark.logs_errors
async def test_a_table_that_was_dealt_unnoticed_is_taken_up(night, evening, monkeypatch):
    await evening.one_game(2)
    with monkeypatch.context() as patch:
        patch.setattr(NightStore, "save", refuse)
        await night.wait(12)
        assert len(evening.tables) == 1 and evening.state.deals == 1
        await evening.hurry(until=lambda: not evening.tables)
    await night.restart()
    assert sum(evening.points().values()) == 20


async def test_a_champion_is_announced_once_though_the_bot_stops_first(night, evening):
    ann, _ = await evening.one_game(2)
    night.env.inject_error("POST", f"/channels/{night.channel.id}/messages", status=503, times=2)
    live = evening.message.id
    await ann.slash("night end")
    assert evening.message.id == live
    for _ in range(2):
        await night.restart()
        assert evening.message.id != live and "is champion" in evening.message.text
    assert await night.services.database.run("SELECT sum(points) FROM seasons") == [(10,)]


@pytest.mark.logs_errors
async def test_an_unreadable_night_stops_nothing_else(night, evening):
    await evening.begin(2)
    await night.services.database.run("UPDATE nights SET snapshot = '{'")
    await night.restart()
    assert evening.tables and not (await night.cat.slash("night start")).private


async def test_a_name_that_automod_blocks_is_left_out(night, evening):
    await night.ann.slash("night start")
    night.env.inject_error("PATCH", "/webhooks/*", status=400, code=200000, times=2)
    await night.bob.slash("night join")
    assert "Player 1 and Player 2" in evening.message.text


async def test_somebody_with_no_room_for_another_table_holds_nobody_up(night, evening):
    for number in range(10):
        await night.ann.slash("leader", where=night.guild.create_text_channel(f"table-{number}"))
    await evening.begin(3, game="leader")
    await night.wait(5)
    assert "On a break: Ann" in evening.message.text and evening.table_of(night.bob)
