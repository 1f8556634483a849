"""Reads cards as people type them.

Short English spellings are read from the left, longest first, and mean the same to everybody.
Whatever else there is goes to `phrases`, which knows each language's words.
"""

import re
from collections.abc import Callable, Sequence

from bot.engine.card_words import CARD_WORDS
from bot.engine.cards import JOKER_RANK, Cards, Rank, Suit, rank_of, without
from bot.engine.folding import fold, words_of
from bot.engine.phrases import KNOWN_WORDS, SUIT_WORDS, Every, Reading, meanings, parse, past_gap
from bot.engine.phrases import Named as Named
from bot.engine.refusal import Refusal

MAX_LENGTH = 300
_LONGEST_PLAY = 4

_ENGLISH = CARD_WORDS["en"]
_RANKS = {word: rank for word, (rank,) in meanings(_ENGLISH.ranks).items() if rank != JOKER_RANK}
_SUITS = {word: suit for word, (suit,) in meanings(_ENGLISH.suits).items()}
_COUNTS = {
    spelled: count
    for word, (count,) in meanings(_ENGLISH.numbers).items()
    for spelled in (word, str(count))
}
_KEYWORDS = {
    fold(word): keyword
    for table in CARD_WORDS.values()
    for keyword, words in table.keywords.items()
    for word in words.split()
}


def _any_of(words: Sequence[str]) -> str:
    return "|".join(sorted(words, key=len, reverse=True))


_RANK, _SUIT = _any_of(list(_RANKS)), _any_of(list(_SUITS))
_COUNTED = re.compile(
    rf"\b(?:{_any_of(list(meanings(_ENGLISH.plurals)))}|(?:two|three|four) (?:10|[2-9tjqka])s)\b"
)
"""`threes` and `two 3s`, as the buttons have them, hold no spade."""
_ENGLISH_WORD = re.compile(f"{_RANK}|{_SUIT}|joker")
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


def read(text: str) -> tuple[Named, ...]:
    """Returns the cards that a text names, in its order. Raises `Refusal`."""
    plain = _folded(text)
    short = None if _COUNTED.search(plain) else _read_short(plain)
    # Some languages' words can be spelled with cards: `akka` is a Finnish queen.
    if short is not None and not any(map(_is_foreign, plain.split())):
        return short
    readings, reached = parse(plain)
    if short is not None and short not in readings and len(short) <= _LONGEST_PLAY:
        readings = [short, *readings]
    if len(readings) > 1:
        raise Refusal("two_readings", text=text.strip(), readings=readings[:2])
    if readings:
        return readings[0]
    if short is None:
        raise Refusal("unreadable", text=_unreadable_word(text, reached))
    return short


def read_cards(text: str) -> Cards:
    """Returns the cards of a text in which each has both a rank and a suit."""
    cards = []
    for named in read(text):
        if named.card is None:
            raise Refusal("needs_suit", rank=named.rank)
        cards.append(named.card)
    return tuple(cards)


def read_rank(text: str) -> Rank:
    """Reads one rank, singular or plural: `7`, `7s`, `sevens`, `as`."""
    return read_claim(text)[0]


def read_claim(text: str) -> tuple[Rank, int | None]:
    """Reads a rank, and how many of it if that was said: `two 7s`."""
    plain = _folded(text).replace("'", "").strip(" ,")
    first, _, rest = plain.partition(" ")
    count, word = (_COUNTS[first], rest) if rest and first in _COUNTS else (None, plain)
    for stem in (word, word.removesuffix("s"), word.replace("sixes", "six")):
        if stem in _RANKS:
            return _RANKS[stem], count
    readings = [one for one in parse(plain).readings if len(set(one)) == 1 and not one[0].card]
    if len(readings) > 1:
        raise Refusal("two_readings", text=text.strip(), readings=readings)
    if not readings:
        raise Refusal("unreadable_rank", text=text.strip())
    (named,) = readings
    return named[0].rank, len(named) if rest or len(named) > 1 else None


def read_suit(text: str) -> Suit:
    """Reads one suit: `h`, `♥`, `hearts`."""
    if (word := _folded(text)) not in SUIT_WORDS:
        raise Refusal("unreadable_suit", text=text.strip())
    return min(SUIT_WORDS[word])


def read_keyword(text: str) -> str | None:
    """Returns the English for a word such as `done`, in whatever language it was typed."""
    return _KEYWORDS.get(_folded(text).replace(" ", ""))


def pick(
    named: Sequence[Named], hand: Cards, suit_matters: Callable[[Rank], bool] = lambda _: True
) -> Cards:
    """Returns the cards of a hand that were named, in the order named."""
    rest, named = hand, spread(named, hand)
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


def spread(named: Sequence[Named], hand: Cards) -> Reading:
    """Returns the named cards with each plural repeated for every held card of its rank."""
    held = [rank_of(card) for card in hand]
    return tuple(
        Named(*one)
        for one in named
        for _ in range(max(1, held.count(one.rank)) if isinstance(one, Every) else 1)
    )


def _folded(text: str) -> str:
    # Measured afterwards too, since one sign may become several characters.
    fits = len(text) <= 10 * MAX_LENGTH
    plain = " ".join(folded for folded, _ in words_of(text)) if fits else text
    if len(plain.replace(" , ", ",")) > MAX_LENGTH:
        raise Refusal("too_long", limit=MAX_LENGTH)
    return plain


def _is_foreign(word: str) -> bool:
    return len(word) > 3 and word in KNOWN_WORDS and not _ENGLISH_WORD.fullmatch(word)


def _unreadable_word(text: str, reached: int) -> str:
    """Returns the word to blame, as it was typed. In `hertta foo` that is not the first."""
    unread = []
    for folded, typed in words_of(text):
        reached -= len(folded) + 1
        if reached < 0:
            unread.append((folded in KNOWN_WORDS, typed))
    return min(unread[:3], key=lambda word: word[0])[1]


def _read_short(text: str) -> Reading | None:
    """Reads short English spellings such as `7c10h`. Returns None if anything else is there."""
    dead_ends: set[int] = set()

    def read_from(start: int) -> Reading | None:
        start = past_gap(text, start)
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

    return read_from(0)


def _named(match: re.Match[str]) -> Named:
    parts = match.groupdict()
    if not parts:
        return Named(JOKER_RANK)
    return Named(_RANKS[parts["rank"]], _SUITS[parts["suit"]] if "suit" in parts else None)
