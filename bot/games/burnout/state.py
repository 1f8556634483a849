"""The values of Russian Burnout, and how a hand lies by the bot's arranging or by its owner's."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from pydantic import Field

from bot.engine.cards import Card, Cards, rank_of, without
from bot.engine.game import HouseRules, Move
from bot.engine.seats import put
from bot.games.burnout.melds import Layout, Melding
from bot.games.burnout.solver import best_layout

HAND_SIZE = 10

DRAW = Move("draw")
BEST = Move("best")
"""Hand the arranging back to the bot."""
DONE = Move("done")
REENTER = Move("reenter")
DECLINE = Move("decline")


class Rules(HouseRules):
    limit: int = Field(51, ge=21, le=501)
    stake: int = Field(100, ge=0, le=1_000_000)
    reentries: int | None = Field(None, ge=0, le=20)
    arranging: Literal["assisted", "strict"] = "assisted"
    distinct_suits: bool = False
    auto_draw: bool = False
    first_burn: bool = False


class Phase(StrEnum):
    DRAW = "draw"
    DISCARD = "discard"
    ARRANGE = "arrange"
    """Under strict arranging: the round has ended, and hands are still hidden."""
    SHOW = "show"
    """Layouts are on show, and the burned may re-enter."""
    OVER = "over"


@dataclass(frozen=True, slots=True)
class Standing:
    """One seat's place in the match. All of it is public."""

    paid: int
    total: int = 0
    reentries: int = 0
    burns: int = 0
    out_in: int | None = None
    """The round in which the seat dropped out."""
    left: int = 0
    """1 for the first to leave the table, 2 for the next, 0 for one who has not."""


@dataclass(frozen=True, slots=True)
class Shown:
    """A layout as it was scored."""

    seat: int
    layout: Layout
    total: int


@dataclass(frozen=True, slots=True)
class State:
    rules: Rules
    standings: tuple[Standing, ...]
    computers: tuple[int, ...]
    round: int
    starter: int
    hands: tuple[Cards, ...]
    laid: tuple[tuple[Cards, ...] | None, ...]
    """Each seat's own groups, or None where the bot arranges."""
    stock: Cards
    turned: Card
    turn: int
    steps: int
    """Deals, draws and discards so far."""
    turns: int
    phase: Phase = Phase.DISCARD
    discards: Cards = ()
    reshuffled: bool = False
    drawn: Card | None = None
    waiting: tuple[int, ...] = ()
    """Who has yet to be done, or to answer an offer."""
    offers: tuple[int, ...] = ()
    reentry_total: int = 0
    shown: tuple[Shown, ...] = ()
    recycled: Cards = ()
    """The discards that were shuffled into a new stock, in the order in which they fell."""


@dataclass(frozen=True, slots=True)
class Board:
    rules: Rules
    phase: Phase
    round: int
    standings: tuple[Standing, ...]
    sizes: tuple[int, ...]
    stock: int
    reshuffled: bool
    turned: Card
    discards: Cards
    turn: int
    waiting: tuple[int, ...]
    offers: tuple[int, ...]
    reentry_total: int
    shown: tuple[Shown, ...]
    recycled: Cards

    @property
    def melding(self) -> Melding:
        return melding_of(self.turned, self.rules)

    def fee(self, seat: int) -> int:
        return reentry_fee(self.rules, self.standings[seat])


@dataclass(frozen=True, slots=True)
class View:
    seat: int
    hand: Cards
    layout: Layout
    automatic: bool
    """The bot keeps this layout at its lowest penalty."""
    drawn: Card | None
    board: Board
    is_computer: bool
    """The seat was never a person's, so its chips are nobody's."""


def melding_of(turned: Card, rules: Rules) -> Melding:
    return Melding(rank_of(turned), rules.distinct_suits)


def reentry_fee(rules: Rules, standing: Standing) -> int:
    return rules.stake << standing.reentries


def layout_of(state: State, seat: int) -> Layout:
    return _lay(state.hands[seat], state.laid[seat], melding_of(state.turned, state.rules))


def layout_after(view: View, discard: Card) -> Layout:
    """Returns how a seat's hand would lie after a discard."""
    hand, melding = view.hand, view.board.melding
    groups = None if view.automatic else groups_after(hand, view.layout.groups, discard, melding)
    return _lay(without(hand, (discard,)), groups, melding)


def groups_after(
    hand: Cards, groups: tuple[Cards, ...], discard: Card, melding: Melding
) -> tuple[Cards, ...]:
    """Returns the groups after a discard, which takes a loose copy before a grouped one."""
    if hand.count(discard) > sum(group.count(discard) for group in groups):
        return groups
    # A player cannot say which of two grouped copies is meant, so it is the one less missed.
    ways = (
        tuple(filter(None, put(groups, at, group[:place] + group[place + 1 :])))
        for at, group in enumerate(groups)
        for place, card in enumerate(group)
        if card == discard
    )
    rest = without(hand, (discard,))
    return min(ways, key=lambda way: melding.lay(rest, way).penalty)


def _lay(hand: Cards, groups: tuple[Cards, ...] | None, melding: Melding) -> Layout:
    return best_layout(hand, melding) if groups is None else melding.lay(hand, groups)
