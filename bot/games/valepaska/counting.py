"""Counts cards for the hard player: the chance of each card being in each spot.

It works from one seat's memory, and learns on the way how readily each rival doubts and lies.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from math import prod
from operator import mul
from typing import NamedTuple

from bot.engine.cards import RANKS, SUITS, TWO, Card, Cards, Rank, card_of, pack, rank_of
from bot.games.valepaska.state import BURNED, PILE, STOCK, Rules, Transfer, View, claims_on, is_lie

_SURE_DOUBT = 0.95
"""How often anybody doubts last cards, or a claim that their own hand disproves."""
_DOUBT_FACTORS = {0.01: 0.4, 0.35: 0.13, 1.0: 0.27, 3.0: 0.13, 1000.0: 0.07}
"""From never doubting to always: a factor on the usual odds, and how common such players are."""
_LIE_FACTORS = {0.03: 0.41, 1.0: 0.44, 4.0: 0.15}
"""From lying only when forced to lying at every chance: a factor, and how common it is."""

_PACK = pack()
_CARDS_OF = {rank: [card_of(rank, suit) for suit in SUITS] for rank in RANKS}
_LEAST_CHANCE = 1e-6
"""No guess is ever so sure that the next sight cannot overturn it."""
_LEAST_DISCOUNT = 0.1
"""One play makes a card at most ten times less likely to be in a hand."""

# How people are taken to play, until they show otherwise.
_SKIPS_LOWER = 0.45
"""They pass over a lower rank that they hold."""
_KEEPS_SOME = 0.05
"""They play only some of their cards of a rank."""
_PADS = 0.26
"""The odds that they slip a card in with true ones."""
_BLUFFS_FREELY = 0.09
_BLUFFS_TWOS = 1.4
"""They pick a two for a bluff, compared with any other rank."""
_BLUFF_SIZES = (0, 0.65, 0.25, 0.07, 0.03)
_HUNCHES = (0, 0.03, 0.08, 0.22, 0.5)


def _scale_odds(chance: float, factor: float) -> float:
    """Returns the chance whose odds are `factor` times those of this one."""
    return chance * factor / (chance * factor + (1 - chance))


@dataclass(slots=True)
class Habits:
    """What one rival's plays and doubts have shown so far."""

    doubt_factors: dict[float, float] = field(default_factory=_DOUBT_FACTORS.copy)
    # Plays that were turned over, and how many were expected of each kind. Each starts above
    # nothing, so that one surprise does not make a reputation.
    lies: float = 8
    expected_lies: float = 8
    truths: float = 8
    expected_truths: float = 8
    lie_factors: dict[float, float] = field(default_factory=_LIE_FACTORS.copy)

    @property
    def bluffing(self) -> float:
        """Returns this player's factor on the usual odds of a lie."""
        return (self.lies / self.expected_lies) / (self.truths / self.expected_truths)

    def doubt_chance(self, usual: float, disproved: float = 0) -> float:
        """Returns the chance that this player doubts, given the `usual` player's chance."""
        hunch = sum(
            [weight * _scale_odds(usual, factor) for factor, weight in self.doubt_factors.items()]
        )
        return _doubt_chance(hunch, disproved)

    def note_verdict(self, usual: float, doubted: bool, disproved: float = 0) -> None:
        """Learns from whether the player doubted a claim."""
        doubts = [
            _doubt_chance(_scale_odds(usual, factor), disproved) for factor in self.doubt_factors
        ]
        self.doubt_factors = _revised(
            self.doubt_factors, doubts if doubted else [1 - one for one in doubts]
        )

    def note_play(self, chances: Iterable[float]) -> None:
        """Learns from a play, given how likely it was under each lie factor."""
        self.lie_factors = _revised(self.lie_factors, chances)

    def note_shown(self, expected: float, lie: bool) -> None:
        """Learns from a play that was turned over, given the `expected` chance of a lie."""
        self.lies += lie
        self.expected_lies += expected
        self.truths += not lie
        self.expected_truths += 1 - expected


def _doubt_chance(hunch: float, disproved: float) -> float:
    return disproved * _SURE_DOUBT + (1 - disproved) * hunch


def _revised(beliefs: dict[float, float], chances: Iterable[float]) -> dict[float, float]:
    """Returns the beliefs updated by Bayes's rule."""
    weights = [belief * chance for belief, chance in zip(beliefs.values(), chances, strict=True)]
    total = sum(weights)
    return {kind: weight / total for kind, weight in zip(beliefs, weights, strict=True)}


