"""Splits a typed time into named parts, by a closed grammar. It knows neither date nor zone.

Text and spellings both go through `_spaced`, so every piece of a pattern ends with one space.
"""

import re
from collections.abc import Iterable
from functools import cache
from typing import Any
from unicodedata import normalize

from babel.dates import get_day_names, get_month_names

from bot.durations import HOUR, MINUTE
from bot.engine.folding import fold
from bot.nights.times.words import ENGLISH, TIME_WORDS

Parts = dict[str, str]
"""What was typed for each named group of the patterns. `day_` is another place for `day`."""

# A number keeps a mark that begins it, so that `.5` is never 5.
_TOKEN = re.compile(r"((?:(?<!\S)[.,])?\d+(?:[.:/]\d+)*\.?)|([^\W\d_]+|\S)")
_DECIMAL_COMMA = re.compile(r"(?<=\d),(?=\d(?![\d.:]))")
_DASHES = str.maketrans("—−", "--")
_STAMP = r"< t (?P<{}>\d{{1,13}}) (?:[a-z] )?> "
_YEAR = r"(?:19|20)\d\d"
# A dot after the minutes makes a date of `13.12.`.
_DIGITAL = r"(?:(?:[01]?\d|2[0-3])(?::[0-5]\d(?::[0-5]\d)?\.?|\.[0-5]\d)?|24(?:[:.]00)?) "
_OFFSET = r"[+-] (?:0?\d|1[0-4])(?:[:.]?[0-5]\d)? "
_DAY_PARTS = ("morning", "afternoon", "evening")
CITY = "CITY "
"""Stands for the server's city. Nobody can type it, since typed words lose their case."""


