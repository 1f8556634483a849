from random import Random

import pytest

from bot.engine.cards import RANKS, card_name, card_names, pack, rank_name
from bot.engine.notation import MAX_LENGTH, Named, pick, read, read_cards, read_rank
from bot.engine.refusal import Refusal

WORDS = ["ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
WORDS += ["jack", "queen", "king"]
SUITS = {"♣": "clubs", "♦": "diamonds", "♥": "hearts", "♠": "spades"}


def refusal_of(function, *arguments):
    with pytest.raises(Refusal) as caught:
        function(*arguments)
    return caught.value.reason, caught.value.facts


def spellings(card):
    rank, sign = card_name(card)[:-1], card_name(card)[-1]
    word, suit = WORDS[card // 4 - 1], SUITS[sign]
    return [
        *(rank + suit[0], rank + sign, f"{rank}{sign}\ufe0f", sign + rank),
        *(f"{rank} {suit}", rank + suit, f"{word} of {suit}", f"{word} {suit}"),
    ]


def test_every_spelling_of_every_card_in_any_case():
    for card in pack():
        for text in spellings(card):
            assert read_cards(text) == read_cards(text.upper()) == (card,), text


@pytest.mark.parametrize("gap", [" ", ",", ", "])
def test_any_two_spellings_side_by_side(gap):
    random = Random(gap)
    for _ in range(1500):
        cards = tuple(random.choices(pack(), k=2))
        text = gap.join(random.choice(spellings(card)) for card in cards)
        assert read_cards(text) == cards, text


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("10h th TH", "10♥ 10♥ 10♥"),
        ("jk JK joker Joker 🃏", "JK JK JK JK JK"),
        ("7c8c9c", "7♣ 8♣ 9♣"),
        ("7♣8♣9♣", "7♣ 8♣ 9♣"),
        ("♣7♦8♥9", "7♣ 8♦ 9♥"),
        ("10hjkqs", "10♥ JK Q♠"),
        ("as 7s", "A♠ 7♠"),
        ("  7c,\t8d ,, 9h\n", "7♣ 8♦ 9♥"),
        ("`7♣ 10♥ Q♠ JK`", "7♣ 10♥ Q♠ JK"),
        ("q❤️ 2♤ ７ｃ", "Q♥ 2♠ 7♣"),
        ("", ""),
    ],
)
def test_several_cards(text, cards):
    assert card_names(read_cards(text)) == cards


def test_jk_is_always_a_joker():
    assert refusal_of(read, "jkh") == ("unreadable", {"text": "jkh"})


@pytest.mark.parametrize(
    ("text", "ranks"),
    [
        ("7", [7]),
        ("7 7", [7, 7]),
        ("77", [7, 7]),
        ("q queen", [12, 12]),
        ("a ACE", [1, 1]),
        ("j k", [11, 13]),
        ("7 seven", [7, 7]),
        ("six six", [6, 6]),
        ("two deuce", [2, 2]),
    ],
)
def test_bare_ranks(text, ranks):
    assert read(text) == tuple(map(Named, ranks))


def test_a_sign_goes_with_the_rank_that_it_touches():
    assert read("7 ♣8") == (Named(7), Named(8, 0))


def test_a_claim_is_a_rank_in_the_singular_or_the_plural():
    for rank, word in zip(RANKS, WORDS, strict=True):
        name, plural = rank_name(rank), "sixes" if word == "six" else f"{word}s"
        for text in (name, f"{name}s", f"{name}'s", word, plural, f" {plural.upper()} "):
            assert read_rank(text) == rank, text


@pytest.mark.parametrize("text", ["", "s", "1", "11", "jk", "7c", "7 8", "aes", "tes", "kinges"])
def test_what_is_no_rank(text):
    assert refusal_of(read_rank, text)[0] == "unreadable_rank"


@pytest.mark.parametrize("text", ["x", "1c", "11h", "0", "♣", "of", "@everyone", "7x", "7c zz"])
def test_nonsense_is_refused_and_quoted(text):
    reason, facts = refusal_of(read, text)
    assert reason == "unreadable"
    assert facts["text"] in text


def test_any_text_is_read_or_refused():
    random, reasons = Random(0), set()
    pieces = [*"0127tjkqacdhs♣♥🃏 ,\n\x1c\x00\ufe0f\ud800ßİﷺ⑩", "of", "seven", "clubs"]
    for _ in range(3000):
        try:
            read("".join(random.choices(pieces, k=random.randrange(8))))
        except Refusal as refusal:
            reasons.add(refusal.reason)
    assert reasons - {"two_readings"} == {"unreadable"}


def test_long_texts():
    assert len(read("7" * MAX_LENGTH)) == MAX_LENGTH
    assert refusal_of(read, "7" * (MAX_LENGTH + 1))[0] == "too_long"
    # Each of these signs grows into several characters.
    assert refusal_of(read, "㉗" * MAX_LENGTH)[0] == "too_long"


def test_a_full_name_is_needed_without_a_hand():
    assert refusal_of(read_cards, "7c 8") == ("needs_suit", {"rank": 8})


@pytest.mark.parametrize(
    ("text", "hand", "picked"),
    [
        ("7", "7c 8d", "7♣"),
        ("7 7", "7c 7d 8d", "7♣ 7♦"),
        ("7 7c", "7c 7d", "7♦ 7♣"),
        ("7", "7c 7c", "7♣"),
        ("jk 8d", "8d jk", "JK 8♦"),
    ],
)
def test_a_bare_rank_does_when_only_one_card_fits(text, hand, picked):
    assert card_names(pick(read(text), read_cards(hand))) == picked


def test_a_bare_rank_does_when_the_suit_cannot_matter():
    assert card_names(pick(read("7"), read_cards("7c 7d"), lambda rank: False)) == "7♣"


def test_otherwise_the_candidates_are_listed():
    refusal = refusal_of(pick, read("7"), read_cards("7c 7c 7d 8h"))
    assert refusal == ("ambiguous", {"cards": read_cards("7c 7d")})


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("7h", "not_held"),
        ("7c 7c", "named_too_often"),
        ("9", "rank_not_held"),
        ("7 7", "rank_not_held"),
    ],
)
def test_only_cards_in_the_hand_are_picked(text, reason):
    assert refusal_of(pick, read(text), read_cards("7c 8d"))[0] == reason
