"""Cards as people type them."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.engine.cards import (
    JOKER,
    JOKER_RANK,
    Card,
    Cards,
    Rank,
    Suit,
    card_of,
    rank_of,
    without,
)
from bot.engine.refusal import Refusal

MAX_LENGTH = 300

_RANK_SPELLINGS = (
    "a ace", "2 two deuce", "3 three", "4 four", "5 five", "6 six", "7 seven", "8 eight",
    "9 nine", "10 t ten", "j jack", "q queen", "k king",
)  # fmt: skip
_SUIT_SPELLINGS = ("♣ c club clubs", "♦ d diamond diamonds", "♥ h heart hearts", "♠ s spade spades")
_RANKS = {word: rank for rank, words in enumerate(_RANK_SPELLINGS, 1) for word in words.split()}
_SUITS = {word: suit for suit, words in enumerate(_SUIT_SPELLINGS) for word in words.split()}
# Phone keyboards offer other shapes of the signs, and add a selector that asks for an emoji.
_SIGNS = str.maketrans("♧♢♡❤♤", "♣♦♥♥♠", "\ufe0e\ufe0f\u200b`")


def _any_of(words: Sequence[str]) -> str:
    return "|".join(sorted(words, key=len, reverse=True))


_RANK, _SUIT = _any_of(list(_RANKS)), _any_of(list(_SUITS))
_GAP = re.compile(r"[\s,]*")
_JOKER = re.compile(r"joker|jk|🃏")
_FORMS = tuple(
    re.compile(form)
    for form in (
        # After a space, a sign that touches the next rank is that card's: `7 ♣8`.
        rf"(?P<rank>{_RANK})(?:\s*of\s*|\s+(?![♣♦♥♠](?:{_RANK})))?(?P<suit>{_SUIT})",
        rf"(?P<suit>[♣♦♥♠])\s*(?P<rank>{_RANK})",
        rf"(?P<rank>{_RANK})",
    )
)


class Named(NamedTuple):
    """A card as far as it was named: a bare rank has no suit."""

    rank: Rank
    suit: Suit | None = None

    @property
    def card(self) -> Card | None:
        if self.rank == JOKER_RANK:
            return JOKER
        return None if self.suit is None else card_of(self.rank, self.suit)


def read(text: str) -> tuple[Named, ...]:
    """The cards that a text names, in its order."""
    text = _plain(text)
    dead_ends: set[int] = set()

    def read_from(start: int) -> tuple[Named, ...] | None:
        gap = _GAP.match(text, start)
        start = gap.end() if gap else start
        if start == len(text):
            return ()
        if start in dead_ends:
            return None
        # The longest token wins unless it strands the rest, as `7 s` would in `7 seven`.
        forms = (_JOKER,) if _JOKER.match(text, start) else _FORMS
        matches = filter(None, (form.match(text, start) for form in forms))
        for match in sorted(matches, key=re.Match.end, reverse=True):
            if (rest := read_from(match.end())) is not None:
                return (_named(match), *rest)
        dead_ends.add(start)
        return None

    named = read_from(0)
    if named is None:
        raise Refusal("unreadable", text=text[max(dead_ends) :].split()[0])
    return named


def read_cards(text: str) -> Cards:
    """Cards that are each named in full."""
    cards = []
    for named in read(text):
        if named.card is None:
            raise Refusal("needs_suit", rank=named.rank)
        cards.append(named.card)
    return tuple(cards)


def read_rank(text: str) -> Rank:
    """One rank, singular or plural: `7`, `7s`, `sevens`, `as`."""
    word = _plain(text).replace("'", "").replace("’", "")
    for stem in (word, word.removesuffix("s"), word.replace("sixes", "six")):
        if stem in _RANKS:
            return _RANKS[stem]
    raise Refusal("unreadable_rank", text=word)


def read_suit(text: str) -> Suit:
    """One suit: `h`, `♥`, `hearts`."""
    if (word := _plain(text)) not in _SUITS:
        raise Refusal("unreadable_suit", text=word)
    return _SUITS[word]


def pick(
    named: Sequence[Named], hand: Cards, suit_matters: Callable[[Rank], bool] = lambda _: True
) -> Cards:
    """The cards of a hand that were named, in the order named."""
    rest = hand
    for card in (one.card for one in named if one.card is not None):
        if card not in hand:
            raise Refusal("not_held", cards=(card,), hand=hand)
        if card not in rest:
            raise Refusal("named_too_often", card=card, held=hand.count(card))
        rest = without(rest, (card,))

    bare = [one.rank for one in named if one.card is None]
    fits = {rank: [card for card in rest if rank_of(card) == rank] for rank in bare}
    for rank, cards in fits.items():
        if len(cards) < bare.count(rank):
            raise Refusal("rank_not_held", rank=rank, hand=hand)
        if len(cards) > bare.count(rank) and len(set(cards)) > 1 and suit_matters(rank):
            raise Refusal("ambiguous", cards=tuple(dict.fromkeys(cards)))
    return tuple(fits[one.rank].pop(0) if one.card is None else one.card for one in named)


def _plain(text: str) -> str:
    # Measured afterwards, since one sign may become several characters.
    text = unicodedata.normalize("NFKC", text).translate(_SIGNS).casefold().strip()
    if len(text) > MAX_LENGTH:
        raise Refusal("too_long", limit=MAX_LENGTH)
    return text


def _named(match: re.Match[str]) -> Named:
    parts = match.groupdict()
    if not parts:
        return Named(JOKER_RANK)
    return Named(_RANKS[parts["rank"]], _SUITS[parts["suit"]] if "suit" in parts else None)
