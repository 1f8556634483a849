"""Cards in each language's words, from any keyboard."""

import re

import pytest

from bot.engine.card_words import CARD_WORDS
from bot.engine.cards import JOKER_RANK, card_name, card_names, rank_name
from bot.engine.notation import (
    Named,
    pick,
    read,
    read_cards,
    read_claim,
    read_keyword,
    read_suit,
)
from bot.engine.refusal import Refusal


def cases(table):
    return [tuple(case.strip().split(" = ")) for case in re.split(r"[|\n]", table.strip())]


def shown(reading):
    return " ".join(card_name(one.card) if one.card else rank_name(one.rank) for one in reading)


def refusal_of(function, text):
    with pytest.raises(Refusal) as caught:
        function(text)
    return caught.value


READ = """
hertta 3 = 3♥ | herttakolmonen = 3♥ | pata ässä = A♠ | PATA-ÄSSÄ = A♠ | pata assa = A♠
ristiässä = A♣ | herttakuningatar = Q♥ | ruutu 12 = Q♦ | hertta 10 = 10♥ | pata akka = Q♠
jätkä = J | jatka = J | kolmonen = 3 | hertta 3 pata 4 = 3♥ 4♠ | hertta k = K♥ | jokeri = JK
kupa 7 = 7♥ | maça as = A♠ | kupa as = A♥ | sinek papaz = K♣ | MAÇA KIZI = Q♠ | maca kiz = Q♠
SİNEK İKİLİSİ = 2♣ | karo 7'li = 7♦ | kupa on = 10♥ | kupa 7 kh = 7♥ K♥ | m 7 = 7♠
туз пик = A♠ | Т♦ = A♦ | К♠ Д♥ В♣ = K♠ Q♥ J♣ | пиковая дама = Q♠ | семерка бубен = 7♦
7ч8ч9ч = 7♥ 8♥ 9♥ | 7т = 7♣ | 10п = 10♠ | дама пик, король = Q♠ K | З♥ = 3♥ | B♦ = J♦
7с = 7♣ | А♠ = A♠ | ٧c = 7♣ | ७h = 7♥ | 𝐐𝐇 = Q♥ | 7️⃣♣️ = 7♣ | aсe of hearts = A♥
Ace of diamonds.  = A♦ | “7c”; 8c! = 7♣ 8♣ | «Туз пик». = A♠
two 3s = 3 3 | two threes = 3 3 | Two Ks = K K | three 10’s = 10 10 10 | 2 kings = K K
one 3 = 3 | one ace = A | two twos = 2 2 | 2 × 3 = 3 3 | 3xK = K K K | two jokers = JK JK
kaksi kolmosta = 3 3 | 2 kolmosta = 3 3 | yksi ässä = A | iki tane üçlü = 3 3 | iki uclu = 3 3
iki tane as = A A | üç tane beş = 5 5 5 | две тройки = 3 3 | 2 короля = K K | один туз = A
two three = 2 3 | 2 3s = 2 3♠ | two, 3s = 2 3♠ | as = A♠ | ks = K♠ | k = K | t♦ = 10♦ | tk = 10 K
"""
TWO_READINGS = """
kupa k = K♥ / Q♥ | iki tane k = K K / Q Q | papaz s = K♠ / K♣ | Тh = 10♥ / A♥ | Тс = 10♣ / A♣
T пик = 10♠ / A♠ | кк = K K / K♣ | akka = A K K A / Q | iki üç = 2 3 / 3 3
7 kupa 8 = 7 8♥ / 7♥ 8
"""


@pytest.mark.parametrize(("text", "cards"), cases(READ))
def test_cards_as_people_type_them(text, cards):
    assert shown(read(text)) == cards


@pytest.mark.parametrize(("text", "both"), cases(TWO_READINGS))
def test_what_could_be_two_cards_is_refused_with_both(text, both):
    refusal = refusal_of(read, text)
    assert refusal.reason == "two_readings"
    assert " / ".join(sorted(map(shown, refusal.facts["readings"]))) == both


@pytest.mark.parametrize(
    ("text", "word"),
    cases(
        "Kolmonenn = Kolmonenn | 7c Tässä = Tässä | hertta foo = foo | 7c-9c = 7c-9c | 7v = 7v\n"
        "туз пикк = пикк | hertta = hertta | 7c - 9c = - | hertta 15 = 15 | ds = ds"
    ),
)
def test_a_refusal_quotes_the_whole_word_as_it_was_typed(text, word):
    assert refusal_of(read, text).facts == {"text": word}


@pytest.mark.parametrize("language", CARD_WORDS)
def test_every_rank_of_a_table_goes_with_every_suit_in_either_order(language):
    table = CARD_WORDS[language]
    for suit, suits in table.suits.items():
        for suit_word in (word for word in suits.split() if len(word) > 2):
            assert read_suit(suit_word) == suit
            for rank, ranks in table.ranks.items():
                for word in (one for one in ranks.split() if len(one) > 2 and rank != JOKER_RANK):
                    for text in (f"{suit_word} {word}", f"{word} {suit_word}".upper()):
                        assert read(text) == (Named(rank, suit),), text


@pytest.mark.parametrize("text", ["threes", "3's", "kolmoset", "üçlüler", "тройки"])
def test_a_plural_is_all_that_are_held(text):
    assert card_names(pick(read(text), read_cards("2c 3d 3s"))) == "3♦ 3♠"
    assert refusal_of(lambda one: pick(read(one), read_cards("2c")), text).reason == "rank_not_held"


@pytest.mark.parametrize(
    ("text", "count"),
    [
        *((text, 2) for text in ("two 3s", "2 3s", "2×3", "kaksi kolmosta", "iki tane üçlü")),
        *((text, 1) for text in ("one three", "одна тройка")),
        *((text, None) for text in ("3s", "Threes.", "kolmoset", "üç", "тройки")),
    ],
)
def test_a_claim_may_be_counted(text, count):
    assert read_claim(text) == (3, count)


def test_keywords_in_any_language():
    assert {read_keyword(word) for word in ("Best.", "paras", "en iyi", "АВТО")} == {"best"}
    assert {read_keyword(word) for word in ("done", "Valmis!", "HAZIR", "готово")} == {"done"}
    assert read_keyword("7c") is None
