"""What the players remember: the latest movements of cards, and the faces that each of them saw."""

from dataclasses import dataclass
from typing import NamedTuple, Self

from bot.engine.cards import Cards, Rank
from bot.engine.seats import put

REMEMBERED = 100

# Cards lie with a seat or in one of these. They count from the end, so that a list with an entry
# for each seat and three more can be indexed by any spot.
STOCK, PILE, BURNED = -3, -2, -1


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


@dataclass(frozen=True, slots=True)
class Memory:
    transfers: tuple[Transfer, ...]
    """Oldest first."""
    faces: tuple[tuple[Cards, ...], ...]
    """For each seat, the cards of every transfer to or from its hand. Secret."""

    def after(self, transfer: Transfer, cards: Cards = ()) -> Self:
        transfers, faces = self.transfers, self.faces
        if len(transfers) == REMEMBERED:
            if (seat := _seat_in(transfers[0])) >= 0:
                faces = put(faces, seat, faces[seat][1:])
            transfers = transfers[1:]
        if (seat := _seat_in(transfer)) >= 0:
            faces = put(faces, seat, (*faces[seat], cards))
        return type(self)((*transfers, transfer), faces)

    def doubted(self, doubter: int, cards: Cards) -> Self:
        """The latest transfer, a play, has been turned over."""
        play = self.transfers[-1]._replace(doubter=doubter, shown=cards)
        return type(self)((*self.transfers[:-1], play), self.faces)


def _seat_in(transfer: Transfer) -> int:
    """The seat that gave or got the cards. Negative for a burn, which touches no hand."""
    return max(transfer.source, transfer.target)
