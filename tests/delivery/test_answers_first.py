import asyncio

from bot.delivery.line import Line
from tests import positions
from tests.night import GALLERY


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


async def pass_through(line):
    async with line.turn():
        pass


async def test_a_redraw_waits_for_a_move_to_be_saved(night, monkeypatch):
    ann, _ = await positions.leader(night, "7c 8c", "7d 7h 7s", timer=0)
    services, old_board = night.services, night.board.id
    monkeypatch.setattr("bot.delivery.line.GIVE_WAY_SECONDS", 30)

    async with services.database.session():  # The move's save has to wait for this.
        move = asyncio.create_task(ann.slash("play", cards="7c"))
        await loop_rounds(200)
        with night.env._bot_scope():
            services.keeper.repost_board(services.publisher.messages_of(night.table))
        await loop_rounds(200)
        board_meanwhile = night.board.id
    await move

    assert board_meanwhile == old_board != night.board.id and "Ann played" in night.board.text


async def test_a_redraw_goes_as_soon_as_the_last_of_a_row_of_saves_is_done(monkeypatch):
    monkeypatch.setattr("bot.delivery.line.GIVE_WAY_SECONDS", 30)
    redraw = asyncio.create_task(pass_through(line := Line()))
    await loop_rounds(1)

    for _ in range(3):
        with line.giving_way():
            await loop_rounds(10)
    assert not redraw.done()

    await loop_rounds(10)
    assert redraw.done()


async def test_a_save_that_never_ends_holds_up_a_whole_line_only_once(monkeypatch):
    monkeypatch.setattr("bot.delivery.line.GIVE_WAY_SECONDS", 0.05)
    line = Line()

    with line.giving_way():
        first, *others = (asyncio.create_task(pass_through(line)) for _ in range(5))
        await asyncio.wait_for(first, 30)
        await asyncio.sleep(0.05)
        await loop_rounds(50)

        assert all(redraw.done() for redraw in others)
