"""Habits in Follow the Leader. Each is a liking for some of the cards that fit."""

from collections.abc import Callable
from random import Random

from bot.cli.match import Player, computer
from bot.engine.cards import Rank, rank_of
from bot.engine.game import Level, Move
from bot.games import GAMES
from bot.games.leader.state import DRAW, View, fitting, following


def _copies(view: View, rank: Rank) -> int:
    return sum(rank_of(card) == rank for card in view.hand)


def _lowest(view: View, rank: Rank) -> float:
    return -view.board.wanted.index(rank)


def _highest(view: View, rank: Rank) -> float:
    return view.board.wanted.index(rank)


def _spare(view: View, rank: Rank) -> float:
    """A rank of which the hand has more, and otherwise the lowest."""
    return _copies(view, rank) + _lowest(view, rank) / 100


def _blocking(view: View, rank: Rank) -> float:
    """The rank whose answers are most in sight, in the hand or the pile."""
    return len(fitting(view.hand + view.board.pile, following((rank,), view.board.rules)))


def _liking(liking: Callable[[View, Rank], float]) -> Player:
    def play(view: View, random: Random) -> Move:
        if not view.playable:
            return DRAW
        card = max(view.playable, key=lambda card: (liking(view, rank_of(card)), random.random()))
        return Move("play", (card,))

    return play


POOL = {
    "normal": computer(GAMES["leader"], Level.NORMAL),
    "lowest": _liking(_lowest),
    "highest": _liking(_highest),
    "spare": _liking(_spare),
    "blocking": _liking(_blocking),
}
