"""Plans a new night, and the one a week later."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import takewhile
from typing import Any

from bot.durations import WEEK
from bot.engine.refusal import Refusal
from bot.nights.night import LONGEST, SHORTEST, Attendance, Night, Phase, Regular
from bot.nights.weeks import Weekly, next_coming, weekly_of

MOST_PLANNED = 10
"""In a server, by its ordinary members. Its admins have as many again."""
MOST_PLANNED_EACH = 2
MISSES_OF_A_REGULAR = 4
_HALF_A_WEEK = WEEK / 2


def planned(
    guild: int, channel: int, host: int | None, starts_at: float, minutes: int, **details: Any
) -> Night:
    """Returns a new night, which gets its number when it is saved. `details` are its fields."""
    night = Night(0, guild, channel, host, starts_at, minutes, starts_at, **details)
    return moved(night, starts_at, minutes)


def moved(night: Night, starts_at: float, minutes: int) -> Night:
    """Gives a planned night a start and a length, which a weekly one then keeps."""
    if not SHORTEST <= minutes <= LONGEST:
        raise Refusal("bad_minutes", least=SHORTEST, most=LONGEST)
    is_new_time = starts_at != night.starts_at or night.usual is None
    usual = weekly_of(starts_at, night.zone) if night.weekly and is_new_time else night.usual
    return _starting(replace(night, minutes=minutes, usual=usual), starts_at)


def in_zone(night: Night, zone: str | None, now: float) -> Night:
    """Follows a change of the server's zone: a weekly night keeps its time on the clock.

    One that was planned with no zone was given as a moment, and keeps that.
    """
    usual = _usual(night) if night.zone else weekly_of(night.starts_at, zone)
    night = replace(night, zone=zone, usual=usual if night.weekly else None)
    at = next_coming(usual, night.starts_at - _HALF_A_WEEK, zone)
    can_move = night.weekly and night.phase is Phase.PLANNED and at > now
    return _starting(night, at) if can_move and abs(at - night.starts_at) >= 60 else night


def week_skipped(night: Night) -> Night:
    """Moves a planned night on a week. Those who signed up did so for the week that is off."""
    return replace(_week_after(night), id=night.id, event=night.event)


def check_room(night: Night, others: Iterable[Night], now: float, by_admin: bool) -> None:
    """Raises `Refusal` if a new night does not fit among the server's open ones."""
    others = list(others)
    check_clash(night, others, now)
    theirs = [one for one in others if one.host == night.host and not by_admin]
    for own in theirs:
        if night.starts_at < max(now, own.ends_at) and own.starts_at < night.ends_at:
            raise Refusal("hosting_already", channel=own.channel)
    if night.weekly or night.starts_at > now:
        if sum(map(_is_to_come, theirs)) >= MOST_PLANNED_EACH:
            raise Refusal("planning_already", limit=MOST_PLANNED_EACH)
        limit = 2 * MOST_PLANNED if by_admin else MOST_PLANNED
        if sum(map(_is_to_come, others)) >= limit:
            raise Refusal("too_many_nights", limit=limit)


def check_clash(night: Night, others: Iterable[Night], now: float) -> None:
    """Raises `Refusal` if a night would ever share its channel with another."""
    for other in (one for one in others if one.channel == night.channel):
        if other.is_running and night.starts_at <= max(now, other.ends_at):
            raise Refusal("night_here")
        if clash := _clash(night, other):
            raise Refusal("night_clash", at=clash.starts_at)


def successor(night: Night, now: float) -> Night | None:
    """Returns what follows a night that has ended. Weeks that went by meanwhile are passed over."""
    if not night.weekly or night.phase is Phase.CANCELLED:
        return None
    following = next(one for one in _weeks(night) if one is not night and one.half_time > now)
    if night.phase is Phase.SKIPPED:
        return following
    came = {one.user for one in night.players if one.attendance is not Attendance.SIGNED_UP}
    counted = (
        Regular(one.user, 0 if one.user in came else one.missed + 1) for one in night.regulars
    )
    return replace(
        following, regulars=tuple(one for one in counted if one.missed < MISSES_OF_A_REGULAR)
    )


def _is_to_come(night: Night) -> bool:
    return night.weekly or night.phase is Phase.PLANNED


def _weeks(night: Night) -> Iterator[Night]:
    yield night
    while night.weekly:
        yield (night := _week_after(night))


def _week_after(night: Night) -> Night:
    at = next_coming(_usual(night), night.starts_at + _HALF_A_WEEK, night.zone)
    kept = {name: getattr(night, name) for name in ("games", "pace", "zone", "title")}
    kept["regulars"] = tuple(Regular(one.user, one.missed) for one in night.regulars)
    fresh = Night(0, night.guild, night.channel, night.host, at, night.minutes, at, **kept)
    return _starting(replace(fresh, weekly=True, usual=_usual(night)), at)


def _usual(night: Night) -> Weekly:
    return night.usual or weekly_of(night.starts_at, night.zone)


def _starting(night: Night, at: float) -> Night:
    """Sets the start. At a new one, people are reminded again, and check in again."""
    if at != night.starts_at:
        players = (replace(one, attendance=Attendance.SIGNED_UP) for one in night.present)
        night = replace(night, players=tuple(players), reminded=False)
    return replace(night, starts_at=at, ends_at=at + night.minutes * 60)


def _clash(night: Night, other: Night) -> Night | None:
    """Returns the first week of the other night that overlaps a week of this one."""
    horizon = max(night.ends_at, other.ends_at) + WEEK
    ours, theirs = (
        list(takewhile(lambda week: week.starts_at < horizon, _weeks(one)))
        for one in (night, other)
    )
    for week in theirs:
        if any(one.starts_at < week.ends_at and week.starts_at < one.ends_at for one in ours):
            return week
    return None
