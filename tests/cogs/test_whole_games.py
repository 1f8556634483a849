import pytest

from tests.players import by_taps, by_typing, play_out

GAMES = [
    ("leader", {"one_lower": True}),
    ("valepaska", {"preset": "quick"}),
    ("burnout", {"limit": 31}),
]


@pytest.mark.parametrize(("game", "options"), GAMES)
async def test_by_slash_commands_with_a_restart_and_closed_dms(night, game, options):
    night.bob.close_dms()
    players = await night.deal(game, 3, **options)
    await night.bob.slash("hand")
    await play_out(night, players, by_typing, until=lambda: night.table.moves >= 8)

    before, hands = night.table, [player.panel.hand for player in players]
    await night.restart()
    assert (night.table.state, night.table.seats) == (before.state, before.seats)
    assert [player.panel.hand for player in players] == hands
    assert night.messages()[-1].text.startswith(f"<@{night.bob.id}> I couldn't DM you")
    await play_out(night, players, by_typing)

    assert "\n1st " in night.board.alt and night.table is None
    assert [one.id for one in night.messages()] == [night.board.id]
    assert [len(player.dms) for player in players] == [1, 0, 1]
    assert "Game over" in night.bob.panel.text


@pytest.mark.parametrize(("game", "options"), GAMES)
async def test_by_controls_alone(night, game, options):
    players = night.players[:3]
    await night.ann.slash(game, **options)
    for guest in players[1:]:
        assert "You're in" in (await guest.tap(night.board, "Join")).text
    await night.ann.tap(night.board, "Start")
    table = night.table.id
    assert all(player.channel_panel.hand == player.dms[0].hand for player in players)

    taps_a_move = []

    async def counting(player):
        before = player.taps
        moved = await by_taps(player)
        taps_a_move.extend([player.taps - before] * moved)
        return moved

    await play_out(night, players, counting)

    assert "\n1st " in night.board.alt and len(night.messages()) == 1
    assert len(await night.services.registry.store.moves(table)) >= len(taps_a_move) > 10
    assert set(taps_a_move) == ({1, 2} if game == "valepaska" else {1})


@pytest.mark.parametrize("level", ["easy", "hard"])
@pytest.mark.parametrize("game", ["leader", "valepaska", "burnout"])
async def test_one_person_is_playing_computers_within_one_command(night, game, level):
    board = await night.ann.slash(game, preset="quick", computers=2, level=level)
    assert board.followups[0].private and len(board.followups[0].hand) >= 5

    await play_out(night, [night.ann], by_taps)

    assert "\n1st " in night.board.alt
