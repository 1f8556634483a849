"""When a night begins, as people type it, and the calendar of the server's time zone."""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import date, datetime, timedelta, tzinfo
from unicodedata import normalize
from zoneinfo import ZoneInfo

from dateutil import parser, tz
from pytimeparse.timeparse import timeparse

from bot.engine.folding import fold
from bot.engine.refusal import Refusal
from bot.zones import local_time

FARTHEST = 366 * 86_400
_LONGEST_TEXT = 100
_JUST_MISSED = timedelta(hours=3)
"""A clock time that passed so lately was more likely meant for today than for its next coming."""
_TIMESTAMP = re.compile(r"<t:(-?\d{1,13})(?::[a-z])?>", re.IGNORECASE)
_DAYS = {"yesterday": -1, "today": 0, "tonight": 0, "tomorrow": 1}
_DAY = re.compile(rf"\b({'|'.join(_DAYS)})\b")
_DOTTED_CLOCK = re.compile(r"(?<![\d.])(\d\d?)\.(\d\d)(?= ?[ap]m$|$)")
_BARE_HOUR = re.compile(r"\bat (1[3-9]|2[0-3])$")
"""Only those that cannot be on a twelve-hour clock."""
_MORNING_OR_EVENING = re.compile(r"(?<![\d:])([1-9]):\d\d(?!\d| ?[ap]\.?m)")
# Whatever differs between readings with these two defaults was not given. Both are Mondays.
_DEFAULTS = datetime(2024, 1, 1, 0), datetime(2028, 5, 8, 1)


def read_time(text: str, now: float, zone: str | None, english: Mapping[str, str] = {}) -> float:
    """Raises `Refusal` for what is unreadable, ambiguous, past or too far off.

    `english` translates the whole text, or else its words.
    """
    if len(text) > _LONGEST_TEXT:
        raise Refusal("too_long", limit=_LONGEST_TEXT)
    words = english.get(fold(text)) or normalize("NFKC", text).casefold()
    words = " ".join(english.get(fold(word), word) for word in words.split()).strip("`. ")
    if stamp := _TIMESTAMP.fullmatch(words):
        at = float(stamp[1])
    elif words.startswith("in "):
        at = now + _read_length(words.removeprefix("in "), text)
    else:
        at = _read_clock(words, text, now, zone)
    if at <= now:
        raise Refusal("time_past", at=at)
    if at > now + FARTHEST:
        raise Refusal("time_too_far")
    return at


def next_week(at: float, zone: str | None) -> float:
    """The same time on the clock, whatever daylight saving does meanwhile."""
    return (local_time(at, zone) + timedelta(weeks=1)).timestamp()


def season_of(at: float, zone: str | None) -> str:
    """Its calendar month, as `2027-01`."""
    return f"{local_time(at, zone):%Y-%m}"


def _read_length(words: str, text: str) -> float:
    words = re.sub(r"\ban?\b", "1", words.replace("half an hour", "30 min"))
    with suppress(ValueError):
        # A bare number could be hours or minutes.
        if re.search("[a-z:]", words) and (seconds := timeparse(words, "minutes")) is not None:
            return seconds
    raise Refusal("unreadable_time", text=text)


def _read_clock(words: str, text: str, now: float, zone: str | None) -> float:
    day, words = _DAY.search(words), _BARE_HOUR.sub(r"at \1:00", words)
    words = _DAY.sub("", words if ":" in words else _DOTTED_CLOCK.sub(r"\1:\2", words)).upper()
    words = re.sub(r"(UTC|GMT)(?=[+-])", "", words)  # dateutil reads `UTC+2` as two hours behind.
    try:
        one, other = (_parse(words, default) for default in _DEFAULTS)
        swapped = _parse(words, _DEFAULTS[0], day_first=not re.match(r"\s*\d{4}-", words))
    except (ValueError, OverflowError):
        raise Refusal("unreadable_time", text=text) from None
    if one.hour != other.hour:
        raise Refusal("unreadable_time", text=text)
    if one != swapped:
        raise Refusal("ambiguous_date", text=text)
    if hour := _MORNING_OR_EVENING.search(words.lower()):
        raise Refusal("ambiguous_hour", morning=int(hour[1]), minute=one.minute)
    if one.tzinfo is None and zone is None:
        raise Refusal("no_time_zone")

    here = datetime.fromtimestamp(now, one.tzinfo or ZoneInfo(zone or "UTC"))
    if one.day == other.day:
        if day or one.month != other.month:
            raise Refusal("unreadable_time", text=text)
        days = _dates_of(one, one.year == other.year, here.date())
    elif day:
        days = [here.date() + timedelta(_DAYS[day[1]])]
    else:
        days = [here.date() + timedelta(ahead) for ahead in range(8)]
    # A weekday that was named comes back whichever day the reading starts from.
    if (
        _parse(words, _DEFAULTS[0] + timedelta(1)).weekday() == one.weekday()
        and one.day != other.day
    ):
        days = [each for each in days if each.weekday() == one.weekday()]
    times = [datetime.combine(each, one.time(), here.tzinfo) for each in days]
    if not times:
        raise Refusal("unreadable_time", text=text)
    meant = next((time for time in times if time > here - _JUST_MISSED), times[-1])
    if meant.utcoffset() != meant.replace(fold=1).utcoffset():
        raise Refusal("clocks_change")
    return meant.timestamp()


def _dates_of(read: datetime, has_year: bool, today: date) -> list[date]:
    """Without a year, a date that is months past means next year's."""
    if has_year:
        return [read.date()]
    days = (today + timedelta(ahead) for ahead in range(-30, 336))
    return [day for day in days if (day.month, day.day) == (read.month, read.day)]


def _parse(words: str, default: datetime, day_first: bool = False) -> datetime:
    return parser.parse(words, default=default, dayfirst=day_first, tzinfos=_zone_in_text)


def _zone_in_text(name: str | None, offset: int | None) -> tzinfo | None:
    """Only UTC and plain offsets: `CST` is three zones."""
    if name is None and offset is None:
        return None
    if name is None or (name in ("UTC", "GMT", "Z") and not offset):
        return tz.tzoffset(None, offset or 0)
    raise ValueError("an ambiguous zone")
