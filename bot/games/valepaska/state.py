"""The values of Valepaska, among them the players' memory of the latest movements of cards."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from typing import NamedTuple

from pydantic import Field

from bot.engine.cards import ACE, JACK, KING, RANKS, SEVEN, TEN, THREE, TWO, Cards, Rank, rank_of
from bot.engine.game import HouseRules, Move
from bot.engine.seats import put

REMEMBERED = 100

# Cards lie with a seat or in one of these. They count from the end, so that a list with an entry
# for each seat and three more can be indexed by any spot.
STOCK, PILE, BURNED = -3, -2, -1

HAND_SIZE = 5
MOST_CARDS = 4
BURNING_RUN = 4
LADDER = (*range(THREE, KING + 1), ACE, TWO)
"""The ranks from low to high, with the two, which goes on anything, last."""

BELIEVE = Move("believe")
DOUBT = Move("doubt")
DRAW = Move("draw")
PASS = Move("pass")
"""Let somebody else open."""


class Transfer(NamedTuple):
    """Cards going from one spot to another, as the whole table saw it."""

    source: int
    target: int
    size: int
    rank: Rank | None = None
    """What a play was claimed to be."""
    doubter: int | None = None
    shown: Cards = ()
    """The faces of a play that was doubted."""


class Memory(NamedTuple):
    """The latest transfers, and the faces that each seat saw in them."""

    transfers: tuple[Transfer, ...]
    """Oldest first."""
    faces: tuple[tuple[Cards, ...], ...]
    """For each seat, the cards of every transfer to or from its hand. Secret."""

    def after(self, transfer: Transfer, cards: Cards = ()) -> "Memory":
        """Returns the memory with a transfer added, and the oldest forgotten if it is full."""
        transfers, faces = self
        if len(transfers) == REMEMBERED:
            if (seat := _seat_in(transfers[0])) >= 0:
                faces = put(faces, seat, faces[seat][1:])
            transfers = transfers[1:]
        if (seat := _seat_in(transfer)) >= 0:
            faces = put(faces, seat, (*faces[seat], cards))
        return Memory((*transfers, transfer), faces)

    def doubted(self, doubter: int, cards: Cards) -> "Memory":
        """Returns the memory with its latest transfer, a play, turned face up."""
        source, target, size, rank, _, _ = self.transfers[-1]
        play = Transfer(source, target, size, rank, doubter, cards)
        return Memory((*self.transfers[:-1], play), self.faces)


def _seat_in(transfer: Transfer) -> int:
    """Returns the seat that gave or got the cards, or a negative number for a burn."""
    return transfer.source if transfer.source >= 0 else transfer.target


class Rules(HouseRules):
    refill: bool = True
    burner_leads: bool = False
    truthful_leads: bool = False
    four_burns: bool = False
    courts_on_seven: bool = False
    may_draw: bool = False
    first_out: bool = False
    doubt_seconds: int | None = Field(None, ge=2, le=8640)


class Phase(StrEnum):
    RACE = "race"
    """Anyone may open with threes."""
    WINDOW = "window"
    """The latest claim is safe from the next move."""
    TURN = "turn"
    OVER = "over"


@dataclass(frozen=True, slots=True)
class Claim:
    """A play that can still be doubted, as the table sees it."""

    seat: int
    rank: Rank
    count: int
    burns: bool
    last_cards: bool
    replaced: bool
    """It took the place of another claim that could still be doubted."""


@dataclass(frozen=True, slots=True)
class Reveal:
    """A doubted play, face up."""

    claim: Claim
    cards: Cards
    doubter: int
    lie: bool
    taken: int


@dataclass(frozen=True, slots=True)
class Tally:
    """One seat's record in this game. Secret until the end, since it counts lies."""

    lies: int = 0
    caught: int = 0
    right_doubts: int = 0


@dataclass(frozen=True, slots=True)
class State:
    rules: Rules
    hands: tuple[Cards, ...]
    stock: Cards
    turn: int
    """Who moves next. In a window, who will if the claim stands."""
    tallies: tuple[Tally, ...]
    memory: Memory
    phase: Phase = Phase.RACE
    pile: Cards = ()
    burned: Cards = ()
    top: Rank | None = None
    """The rank last claimed on the pile."""
    run: int = 0
    """How many cards in a row have been claimed as that rank."""
    barred: Rank | None = None
    """The rank that has just burned the pile, and may not lead."""
    claim: Claim | None = None
    answered: tuple[int, ...] = ()
    """Who has believed in this window, or passed in the race."""
    held: Move | None = None
    """The next player's move, made during the window and waiting for it to close."""
    reveal: Reveal | None = None
    plays: int = 0
    steps: int = 0
    """Plays, draws and doubts so far."""
    out: tuple[int, ...] = ()
    given_up: tuple[int, ...] = ()
    """The seats that a computer plays out for somebody who has gone."""


# A board and a view are built for every move, and named tuples are the quickest to build.
class Board(NamedTuple):
    rules: Rules
    phase: Phase
    sizes: tuple[int, ...]
    stock: int
    pile: int
    top: Rank | None
    run: int
    turn: int
    claims: tuple[Rank, ...]
    """What the next play may claim, if the latest claim stands."""
    claim: Claim | None
    reveal: Reveal | None
    out: tuple[int, ...]
    tallies: tuple[Tally, ...]
    """Empty until the game is over."""
    believers: tuple[int, ...]
    """Who has believed in this window. A held move passes for a belief."""

    @property
    def stock_after_refill(self) -> int:
        """Returns how many cards are left to draw once the latest claim's player has refilled."""
        refill = max(0, HAND_SIZE - self.sizes[self.claim.seat]) if self.claim else 0
        return max(0, self.stock - refill)


class View(NamedTuple):
    seat: int
    hand: Cards
    answered: bool
    held: Move | None
    may_play: bool
    may_draw: bool
    board: Board
    transfers: tuple[Transfer, ...]
    faces: tuple[Cards, ...]
    """The cards of each transfer to or from this seat's hand."""

    @property
    def may_doubt(self) -> bool:
        claim = self.board.claim
        return claim is not None and claim.seat != self.seat and self.seat not in self.board.out


def claims_on(top: Rank | None, barred: Rank | None, rules: Rules) -> tuple[Rank, ...]:
    """Returns the ranks that may be claimed on a pile, in the ladder's order."""
    return _claims_on(top, barred, rules.courts_on_seven)


@cache
def _claims_on(top: Rank | None, barred: Rank | None, courts_on_seven: bool) -> tuple[Rank, ...]:
    if top is None:
        return tuple(rank for rank in LADDER if rank != barred)
    if top == TWO:
        return (TWO,)
    if top >= JACK:
        return (*RANKS[top - 1 :], ACE, TWO)
    courts = top > SEVEN or (top == SEVEN and courts_on_seven)
    return (*range(top, (KING if courts else TEN) + 1), TWO)


def burns(rank: Rank, run: int, rules: Rules) -> bool:
    """Returns whether a claim that brings the run of its rank to this length burns the pile."""
    return rank in (TEN, ACE) or (rules.four_burns and rank != TWO and run >= BURNING_RUN)


def is_lie(cards: Cards, rank: Rank) -> bool:
    return set(map(rank_of, cards)) != {rank}


def window_seconds(rules: Rules, claim: Claim, timer: int) -> float:
    """Returns how long there is to doubt a claim: twice as long for a burn or last cards."""
    seconds = rules.doubt_seconds or max(6, timer / 10)
    return seconds * 2 if claim.burns or claim.last_cards else seconds
