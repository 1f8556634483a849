import asyncio

import pytest

from tests import positions

GALLERY = 12


async def test_a_crowded_bot_sends_no_pictures_but_the_results(night, monkeypatch):
    ann, bob = await positions.leader(night, "7c 8c", "7d 7h 7s", timer=0)
    shown = (night.board, ann.panel, bob.panel)
    assert all(one.parts(GALLERY) for one in shown)

    monkeypatch.setattr("bot.delivery.line.CROWD", -1)
    await ann.tap(ann.panel, ann.panel.labels[0])
    assert not any(one.parts(GALLERY) or one.stored.attachments for one in shown)
    assert "Ann played" in night.board.text and len(bob.panel.hand) == 3

    await bob.slash("play", cards="7d")
    await ann.slash("play", cards="8c")
    assert night.over and night.board.parts(GALLERY)


async def loop_rounds(count):
    for _ in range(count):
        await asyncio.sleep(0)


@pytest.mark.parametrize(("gives_way_for", "goes_ahead"), [(60, False), (0, True)])
async def test_a_redraw_waits_for_a_move_to_be_saved_but_not_for_ever(
    night, monkeypatch, gives_way_for, goes_ahead
):
    ann, _ = await positions.leader(night, "7c 8c", "7d 7h 7s", timer=0)
    services, old_board = night.services, night.board.id
    monkeypatch.setattr("bot.delivery.line.GIVE_WAY_SECONDS", gives_way_for)

    async with services.database.session():  # The move's save has to wait for this.
        move = asyncio.create_task(ann.slash("play", cards="7c"))
        await loop_rounds(200)
        with night.env._bot_scope():
            services.keeper.repost_board(services.publisher.messages_of(night.table))
        await loop_rounds(200)
        went_ahead = night.board.id != old_board
    await move

    assert went_ahead is goes_ahead
    assert night.board.id != old_board and "Ann played" in night.board.text
