from collections import Counter
from itertools import permutations
from math import sqrt

from bot.engine.cards import card_names, pack
from bot.engine.chance import Chance, commitment

CHANCE = Chance.mix("seed", "1234")


def is_even(counts, outcomes):
    """Pearson's chi-squared lies within four standard deviations of its mean."""
    expected = counts.total() / len(outcomes)
    chi_squared = sum((counts[outcome] - expected) ** 2 / expected for outcome in outcomes)
    freedom = len(outcomes) - 1
    return abs(chi_squared - freedom) < 4 * sqrt(2 * freedom)


# Exported games are checked against these for ever. If one fails, the code is wrong.
def test_the_commitment_never_changes():
    assert commitment("abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"


def test_the_key_never_changes():
    # RFC 4231, test case 2.
    key = Chance.mix("Jefe", "what do ya want for nothing?").key
    assert key.hex() == "5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843"


def test_the_shuffle_never_changes():
    assert card_names(CHANCE.shuffled(pack(), "deal")) == (
        "10♦ A♥ J♥ 7♣ 10♠ K♥ 3♦ 3♥ 5♠ Q♣ 2♦ 9♠ 9♥ 5♣ 6♣ 5♥ J♣ 7♠ 10♥ 4♥ 2♠ 9♦ K♦ A♣ K♣ 8♣ "
        "6♦ 4♠ 7♥ J♦ K♠ 3♣ Q♠ A♠ Q♥ A♦ 2♣ 4♣ 5♦ Q♦ 8♦ 9♣ 6♥ 2♥ J♠ 10♣ 8♠ 6♠ 7♦ 3♠ 4♦ 8♥"
    )
    assert (
        card_names(CHANCE.shuffled(pack(2, 2), "round 1")[:12])
        == "9♦ Q♠ 9♦ 8♦ 2♠ JK K♥ 2♣ J♣ J♠ 8♥ 8♠"
    )


def test_the_lot_never_changes():
    lots = [CHANCE.below(bound, "dealer") for bound in (2, 3, 4, 5, 6, 10**9)]
    assert lots == [1, 2, 3, 0, 5, 402625795]


def test_every_order_is_as_likely():
    cards = pack()[:4]
    counts = Counter(CHANCE.shuffled(cards, str(number)) for number in range(12_000))
    assert is_even(counts, list(permutations(cards)))


def test_every_card_is_as_likely_in_every_position():
    counts = Counter()
    for number in range(2_000):
        counts.update(enumerate(Chance.mix("seed", str(number)).shuffled(pack(), "deal")))
    assert is_even(counts, [(position, card) for position in range(52) for card in pack()])


def test_every_lot_is_as_likely():
    assert is_even(Counter(CHANCE.below(6, str(number)) for number in range(6_000)), range(6))


def test_seed_salt_and_label_all_matter():
    recipes = [("a", "b", "c"), ("x", "b", "c"), ("a", "x", "c"), ("a", "b", "x"), ("ab", "", "c")]
    orders = {Chance.mix(seed, salt).shuffled(pack(), label) for seed, salt, label in recipes}
    assert len(orders) == len(recipes)


def test_a_shuffle_keeps_both_copies_of_each_card():
    assert tuple(sorted(CHANCE.shuffled(pack(2, 2), "deal"))) == pack(2, 2)
    assert CHANCE.shuffled((), "deal") == ()


def test_the_key_stays_out_of_logs():
    assert repr(CHANCE) == "Chance()"
