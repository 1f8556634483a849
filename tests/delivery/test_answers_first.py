import asyncio

from bot.delivery import answers_first
from bot.delivery.answers_first import CROWD, AnswersFirst
from tests import positions

GALLERY = 12


async def test_other_work_gets_a_turn_between_any_two_that_pass():
    gate, order, crowded = AnswersFirst(), [], []

    async def draw():
        async with gate.passing():
            order.append("draw")
            crowded.append(gate.crowded)
            asyncio.get_running_loop().call_soon(order.append, "answer")

    await asyncio.gather(*(draw() for _ in range(CROWD + 2)))

    assert order == ["draw", "answer"] * (CROWD + 2)
    assert crowded == [True] * 2 + [False] * CROWD


async def test_a_crowded_bot_sends_no_pictures_but_the_results(night, monkeypatch):
    ann, bob = await positions.leader(night, "7c 8c", "7d 7h 7s", timer=0)
    shown = (night.board, ann.panel, bob.panel)
    assert all(one.parts(GALLERY) for one in shown)

    monkeypatch.setattr(answers_first, "CROWD", -1)
    await ann.tap(ann.panel, ann.panel.labels[0])
    assert not any(one.parts(GALLERY) or one.stored.attachments for one in shown)
    assert "Ann played" in night.board.text and len(bob.panel.hand) == 3

    await bob.slash("play", cards="7d")
    await ann.slash("play", cards="8c")
    assert night.over and night.board.parts(GALLERY)
