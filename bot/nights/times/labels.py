"""Writes a reading in ways that `read_time` reads back."""

from datetime import datetime, timedelta, timezone
from math import inf
from typing import Literal

from babel.dates import format_date, format_timedelta

from bot.durations import DAY, HOUR, MINUTE
from bot.nights.times.reading import Reading
from bot.nights.times.words import ENGLISH, TIME_WORDS
from bot.zones import city_of, local_time, moments_of

_NEEDS_YEAR = 180 * DAY


def describe(reading: Reading, now: float, zone: str | None, language: str) -> str:
    """Returns a label such as `Friday 15 January, 20:00 Helsinki, in 2 days`."""
    words = TIME_WORDS.get(language, ENGLISH)
    start = local_time(reading.at, zone)
    times = [start]
    if reading.minutes:
        times.append(local_time(reading.at + reading.minutes * MINUTE, zone))
    place = city_of(zone) or "UTC"
    if (
        any(len(moments_of(one)) > 1 for one in times)
        or len({one.utcoffset() for one in times}) > 1
    ):
        # Round a change of the clocks, only an offset says which time is meant.
        fixed = timezone(start.utcoffset() or timedelta())
        times, place = [one.astimezone(fixed) for one in times], str(fixed)
    pattern = words.dated_pattern if reading.at - now > _NEEDS_YEAR else words.date_pattern
    day = format_date(start, pattern, words.locale)
    clock = "–".join(f"{one:%H:%M:%S}".removesuffix(":00") for one in times)
    return f"{day}, {clock} {place}, {_delay(start, local_time(now, zone), words.locale)}"


def as_typed(reading: Reading) -> str:
    """Returns a text that has this one reading in every zone and language."""
    start = f"<t:{reading.at:.0f}:F>"
    if reading.minutes is None:
        return start
    return f"{start}-<t:{reading.at + reading.minutes * MINUTE:.0f}:t>"


def examples(language: str) -> list[str]:
    """Returns a few times in the language, to show what can be typed."""
    return list(TIME_WORDS.get(language, ENGLISH).examples)


def _delay(start: datetime, now: datetime, locale: str) -> str:
    """Returns how far off a time is. Days are counted on the calendar."""
    seconds = start.timestamp() - now.timestamp()
    unit: Literal["minute", "hour", "day"] = "minute" if seconds < 100 * MINUTE else "hour"
    delay = timedelta(seconds=seconds)
    if seconds >= 36 * HOUR:
        unit, delay = "day", start.date() - now.date()
    # With no threshold, Babel never moves on to a larger unit.
    return format_timedelta(delay, unit, threshold=inf, add_direction=True, locale=locale)