class Grammar:
    """The forms that one language's readers may type, English among them."""

    def __init__(self, language: str) -> None:
        self._languages = (ENGLISH, TIME_WORDS.get(language, ENGLISH))
        self.days = self._numbers("days")
        self.hours = self._numbers("hours")
        self.weekdays = self._numbers("weekdays")
        self.months = self._numbers("months")
        for names, names_of in ((self.weekdays, get_day_names), (self.months, get_month_names)):
            names |= {
                _spaced(name): number
                for locale in (ENGLISH.locale, language)
                for width in ("wide", "abbreviated")
                for context in ("format", "stand-alone")
                for number, name in names_of(width, context, locale).items()
            }
        self.day_parts = {word: part for part in _DAY_PARTS for word in self._spellings(part)}
        self._units = self._numbers("units")
        self._counts = self._numbers("counts")
        self._lengths = self._numbers("lengths")
        count = rf"\d+(?:\.\d+)? |{_one_of(self._counts)}"
        self._amount = re.compile(f"({count})({_one_of(self._units)})|({_one_of(self._lengths)})")

        day, clock, delay = self._day(), self._clock(), self._delay()
        forms = (
            f"{_STAMP.format('stamp')}(?:- {_STAMP.format('end_stamp')})?",
            delay,
            # A label ends with a delay, which adds nothing to its date and zone.
            f"{day}{clock}(?(date)(?(zone)(?:{delay})?))",
            f"{clock}{day}",
        )
        self._forms = [re.compile(form) for form in forms]

    def split(self, text: str, city: str | None) -> Parts:
        """Returns the parts of a text. One that is outside the grammar has none."""
        words = _spaced(text)
        if city:
            words = words.replace(f" {_spaced(city)}", f" {CITY}")
        for form in self._forms:
            if match := form.fullmatch(words):
                found = match.groupdict().items()
                return {name.rstrip("_"): part for name, part in found if part}
        return {}

    def seconds_in(self, parts: Parts) -> float:
        """Returns the length of a delay."""
        if "hours_minutes" in parts:
            hours, minutes = re.findall(r"\d+", parts["hours_minutes"])
            return int(hours) * HOUR + int(minutes) * MINUTE
        return sum(
            self._lengths[length]
            if length
            else (self._counts.get(count) or float(count)) * self._units[unit]
            for count, unit, length in self._amount.findall(parts["delay"])
        )

    def _day(self) -> str:
        """Returns the pattern of a day, which also matches nothing at all."""
        weekday, month = _one_of(self.weekdays), _one_of(self.months)
        ordinal, before = self._any("ordinal"), self._any("before_day")
        of, after = self._any("before_month"), self._any("after_day")
        date = (
            rf"(?P<iso>{_YEAR} - \d\d? - \d\d? )(?:t )?"
            rf"|(?P<dotted>\d\d?\.\d\d?(?:\.(?:{_YEAR}|\d\d))?)\.? "
            rf"|(?P<slashed>\d\d?/\d\d?(?:/(?:{_YEAR}|\d\d))?) "
            rf"|(?:(?P<day>\d\d?)\.? {ordinal}?{of}?(?P<month>{month})"
            rf"|(?P<month_>{month})(?P<day_>\d\d?)\.? {ordinal}?)(?:(?P<year>{_YEAR}) )?"
        )
        day = (
            f"{self._named('tonight')}|(?P<relative>{_one_of(self.days)})"
            f"|(?:{self._named('coming')}|{self._named('next_week')})?(?P<weekday>{weekday})"
            f"|(?P<weekday_>{weekday})?{before}?(?P<date>{date}){after}?"
            f"(?(weekday_)|(?P<weekday__>{weekday})?)"
        )
        return f"(?:{before}?(?:{day}){after}?)?(?P<day_part>{_one_of(self.day_parts)})?"

    def _clock(self) -> str:
        """Returns the pattern of a clock time or a span, with its zone."""
        clock, part = f"(?:{_DIGITAL}|{_one_of(self.hours)})", _one_of(self.day_parts)
        after, until = self._any("after_clock"), self._any("until")
        return (
            f"{self._named('at')}?(?P<start>{clock})(?P<after>{after})?(?P<start_part>{part})?"
            f"(?:{until}(?P<end>{clock}){after}?(?P<end_part>{part})?)?"
            rf"(?P<zone>{CITY}|z |(?:utc |gmt )(?:{_OFFSET})?|(?=\+){_OFFSET})?"
        )

    def _delay(self) -> str:
        """Returns the pattern of a delay, which has a word either before or after it."""
        hour = _one_of(word for word, seconds in self._units.items() if seconds == HOUR)
        amount = f"(?:{self._amount.pattern})"
        return (
            rf"{self._named('before_delay')}?(?P<delay>(?P<hours_minutes>\d+(?::| {hour})[0-5]\d )"
            f"|{amount}(?:{self._any('and_')}?{amount}){{0,3}})"
            f"(?(before_delay)|{self._any('after_delay')})"
        )

    def _spellings(self, field: str) -> list[str]:
        return [_spaced(one) for words in self._languages for one in getattr(words, field).split()]

    def _any(self, field: str) -> str:
        return _one_of(self._spellings(field))

    def _named(self, field: str) -> str:
        return f"(?P<{field}>{self._any(field)})"

    def _numbers(self, field: str) -> dict[str, Any]:
        return {
            _spaced(spelling): number
            for words in self._languages
            for number, spellings in getattr(words, field).items()
            for spelling in spellings.split()
        }


grammar_of = cache(Grammar)


def _spaced(text: str) -> str:
    """Returns the numbers, folded words and signs, each with a space after it."""
    text = _DECIMAL_COMMA.sub(".", normalize("NFKC", text).translate(_DASHES).replace("_", " "))
    tokens = (number or fold(word) for number, word in _TOKEN.findall(text))
    return "".join(f"{token} " for token in tokens if token)


def _one_of(spellings: Iterable[str]) -> str:
    """Returns a pattern that tries the longest spelling first. With none, it never matches."""
    longest_first = sorted(set(spellings), key=len, reverse=True)
    return f"(?:{'|'.join(map(re.escape, longest_first)) or '(?!)'})"
