"""Finds the next coming of a weekly night, and the season that a night belongs to."""

from calendar import monthrange
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import count

from bot.zones import end_of_day, local_time


@dataclass(frozen=True, slots=True)
class Weekly:
    """A weekday and a clock time, in whatever zone the server has. Monday is 0."""

    weekday: int
    minute_of_day: int


def weekly_of(at: float, zone: str | None) -> Weekly:
    """Returns the weekday and clock time of a moment."""
    local = local_time(at, zone)
    return Weekly(local.weekday(), local.hour * 60 + local.minute)


def next_coming(weekly: Weekly, after: float, zone: str | None) -> float:
    """Returns the first coming that is later than `after`.

    A time that the clocks skip is late by as much, that week. One that comes twice is the first.
    """
    hour, minute = divmod(weekly.minute_of_day, 60)
    today = local_time(after, zone).replace(hour=hour, minute=minute, second=0, microsecond=0)
    latest = today - timedelta(days=(today.weekday() - weekly.weekday) % 7)
    comings = ((latest + timedelta(weeks=weeks)).timestamp() for weeks in count())
    return next(at for at in comings if at > after)


def season_of(at: float, zone: str | None) -> str:
    """Returns a moment's calendar month, as `2027-01`."""
    return f"{local_time(at, zone):%Y-%m}"


def end_of_season(season: str, zone: str | None) -> float:
    """Returns the moment at which a month such as `2027-01` is over."""
    first = date.fromisoformat(f"{season}-01")
    return end_of_day(first.toordinal() + monthrange(first.year, first.month)[1] - 1, zone)
