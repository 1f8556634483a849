"""Plays the rest of a round out, to see how many points one discard gains on another.

Discards can never be taken, so hands do not affect each other. A rival's is therefore guessed
whole, from imagined hands that had come to as cheap a discard.
"""

from collections.abc import Callable, Sequence
from functools import cache
from random import Random
from statistics import fmean
from typing import TypeAlias

from bot.engine.cards import TWO, Card, Cards, with_cards, without
from bot.games.burnout.match import PACK
from bot.games.burnout.melds import ACE_VALUE, Melding
from bot.games.burnout.reading import cheapest_discards, live_cards
from bot.games.burnout.solver import best_discard, best_layout
from bot.games.burnout.state import HAND_SIZE, View

Course: TypeAlias = Sequence[int]
"""A hand's penalty now, and after each turn until it goes out."""

_IMAGINED_HANDS = 300
_LONGEST_ROUND = 40


def gain(view: View, one: Card, other: Card, random: Random) -> Callable[[], float]:
    """Returns a function that plays both discards out, on the same new draws and rivals."""
    melding, live = view.board.melding, list(live_cards(view).elements())
    likely = [_courses(melding)[value] for value in cheapest_discards(view.board).values()][::-1]
    first, second = (without(view.hand, (card,)) for card in (one, other))

    def play_both() -> float:
        rivals = [random.choice(courses) for courses in likely]
        draws = random.sample(live, min(len(live), *map(len, rivals)))
        return _margin(first, draws, rivals, melding) - _margin(second, draws, rivals, melding)

    return play_both


def _margin(hand: Cards, draws: Sequence[Card], rivals: list[Course], melding: Melding) -> float:
    """Returns by how many points a hand beats the average rival. They are in the order of play."""
    penalty = best_layout(hand, melding).penalty
    for turn in range(len(draws) + 1):
        penalties = [course[turn] for course in rivals]
        if not penalty or turn == len(draws):
            break
        for at, course in enumerate(rivals):
            penalties[at] = course[turn + 1]
            if not penalties[at]:
                return fmean(penalties) - penalty
        hand, _, penalty = _turn(hand, draws[turn], melding)
    return fmean(penalties) - penalty


def _turn(hand: Cards, drawn: Card, melding: Melding) -> tuple[Cards, Card, int]:
    """Returns the hand, the discard and the penalty, after playing for the lowest penalty."""
    discard, layout = best_discard(held := with_cards(hand, (drawn,)), melding)
    return without(held, (discard,)), discard, layout.penalty


@cache
def _courses(melding: Melding) -> dict[int, list[Course]]:
    """Returns how imagined hands went on, by the value of their cheapest discard so far."""
    random, found = Random(0), {value: list[Course]() for value in range(TWO, ACE_VALUE + 1)}
    for _ in range(_IMAGINED_HANDS):
        cards = random.sample(PACK, HAND_SIZE + _LONGEST_ROUND)
        hand = tuple(sorted(cards[:HAND_SIZE]))
        penalties, cheapest = [max(1, best_layout(hand, melding).penalty)], [ACE_VALUE]
        for drawn in cards[HAND_SIZE:]:
            hand, discard, penalty = _turn(hand, drawn, melding)
            if not penalty:
                break
            penalties.append(penalty)
            cheapest.append(min(cheapest[-1], melding.value(discard)))
        for turn, value in enumerate(cheapest):
            found[value].append((*penalties[turn:], 0))
    # No discard has the wild rank's value, and few are twos.
    return {value: found[value] or found[min(value + 1, 10)] or found[4] for value in found}
