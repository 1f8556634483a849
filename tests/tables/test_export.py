"""The verifier has its own account of what a table does. The two must never drift apart."""

from random import Random

import pytest

from bot.engine.game import Level
from bot.tables import leaving, lobby
from bot.tables.draft import Draft
from bot.tables.export import export
from bot.tables.reading import read_export
from bot.tables.replay import FinishedGame
from bot.tables.table import Table
from bot.tables.verify import verify
from tests.games.play import setups

pytestmark = pytest.mark.usefixtures("fourth_game")


def played(setup, random):
    """A game among people and computers, from which anybody may get up at any time."""
    game = setup.game
    table = Table(
        id=1,
        guild=1,
        channel=1,
        game_key=game.key,
        revision=game.revision,
        rules=setup.rules,
        timer=60,
        seed=str(random.random()),
        host=1,
        host_active_at=0,
        active_at=0,
    )
    draft = Draft(table, now=0)
    for user in range(1, setup.seats + 1):
        if user == 1 or random.random() < 0.7:
            lobby.join(draft, user, f"Player {user}")
        else:
            lobby.add_computer(draft, 1, Level.EASY)
    lobby.start(draft, 1, salt="1")
    while prompts := (table := draft.table).prompts:
        seat = random.choice(table.people)
        at_leisure = seat not in game.still_in(table.state) or game.bow_out(table.state, seat)
        if random.random() < (0.3 if at_leisure else 0.01):
            leaving.leave(draft, seat, confirmed=True)
        else:
            seat = random.choice(prompts).seat
            draft.move(seat, game.choose(game.view(table.state, seat), Level.EASY, random).move)
    return FinishedGame(draft.table, tuple(draft.moves))


@pytest.mark.parametrize("setup", setups(), ids=str)
def test_whatever_a_table_plays_verifies(setup):
    game = played(setup, Random(str(setup)))
    record = read_export(export(game).encode())
    verify(record)
    assert tuple(player.place for player in record.players) == game.table.places
