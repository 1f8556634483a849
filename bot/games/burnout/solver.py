"""Finds the lowest penalty that a hand allows, exactly.

Wilds are all alike, so they are only counted. The other cards, the *naturals*, are the bits of a
mask, cheapest first, which makes the dearest loose card the highest bit. The search lists every
meld that the naturals can make with the fewest wilds, and tries every way to hold several at once.
"""

from bisect import bisect_left
from functools import lru_cache
from typing import TypeAlias

from bot.engine.cards import ACE, CLUBS, JOKER, SUITS, TWO, Card, Cards, card_of, rank_of, suit_of
from bot.games.burnout.melds import (
    ACE_VALUE,
    HIGH_ACE,
    LONGEST_RUN,
    SHORTEST_MELD,
    WILD_VALUE,
    Layout,
    Melding,
    face_value,
)

MOST_CARDS = LONGEST_RUN
"""In a hand no bigger than this, any run has room for all the spare wilds."""

Meld: TypeAlias = tuple[int, int, int, int]
"""Its naturals as a mask, their points, the wilds that it needs, and its room for more."""

_CACHED_HANDS = 1024
_LOWEST_TWO = card_of(TWO, CLUBS)
# By card: its value, its rank with the ace high, and its suit.
_FACES = tuple(
    (face_value(card), HIGH_ACE if rank_of(card) == ACE else rank_of(card), suit_of(card))
    for card in range(JOKER)
)


@lru_cache(_CACHED_HANDS)
def best_layout(hand: Cards, melding: Melding) -> Layout:
    """Returns a layout of a sorted hand with the lowest penalty."""
    naturals, wilds = split_wilds(hand, melding)
    penalty, melds, _ = _search(naturals, len(wilds), melding, discarding=False)
    return _lay_out(naturals, wilds, melds, penalty)


@lru_cache(_CACHED_HANDS)
def best_discard(hand: Cards, melding: Melding) -> tuple[Card, Layout]:
    """Returns the discard from a sorted hand that leaves the lowest penalty, and the layout."""
    if not hand:
        raise ValueError("an empty hand has no discard")
    naturals, wilds = split_wilds(hand, melding)
    penalty, melds, discard_bit = _search(naturals, len(wilds), melding, discarding=True)
    discard = naturals[discard_bit.bit_length() - 1] if discard_bit else wilds.pop()
    return discard, _lay_out(naturals, wilds, melds, penalty, discard_bit)


def split_wilds(hand: Cards, melding: Melding) -> tuple[Cards, list[Card]]:
    """Returns the naturals, aces last, and the wilds."""
    if len(hand) > MOST_CARDS:
        raise ValueError(f"a hand has at most {MOST_CARDS} cards")
    lowest_wild = card_of(melding.wild, CLUBS)
    start, end = bisect_left(hand, lowest_wild), bisect_left(hand, lowest_wild + len(SUITS))
    jokers = bisect_left(hand, JOKER)
    naturals = hand[:start] + hand[end:jokers]
    aces = bisect_left(naturals, _LOWEST_TWO)
    return naturals[aces:] + naturals[:aces], [*hand[start:end], *hand[jokers:]]


def melds_within(naturals: Cards, wilds: int, distinct_suits: bool) -> list[Meld]:
    """Returns every meld that needs at most this many wilds, grown from the lowest rank up."""
    melds: list[Meld] = []
    # The runs begun in each suit: mask, points, naturals, gaps, top rank.
    runs: tuple[list[tuple[int, int, int, int, int]], ...] = ([], [], [], [])
    # The sets begun in the rank in hand: mask, naturals, suits as a mask.
    sets: list[tuple[int, int, int]] = []
    set_rank = 0
    largest_set = len(SUITS) if distinct_suits else MOST_CARDS

    for place, card in enumerate(naturals):
        if card < _LOWEST_TWO:
            runs[suit_of(card)].append((1 << place, ACE_VALUE, 1, 0, ACE))

    for place, card in enumerate(naturals):
        bit = 1 << place
        value, rank, suit = _FACES[card]
        if wilds >= SHORTEST_MELD - 1:
            melds.append((bit, value, SHORTEST_MELD - 1, MOST_CARDS))

        begun = runs[suit]
        begun.append((bit, value, 1, 0, rank))
        for mask, points, size, gaps, top in begun[:-1]:
            gaps += rank - top - 1
            if gaps <= wilds and top < rank and not mask & bit:
                mask, points, size = mask | bit, points + value, size + 1
                begun.append((mask, points, size, gaps, rank))
                if (needs := gaps or int(size < SHORTEST_MELD)) <= wilds:
                    melds.append((mask, points, needs, MOST_CARDS))

        if rank != set_rank:
            sets, set_rank = [(bit, 1, 1 << suit)], rank
            continue
        sets.append((bit, 1, 1 << suit))
        for mask, size, suits in sets[:-1]:
            if not (distinct_suits and suits >> suit & 1):
                mask, size = mask | bit, size + 1
                sets.append((mask, size, suits | 1 << suit))
                if (needs := int(size < SHORTEST_MELD)) <= wilds:
                    melds.append((mask, size * value, needs, largest_set - size - needs))
    return melds


