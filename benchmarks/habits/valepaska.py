"""Habits in Valepaska: every pairing of a way of playing with a way of doubting."""

from collections.abc import Callable
from functools import partial
from itertools import takewhile
from random import Random

from bot.cli.match import Player
from bot.engine.cards import TEN, THREE, TWO, Cards, rank_of
from bot.engine.game import Move
from bot.games.valepaska import casual
from bot.games.valepaska.state import (
    BELIEVE,
    DOUBT,
    LADDER,
    MOST_CARDS,
    PASS,
    PILE,
    Phase,
    View,
    is_lie,
)

_SMALL_PILE = 4
_DEEP_STOCK = 15


def _honest(view: View, random: Random) -> Move:
    """Every card of the lowest rank that fits. A lie only when forced."""
    return casual.play(view, random, padding=0)


def _careful(view: View, random: Random, cards: int = 1) -> Move:
    """Honest, but it spends twos one at a time, and a forced lie is of a set size."""
    move = _honest(view, random)
    if move.rank and is_lie(move.cards, move.rank):
        size = max(1, min(cards, len(view.hand) - 1))
        return Move("play", _low_to_high(view)[:size], move.rank)
    if move.rank == TWO and len(move.cards) < len(view.hand):
        return Move("play", move.cards[:1], TWO)
    return move


def _sly(view: View, random: Random) -> Move:
    """Careful, but on a small pile it slips in a card whenever it can."""
    move = casual.play(view, random, padding=1)
    padded = any(rank_of(card) == move.rank for card in move.cards) and move.rank != TWO
    return move if padded and view.board.pile < _SMALL_PILE else _careful(view, random)


def _shedding(view: View, random: Random) -> Move:
    """Careful, but while the stock lasts it passes off its lowest card as the lowest claim."""
    card, claims = _low_to_high(view)[0], view.board.claims
    if view.board.stock and rank_of(card) not in claims and claims[0] != TWO:
        return Move("play", (card,), claims[0])
    return _careful(view, random)


def _bolting(view: View, random: Random) -> Move:
    """Careful, but it plays all its cards as soon as it may, whatever they are."""
    move = _careful(view, random)
    few = not view.board.stock and len(view.hand) <= MOST_CARDS
    return Move("play", view.hand, move.rank) if few else move


def _climbing(view: View, random: Random) -> Move:
    """Careful, but it plays its highest rank that fits, to leave the next player few claims."""
    held = [rank for rank in view.board.claims if rank != TWO and rank in map(rank_of, view.hand)]
    return _careful(
        view._replace(board=view.board._replace(claims=(held[-1],))) if held else view, random
    )


def _flooding(view: View, random: Random) -> Move:
    """Shedding, but two cards at a time, and as tens where it can, so that they burn."""
    cards, claims = _low_to_high(view)[:2], view.board.claims
    if view.board.stock and rank_of(cards[0]) not in claims and claims[0] != TWO:
        return Move("play", cards, TEN if TEN in claims else claims[0])
    return _careful(view, random)


def _low_to_high(view: View) -> Cards:
    return tuple(sorted(view.hand, key=lambda card: LADDER.index(rank_of(card))))


def _last_cards(view: View, random: Random) -> bool:
    return view.board.claim is not None and view.board.claim.last_cards


def _sure(view: View, random: Random) -> bool:
    return _last_cards(view, random) or casual.disproves(view)


def _cornered(view: View, random: Random) -> bool:
    """Also when it is next, and would have to lie."""
    board = view.board
    stuck = all(rank_of(card) not in board.claims for card in view.hand)
    return _sure(view, random) or (stuck and board.turn == view.seat)


def _cheap(view: View, random: Random) -> bool:
    """Also several cards at once, while a mistake costs little."""
    several = view.board.claim is not None and view.board.claim.count > 1
    return _sure(view, random) or (several and view.board.pile <= _SMALL_PILE)


def _hoarding(view: View, random: Random) -> bool:
    """Also any sizeable pile while the stock is deep, when there is time to shed it."""
    early = view.board.stock >= _DEEP_STOCK and view.board.pile >= _SMALL_PILE
    return early or _cornered(view, random)


def _tallying(view: View, random: Random) -> bool:
    """Also a rank that has been claimed too often in this pile, by its own hand's count."""
    assert view.board.claim is not None
    rank, plays = (
        view.board.claim.rank,
        takewhile(lambda one: one.source != PILE, view.transfers[::-1]),
    )
    claimed = sum(one.size for one in plays if one.rank == rank)
    return _cornered(view, random) or claimed + list(map(rank_of, view.hand)).count(rank) > 4


def habit(play: Player, doubts: Callable[[View, Random], bool]) -> Player:
    def answer(view: View, random: Random) -> Move:
        if view.board.phase is Phase.WINDOW:
            return DOUBT if doubts(view, random) else BELIEVE
        if view.board.phase is Phase.RACE and THREE not in map(rank_of, view.hand):
            return PASS
        return play(view, random)

    return answer


PLAYS: dict[str, Player] = {
    "honest": _honest,
    "careful": _careful,
    "dumping": partial(_careful, cards=MOST_CARDS),
    "sly": _sly,
    "shedding": _shedding,
    "bolting": _bolting,
    "climbing": _climbing,
    "flooding": _flooding,
    "normal": casual.play,
}
DOUBTS: dict[str, Callable[[View, Random], bool]] = {
    "never": lambda view, random: False,
    "last-cards": _last_cards,
    "sure": _sure,
    "cornered": _cornered,
    "cheap": _cheap,
    "hoarding": _hoarding,
    "tallying": _tallying,
    "hunches": casual.doubts,
    "always": lambda view, random: True,
}
POOL = {f"{play}/{doubt}": habit(PLAYS[play], DOUBTS[doubt]) for play in PLAYS for doubt in DOUBTS}
