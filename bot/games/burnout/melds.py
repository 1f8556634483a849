"""What counts as a meld, and what a hand costs as it lies."""

from dataclasses import dataclass
from itertools import chain

from bot.engine.cards import (
    ACE,
    JOKER,
    KING,
    SUITS,
    TEN,
    Card,
    Cards,
    Rank,
    rank_of,
    suit_of,
    without,
)

SHORTEST_MELD = 3
LONGEST_RUN = 13
HIGH_ACE = KING + 1
ACE_VALUE = 11
WILD_VALUE = 20


def face_value(card: Card) -> int:
    """Returns what a loose card costs if it is not wild."""
    rank = rank_of(card)
    return ACE_VALUE if rank == ACE else min(rank, TEN)


@dataclass(frozen=True, slots=True)
class Layout:
    """A hand divided into groups and loose cards, with its penalty."""

    groups: tuple[Cards, ...]
    """The groups as they lie, melds or not."""
    loose: Cards
    """The cards in no group, sorted."""
    penalty: int
    """The points for the loose cards, and for every group that is no meld."""


@dataclass(frozen=True, slots=True)
class Melding:
    """Judges melds under one round's wild rank and the house rules."""

    wild: Rank
    distinct_suits: bool = False

    def is_wild(self, card: Card) -> bool:
        return card == JOKER or rank_of(card) == self.wild

    def value(self, card: Card) -> int:
        return WILD_VALUE if self.is_wild(card) else face_value(card)

    def is_meld(self, group: Cards) -> bool:
        """Returns whether the cards are a set or a run in the order in which they lie."""
        return len(group) >= SHORTEST_MELD and (
            self._is_set(group) or self._runs_up(group) or self._runs_up(group[::-1])
        )

    def lay(self, hand: Cards, groups: tuple[Cards, ...]) -> Layout:
        """Scores a hand as its owner laid it. The hand must hold the groups."""
        loose = tuple(sorted(without(hand, chain(*groups))))
        broken = (group for group in groups if not self.is_meld(group))
        return Layout(groups, loose, sum(map(self.value, chain(loose, *broken))))

    def _is_set(self, group: Cards) -> bool:
        naturals = [card for card in group if not self.is_wild(card)]
        if len({rank_of(card) for card in naturals}) > 1:
            return False
        return not self.distinct_suits or (
            len(group) <= len(SUITS) and len(set(naturals)) == len(naturals)
        )

    def _runs_up(self, group: Cards) -> bool:
        naturals = [(place, card) for place, card in enumerate(group) if not self.is_wild(card)]
        if len(group) > LONGEST_RUN or len({suit_of(card) for _, card in naturals}) > 1:
            return False
        # Each card says on which rank the run must begin. An ace that is not first is high.
        starts = {
            (HIGH_ACE if place and rank_of(card) == ACE else rank_of(card)) - place
            for place, card in naturals
        }
        return len(starts) <= 1 and all(
            start >= ACE and start + len(group) - 1 <= HIGH_ACE for start in starts
        )
