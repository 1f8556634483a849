"""Works out how a hand may improve after each possible discard.

A *plan* is up to three melds, finished or not, that fit in ten cards. The plans that are one card
short at most say what the penalty will be after any draw, so no draw needs solving by itself. All
of them together say how many ways the hand has left to go out.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from math import log
from typing import NamedTuple

from bot.engine.cards import ACE, RANKS, SUITS, TWO, Card, Cards, card_of, pack, rank_of, suit_of
from bot.games.burnout.melds import ACE_VALUE, SHORTEST_MELD, WILD_VALUE, Melding, face_value
from bot.games.burnout.solver import melds_within, split_wilds
from bot.games.burnout.state import HAND_SIZE

# A plan's odds are the product of the odds of its holes. The figures were fitted to rollouts.
_ODDS_PER_OUT = 0.01
_WILD_OUTS = 3
_DOUBLE_HOLE = 0.35
"""The second hole in one meld has fewer outs, once the first is filled."""
_LENGTHENING = 0.12
"""The odds of a hole that any longer meld would fill."""

# Cards to come are bit masks: a card's own bit for one copy, and this much higher for the other.
_SECOND_COPY = 64
_ANY_CARD = -1


@dataclass(frozen=True, slots=True)
class Prospect:
    """One discard, the penalty that it leaves, and the hand's chances from there."""

    discard: Card
    penalty: int
    after_draw: Mapping[int, float]
    """The chance of each lowest penalty after one more draw and discard."""
    log_odds: float
    """The logarithm of the summed odds of every plan. Only differences mean anything."""


@dataclass(slots=True)
class _Part:
    """A meld that is begun, or done. Its naturals are a mask, as in the solver."""

    mask: int
    points: int
    holes: int
    length: int
    outs: list[int]
    """The cards that could join it if it grew by 0, 1 or 2."""


class _NearPlan(NamedTuple):
    """A plan that is at most one card short."""

    points: int
    """The value of its loose cards."""
    loose: int
    complete: bool
    outs: int
    """The naturals that would join a meld and leave the plan no hole."""


def prospects(hand: Cards, melding: Melding, live: Counter[Card]) -> list[Prospect]:
    """Returns a prospect for each different natural of eleven cards. `live` may be drawn."""
    naturals, wilds = split_wilds(hand, melding)
    values = [face_value(card) for card in naturals]
    drawable = _mask(card for card in live.elements() if not melding.is_wild(card))
    draws = live.total()
    parts = _parts(naturals, len(wilds), melding)
    near = _near_plans(parts, values, len(wilds))
    odds = _odds_without_each(parts, len(naturals), drawable)

    found = []
    for card, place in {card: place for place, card in enumerate(naturals)}.items():
        penalty, with_wild, with_naturals = _after_next_draw(near, values, place)
        counts = Counter({with_wild: draws - drawable.bit_count()})
        rest = drawable
        for lower in sorted([one for one in with_naturals if one < penalty]):
            counts[lower] += (rest & with_naturals[lower]).bit_count()
            rest &= ~with_naturals[lower]
        counts[penalty] += rest.bit_count()
        chances = {one: count / draws for one, count in counts.items() if count}
        found.append(Prospect(card, penalty, chances, log(odds[place])))
    return found


def _parts(naturals: Cards, wilds: int, melding: Melding) -> list[_Part]:
    parts = []
    reach = max(wilds + 1, SHORTEST_MELD - 1)
    for mask, points, holes, _ in melds_within(naturals, reach, melding.distinct_suits):
        cards = tuple([card for place, card in enumerate(naturals) if mask >> place & 1])
        if (length := len(cards) + holes) <= HAND_SIZE:
            outs = [
                _cards_that_join(cards, length + more, melding.distinct_suits) for more in (0, 1, 2)
            ]
            parts.append(_Part(mask, points, holes, length, outs))
    return parts


