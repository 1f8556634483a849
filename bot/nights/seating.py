"""Splits people into tables: as few and as even as can be, in company that is new to them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import permutations
from math import ceil
from random import Random

SEATS = 5
_SWAPS_A_PERSON = 40


def split(users: Sequence[int], seats: int) -> list[list[int]]:
    """Splits users in their order, with the larger tables first: eleven are 4, 4 and 3."""
    tables = ceil(len(users) / seats)
    size, larger = divmod(len(users), tables)
    starts = [table * size + min(table, larger) for table in range(tables + 1)]
    return [list(users[starts[table] : starts[table + 1]]) for table in range(tables)]


def new_company(
    users: Sequence[int], seats: int, past: Iterable[Sequence[int]], random: Random
) -> list[list[int]]:
    """Splits users at random, and then keeps each swap that repeats no more pairs than before."""
    met = Counter(pair for table in past for pair in permutations(table, 2))
    tables = split(random.sample(users, len(users)), seats)

    def repeats(user: int, table: list[int], replacing: int) -> int:
        # Squared, so that meeting one person a third time is worse than two a second time.
        return sum(met[user, other] ** 2 for other in table if other != replacing)

    for _ in range(_SWAPS_A_PERSON * len(users) if len(tables) > 1 else 0):
        here, there = random.sample(tables, 2)
        one, other = random.choice(here), random.choice(there)
        before = repeats(one, here, one) + repeats(other, there, other)
        if repeats(one, there, other) + repeats(other, here, one) <= before:
            here[here.index(one)], there[there.index(other)] = other, one
    return tables
