"""Habits in Russian Burnout: a way of discarding, and a way of answering an offer to re-enter."""

from collections.abc import Callable
from random import Random

from bot.cli.match import Player, computer
from bot.engine.cards import Card, rank_of, suit_of, without
from bot.engine.game import Level, Move
from bot.games import GAMES
from bot.games.burnout.solver import best_discard
from bot.games.burnout.state import REENTER, Phase, View

_normal = computer(GAMES["burnout"], Level.NORMAL)
_EARLY_DISCARDS = 9


def _lowest_penalty(view: View) -> Card:
    return best_discard(view.hand, view.board.melding)[0]


def _keeping_pairs(view: View) -> Card:
    """The dearest loose card that has no loose partner."""
    melding = view.board.melding
    cheapest, layout = best_discard(view.hand, melding)
    loose = tuple(card for card in (*layout.loose, cheapest) if not melding.is_wild(card))
    lonely = [one for one in loose if not any(_pair(one, two) for two in without(loose, (one,)))]
    return max(lonely, key=melding.value) if lonely and layout.penalty else cheapest


def _keeping_pairs_early(view: View) -> Card:
    early = len(view.board.discards) < _EARLY_DISCARDS
    return _keeping_pairs(view) if early else _lowest_penalty(view)


def _pair(one: Card, two: Card) -> bool:
    gap = abs(rank_of(one) - rank_of(two))
    return gap == 0 or (gap == 1 and suit_of(one) == suit_of(two))


def _habit(discard: Callable[[View], Card], always_reenters: bool) -> Player:
    def play(view: View, random: Random) -> Move:
        if always_reenters and view.seat in view.board.offers:
            return REENTER
        if view.board.phase is Phase.DISCARD:
            return Move("discard", (discard(view),))
        return _normal(view, random)

    return play


_DISCARDS = {
    "lowest": _lowest_penalty,
    "pairs": _keeping_pairs,
    "early-pairs": _keeping_pairs_early,
}
POOL = {
    f"{name}/{reentry}": _habit(discard, always)
    for name, discard in _DISCARDS.items()
    for reentry, always in (("thrifty", False), ("always-back", True))
}