def _near_plans(parts: list[_Part], values: list[int], wilds: int) -> list[_NearPlan]:
    """Returns the plans that one more wild would complete, cheapest first."""
    plans = []

    def grow(held: list[_Part], offered: list[_Part], loose: int, points: int, spare: int) -> None:
        """Adds a plan and its extensions. `spare` counts the free wilds and the next draw."""
        outs = _ANY_CARD if spare >= SHORTEST_MELD else 0
        for part in held:
            outs |= part.outs[min(spare, SHORTEST_MELD - 1)]
        stranded = wilds * WILD_VALUE if not held and wilds < SHORTEST_MELD else 0
        plans.append(_NearPlan(points + stranded, loose, complete=spare > 0, outs=outs))
        while offered:
            part = offered.pop()
            mask, left = part.mask, spare - part.holes
            fitting = [one for one in offered if one.holes <= left and not one.mask & mask]
            grow([*held, part], fitting, loose ^ mask, points - part.points, left)

    within_reach = [part for part in parts if part.holes <= wilds + 1]
    grow([], within_reach, (1 << len(values)) - 1, sum(values), wilds + 1)
    return sorted(plans)


def _after_next_draw(
    plans: list[_NearPlan], values: list[int], place: int
) -> tuple[int, int, dict[int, int]]:
    """Returns a discard's penalty now, after drawing a wild, and by the natural drawn.

    The last maps each penalty to a mask of the naturals that give it.
    """
    bit = 1 << place
    penalty = with_wild = less_dearest = plans[-1].points
    with_naturals: dict[int, int] = defaultdict(int)
    for points, loose, complete, outs in plans:
        if not loose & bit:
            continue
        points -= values[place]
        if points - ACE_VALUE >= penalty:
            break
        if complete and points < penalty:
            penalty = points
        if loose == bit:
            continue
        # The draw pushes out the dearest loose card.
        points -= values[(loose ^ bit).bit_length() - 1]
        with_naturals[points] |= outs
        # A wild goes wherever a natural could.
        if outs and points < with_wild:
            with_wild = points
        if complete and points < less_dearest:
            less_dearest = points
    for value in range(TWO, penalty - less_dearest):
        with_naturals[less_dearest + value] |= _cards_worth(value)
    return penalty, min(with_wild, penalty), with_naturals


def _odds_without_each(parts: list[_Part], naturals: int, drawable: int) -> list[float]:
    """Returns, for each natural, the summed odds of the plans that can spare it."""
    by_cards_used: dict[int, float] = defaultdict(float)

    def grow(offered: list[tuple[int, int, float]], used: int, room: int, odds: float) -> None:
        while offered:
            mask, length, factor = offered.pop()
            by_cards_used[used | mask] += odds * factor
            if (left := room - length) >= SHORTEST_MELD:
                fitting = [one for one in offered if one[1] <= left and not one[0] & mask]
                grow(fitting, used | mask, left, odds * factor)

    # A hand of no parts is all holes, and each part puts its own odds in the place of some.
    by_cards_used[0] = all_holes = _LENGTHENING**HAND_SIZE
    factors = [
        (part.mask, part.length, _odds(part, drawable) / _LENGTHENING**part.length)
        for part in parts
    ]
    grow(factors, 0, HAND_SIZE, all_holes)
    return [
        sum([odds for used, odds in by_cards_used.items() if not used & bit])
        for bit in (1 << place for place in range(naturals))
    ]


def _odds(part: _Part, drawable: int) -> float:
    one_hole = ((part.outs[0] & drawable).bit_count() + _WILD_OUTS) * _ODDS_PER_OUT
    return one_hole**part.holes * (_DOUBLE_HOLE if part.holes > 1 else 1)


@lru_cache(4096)
def _cards_that_join(cards: Cards, length: int, distinct_suits: bool) -> int:
    """Returns a mask of the cards that could lie with all of these in a meld of this length."""
    held, joiners = set(cards), set()
    if length > len(cards) and len({rank_of(card) for card in cards}) == 1:
        of_rank = {card_of(rank_of(cards[0]), suit) for suit in SUITS}
        joiners |= of_rank - held if distinct_suits else of_rank
    if len(held) == len(cards):
        suit = suit_of(cards[0])
        ladder = [card_of(rank, suit) for rank in (*RANKS, ACE)]
        for start in range(len(ladder) - length + 1):
            if held <= (run := set(ladder[start : start + length])):
                joiners |= run - held
    return _mask([*joiners, *joiners])


@cache
def _cards_worth(value: int) -> int:
    return _mask(card for card in pack(decks=2) if face_value(card) == value)


def _mask(cards: Iterable[Card]) -> int:
    mask = 0
    for card in cards:
        mask |= 1 << (card + _SECOND_COPY if mask >> card & 1 else card)
    return mask