class _Explanations(NamedTuple):
    """The likelihood of each way to a claim: truth, padding, a forced bluff or a free one."""

    true: float
    padded: float
    forced: float
    free: float

    def for_lie_factor(self, lie_factor: float) -> "_Explanations":
        """Rescales them for a player who is so many times as ready as most to lie needlessly."""
        plain = 1 / (1 + lie_factor * (_PADS + _BLUFFS_FREELY))
        true, padded, forced, free = self
        return _Explanations(
            true * plain, padded * lie_factor * plain, forced, free * lie_factor * plain
        )

    def chance_of(self, shown: Cards, rank: Rank) -> float:
        """Sums the explanations that fit the cards shown, or all of them if none was shown."""
        if not shown:
            return sum(self)
        if not is_lie(shown, rank):
            return self.true
        return self.free + (self.padded if rank in map(rank_of, shown) else self.forced)


class Count:
    """Tracks where each card may be, transfer by transfer, treating cards as independent."""

    def __init__(self, seat: int, hand: Iterable[Card], sizes: list[int], rules: Rules) -> None:
        self.seat, self.sizes, self.rules = seat, sizes, rules
        self.habits = [Habits() for _ in sizes[:STOCK]]
        self.lie = 0.0
        """The chance that the latest play was a lie."""
        self.top: Rank | None = None
        hidden = [0 if spot == seat else size for spot, size in enumerate(sizes)]
        self.spots = {card: _normalised(hidden) for card in _PACK}
        self._see(hand, seat)
        self._unanswered: dict[int, tuple[float, float]] = {}

    def holding(self, spot: int, rank: Rank) -> list[float]:
        """Returns the chances that a spot holds 0, 1, 2, 3 and 4 cards of a rank."""
        chances = [1.0]
        for card in _CARDS_OF[rank]:
            here = self.spots[card][spot]
            pairs = zip([*chances, 0], [0, *chances], strict=True)
            chances = [same * (1 - here) + one_less * here for same, one_less in pairs]
        return chances

    def lacking(self, spot: int, rank: Rank) -> float:
        """Returns the chance that a spot holds no card of a rank."""
        return prod([1 - self.spots[card][spot] for card in _CARDS_OF[rank]])

    def follow(self, transfer: Transfer, seen: Cards) -> None:
        """Updates the chances for one transfer, of which the seat saw the cards `seen`."""
        for seat, (usual, disproved) in self._unanswered.items():
            self.habits[seat].note_verdict(usual, False, disproved)
        self._unanswered = {}

        source, target, size, rank = transfer[:4]
        if rank is not None:
            self._follow_play(transfer, rank, seen)
        elif seen:
            if source == PILE:
                self._rule_out(PILE)
            self._see(seen, target)
        else:
            self._move(source, target, size)
        if source == PILE:
            self.top = None
        self.sizes[source] -= size
        self.sizes[target] += size

    def balance(self) -> None:
        """Scales the chances until each spot holds about as many cards as it is known to."""
        for _ in range(3):
            totals = map(sum, zip(*self.spots.values(), strict=True))
            scales = [size / (total or 1) for size, total in zip(self.sizes, totals, strict=True)]
            scales[self.seat] = 0
            for card, spots in self.spots.items():
                if max(spots) < 1:
                    pairs = zip(spots, scales, strict=True)
                    self.spots[card] = _normalised(
                        [(p + _LEAST_CHANCE) * scale for p, scale in pairs]
                    )

    def _rivals_of(self, seat: int) -> list[int]:
        """Returns the other seats that are still in, leaving out the one that counts."""
        sizes = enumerate(self.sizes[:STOCK])
        return [other for other, size in sizes if size and other not in (seat, self.seat)]

    def _follow_play(self, play: Transfer, rank: Rank, seen: Cards) -> None:
        seat, size = play.source, play.size
        # Everybody doubts last cards, so that says nothing of anybody.
        judges = self._rivals_of(seat) if size < self.sizes[seat] else ()
        grounds = {judge: _grounds_for_doubt(self.holding(judge, rank), size) for judge in judges}
        if play.doubter is None:
            self._unanswered = grounds
        elif play.doubter in grounds:
            usual, disproved = grounds[play.doubter]
            self.habits[play.doubter].note_verdict(usual, True, disproved)

        if seat == self.seat:
            self._see(seen, PILE)
        else:
            self._weigh_claim(play, rank)
        self.top = rank

    def _weigh_claim(self, play: Transfer, rank: Rank) -> None:
        """Estimates whether a rival's play was a lie, and what it says of the rival's hand."""
        seat, size, habits = play.source, play.size, self.habits[play.source]
        claims = claims_on(self.top, None, self.rules)
        lower = claims[: claims.index(rank)]
        typical = self._explanations(play, rank, claims, lower)
        by_factor = [typical.for_lie_factor(factor) for factor in habits.lie_factors]
        weights = habits.lie_factors.values()
        ways = _Explanations(*(sum(map(mul, weights, way)) for way in zip(*by_factor, strict=True)))
        habits.note_play([one.chance_of(play.shown, rank) + _LEAST_CHANCE**2 for one in by_factor])
        usual = 1 - ways.true / sum(ways)
        self.lie = _scale_odds(usual, habits.bluffing)
        if play.shown:
            self.lie = float(is_lie(play.shown, rank))
            habits.note_shown(usual, bool(self.lie))

        # A forced bluff speaks against every rank that fitted, any other play against lower ones.
        lies = ways.padded + ways.forced + ways.free
        unforced = 1 - self.lie * ways.forced / lies
        for other in claims:
            if other != rank:
                factor = unforced * (_SKIPS_LOWER if other in lower else 1)
                self._discount(_CARDS_OF[other], seat, max(factor, _LEAST_DISCOUNT))

        if play.shown:
            self._see(play.shown, PILE)
        else:
            true = (1 - self.lie) * size + self.lie * ways.padded / lies * (size - 1)
            self._play_true(_CARDS_OF[rank], seat, true)
            self._move(seat, PILE, size - true)
        self._discount(_CARDS_OF[rank], seat, 2 * _KEEPS_SOME)

    def _explanations(
        self, play: Transfer, rank: Rank, claims: Sequence[Rank], lower: Sequence[Rank]
    ) -> _Explanations:
        seat, size = play.source, play.size
        lacks = {other: self.lacking(seat, other) for other in claims}
        holding = self.holding(seat, rank)
        chosen = prod(lacks[other] + (1 - lacks[other]) * _SKIPS_LOWER for other in lower)
        must_lie = prod(lacks.values())
        picked = _BLUFF_SIZES[size] / len(claims)
        if rank == TWO and len(claims) > 1:
            picked *= _BLUFFS_TWOS
        has_more = size < self.sizes[seat]
        keeps_some = _KEEPS_SOME * sum(holding[size + 1 :]) if has_more else 0
        return _Explanations(
            true=chosen * (holding[size] + keeps_some),
            padded=chosen * holding[size - 1] * _PADS if size > 1 and has_more else 0,
            forced=picked * must_lie,
            free=picked * max(1 - must_lie, _LEAST_CHANCE) * _BLUFFS_FREELY,
        )

    def _play_true(self, cards: Sequence[Card], seat: int, number: float) -> None:
        held = sum([self.spots[card][seat] for card in cards]) or 1
        for card in cards:
            played = min(1 - _LEAST_CHANCE, number * self.spots[card][seat] / held)
            if played:
                self.spots[card] = spots = [chance * (1 - played) for chance in self.spots[card]]
                spots[PILE] += played

    def _move(self, source: int, target: int, number: float) -> None:
        """Moves so many unseen cards from one spot to another."""
        share = number / self.sizes[source]
        for spots in self.spots.values():
            moved = spots[source] * share
            spots[source] -= moved
            spots[target] += moved

    def _see(self, cards: Iterable[Card], spot: int) -> None:
        for card in cards:
            self.spots[card] = [0.0] * len(self.sizes)
            self.spots[card][spot] = 1

    def _discount(self, cards: Iterable[Card], spot: int, factor: float) -> None:
        for card in cards:
            spots = self.spots[card]
            if 0 < spots[spot] < 1:
                spots[spot] *= factor
                self.spots[card] = _normalised(spots)

    def _rule_out(self, spot: int) -> None:
        for card, spots in self.spots.items():
            if spots[spot]:
                spots[spot] = 0
                if not any(spots):
                    spots = [float(size and at != self.seat) for at, size in enumerate(self.sizes)]
                    spots[spot] = 0
                self.spots[card] = _normalised(spots)


