"""Counts cards for the hard player: the chance of each card being in each spot.

It works from one seat's memory, and notes on the way how readily each rival doubts and lies.
"""

from bot.engine.cards import ACE, RANKS, SUITS, Rank
from bot.games.valepaska.sketch import NO_RANK, NOBODY
from bot.games.valepaska.state import PILE, STOCK

COPIES = len(SUITS)
CARDS = len(RANKS) * COPIES
"""Suits never matter, so the cards of a rank are only numbered."""

_TINY = 1e-6
"""No guess is ever so sure that the next sight cannot overturn it."""
_BALANCINGS = 2
_REMEMBERED = 0.92
"""The weight that a rival's earlier verdicts keep at each new one."""

# How people are taken to play, until they show otherwise.
_SKIPS_LOWER = 0.5
"""They pass over a lower rank that they hold."""
_KEEPS_SOME = 0.15
"""They play only some of their cards of a rank."""
_PADS = 0.15
"""They slip a card in with true ones."""
_BLUFFS_FREELY = 0.15
_BLUFF_SIZES = (0.0, 0.65, 0.25, 0.07, 0.03)
_PRIOR_PLAYS = 1.5
"""So many shown plays of each kind count as expected, so that one surprise makes no reputation."""


class Count:
    """Tracks where each card may be, transfer by transfer, treating cards as independent."""

    seat: int
    sizes: list[int]
    follows: list[list[Rank]]
    top: Rank
    weights: list[list[float]]
    """By spot and card. Over a card's total, a weight is a chance."""
    totals: list[float]
    shown: list[list[float]]
    """By seat: the lies and truths that were turned over, and how many of each were expected."""
    verdicts: list[list[float]]
    """By seat: the claims that it has lately believed, doubted wrongly and doubted rightly."""

    def __init__(
        self, seat: int, hand: list[Rank], sizes: list[int], follows: list[list[Rank]]
    ) -> None:
        self.seat, self.sizes, self.follows, self.top = seat, sizes, follows, NO_RANK
        self.weights = [[float(size * (at != seat))] * CARDS for at, size in enumerate(sizes)]
        self.totals = [float(sum(sizes) - sizes[seat])] * CARDS
        self.shown = [[_PRIOR_PLAYS] * 4 for _ in sizes[:STOCK]]
        self.verdicts = [[0.0] * 3 for _ in sizes[:STOCK]]
        self._see(hand, STOCK, seat)

    def bluffing(self, seat: int) -> float:
        """Returns a rival's factor on the usual odds of a lie."""
        shown = self.shown[seat]
        return (shown[0] / shown[2]) / (shown[1] / shown[3])

    def lie_chance(self, seat: int, rank: Rank, size: int) -> float:
        """Estimates whether a rival's claim is false, before it is followed."""
        true, padded, forced, free = self._explanations(seat, rank, size)
        lies = (padded + forced + free) * self.bluffing(seat)
        return lies / (lies + true)

    def follow_play(self, seat: int, rank: Rank, size: int, doubter: int, seen: list[Rank]) -> None:
        """Follows a claim that was believed or doubted. `seen` is empty if it stayed hidden."""
        true = seen.count(rank)
        if size < self.sizes[seat]:  # Everybody doubts last cards, so that says nothing of anybody.
            self._note_verdicts(seat, doubter, true < size)
        if seat != self.seat:
            self._weigh_claim(seat, rank, size, seen)
        self._see(seen, seat, PILE)
        self.sizes[seat] -= size
        self.sizes[PILE] += size
        self.top = rank

    def follow_cards(self, source: int, target: int, size: int, seen: list[Rank]) -> None:
        """Follows cards that were drawn, taken or burned. `seen` is empty unless they came here."""
        if target == self.seat:
            self._see(seen, source, target)
        else:
            self._move(source, target, size / self.sizes[source])
        self.sizes[source] -= size
        self.sizes[target] += size
        if source == PILE:
            self.top = NO_RANK
            if target == self.seat:
                _scale(self.weights[PILE], _TINY)
                _normalise(self.weights)
                self.totals = [1.0] * CARDS

    def chances(self) -> list[list[float]]:
        """Returns each card's chance by spot, scaled until every spot holds about its size."""
        chances = [weights.copy() for weights in self.weights]
        for _ in range(_BALANCINGS):
            _normalise(chances)
            for spot, size in enumerate(self.sizes):
                _scale(chances[spot], size / (sum(chances[spot]) + _TINY) + _TINY)
        _normalise(chances)
        return chances

    def _note_verdicts(self, claimant: int, doubter: int, lie: bool) -> None:
        for seat, verdicts in enumerate(self.verdicts):
            if seat == doubter or (doubter == NOBODY and seat != claimant):
                for kind in range(len(verdicts)):
                    verdicts[kind] *= _REMEMBERED
                verdicts[1 + lie if seat == doubter else 0] += 1

    def _weigh_claim(self, seat: int, rank: Rank, size: int, seen: list[Rank]) -> None:
        """Works out what a rival's play says of their hand, and moves any hidden cards."""
        true, padded, forced, free = self._explanations(seat, rank, size)
        lies = padded + forced + free
        lie = lies / (lies + true / self.bluffing(seat))
        if seen:
            lie, shown = float(seen.count(rank) < size), self.shown[seat]
            shown[0 if lie else 1] += 1
            shown[2] += lies / (lies + true)
            shown[3] += true / (lies + true)

        # A forced bluff speaks against every rank that fitted, any other play against lower ones.
        unforced, lower = max(0.1, 1 - lie * forced / lies), True
        for other in self.follows[self.top]:
            lower = lower and other != rank
            if other != rank:
                self._discount(other, seat, unforced * (_SKIPS_LOWER if lower else 1))
        if not seen:
            honest = (1 - lie) * size + lie * padded / lies * (size - 1)
            self._play_true(rank, seat, honest)
            self._discount(rank, seat, 2 * _KEEPS_SOME)
            self._move(seat, PILE, max(0, size - honest) / (self.sizes[seat] - honest + _TINY))

    def _explanations(self, seat: int, rank: Rank, size: int) -> tuple[float, float, float, float]:
        """Returns a claim's likelihood as truth, padding, a forced bluff and a free one."""
        claims, hand, totals = self.follows[self.top], self.weights[seat], self.totals
        chosen, must_lie, lower = 1.0, 1.0, True
        for other in claims:
            lacks, lower = 1.0, lower and other != rank
            for card in cards_of(other):
                lacks *= max(0.0, 1 - hand[card] / totals[card])
            must_lie *= lacks
            chosen *= lacks + (1 - lacks) * _SKIPS_LOWER if lower else 1

        holding = [1.0] + [0.0] * COPIES
        for card in cards_of(rank):
            here = min(1.0, hand[card] / totals[card])
            for number in range(COPIES, -1, -1):
                holding[number] *= 1 - here
                holding[number] += holding[number - 1] * here if number else 0
        has_more, picked = size < self.sizes[seat], _BLUFF_SIZES[size] / len(claims)
        return (
            chosen * (holding[size] + _KEEPS_SOME * has_more * sum(holding[size + 1 :])),
            chosen * holding[size - 1] * _PADS if size > 1 else 0.0,
            picked * must_lie,
            picked * (1 + _TINY - must_lie) * _BLUFFS_FREELY,
        )

    def _play_true(self, rank: Rank, seat: int, number: float) -> None:
        hand, totals = self.weights[seat], self.totals
        held = _TINY
        for card in cards_of(rank):
            held += hand[card] / totals[card]
        for card in cards_of(rank):
            played = min(1 - _TINY, number * hand[card] / totals[card] / held)
            for weights in self.weights:
                weights[card] *= 1 - played
            self.weights[PILE][card] += played * totals[card]

    def _move(self, source: int, target: int, share: float) -> None:
        giver, taker = self.weights[source], self.weights[target]
        for card, weight in enumerate(giver):
            if weight:
                giver[card] -= weight * share
                taker[card] += weight * share

    def _see(self, ranks: list[Rank], source: int, target: int) -> None:
        """Takes each rank to be that card of it which was likeliest to be at the source."""
        weights, totals = self.weights, self.totals
        for rank in ranks:
            likeliest, most = 0, -1.0
            for card in cards_of(rank):
                placed = weights[self.seat][card] + weights[target][card]
                chance = (weights[source][card] - _TINY * placed) / totals[card]
                if chance > most:
                    likeliest, most = card, chance
            for spot in weights:
                spot[likeliest] = 0.0
            weights[target][likeliest] = totals[likeliest] = 1.0

    def _discount(self, rank: Rank, spot: int, factor: float) -> None:
        weights = self.weights[spot]
        for card in cards_of(rank):
            if weights[card] > _TINY:
                self.totals[card] -= weights[card] * (1 - factor)
                weights[card] *= factor


def cards_of(rank: Rank) -> range:
    return range((rank - ACE) * COPIES, rank * COPIES)


def _scale(weights: list[float], factor: float) -> None:
    for card in range(CARDS):
        weights[card] *= factor


def _normalise(spots: list[list[float]]) -> None:
    totals = [0.0] * CARDS
    for weights in spots:
        for card in range(CARDS):
            totals[card] += weights[card]
    for weights in spots:
        for card in range(CARDS):
            weights[card] /= totals[card]
