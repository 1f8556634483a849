from itertools import chain
from random import Random

import pytest

from bot.engine.cards import (
    ACE,
    JOKER,
    RANKS,
    card_name,
    card_names,
    pack,
    rank_name,
    rank_of,
    suit_of,
    without,
)
from bot.games.burnout.melds import Melding
from bot.games.burnout.solver import MOST_CARDS, best_discard, best_layout
from tests.games.burnout.brute_force import BruteForce
from tests.games.burnout.positions import hand_of

FOURS = Melding(wild=4)
DISTINCT = Melding(wild=4, distinct_suits=True)

# The naturals that a hand is drawn from: narrow pools give hands with many overlapping melds.
POOLS = {
    "any": lambda card: True,
    "one suit": lambda card: suit_of(card) == 0,
    "three ranks": lambda card: rank_of(card) in (7, 8, 9),
    "two ranks": lambda card: rank_of(card) in (ACE, 8),
    "round the ace": lambda card: rank_of(card) in (12, 13, ACE, 2, 3) and suit_of(card) < 2,
}


def names(cards):
    return tuple(map(card_name, cards))


def random_hand(random, melding, pool, size):
    wilds = [card for card in pack(2, 2) if melding.is_wild(card)]
    naturals = [card for card in pack(2) if not melding.is_wild(card) and pool(card)]
    wanted = min(size, random.choice([0, 0, 1, 1, 1, 2, 2, 3, 4, 5, 7, 9]))
    count = max(wanted, size - len(naturals))
    return tuple(sorted(random.sample(wilds, count) + random.sample(naturals, size - count)))


def assert_sound(layout, hand, melding, judge):
    assert tuple(sorted(chain(layout.loose, *layout.groups))) == hand
    assert all(judge.lies_as_meld(names(group)) for group in layout.groups)
    assert layout == melding.lay(hand, layout.groups)


@pytest.mark.parametrize(
    ("text", "melding", "penalty"),
    [
        ("A♣ 2♣ 3♣ Q♥ K♥ A♥ 8♣ 8♦ 8♠ 9♦", FOURS, 9),
        ("K♠ A♠ 2♠ 7♣ 7♦ 7♥ 9♦ 10♦ J♦ Q♦", FOURS, 23),
        ("8♣ 8♣ 8♥ 5♦ 6♦ 7♦ J♠ Q♠ K♠ 2♥", FOURS, 2),
        ("8♣ 8♣ 8♥ 5♦ 6♦ 7♦ J♠ Q♠ K♠ 2♥", DISTINCT, 26),
        ("JK 2♣ 5♦ 8♥ J♠ K♣ 3♥ 7♠ 9♦ Q♥", FOURS, 84),
        ("JK 2♣ 3♣ K♥ K♠ 6♦ 7♦ 8♦ 9♠ 5♥", FOURS, 19),
        ("5♣ 6♣ 7♣ 7♣ 7♦ 7♥ 10♠ J♠ Q♠ K♠", FOURS, 0),
        ("5♥ 4♠ 4♣ 8♥ 9♣ 9♦ 9♠ J♦ Q♦ K♦", FOURS, 0),
        # A full set has no room for the joker, so an eight makes way.
        ("8♣ 8♦ 8♥ 8♠ JK", DISTINCT, 8),
        ("A♣ 2♣ 3♣ Q♣ K♣ A♣", FOURS, 0),
        # One ace cannot be both ends of a run.
        ("A♣ 2♣ 3♣ 4♣ 5♣ 6♣ 7♣ 8♣ 9♣ 10♣ J♣ Q♣ K♣", FOURS, 0),
        ("JK JK", FOURS, 40),
        ("JK JK 4♣", FOURS, 0),
        ("", FOURS, 0),
    ],
)
def test_lowest_penalty(text, melding, penalty):
    assert best_layout(hand_of(text), melding).penalty == penalty


@pytest.mark.parametrize(
    ("text", "discard", "penalty"),
    [
        ("JK 2♣ 5♦ 8♥ J♠ K♣ 3♥ 7♠ 9♦ Q♥ A♦", "JK", 75),
        ("5♣ 6♣ 7♣ 8♣ 9♣ 2♦ 2♥ 2♠ J♥ Q♥ A♦", "A♦", 20),
        ("2♣ 2♦ 2♥ 2♠ 3♠ JK K♦", "K♦", 0),
    ],
)
def test_best_discard(text, discard, penalty):
    card, layout = best_discard(hand_of(text), FOURS)
    assert (card_name(card), layout.penalty) == (discard, penalty)


def test_a_hand_that_is_all_melds_discards_from_one_that_can_spare_a_card():
    card, layout = best_discard(hand_of("5♣ 6♣ 7♣ 8♣ 9♣ 2♦ 2♥ 2♠ J♥ Q♥ K♥"), FOURS)
    assert card_name(card) in ("5♣", "9♣")
    assert layout.penalty == 0


def test_a_long_run_stays_whole():
    layout = best_layout(hand_of("5♣ 6♣ 7♣ 8♣ 9♣ 10♣"), FOURS)
    assert [card_names(group) for group in layout.groups] == ["5♣ 6♣ 7♣ 8♣ 9♣ 10♣"]


def test_hands_that_cannot_be_solved_are_errors():
    with pytest.raises(ValueError, match="at most 13"):
        best_layout((*pack()[:MOST_CARDS], JOKER), FOURS)
    with pytest.raises(ValueError, match="no discard"):
        best_discard((), FOURS)


@pytest.mark.parametrize("distinct_suits", [False, True])
@pytest.mark.parametrize("pool", POOLS)
def test_agrees_with_brute_force(pool, distinct_suits):
    random = Random(f"{pool} {distinct_suits}")
    for size in [*range(1, 11)] * 6 + [11] * 30 + [MOST_CARDS]:
        melding = Melding(random.choice(RANKS), distinct_suits)
        judge = BruteForce(rank_name(melding.wild), distinct_suits)
        hand = random_hand(random, melding, POOLS[pool], size)
        shown = f"{card_names(hand)}, wild {judge.wild}"

        layout = best_layout(hand, melding)
        assert layout.penalty == judge.lowest(names(hand)), shown
        assert_sound(layout, hand, melding, judge)

        discard, left = best_discard(hand, melding)
        assert left.penalty == judge.lowest_after_discard(names(hand)), shown
        assert_sound(left, without(hand, [discard]), melding, judge)
