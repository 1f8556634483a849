"""A legal move picked at random from a seat's view, for each game."""

from collections.abc import Callable
from random import Random
from typing import Any

from bot.engine.game import Move
from bot.games.burnout import state as burnout
from bot.games.leader import state as leader
from bot.games.valepaska import state as valepaska


def leader_move(view: leader.View, random: Random) -> Move:
    playable = view.playable
    return Move("play", (random.choice(playable),)) if playable else leader.DRAW


def valepaska_move(view: valepaska.View, random: Random) -> Move:
    board = view.board
    if board.phase is valepaska.Phase.WINDOW:
        return random.choice((valepaska.BELIEVE, valepaska.DOUBT))
    rank = random.choice(board.claims)
    return Move("play", (random.choice(view.hand),), rank)


def burnout_move(view: burnout.View, random: Random) -> Move:
    board = view.board
    if board.phase is burnout.Phase.DRAW:
        return burnout.DRAW
    if board.phase is burnout.Phase.DISCARD:
        return Move("discard", (random.choice(view.hand),))
    if view.seat in board.offers:
        return random.choice((burnout.REENTER, burnout.DECLINE))
    return burnout.DONE


RANDOM_MOVE: dict[str, Callable[[Any, Random], Move]] = {
    "leader": leader_move,
    "valepaska": valepaska_move,
    "burnout": burnout_move,
}
