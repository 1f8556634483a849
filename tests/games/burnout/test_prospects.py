from collections import Counter
from random import Random

import pytest

from bot.engine.cards import RANKS, card_name, card_names, pack, with_cards, without
from bot.games.burnout.melds import Melding
from bot.games.burnout.prospects import prospects
from bot.games.burnout.solver import best_discard, best_layout
from tests.games.burnout.positions import hand_of

PACK = pack(decks=2, jokers=2)


def by_discard(text, gone=""):
    hand = hand_of(text)
    live = Counter(PACK) - Counter(hand + hand_of(gone))
    return {card_name(one.discard): one for one in prospects(hand, Melding(4), live)}


def hand_in_play(random, melding):
    """A hand that has had a few sensible turns and cannot go out, and the stock."""
    while True:
        stock = random.sample(PACK, len(PACK))
        hand = with_cards((), [stock.pop() for _ in range(11)])
        for _ in range(random.randrange(8)):
            hand = with_cards(without(hand, [best_discard(hand, melding)[0]]), [stock.pop()])
        if best_discard(hand, melding)[1].penalty:
            return hand, stock


@pytest.mark.parametrize("distinct_suits", [False, True])
def test_the_penalties_after_a_draw_are_those_that_the_solver_finds(distinct_suits):
    random = Random(7)
    for _ in range(100):
        melding = Melding(random.choice(RANKS), distinct_suits)
        hand, stock = hand_in_play(random, melding)
        prospect = random.choice(prospects(hand, melding, Counter(stock)))
        kept = without(hand, [prospect.discard])
        solved = Counter(
            best_discard(with_cards(kept, [card]), melding)[1].penalty for card in stock
        )
        chances = {penalty: count / len(stock) for penalty, count in solved.items()}
        assert prospect.penalty == best_layout(kept, melding).penalty, card_names(kept)
        assert prospect.after_draw == pytest.approx(chances), card_names(kept)


def test_every_different_card_but_a_wild_is_an_option():
    options = by_discard("JK 4♣ 7♣ 7♣ 2♦ 9♥ 9♠ J♦ K♠ A♥ 5♠")
    assert set(options) == {"7♣", "2♦", "9♥", "9♠", "J♦", "K♠", "A♥", "5♠"}


def test_a_pair_promises_less_once_its_outs_are_gone():
    def nines_over_sixes(gone):
        options = by_discard("A♣ 2♣ 3♣ Q♥ K♥ A♥ 9♦ 9♠ 6♣ 6♥ J♣", gone)
        return options["6♣"].log_odds - options["9♦"].log_odds

    assert nines_over_sixes("6♦ 6♦ 6♠ 6♠") > 0 > nines_over_sixes("9♣ 9♣ 9♥ 9♥")
