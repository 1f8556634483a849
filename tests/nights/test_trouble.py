"""Whatever Discord refuses, and wherever the bot stops, a night goes on or ends in good order."""

import pytest

from bot.nights.games import RESULT_SECONDS
from bot.nights.store import NightStore
from tests.nights.evenings import refuse


@pytest.mark.parametrize(("status", "code"), [(403, 50013), (400, 160004), (400, 160006), (503, 0)])
async def test_without_threads_the_tables_take_turns_in_the_channel(night, evening, status, code):
    path = f"/channels/{night.channel.id}/threads"
    night.env.inject_error("POST", path, status=status, code=code, times=1)
    await evening.begin(6, game="leader")
    (first,) = evening.tables
    assert first.channel == night.channel.id and "can make no threads" in evening.message.text

    await evening.finish_game()
    (second,) = evening.tables
    assert not {seat.user for seat in first.seats} & {seat.user for seat in second.seats}
    await night.wait(70)
    assert len(evening.tables) == 2 and "can make no threads" not in evening.message.text


def change_thread(night, thread, **metadata):
    night.env.backend.edit_channel(thread, {}, thread_metadata=metadata)


@pytest.mark.parametrize("fate", ["deleted", "locked"])
@pytest.mark.parametrize("in_play", [True, False])
async def test_a_lost_thread_is_replaced(night, evening, fate, in_play):
    await evening.begin(6, game="leader")
    thread = evening.tables[0].channel
    if not in_play:
        await evening.finish_game()
    if fate == "deleted":
        night.env.backend.delete_channel(thread)
    else:
        change_thread(night, thread, locked=True)
    await night.wait(RESULT_SECONDS)
    assert len(evening.tables) == 2 and thread not in [table.channel for table in evening.tables]
    assert evening.state.finished == (not in_play)


async def test_an_archived_thread_is_woken(night, evening):
    await evening.begin(6, game="leader")
    thread = evening.tables[0].channel
    await evening.finish_game()
    change_thread(night, thread, archived=True)
    await night.wait(RESULT_SECONDS)
    assert evening.tables[-1].channel == thread and night.messages(thread)[-1].controls("hand")


async def test_threads_that_take_no_board_are_not_made_without_end(night, evening):
    await night.ann.slash("night start", minutes=10)
    for player in night.players[1:6]:
        await player.slash("night join")
    night.env.inject_error("POST", "/channels/*/messages", status=403, code=50001, times=None)
    for _ in range(60):
        await night.wait(5)
    assert len(evening.threads) <= 16


async def test_with_its_channel_gone_it_ends_and_its_points_stand(night, evening):
    await night.admin.slash("night start", weekly=True, game="leader")
    await night.ann.slash("night join")
    await night.wait(15)
    await evening.finish_game()
    night.env.backend.delete_channel(night.channel.id)
    await night.wait(60)
    assert not evening.tables and not await night.services.database.run("SELECT * FROM nights")
    standings = await night.ann.slash("night standings", where=night.guild.create_text_channel("b"))
    assert "🥇" in standings.text


@pytest.mark.logs_errors
async def test_a_game_that_ends_unnoticed_counts_once(night, evening, monkeypatch):
    """As if the bot were killed between the table's commit and the night's."""
    await evening.begin(3, game="leader")
    with monkeypatch.context() as patch:
        patch.setattr(NightStore, "save", refuse)
        await evening.hurry(until=lambda: not evening.tables)
        assert not evening.state.finished
    for _ in range(2):
        await night.restart()
        assert evening.state.finished == 1 and len(evening.sums()) == 3


@pytest.mark.logs_errors
async def test_a_table_that_was_dealt_unnoticed_is_taken_up(night, evening, monkeypatch):
    await evening.one_game(2)
    with monkeypatch.context() as patch:
        patch.setattr(NightStore, "save", refuse)
        await night.wait(12)
        assert len(evening.tables) == 1 and evening.state.matches[0].deals == 1
        await evening.hurry(until=lambda: not evening.tables)
    await night.restart()
    assert sum(evening.sums().values()) == 20


async def test_a_champion_is_announced_once_though_the_bot_stops_first(night, evening):
    ann, _ = await evening.one_game(2)
    night.env.inject_error("POST", f"/channels/{night.channel.id}/messages", status=503, times=1)
    live = evening.message.id
    await ann.slash("night end")
    assert evening.message.id == live
    for _ in range(2):
        await night.restart()
        assert evening.message.id != live and "is champion" in evening.message.text
    assert await night.services.database.run("SELECT sum(points) FROM night_results") == [(10,)]


@pytest.mark.logs_errors
async def test_an_unreadable_night_is_set_aside_and_its_game_goes_on(night, evening, caplog):
    ann, bob = await evening.begin(2, game="leader")
    await night.services.database.run("UPDATE nights SET snapshot = '{' || snapshot")
    await night.restart()

    assert "Night 1 is unreadable: set aside" in caplog.text and ann.panel.hand
    assert "set it aside" in (await night.admin.slash("admin tables")).text
    await evening.finish_game()
    assert "Game over" in bob.panel.text and not (await night.cat.slash("night start")).private
    sql = "SELECT instr(snapshot, 'Bob') > 0 FROM nights WHERE set_aside"
    assert await night.services.database.run(sql) == [(1,)]
    await bob.tap(await bob.slash("privacy forget"), "Forget me")
    assert await night.services.database.run(sql) == [(0,)]


@pytest.mark.parametrize(("down", "longer"), [(600, 600), (7200, 1800)])
async def test_downtime_counts_against_nobody(night, evening, down, longer):
    await evening.begin(3, game="burnout")
    before = evening.state
    await night.restart(down_for=down)
    await night.wait(10)
    if down == longer:
        assert evening.state.ends_at == pytest.approx(before.ends_at + longer, abs=20)
        assert not any(seat.missed for seat in evening.tables[0].seats)
    else:
        assert not evening.state and not evening.tables


async def test_a_name_that_automod_blocks_is_left_out(night, evening):
    await night.ann.slash("night start", at="in 1 hour")
    night.env.inject_error("PATCH", "/webhooks/*", status=400, code=200000, times=2)
    await night.bob.slash("night join")
    assert "Coming: Player 1" in evening.message.text


async def test_a_result_is_drawn_without_names_where_automod_blocks_one(night, evening):
    players = await evening.begin(3, game="leader")
    game = night.services.publisher.messages_of(evening.tables[0])
    await evening.finish_game()

    named, nameless = (str(game.draw_board(nameless)) for nameless in (False, True))
    assert "**+10**" in named and all(one.name in named for one in players)
    assert "Replay" in nameless and not any(one.name in nameless for one in players)


async def test_somebody_at_ten_tables_is_still_dealt_in(night, evening):
    for number in range(10):
        await night.ann.slash("leader", where=night.guild.create_text_channel(f"table-{number}"))
    await evening.begin(2, game="leader")
    assert evening.table_of(night.ann)
