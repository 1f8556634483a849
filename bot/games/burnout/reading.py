"""Reads the table for one seat: which cards are live, and what is at stake."""

from collections import Counter
from dataclasses import dataclass
from math import prod
from statistics import fmean

from bot.engine.cards import Card
from bot.engine.seats import round_from
from bot.games.burnout.match import PACK, seats_in
from bot.games.burnout.melds import ACE_VALUE
from bot.games.burnout.state import Board, View

# Nobody throws a cheap card while holding a dear loose one, so the cheapest discard of a round
# tells how near its player is to going out. Measured on the normal player: by that card's value,
# the chance of going out on the next turn.
_GOING_OUT = {
    2: 0.27, 3: 0.27, 4: 0.22, 5: 0.17, 6: 0.13, 7: 0.09, 8: 0.06, 9: 0.04, 10: 0.02, 11: 0.015,
}  # fmt: skip
# Four equally likely penalties for that player, as multiples of the square of that value.
_PENALTY_SPREAD = (0.144, 0.288, 0.432, 0.576)
# Four equally likely penalties for a player of whom nothing is known.
_USUAL_PENALTIES = (3, 9, 20, 45)

# A seat's chance of the pot goes with the square of its points to spare plus this many.
_HEAD_ROOM = 36


@dataclass(frozen=True, slots=True)
class Stakes:
    """What the end of this round can do to a seat's chance of winning the match."""

    danger: float
    """The chance that somebody goes out before the seat's next turn."""
    gain: float
    """What going out first adds."""
    spare: int
    """The highest penalty that does not burn the seat."""
    rivals: float
    """The others' summed strength, once one of them has gone out."""

    def loss(self, penalty: int) -> float:
        """Returns how much chance of winning it costs to be caught with this penalty."""
        caught = _strength(self.spare - penalty)
        return _share(_strength(self.spare), self.rivals) - _share(caught, self.rivals)


def live_cards(view: View) -> Counter[Card]:
    """Returns the cards that the seat may draw next, as far as it can know."""
    board = view.board
    if board.reshuffled:
        return Counter(board.recycled) - Counter(board.discards)
    return Counter(PACK) - Counter((*view.hand, *board.discards, board.turned))


def stakes_of(view: View) -> Stakes:
    """Estimates the stakes for the seat that is about to discard."""
    board = view.board
    cheapest = _cheapest_discards(board)
    spare = {seat: board.rules.limit - board.standings[seat].total for seat in cheapest}
    own_spare = board.rules.limit - board.standings[view.seat].total

    def beaten(seat: int, penalties: tuple[float, ...]) -> float:
        return fmean([_strength(spare[seat] - penalty) for penalty in penalties])

    def if_one_goes_out(all_beaten: float) -> float:
        unharmed = sum(map(_strength, spare.values()))
        return all_beaten + (unharmed - all_beaten) / len(spare)

    beaten_now = sum(
        beaten(seat, tuple(share * value**2 for share in _PENALTY_SPREAD))
        for seat, value in cheapest.items()
    )
    own = _strength(own_spare)
    return Stakes(
        danger=1 - prod(1 - _GOING_OUT[value] for value in cheapest.values()),
        gain=_share(own, beaten_now) - _share(own, if_one_goes_out(beaten_now)),
        spare=own_spare,
        rivals=if_one_goes_out(sum(beaten(seat, _USUAL_PENALTIES) for seat in spare)),
    )


def reentry_pays(view: View) -> bool:
    """Returns whether the seat's likely share of the pot is worth the fee.

    Sums are counted in stakes, so that a table that plays for nothing ends just as soon.
    """
    board, limit = view.board, view.board.rules.limit
    rivals = sum(
        _strength(limit - board.standings[seat].total) for seat in seats_in(board.standings)
    )
    fee = 1 << board.standings[view.seat].reentries
    pot = sum(1 << standing.reentries for standing in board.standings)
    return _share(_strength(limit - board.reentry_total), rivals) * (pot + fee) >= fee


def _cheapest_discards(board: Board) -> dict[int, int]:
    """Returns, for each rival, the value of its cheapest discard in this round."""
    seats = len(board.standings)
    out = set(range(seats)) - set(seats_in(board.standings))
    order = round_from(board.turn, seats, out)
    # Discards fall strictly in turn, so a card's place in the pile says whose it was.
    values = [board.melding.value(card) for card in (*board.recycled, *board.discards)]
    return {
        order[-back]: min([ACE_VALUE, *values[-back :: -len(order)]])
        for back in range(1, len(order))
    }


def _strength(spare: float) -> float:
    return (spare + _HEAD_ROOM) ** 2 if spare >= 0 else 0


def _share(own: float, rivals: float) -> float:
    return own / (own + rivals)
