"""Plays a Burnout hand on as a patience, under standard rules.

A natural is its rank (ace high) times four plus its suit, so a sorted hand ends with its dearest.
"""

from typing import Any

import numpy as np
from numba import njit

from bot.engine.cards import ACE, Card, rank_of, suit_of
from bot.games.burnout.melds import ACE_VALUE, HIGH_ACE, WILD_VALUE, Melding

WILD = 0
TURNS = 16
"""How far a hand is followed."""
MOST_POINTS = 160
_MOST_MELDS = 1024


def numbered(cards: list[Card], melding: Melding) -> Any:
    ranks = [HIGH_ACE if rank_of(card) == ACE else rank_of(card) for card in cards]
    naturals = [4 * rank + suit_of(card) for rank, card in zip(ranks, cards, strict=True)]
    return np.where([melding.is_wild(card) for card in cards], WILD, naturals)


@njit
def workspace() -> Any:
    return np.empty((2, _MOST_MELDS, 5), np.int32)


@njit(inline="always")
def value(card: int) -> int:
    return ACE_VALUE if card >> 2 == HIGH_ACE else min(card >> 2, 10)


@njit
def _melds(cards: Any, held: int, wilds: int, space: Any) -> int:
    """Lists the melds in `space[0]` as mask, points and wilds needed. Returns how many."""
    found = begun = 0
    for step in range(-held, held):  # Aces come twice: low at first, and high in their place.
        place = step % held
        rank, suit, points = cards[place] >> 2, cards[place] & 3, value(cards[place])
        if step < 0 and rank != HIGH_ACE:
            continue
        rank, earlier = ACE if step < 0 else rank, begun
        for one in range(-1, earlier if step >= 0 else 0):
            # A meld that is begun has a mask, points, a size, gaps (-1 for a set) and a top card.
            mask, worth, size, gaps = 0, 0, 0, 0
            if one >= 0:
                mask, worth, size = space[1, one, 0], space[1, one, 1], space[1, one, 2]
                gaps, top = space[1, one, 3], space[1, one, 4]
                if top >> 2 == rank and (size == 1 or gaps < 0):
                    gaps = -1
                elif top & 3 == suit and top >> 2 < rank and gaps >= 0 and not mask >> place & 1:
                    gaps += rank - (top >> 2) - 1
                else:
                    continue
            if gaps > wilds or begun == _MOST_MELDS:
                continue
            mask, worth, needs = mask | 1 << place, worth + points, max(gaps, 2 - size, 0)
            space[1, begun, 0], space[1, begun, 1], space[1, begun, 2] = mask, worth, size + 1
            space[1, begun, 3], space[1, begun, 4] = gaps, 4 * rank + suit
            begun += 1
            if needs <= wilds and step >= 0:
                space[0, found, 0], space[0, found, 1], space[0, found, 2] = mask, worth, needs
                found += 1
    return found


@njit("i8(i8[::1], i4[:, :, ::1], i8, i8, i8, i8, i8, b1)")
def _search(
    cards: Any,
    space: Any,
    melds: int,
    loose: int,
    points: int,
    spare: int,
    stranded: int,
    discards: bool,
) -> int:
    """Returns the lowest penalty times 4,096, plus the mask of the loose cards."""
    penalty = points + stranded
    if discards and loose:
        dearest = 0
        while loose >> dearest > 1:
            dearest += 1
        penalty -= value(cards[dearest])
    elif discards and not spare:
        penalty = MOST_POINTS
    best = penalty << 12 | loose
    for one in range(melds - 1, -1, -1):
        mask, needs = space[0, one, 0], space[0, one, 2]
        if mask & loose == mask and needs <= spare:
            left = points - space[0, one, 1]
            best = min(
                best, _search(cards, space, one, loose ^ mask, left, spare - needs, 0, discards)
            )
            if best < 1 << 12:
                break
    return best


@njit
def solve(cards: Any, held: int, wilds: int, discards: bool, space: Any) -> tuple[int, int]:
    """Returns the lowest penalty, if need be after a discard, and the loose cards before it."""
    points = 0
    for place in range(held):
        points += value(cards[place])
    melds, stranded = _melds(cards, held, wilds, space), wilds * WILD_VALUE * (wilds < 3)
    best = _search(cards, space, melds, (1 << held) - 1, points, wilds, stranded, discards)
    return best >> 12, best & 4095


@njit
def penalty_of(hand: Any, space: Any) -> int:
    naturals = hand[hand != WILD]
    return int(solve(naturals, len(naturals), len(hand) - len(naturals), False, space)[0])


@njit
def _to_discard(cards: Any, held: int, loose: int, patience: float) -> int:
    """Returns the dearest loose card's place, taking `patience` off for each loose partner."""
    best, most = 0, -99.0
    for place in range(held):
        if loose >> place & 1:
            partners = 0.0
            for other in range(held):
                if other != place and loose >> other & 1:
                    gap = abs((cards[place] >> 2) - (cards[other] >> 2))
                    suited = cards[place] & 3 == cards[other] & 3
                    partners += 1 if gap == 0 else 0.9 / gap if suited and gap <= 2 else 0
            score = value(cards[place]) - patience * min(partners, 1.5)
            best, most = (place, score) if score >= most else (best, most)
    return best


@njit
def play_on(
    hand: Any, draws: Any, patience: Any, penalties: Any, thrown: Any, cards: Any, space: Any
) -> int:
    """Draws and discards from a sorted hand of ten, noting each penalty and each discard's value.

    Returns the turn of going out, from 1, or else one more than there are draws.
    """
    held = 0
    for card in hand:
        if card != WILD:
            cards[held], held = card, held + 1
    for turn in range(1, len(draws) + 1):
        if draws[turn - 1] != WILD:
            place, held = held, held + 1
            while place and cards[place - 1] > draws[turn - 1]:
                cards[place], place = cards[place - 1], place - 1
            cards[place] = draws[turn - 1]
        penalty, loose = solve(cards, held, len(hand) + 1 - held, True, space)
        penalties[turn] = penalty
        if not penalty:
            return turn
        place, dearest = _to_discard(cards, held, loose, patience[turn]), held - 1
        while not loose >> dearest & 1:
            dearest -= 1
        thrown[turn] = value(cards[place])
        penalties[turn] += value(cards[dearest]) - thrown[turn]
        held -= 1
        for later in range(place, held):
            cards[later] = cards[later + 1]
    return len(draws) + 1