def usual_doubt(holding: Sequence[float], size: int, last_cards: bool, habits: Habits) -> float:
    """Returns how often a player, holding so many of its rank, doubts a claim of this size."""
    return _SURE_DOUBT if last_cards else habits.doubt_chance(*_grounds_for_doubt(holding, size))


def _grounds_for_doubt(holding: Sequence[float], size: int) -> tuple[float, float]:
    """Returns the usual chance of a doubt, and the chance that the hand disproves the claim."""
    return _HUNCHES[size], min(1, sum(holding[len(SUITS) + 1 - size :]))


def count_cards(view: View) -> Count:
    """Counts for a seat: winds back to the oldest transfer it remembers, then follows them all."""
    board = view.board
    sizes = [*board.sizes, board.stock, board.pile, 0]
    # A stock that is not in use is as good as burned.
    sizes[BURNED] = len(_PACK) - sum(sizes)
    hand, faces = set(view.hand), list(view.faces)
    remembered = []
    for transfer in reversed(view.transfers):
        seen = faces.pop() if view.seat in (transfer.source, transfer.target) else ()
        remembered.append((transfer, seen))
        hand.symmetric_difference_update(seen)
        sizes[transfer.source] += transfer.size
        sizes[transfer.target] -= transfer.size

    count = Count(view.seat, hand, sizes, board.rules)
    for transfer, seen in reversed(remembered):
        count.follow(transfer, seen)
    count.balance()
    return count


def _normalised(weights: Sequence[float]) -> list[float]:
    total = sum(weights) or 1
    return [weight / total for weight in weights]
