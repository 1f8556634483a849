"""Finds every way to read a folded text as cards, named or counted in any language's words."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from bot.engine.card_words import CARD_WORDS, CardWords, Rows
from bot.engine.cards import JOKER, JOKER_RANK, TEN, Card, Rank, Suit, card_of
from bot.engine.folding import fold


class Named(NamedTuple):
    """A card as far as it was named: a bare rank has no suit."""

    rank: Rank
    suit: Suit | None = None

    @property
    def card(self) -> Card | None:
        if self.rank == JOKER_RANK:
            return JOKER
        return None if self.suit is None else card_of(self.rank, self.suit)


class Every(Named):
    """A plural with no count: all of the rank that are held."""

    __slots__ = ()


Reading: TypeAlias = tuple[Named, ...]
_Meanings: TypeAlias = dict[str, set[int]]


class _Phrase(NamedTuple):
    """A stretch of text that names one card, or several of a rank."""

    end: int
    cards: Reading
    weight: int = 1
    """How many phrases it counts as: 2 if its text could as well be two cards."""


_ENGLISH = CARD_WORDS["en"]
_LATIN_T = CardWords(suits=dict(enumerate("cdhs")), letters={TEN: "т"})
"""Before a Latin suit, a Cyrillic Т may be a ten that was typed on the wrong keyboard."""
_DIGITS = {str(count): {count} for count in range(1, 11)}
_TWO_LETTERS = re.compile("[a-z] ?[a-z]")
_LONGEST_WORD = 16


def meanings(*tables: Rows) -> _Meanings:
    """Returns, for each folded spelling in these tables, the values that it may stand for."""
    found = defaultdict(set)
    for rows in tables:
        for value, spellings in rows.items():
            for word in spellings.split():
                found[fold(word)].add(value)
    return dict(found)


class _Language:
    """One table's words, with the English ones that may be mixed with them."""

    def __init__(self, own: CardWords) -> None:
        numbered = {number: words for number, words in own.numbers.items() if number > 1}
        self.suits, self.own_suits = meanings(own.suits, _ENGLISH.suits), meanings(own.suits)
        self.ranks = meanings(own.ranks, own.counted, numbered, _ENGLISH.ranks)
        self.letters, self.numbers = meanings(own.letters), meanings(own.numbers)
        self.times = meanings({0: f"{own.times} {_ENGLISH.times}"})
        shorts = {rank: f"{words.split()[0]}'s" for rank, words in _ENGLISH.ranks.items()}
        self.plurals = meanings(own.plurals, _ENGLISH.plurals, shorts)
        self.after_digit = meanings(own.counted, own.plurals, _ENGLISH.plurals, shorts)
        self.after_number = meanings(
            own.ranks,
            own.counted,
            own.plurals,
            own.letters,
            numbered,
            _ENGLISH.ranks,
            _ENGLISH.plurals,
            shorts,
            {rank: word.replace("'", "") for rank, word in shorts.items()},
        )
        self.is_english = own is _ENGLISH

    def phrases(self, text: str, at: int) -> Iterator[_Phrase]:
        """Yields each phrase of this language that begins at this position."""
        for phrase in (*self._cards(text, at), *self._counted(text, at)):
            around_end = text[phrase.end - 1 : phrase.end + 1]
            splits_token = around_end == "jk" or (len(around_end) == 2 and around_end.isdigit())
            # `7ч8ч` and `тпкп` are run together, but `tässä` is not a ten and an ace.
            joined = text[max(0, at - 1) : at + 3].isalpha() and at > 0 and phrase.end > at + 2
            # Two stray Latin letters, such as `ds`, are a slip sooner than a Turkish queen.
            slip = not self.is_english and _TWO_LETTERS.fullmatch(text, at, phrase.end)
            if not (splits_token or joined or (slip and phrase.cards[0].suit is not None)):
                yield phrase

    def _cards(self, text: str, at: int) -> Iterator[_Phrase]:
        for end, rank in _end_words(self.ranks, text, at):
            yield _Phrase(end, (Named(rank),))
        for end, rank in _end_words(self.plurals, text, at):
            yield _Phrase(end, (Every(rank),))
        for ranks, suits in ((self.ranks, self.suits), (self.letters, self.own_suits)):
            for middle, rank in _words(ranks, text, at):
                for end, suit in _end_words(suits, text, start := _past_link(text, middle)):
                    spelled = text[start:end]
                    if rank != JOKER_RANK and text[at:end] not in self.plurals:
                        # `д к` is two cards as much as it is one, but `7к` is one.
                        doubtful = spelled in self.ranks and not text[start - 1].isdigit()
                        yield _Phrase(end, (Named(rank, suit),), 2 if doubtful else 1)
            for middle, suit in _words(suits, text, at):
                if middle - at > 1 or not text[at].isalpha() or self._may_lead(text, at):
                    for end, rank in _end_words(ranks, text, _past_link(text, middle)):
                        glued = end == middle + 1 and text[middle - 1 : end].isalpha()
                        if rank != JOKER_RANK and not glued:
                            yield _Phrase(end, (Named(rank, suit),))

    def _may_lead(self, text: str, at: int) -> bool:
        """Returns whether a suit's letter may precede its rank: only as a word, as in `m 7`."""
        alone = text[max(0, at - 1) : at + 2].strip() == text[at]
        own = text[at] in self.own_suits and text[at] not in self.ranks
        return alone and own and not self.is_english

    def _counted(self, text: str, at: int) -> Iterator[_Phrase]:
        for counts, ranks in ((_DIGITS, self.after_digit), (self.numbers, self.after_number)):
            for middle, count in _words(counts, text, at):
                start = _past_space(text, middle)
                for end, rank in _end_words(ranks, text, start):
                    word = text[start:end]
                    # `two three` has always been two cards, and `iki üç` may be.
                    if not (self.is_english and count > 1 and word in self.ranks):
                        doubtful = count > 1 and word in self.numbers
                        yield _Phrase(end, (Named(rank),) * count, 2 if doubtful else 1)
                for past, _ in _words(self.times, text, start):
                    for end, rank in _end_words(self.after_number, text, _past_space(text, past)):
                        yield _Phrase(end, (Named(rank),) * count)


