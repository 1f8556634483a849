"""Choosing a deal that is worth a day's one attempt."""

import secrets
from random import Random

from bot.engine.game import Level
from bot.tables.opening import Opening, set_up
from bot.tables.private import OWNER
from bot.tables.table import AnyTable

WORTHWHILE = range(6, 41)
"""How many moves its player should have. Some games can be over before their first."""
_TRIES = 20


def worthwhile_seed(opening: Opening) -> str:
    """Chosen for the game's length alone, and never for who wins."""
    for _ in range(_TRIES):
        table = set_up(0, opening, 0, False, secrets.token_hex(32))
        if rehearse(table) in WORTHWHILE:
            break
    return table.seed


def rehearse(table: AnyTable) -> int:
    """The moves that its person makes, if every seat plays as a normal computer."""
    game, state, chance, random, moves = table.game, table.state, table.chance, Random(0), 0
    while (prompts := game.prompts(state, 0)) and moves < WORTHWHILE.stop:
        seat = min(prompt.seat for prompt in prompts)
        move = game.choose(game.view(state, seat), Level.NORMAL, random).move
        state, _events = game.apply(state, seat, move, chance)
        moves += seat == OWNER
    return moves
