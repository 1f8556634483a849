"""Small pieces of wording, and the guard that keeps users' text as text."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from bot.engine.cards import Cards, Rank, card_names, rank_name

NAME_LENGTH = 32
_JOINERS = "\u200c\u200d"
_MARKUP = re.compile(r"[\\*_~`|<>#\[\]-]")
# A zero-width space here breaks a mention, a link, an invite, an emoji's name or a list.
_TRIGGERS = re.compile(r"[@:]|\.(?=\w)|(?<=\d)\.")
_RANK_WORDS = (
    "ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen",
    "king", "joker",
)  # fmt: skip


def tidy(text: str, length: int = NAME_LENGTH) -> str:
    """One short line with no control characters, for where Discord reads no markdown."""
    kept = "".join(
        " " if char.isspace() else char
        for char in text
        if char.isspace()
        or char in _JOINERS
        or unicodedata.category(char) not in ("Cc", "Cf", "Cs")
    )
    return " ".join(kept.split())[:length].strip()


def literal(text: str) -> str:
    """Users' text, to be shown in markdown exactly as it is."""
    return _TRIGGERS.sub("\\g<0>\u200b", _MARKUP.sub(r"\\\g<0>", tidy(text)))


def code(cards: Iterable[int]) -> str:
    """Outside code, Discord draws ♣ and ♠ as emoji that vanish in the dark theme."""
    return f"`{card_names(cards)}`"


def hand_block(*lines: Cards) -> str:
    return "```\n" + ("\n".join(card_names(line) for line in lines if line) or "no cards") + "\n```"


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(items: Sequence[str], joiner: str = "and") -> str:
    return f"{', '.join(items[:-1])} {joiner} {items[-1]}" if len(items) > 1 else "".join(items)


def rank_word(rank: Rank, plural: bool = False) -> str:
    word = _RANK_WORDS[rank - 1]
    return word + ("es" if word == "six" else "s") if plural else word


def any_of(ranks: Iterable[Rank]) -> str:
    return listed([rank_name(rank) for rank in ranks], "or")


def ordinal(number: int) -> str:
    teen = number % 100 in (11, 12, 13)
    return f"{number}{'th' if teen else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def when(at: float) -> str:
    """A countdown that needs no edits."""
    return f"<t:{int(at)}:R>"


def duration(seconds: float) -> str:
    for unit, size in (("hour", 3600), ("minute", 60)):
        if seconds >= 2 * size and seconds % size == 0:
            return count(int(seconds // size), unit)
    return count(round(seconds), "second")


def small(*lines: str) -> str:
    return "\n".join(f"-# {line}" for line in lines if line)


def dotted(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def player_counts(seats: Sequence[int]) -> str:
    return f"{seats[0]} to {seats[-1]} players"
