"""Small pieces of wording, and the guard that keeps users' text as text."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from babel import Locale

from bot.engine.card_words import CARD_WORDS
from bot.engine.cards import Cards, Rank, Suit, card_names, rank_name
from bot.engine.game import Level
from bot.ui.language import N_, _, counted, spoken

NAME_LENGTH = 32
_JOINERS = "\u200c\u200d"
_MARKUP = re.compile(r"[\\*_~`|<>#\[\]-]")
# A zero-width space here breaks a mention, a link, an invite, an emoji's name or a list.
_TRIGGERS = re.compile(r"[@:]|\.(?=\w)|(?<=\d)\.")
_CARD = r"(?:(?:10|[2-9JQKA])[♣♦♥♠]|JK\b)"
_CARDS = re.compile(rf"(?<!\S){_CARD}(?: {_CARD})*")
_RANK_WORDS = (
    # Translators: the names of cards, not numbers; in the nominative.
    N_("ace"), N_("two"), N_("three"), N_("four"), N_("five"), N_("six"), N_("seven"), N_("eight"),
    N_("nine"), N_("ten"), N_("jack"), N_("queen"), N_("king"), N_("joker"),
)  # fmt: skip
_RANK_PLURALS = (
    # Translators: all cards of a rank, in the nominative. Players must be able to type it.
    N_("aces"), N_("twos"), N_("threes"), N_("fours"), N_("fives"), N_("sixes"), N_("sevens"),
    N_("eights"), N_("nines"), N_("tens"), N_("jacks"), N_("queens"), N_("kings"), N_("jokers"),
)  # fmt: skip
_SUIT_WORDS = (N_("clubs"), N_("diamonds"), N_("hearts"), N_("spades"))
# Translators: for CLDR's ordinal forms one, two and few. Any other number takes “{place}th”.
_ORDINALS = {"one": N_("{place}st"), "two": N_("{place}nd"), "few": N_("{place}rd")}
# Translators: a place in a result, as short as can be: it is also drawn on a podium.
_ANY_OTHER_PLACE = N_("{place}th")
_LISTS = {"and": N_("{others} and {last}"), "or": N_("{others} or {last}")}
# Translators: how well a computer plays.
_LEVELS = {Level.EASY: N_("easy"), Level.NORMAL: N_("normal"), Level.HARD: N_("hard")}


def tidy(text: str) -> str:
    """Returns one short line with no control characters, for where Discord reads no markdown."""
    kept = "".join(
        " " if char.isspace() else char
        for char in text
        if char.isspace()
        or char in _JOINERS
        or unicodedata.category(char) not in ("Cc", "Cf", "Cs")
    )
    return " ".join(kept.split())[:NAME_LENGTH].strip()


def literal(text: str) -> str:
    """Escapes users' text, so that markdown shows it exactly as it is."""
    return _escaped(tidy(text))


def marked_up(text: str) -> str:
    """Escapes plain lines, which may hold users' text, and sets their cards in code."""
    return _CARDS.sub(r"`\g<0>`", _escaped(text))


def _escaped(text: str) -> str:
    return _TRIGGERS.sub("\\g<0>\u200b", _MARKUP.sub(r"\\\g<0>", text))


def code(cards: Iterable[int]) -> str:
    """Returns cards as inline code, since elsewhere ♣ and ♠ become emoji, lost in the dark."""
    return f"`{card_names(cards)}`"


def hand_block(*lines: Cards) -> str:
    cards = " | ".join(card_names(line) for line in lines if line) or _("no cards")
    return f"```\n{cards}\n```"


def listed(items: Sequence[str], joiner: str = "and") -> str:
    """Joins items as in `a, b and c`. The `joiner` is "and" or "or"."""
    if len(items) < 2:
        return "".join(items)
    return _(_LISTS[joiner], others=", ".join(items[:-1]), last=items[-1])


def rank_word(rank: Rank, plural: bool = False) -> str:
    return _((_RANK_PLURALS if plural else _RANK_WORDS)[rank - 1])


def suit_word(suit: Suit) -> str:
    return _(_SUIT_WORDS[suit])


def keyword(english: str) -> str:
    """Returns the reader's word for one that is typed in place of cards, such as `done`."""
    known = CARD_WORDS[spoken()].keywords if spoken() in CARD_WORDS else {}
    return known.get(english, english).split()[0]


def level_word(level: Level) -> str:
    return _(_LEVELS[level])


def any_of(ranks: Iterable[Rank]) -> str:
    return listed([rank_name(rank) for rank in ranks], "or")


def ordinal(number: int) -> str:
    form = Locale(spoken()).ordinal_form(number)
    return _(_ORDINALS.get(form, _ANY_OTHER_PLACE), place=number)


def mention(user: int) -> str:
    return f"<@{user}>"


def channel_link(channel: int) -> str:
    return f"<#{channel}>"


def when(at: float) -> str:
    """Returns a timestamp that Discord counts down by itself, with no edits."""
    return f"<t:{int(at)}:R>"


def moment(at: float, style: str) -> str:
    """Returns a time in each reader's own zone: `t` is the clock, `D` the date, `F` both."""
    return f"<t:{int(at)}:{style}>"


def duration(seconds: float) -> str:
    if seconds >= 2 * 3600 and seconds % 3600 == 0:
        return counted("{count} hour", "{count} hours", int(seconds // 3600))
    if seconds >= 2 * 60 and seconds % 60 == 0:
        return counted("{count} minute", "{count} minutes", int(seconds // 60))
    return counted("{count} second", "{count} seconds", round(seconds))


def span(seconds: float) -> str:
    """Returns a duration in short form, for where there is little room."""
    # Translators: seconds, abbreviated.
    return _("{seconds} s", seconds=round(seconds)) if seconds < 2 * 60 else duration(seconds)


def heading(words: str) -> str:
    return f"### {words}"


def small(*lines: str) -> str:
    """Returns the lines that are not empty, in Discord's small print."""
    return "\n".join(f"-# {line}" for line in lines if line)


def dotted(*parts: str) -> str:
    """Joins the parts that are not empty with middle dots."""
    return " · ".join(filter(None, parts))


def player_counts(seats: Sequence[int]) -> str:
    """Returns the numbers of players that a game takes: `2 to 5`, `2 or 4`, or just `4`."""
    *fewer, most = seats
    if not fewer:
        return counted("{count} player", "{count} players", most)
    if len(fewer) > 1 and most - fewer[0] == len(fewer):
        return counted(
            "{least} to {count} player", "{least} to {count} players", most, least=fewer[0]
        )
    others = ", ".join(map(str, fewer))
    return counted("{others} or {count} player", "{others} or {count} players", most, others=others)
