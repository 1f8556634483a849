"""Cards as small integers, which sort by rank and then by suit.

The two copies of a card in a double pack are the same integer.
"""

from collections.abc import Iterable
from typing import TypeAlias

Card: TypeAlias = int
Rank: TypeAlias = int
Suit: TypeAlias = int
Cards: TypeAlias = tuple[Card, ...]

ACE, TWO, THREE, SEVEN, TEN, JACK, QUEEN, KING = 1, 2, 3, 7, 10, 11, 12, 13
JOKER_RANK = 14
RANKS = tuple(range(ACE, KING + 1))

CLUBS, DIAMONDS, HEARTS, SPADES = SUITS = (0, 1, 2, 3)
SUIT_SIGNS = "♣♦♥♠"

JOKER: Card = JOKER_RANK << 2

_RANK_NAMES = ("", "A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "JK")


def card_of(rank: Rank, suit: Suit) -> Card:
    return rank << 2 | suit


def rank_of(card: Card) -> Rank:
    return card >> 2


def suit_of(card: Card) -> Suit:
    return card & 3


def pack(decks: int = 1, jokers: int = 0) -> Cards:
    """Returns every card of so many decks and jokers, in order."""
    one = [card_of(rank, suit) for rank in RANKS for suit in SUITS]
    return tuple(sorted(one * decks)) + (JOKER,) * jokers


def with_cards(hand: Cards, cards: Iterable[Card]) -> Cards:
    """Returns the hand with these cards sorted into it."""
    return tuple(sorted((*hand, *cards)))


def without(hand: Cards, cards: Iterable[Card]) -> Cards:
    """Returns the hand less one copy of each card. Raises `ValueError` if one is missing."""
    rest = list(hand)
    for card in cards:
        rest.remove(card)
    return tuple(rest)


def holds(hand: Cards, cards: Cards) -> bool:
    """Returns whether the hand has all these cards, counting copies."""
    return all(cards.count(card) <= hand.count(card) for card in cards)


def rank_name(rank: Rank) -> str:
    return _RANK_NAMES[rank]


def card_name(card: Card) -> str:
    return "JK" if card == JOKER else _RANK_NAMES[rank_of(card)] + SUIT_SIGNS[suit_of(card)]


def card_names(cards: Iterable[Card]) -> str:
    return " ".join(map(card_name, cards))
