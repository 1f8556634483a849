"""The lowest penalty the slow way. It shares no code with the bot, not even the cards.

A card is its name, and a meld is whatever matches a written-out list of every run and set.
"""

from functools import cache
from itertools import combinations

LADDER = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
POINTS = dict(zip(LADDER, [11, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10, 11], strict=True))


@cache
def runs_of(length):
    upwards = [
        [rank + suit for rank in LADDER[start : start + length]]
        for suit in "♣♦♥♠"
        for start in range(len(LADDER) - length + 1)
    ]
    return upwards + [run[::-1] for run in upwards]


class BruteForce:
    def __init__(self, wild, distinct_suits):
        self.wild = wild
        self.distinct_suits = distinct_suits
        self.lowest = cache(self._lowest)
        self.can_meld = cache(self._can_meld)

    def is_wild(self, name):
        return name == "JK" or name[:-1] == self.wild

    def points(self, name):
        return 20 if self.is_wild(name) else POINTS[name[:-1]]

    def is_set(self, names):
        plain = [name for name in names if not self.is_wild(name)]
        if self.distinct_suits and (len(names) > 4 or len(set(plain)) < len(plain)):
            return False
        return all(name[:-1] == plain[0][:-1] for name in plain)

    def lies_as_meld(self, names):
        return len(names) >= 3 and (
            self.is_set(names)
            or any(
                all(self.is_wild(name) or name == due for name, due in zip(names, run, strict=True))
                for run in runs_of(len(names))
            )
        )

    def _can_meld(self, names):
        """Whether the cards are a meld in some order."""
        if self.is_set(names):
            return True
        plain = [name for name in names if not self.is_wild(name)]
        if len({name[-1] for name in plain}) > 1 or len(set(plain)) < len(plain):
            return False
        return any(set(plain) <= set(run) for run in runs_of(len(names)))

    def _lowest(self, names):
        """The first card is loose, or it melds with some choice of the others."""
        if not names:
            return 0
        first, others = names[0], names[1:]
        lowest = self.points(first) + self.lowest(others)
        for size in range(2, len(others) + 1):
            for partners in set(combinations(others, size)):
                if self.can_meld((first, *partners)):
                    rest = list(others)
                    for name in partners:
                        rest.remove(name)
                    lowest = min(lowest, self.lowest(tuple(rest)))
        return lowest

    def lowest_after_discard(self, names):
        return min(self.lowest(names[:at] + names[at + 1 :]) for at in range(len(names)))
