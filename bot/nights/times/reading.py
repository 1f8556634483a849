"""Finds every moment that a typed time can mean, and refuses rather than choose among them."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

from bot.durations import DAY, HOUR, MINUTE
from bot.engine.refusal import Refusal
from bot.nights.night import LONGEST, SHORTEST
from bot.nights.times.clock import DAWN, clock_spans, is_tonight
from bot.nights.times.grammar import CITY, Grammar, Parts, grammar_of
from bot.nights.times.words import TIME_WORDS
from bot.zones import city_of, moments_of

FARTHEST = 366 * DAY
_LONGEST_TEXT = 100
_JUST_MISSED = 3 * HOUR
"""A clock time that passed so lately was more likely meant for today than for its next coming."""
_JUST_PAST = timedelta(days=30)
"""The same for a date with no year."""


@dataclass(frozen=True, slots=True, order=True)
class Reading:
    """One meaning of a typed time."""

    at: float
    """A whole second, so that a label or a Discord timestamp can hold it."""
    minutes: int | None = None
    """The length of a span."""


def read_time(
    text: str, now: float, zone: str | None, language: str, moving: float | None = None
) -> Reading:
    """Returns the one reading. Raises `Refusal` if there is none, or with them if several."""
    found = readings(text, now, zone, language, moving)
    if len(found) > 1:
        raise Refusal("ambiguous_time", text=text, readings=found)
    return found[0]


def readings(
    text: str, now: float, zone: str | None, language: str, moving: float | None = None
) -> list[Reading]:
    """Returns every reading that a night could have, soonest first. Raises `Refusal` for none.

    `moving` is the start that the text replaces, whose day a bare clock time keeps.
    """
    if len(text) > _LONGEST_TEXT:
        raise Refusal("too_long", limit=_LONGEST_TEXT)
    grammars = _grammars_for(text, zone, language)
    meanings = {one for grammar in grammars for one in _meanings(text, now, zone, grammar, moving)}
    if not (found := sorted(meanings)):
        raise Refusal("clocks_change")
    if not (future := [one for one in found if one.at > now]):
        raise Refusal("time_past", at=found[-1].at)
    if not (near := [one for one in future if one.at <= now + FARTHEST]):
        raise Refusal("time_too_far")
    sound = [one for one in near if one.minutes is None or SHORTEST <= one.minutes <= LONGEST]
    if not sound:
        raise Refusal("bad_minutes", least=SHORTEST, most=LONGEST)
    return sound


def _grammars_for(text: str, zone: str | None, language: str) -> list[Grammar]:
    """Prefers the reader's language, but people often have Discord in another than they write."""
    own, city = grammar_of(language), city_of(zone)
    if own.split(text, city):
        return [own]
    return [one for one in map(grammar_of, TIME_WORDS) if one.split(text, city)] or [own]


def _meanings(
    text: str, now: float, zone: str | None, grammar: Grammar, moving: float | None
) -> list[Reading]:
    """Returns the readings, sound or not. A time that the clocks skip has none."""
    match parts := grammar.split(text, city_of(zone)):
        case {"stamp": start, "end_stamp": end}:
            return [_between(int(start), int(end))]
        case {"stamp": start}:
            return [Reading(int(start))]
        case {"start": _} if spans := clock_spans(parts, grammar):
            here = datetime.fromtimestamp(now, _zone_meant(parts, zone))
            dates = _dates(parts, here.date(), grammar)
            if "date" in parts and not dates:
                raise Refusal("unreadable_time", text=text)
            names_a_day = parts.keys() & {"date", "weekday", "relative", "tonight"}
            if moving and not names_a_day:
                dates = [datetime.fromtimestamp(moving, here.tzinfo).date()]
            # If one half of the day were refused as just missed, the other would be a guess.
            since = now - _JUST_MISSED if len(spans) == 1 else now
            return [
                reading
                for start, length in spans
                for day in dates or [_day(parts, start, here, since, grammar)]
                for reading in _readings_at(_wall_time(day, start, here), length)
            ]
        case {"delay": _} if "start" not in parts:
            return [Reading(int(now) + round(grammar.seconds_in(parts)))]
    raise Refusal("unreadable_time", text=text)


def _readings_at(start: datetime, length: int | None) -> list[Reading]:
    """Returns the readings of a time on the clock, and of a span of so many seconds on it."""
    if length is None:
        return [Reading(at) for at in moments_of(start)]
    ends = moments_of(start + timedelta(seconds=length))
    return [_between(at, end) for at in moments_of(start) for end in ends]


def _between(start: float, end: float) -> Reading:
    return Reading(start, int(end - start) // MINUTE)


def _wall_time(day: date, seconds: int, here: datetime) -> datetime:
    return datetime.combine(day, time(), here.tzinfo) + timedelta(seconds=seconds)


def _zone_meant(parts: Parts, zone: str | None) -> tzinfo:
    """Returns the offset that was typed, or else the server's zone."""
    typed = parts.get("zone", CITY)
    if typed == CITY:
        if zone is None:
            raise Refusal("no_time_zone")
        return ZoneInfo(zone)
    if not (offset := re.search(r"([+-]) (\d\d?)[:.]?(\d\d)? ", typed)):
        return UTC
    ahead = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
    return timezone(ahead if offset[1] == "+" else -ahead)


def _day(parts: Parts, start: int, here: datetime, since: float, grammar: Grammar) -> date:
    """Returns the day that is meant when no date is given."""
    today = here.date()
    if is_tonight(parts, grammar):
        # In the small hours, tonight's midnight is the one that has just passed.
        return today - timedelta(1) if start >= DAY and here.hour < DAWN else today
    if "relative" in parts:
        return today + timedelta(grammar.days[parts["relative"]])
    if "next_week" in parts:
        return today + timedelta(7 - today.weekday() + grammar.weekdays[parts["weekday"]])
    days = [today + timedelta(ahead) for ahead in range(1 if "coming" in parts else 0, 8)]
    if "weekday" in parts:
        days = [day for day in days if day.weekday() == grammar.weekdays[parts["weekday"]]]
    return next(day for day in days if _wall_time(day, start, here).timestamp() > since)


def _dates(parts: Parts, today: date, grammar: Grammar) -> list[date]:
    """Returns the real dates that were typed. Raises `Refusal` if the weekday fits none."""
    if "date" not in parts:
        return []
    numbers = [int(number) for number in re.findall(r"\d+", parts["date"])]
    if "iso" in parts:
        numbers.reverse()
    elif "month" in parts:
        numbers.insert(1, grammar.months[parts["month"]])
    day, month, *years = numbers
    orders = [(day, month), (month, day)] if "slashed" in parts else [(day, month)]
    dates = [found for day, month in orders if (found := _date(day, month, years, today))]
    if "weekday" not in parts or not dates:
        return dates
    weekday = grammar.weekdays[parts["weekday"]]
    if not (agreeing := [one for one in dates if one.weekday() == weekday]):
        raise Refusal("wrong_weekday", date=min(dates), weekday=weekday)
    return agreeing


def _date(day: int, month: int, years: list[int], today: date) -> date | None:
    """Returns the date if there is one such. With no year, it is the next or one just past."""
    for year in years or range(today.year - 1, today.year + 5):
        with suppress(ValueError):
            found = date(year if year > 99 else 2000 + year, month, day)
            if years or found >= today - _JUST_PAST:
                return found
    return None
