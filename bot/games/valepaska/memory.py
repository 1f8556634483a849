"""What the players remember: the latest movements of cards, and the faces that each of them saw."""

from typing import NamedTuple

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


class Memory(NamedTuple):
    transfers: tuple[Transfer, ...]
    """Oldest first."""
    faces: tuple[tuple[Cards, ...], ...]
    """For each seat, the cards of every transfer to or from its hand. Secret."""

    def after(self, transfer: Transfer, cards: Cards = ()) -> "Memory":
        transfers, faces = self
        if len(transfers) == REMEMBERED:
            if (seat := _seat_in(transfers[0])) >= 0:
                faces = put(faces, seat, faces[seat][1:])
            transfers = transfers[1:]
        if (seat := _seat_in(transfer)) >= 0:
            faces = put(faces, seat, (*faces[seat], cards))
        return Memory((*transfers, transfer), faces)

    def doubted(self, doubter: int, cards: Cards) -> "Memory":
        """The latest transfer, a play, has been turned over."""
        source, target, size, rank, _, _ = self.transfers[-1]
        play = Transfer(source, target, size, rank, doubter, cards)
        return Memory((*self.transfers[:-1], play), self.faces)


def _seat_in(transfer: Transfer) -> int:
    """The seat that gave or got the cards. Negative for a burn, which touches no hand."""
    return transfer.source if transfer.source >= 0 else transfer.target