def _search(
    naturals: Cards, wilds: int, melding: Melding, *, discarding: bool
) -> tuple[int, tuple[Meld, ...], int]:
    """Returns the lowest penalty, its melds, and the discard's bit (0 for a wild or none)."""
    values = [_FACES[card][0] for card in naturals]
    total = sum(values)
    best: tuple[int, tuple[Meld, ...], int] = (total + wilds * WILD_VALUE + 1, (), 0)

    def extend(
        held: tuple[Meld, ...],
        offered: list[Meld],
        loose: int,
        points: int,
        spare: int,
        room: int,
    ) -> None:
        """Scores the melds that are held, and then tries adding each one that is offered."""
        nonlocal best
        penalty = points + _stranded_wilds_cost(spare, room) if spare > room else points
        if not discarding:
            if penalty < best[0]:
                best = penalty, held, 0
        else:
            dearest = loose.bit_length() - 1
            if loose and (left := penalty - values[dearest]) < best[0]:
                best = left, held, 1 << dearest
            if spare and (left := points + _stranded_wilds_cost(spare - 1, room)) < best[0]:
                best = left, held, 0

        # Highest mask first: a long meld comes before its parts, and so stays whole in a tie.
        while offered and best[0]:
            mask, worth, needs, more_room = meld = offered.pop()
            # No meld still on offer reaches above this one, so the dearer cards must stay loose.
            top = mask.bit_length()
            if ((loose >> top).bit_count() - discarding) * values[top - 1] >= best[0]:
                return
            unused = spare - needs
            fitting = [one for one in offered if one[2] <= unused and not one[0] & mask]
            extend((*held, meld), fitting, loose ^ mask, points - worth, unused, room + more_room)

    melds = sorted(melds_within(naturals, wilds, melding.distinct_suits))
    extend((), melds, (1 << len(naturals)) - 1, total, wilds, 0)
    return best


def _stranded_wilds_cost(spare: int, room: int) -> int:
    """Returns the cost of the spare wilds that neither join a meld nor make their own."""
    return (spare - room) * WILD_VALUE if room < spare < SHORTEST_MELD else 0


def _lay_out(
    naturals: Cards, wilds: list[Card], melds: tuple[Meld, ...], penalty: int, discard_bit: int = 0
) -> Layout:
    groups = []
    spare = len(wilds) - sum([needs for _, _, needs, _ in melds])
    if spare >= SHORTEST_MELD:
        groups.append(tuple(wilds[-spare:]))
        del wilds[-spare:]
        spare = 0
    gone = discard_bit
    for mask, _, needs, room in reversed(melds):
        extra = min(spare, room)
        cards = [card for place, card in enumerate(naturals) if mask >> place & 1]
        groups.append(_in_order(cards, wilds[: needs + extra]))
        del wilds[: needs + extra]
        spare -= extra
        gone |= mask
    loose = [card for place, card in enumerate(naturals) if not gone >> place & 1]
    return Layout(tuple(groups), tuple(sorted(loose + wilds)), penalty)


def _in_order(naturals: list[Card], wilds: list[Card]) -> Cards:
    """Returns one meld as it must lie. Its naturals are given lowest first, any ace last."""
    if len(naturals) > 1 and rank_of(naturals[0]) == rank_of(naturals[-1]):
        return (*naturals, *wilds)
    length = len(naturals) + len(wilds)
    by_rank = {_FACES[card][1]: card for card in naturals}
    if HIGH_ACE in by_rank and min(by_rank) + length <= HIGH_ACE:
        by_rank[ACE] = by_rank.pop(HIGH_ACE)
    start = min(*by_rank, HIGH_ACE + 1 - length)
    return tuple([by_rank.get(rank) or wilds.pop() for rank in range(start, start + length)])
