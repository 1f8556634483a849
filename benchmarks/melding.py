"""The best layout and discard of 11 cards, against RLCard's melding.

Ours are dealt from two packs with jokers and a wild rank, and no cache is used. RLCard's are dealt
from one pack and have no wilds. Its best-meld search takes 10 cards, so like RLCard's own gin
player, the baseline tries each discard in turn.
"""

from collections.abc import Iterator
from random import Random
from typing import Any

from rlcard.games.gin_rummy.utils import melding, utils

from benchmarks.measure import Row, race
from bot.engine.cards import RANKS
from bot.games.burnout.match import PACK
from bot.games.burnout.melds import Melding
from bot.games.burnout.solver import best_discard

HANDS = 1000
CARDS = 11


def least_deadwood(hand: list[Any]) -> int:
    """After the best discard."""
    return min(_deadwood(hand[:place] + hand[place + 1 :]) for place in range(len(hand)))


def _deadwood(hand: list[Any]) -> int:
    clusters = melding.get_meld_clusters(hand) or [[]]
    return int(min(utils.get_deadwood_count(hand, cluster) for cluster in clusters))


def rows() -> Iterator[Row]:
    random = Random(0)
    wild_hands = [
        (tuple(sorted(random.sample(PACK, CARDS))), Melding(random.choice(RANKS)))
        for _ in range(HANDS)
    ]
    gin_hands = [random.sample(utils.get_deck(), CARDS) for _ in range(HANDS)]

    result = race(
        lambda: len([best_discard.__wrapped__(*hand) for hand in wild_hands]),
        lambda: len([least_deadwood(hand) for hand in gin_hands]),
    )
    yield Row(
        "Best layout and discard",
        f"{1 / result.ratio:.1f} times as fast as RLCard ({result.costs('µs', 1e6)})",
        "at least 3",
        result.ratio <= 1 / 3,
    )
