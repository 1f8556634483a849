from itertools import product

import pytest

from bot.engine.cards import card_name, card_names
from bot.engine.notation import read_cards
from bot.games.burnout.melds import Melding
from tests.games.burnout.brute_force import BruteForce

FOURS = Melding(wild=4)
DISTINCT = Melding(wild=4, distinct_suits=True)


@pytest.mark.parametrize(
    "text",
    [
        "7♣ 8♣ 9♣",
        "9♣ 8♣ 7♣",
        "A♣ 2♣ 3♣",
        "Q♣ K♣ A♣",
        "A♣ K♣ Q♣",
        "JK K♣ A♣",
        "3♣ 4♦ 5♣",
        "5♥ 4♠ 4♣ 8♥",
        "JK JK 4♣",
        "JK JK JK 4♣ 4♣",
        "8♣ JK 8♥ 8♠",
        "A♣ JK JK JK JK",
    ],
)
def test_melds(text):
    assert FOURS.is_meld(read_cards(text))
    assert DISTINCT.is_meld(read_cards(text))


@pytest.mark.parametrize(
    "text",
    ["", "JK JK", "7♣ 8♣", "9♣ 7♣ 8♣", "K♣ A♣ JK", "K♣ A♣ 2♣", "JK A♣ 2♣", "7♣ 8♦ 9♣", "7♣ 9♣ JK"],
)
def test_not_melds(text):
    assert not FOURS.is_meld(read_cards(text))


@pytest.mark.parametrize("text", ["8♣ 8♣ 8♥", "8♣ 8♦ 8♥ 8♠ JK", "JK JK A♣ 4♣ 4♦"])
def test_sets_that_distinct_suits_forbids(text):
    assert FOURS.is_meld(read_cards(text))
    assert not DISTINCT.is_meld(read_cards(text))


@pytest.mark.parametrize("melding", [FOURS, DISTINCT])
def test_every_short_group_is_judged_as_the_brute_force_judges_it(melding):
    judge = BruteForce("4", melding.distinct_suits)
    cards = read_cards("Q♣ K♣ A♣ A♦ 2♣ 3♣ JK")
    for length in (3, 4):
        for group in product(cards, repeat=length):
            names = [card_name(card) for card in group]
            assert melding.is_meld(group) == judge.lies_as_meld(names), names


def test_values():
    cards = read_cards("2♣ 9♦ 10♥ J♠ Q♣ K♦ A♥ 4♠ JK")
    assert [FOURS.value(card) for card in cards] == [2, 9, 10, 10, 10, 10, 11, 20, 20]
    assert Melding(wild=1).value(read_cards("A♥")[0]) == 20


def test_a_layout_is_scored_as_it_lies():
    groups = (read_cards("9♣ 7♣ 8♣"), read_cards("K♥ K♦ JK"))
    layout = FOURS.lay(read_cards("2♦ 4♠ 7♣ 8♣ 9♣ K♦ K♥ K♥ JK"), groups)
    assert layout.groups == groups
    assert card_names(layout.loose) == "2♦ 4♠ K♥"
    assert layout.penalty == 24 + 2 + 20 + 10
