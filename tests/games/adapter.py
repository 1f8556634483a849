"""What the contract suite must be told of a game: where its cards lie, and which are unseen."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import chain, islice


@dataclass(frozen=True)
class Adapter:
    pack: Callable
    """Every card that a game under these rules has."""
    cards: Callable
    """Every card of a state, wherever it lies."""
    redeal: Callable
    unprompted: Callable = lambda view, random: None
    """A move that a seat might try with no prompt open. It need not be legal."""


def mixed(heaps, random):
    """Heaps of the same sizes, with their cards shuffled among them."""
    cards = list(chain(*heaps))
    random.shuffle(cards)
    source = iter(cards)
    return [tuple(islice(source, len(heap))) for heap in heaps]


def gathered(*heaps):
    return tuple(sorted(chain(*heaps)))


def less(cards, others):
    rest = list(cards)
    for card in others:
        rest.remove(card)
    return rest