_SHARED = _Language(_ENGLISH)
_OTHERS = [_Language(one) for one in (*CARD_WORDS.values(), _LATIN_T) if one is not _ENGLISH]
SUIT_WORDS = meanings(*(one.suits for one in CARD_WORDS.values())) | _SHARED.suits
KNOWN_WORDS = frozenset(["of"]).union(
    *(words for one in _OTHERS for words in (one.suits, one.after_number, one.numbers, one.times))
)


class Parse(NamedTuple):
    readings: list[Reading]
    """Empty if the text is unreadable, and two of them if it is ambiguous."""
    reached: int
    """How far any reading got."""


def parse(text: str) -> Parse:
    """Returns the readings of a text that take the fewest phrases."""
    best: dict[int, tuple[int, list[Reading]]] = {past_gap(text, 0): (0, [()])}
    for at in range(len(text)):
        if at not in best:
            continue
        weight, before = best[at]
        for phrase in _phrases(text, at):
            end, total = past_gap(text, phrase.end), weight + phrase.weight
            least, rivals = best.get(end, (total, []))
            if total <= least:
                found = [*(rivals if total == least else ()), *(b + phrase.cards for b in before)]
                best[end] = total, list(dict.fromkeys(found))[:2]
    return Parse(best.get(len(text), (0, []))[1], max(best))


def _phrases(text: str, at: int) -> list[_Phrase]:
    """Returns the phrases that begin here. An English reading beats others of its length."""
    shared = list(_SHARED.phrases(text, at))
    taken = {phrase.end for phrase in shared}
    native = (phrase for one in _OTHERS for phrase in one.phrases(text, at))
    return [*shared, *(phrase for phrase in native if phrase.end not in taken)]


def _words(words: _Meanings, text: str, at: int) -> Iterator[tuple[int, int]]:
    """Yields the end and the meaning of each word that begins here."""
    for end in range(at + 1, min(len(text), at + _LONGEST_WORD) + 1):
        for value in sorted(words.get(text[at:end], ())):
            yield end, value


def _end_words(words: _Meanings, text: str, at: int) -> Iterator[tuple[int, int]]:
    """Yields those of `_words` that can end a phrase: only a letter may run into the next."""
    for end, value in _words(words, text, at):
        if end - at == 1 or not (text[end - 1].isalpha() and text[end : end + 1].isalpha()):
            yield end, value


def _past_link(text: str, at: int) -> int:
    if text.startswith("-", at):
        return at + 1
    at = _past_space(text, at)
    return _past_space(text, at + 2) if text.startswith("of", at) else at


def past_gap(text: str, at: int) -> int:
    """Returns the position after any spaces and commas here."""
    return len(text) - len(text[at:].lstrip(" ,"))


def _past_space(text: str, at: int) -> int:
    return at + 1 if text.startswith(" ", at) else at
