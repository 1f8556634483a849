"""The words with which a reader may say when a night begins."""

from datetime import timedelta
from math import inf
from typing import Literal

from babel.dates import format_timedelta, get_day_names, get_month_names

from bot.engine.folding import fold
from bot.ui.language import ENGLISH, pgettext, spoken

_LONGEST_DELAY = 120


def calendar_words() -> dict[str, str]:
    """The English for the spoken language's days, months and delays, by their folded forms."""
    words = {
        pgettext("typed time", "today"): "today",
        pgettext("typed time", "tomorrow"): "tomorrow",
        # Translators: the word before a clock time, as in “fri at 20:00”.
        pgettext("typed time", "at"): "at",
    }
    for names_of in (get_month_names, get_day_names):
        english = names_of("abbreviated", locale=ENGLISH)
        for width in ("wide", "abbreviated"):
            for context in ("format", "stand-alone"):
                names = names_of(width, context, spoken())
                words |= {name: english[at].lower() for at, name in names.items()}
    for count in range(1, _LONGEST_DELAY + 1):
        words[_delay(timedelta(hours=count), "hour")] = f"in {count} hours"
        words[_delay(timedelta(minutes=count), "minute")] = f"in {count} minutes"
    return {fold(word): meaning for word, meaning in words.items()}


def _delay(length: timedelta, unit: Literal["hour", "minute"]) -> str:
    """Such as `2 tunnin päästä`. With no threshold, it never moves on to a larger unit."""
    return format_timedelta(length, unit, threshold=inf, add_direction=True, locale=spoken())
