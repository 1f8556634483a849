"""Reads the table for one seat: which cards are live, and what is at stake."""

from collections import Counter
from collections.abc import Sequence
from itertools import product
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
_HEAD_ROOM_WITH_REENTRY = 70


class Stakes:
    """What the end of this round can do to the chance of winning, for a seat about to discard."""

    def __init__(self, view: View) -> None:
        board, rules = view.board, view.board.rules
        cheapest = cheapest_discards(board)
        spare = {seat: rules.limit - board.standings[seat].total for seat in cheapest}
        self.spare = rules.limit - board.standings[view.seat].total
        """The highest penalty that does not burn the seat."""
        self.danger = 1 - prod(1 - _GOING_OUT[value] for value in cheapest.values())
        """The chance that somebody goes out before the seat's next turn."""
        # A person pays for coming back about what it is worth, so only a computer counts on it.
        self._reenters = view.is_computer and len(spare) > 1 and rules.reentries is None
        self._reenters &= not rules.first_burn
        self._caught = [
            (_GOING_OUT[value], [spare[one] - usual * (one != seat) for one in spare])
            for seat, value in cheapest.items()
            for usual in _USUAL_PENALTIES
        ]
        self._chances: dict[int, float] = {}
        beaten = (
            [
                spare[seat] - _PENALTY_SPREAD[(first + at * step) % 4] * value**2
                for at, (seat, value) in enumerate(cheapest.items())
            ]
            for first, step in product(range(4), repeat=2)
        )
        out_first = fmean(_chance(self.spare, rivals, self._reenters) for rivals in beaten)
        self.gain = out_first - self._if_caught(0)
        """What going out first adds."""

    def loss(self, penalty: int) -> float:
        """Returns how much chance of winning it costs to be caught with this penalty."""
        return self._if_caught(0) - self._if_caught(min(penalty, self.spare + 1))

    def _if_caught(self, penalty: int) -> float:
        if penalty not in self._chances:
            weights, endings = zip(*self._caught, strict=True)
            chances = [_chance(self.spare - penalty, one, self._reenters) for one in endings]
            self._chances[penalty] = fmean(chances, weights)
        return self._chances[penalty]


def live_cards(view: View) -> Counter[Card]:
    """Returns the cards that the seat may draw next, as far as it can know."""
    board = view.board
    if board.reshuffled:
        return Counter(board.recycled) - Counter(board.discards)
    return Counter(PACK) - Counter((*view.hand, *board.discards, board.turned))


def reentry_pays(view: View) -> bool:
    """Returns whether the seat's likely share of the pot is worth the fee.

    Sums are counted in stakes, so that a table that plays for nothing ends just as soon.
    """
    board, limit = view.board, view.board.rules.limit
    rivals = [limit - board.standings[seat].total for seat in seats_in(board.standings)]
    fee = 1 << board.standings[view.seat].reentries
    pot = sum(1 << standing.reentries for standing in board.standings)
    return _chance(limit - board.reentry_total, rivals, False) * (pot + fee) >= fee


def cheapest_discards(board: Board) -> dict[int, int]:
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


def _chance(own: float, rivals: Sequence[float], reenters: bool) -> float:
    """Returns a seat's chance of the pot, from the points that each seat has to spare."""
    survivors = [spare for spare in (own, *rivals) if spare >= 0]
    if len(survivors) < 2 or (own < 0 and not reenters):
        return own >= 0
    room, worst = _HEAD_ROOM_WITH_REENTRY if reenters else _HEAD_ROOM, min(survivors)
    back = (len(rivals) + 1 - len(survivors)) * (worst + room) ** 2 if reenters else 0
    return (max(own, worst) + room) ** 2 / (back + sum([(one + room) ** 2 for one in survivors]))
