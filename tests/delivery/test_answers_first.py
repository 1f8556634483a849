from tests import positions

GALLERY = 12


async def test_a_crowded_bot_sends_no_pictures_but_the_results(night, monkeypatch):
    ann, bob = await positions.leader(night, "7c 8c", "7d 7h 7s", timer=0)
    shown = (night.board, ann.panel, bob.panel)
    assert all(one.parts(GALLERY) for one in shown)

    monkeypatch.setattr("bot.delivery.keeper.CROWD", -1)
    await ann.tap(ann.panel, ann.panel.labels[0])
    assert not any(one.parts(GALLERY) or one.stored.attachments for one in shown)
    assert "Ann played" in night.board.text and len(bob.panel.hand) == 3

    await bob.slash("play", cards="7d")
    await ann.slash("play", cards="8c")
    assert night.over and night.board.parts(GALLERY)
