"""The values of Follow the Leader."""

from dataclasses import dataclass

from pydantic import Field

from bot.engine.cards import JOKER, Card, Cards, Rank, rank_of
from bot.engine.game import HouseRules, Move

DRAW = Move("draw")


class Rules(HouseRules):
    decks: int = Field(1, ge=1, le=2, title="Packs")
    jokers: bool = Field(False, title="Jokers")
    one_lower: bool = Field(False, title="One lower fits too")
    play_drawn: bool = Field(False, title="A drawn card that fits is played")
    auto_draw: bool = Field(False, title="Automatic draws")
    first_out: bool = Field(False, title="Ends when the first is out")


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
    turned: bool = False
    misses: int = 0
    turns: int = 0
    out: tuple[int, ...] = ()
    over: bool = False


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
    return tuple([card for card in hand if card == JOKER or rank_of(card) in wanted])
