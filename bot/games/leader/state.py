"""The values of Follow the Leader."""

from dataclasses import dataclass

from pydantic import Field

from bot.engine.cards import JOKER, RANKS, Card, Cards, Rank, pack, rank_of
from bot.engine.game import HouseRules, Move

JOKERS_A_PACK = 2

DRAW = Move("draw")


class Rules(HouseRules):
    decks: int = Field(1, ge=1, le=2)
    jokers: bool = False
    one_lower: bool = False
    play_drawn: bool = False
    auto_draw: bool = False
    first_out: bool = False

    @property
    def cards(self) -> Cards:
        return pack(self.decks, JOKERS_A_PACK * self.decks if self.jokers else 0)


@dataclass(frozen=True, slots=True)
class State:
    rules: Rules
    hands: tuple[Cards, ...]
    stock: Cards
    """Drawn from the front."""
    pile: Cards
    """The top card is the last."""
    wanted: tuple[Rank, ...]
    turn: int
    drawn: tuple[Card | None, ...]
    """What each seat drew on its latest turn."""
    known: tuple[Cards, ...]
    """The cards of each hand that came from a turned pile, so that anyone could know them."""
    ruled_out: tuple[tuple[int, ...], ...]
    """For each of a hand's other cards, oldest first, a bit for every rank that it cannot be."""
    turned: bool = False
    misses: int = 0
    turns: int = 0
    out: tuple[int, ...] = ()
    over: bool = False
    given_up: tuple[int, ...] = ()
    """The seats that a computer plays out for somebody who has gone."""


@dataclass(frozen=True, slots=True)
class Board:
    rules: Rules
    sizes: tuple[int, ...]
    stock: int
    pile: Cards
    wanted: tuple[Rank, ...]
    turn: int
    misses: int
    out: tuple[int, ...]
    known: tuple[Cards, ...]
    known_stock: Cards
    """The whole stock once it is a turned pile, and nothing before."""
    ruled_out: tuple[tuple[int, ...], ...]


@dataclass(frozen=True, slots=True)
class View:
    seat: int
    hand: Cards
    drawn: Card | None
    board: Board

    @property
    def playable(self) -> Cards:
        return fitting(self.hand, self.board.wanted)


def fitting(hand: Cards, wanted: tuple[Rank, ...]) -> Cards:
    """Returns the cards of a hand that may be played: those of a wanted rank, and jokers."""
    return tuple([card for card in hand if card == JOKER or rank_of(card) in wanted])


def following(ranks: tuple[Rank, ...], rules: Rules) -> tuple[Rank, ...]:
    """Returns the ranks that may follow these: the same ones, widened by a step.

    A joker widens the ranks that it lands on, and any other card its own rank.
    """
    lower = ((ranks[0] - 2) % 13 + 1,) if rules.one_lower else ()
    wider = (*lower, *ranks, ranks[-1] % 13 + 1)
    return wider if len(wider) < len(RANKS) else RANKS
