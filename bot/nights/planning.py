"""Plans a new night, and the one a week later."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import takewhile

from bot.engine.refusal import Refusal
from bot.nights.night import LONGEST, SHORTEST, Night, Pace, Phase
from bot.nights.times import next_week

MOST_PLANNED = 10
"""In a server, by its ordinary members. Its admins have as many again."""
MOST_PLANNED_EACH = 2


def planned(
    guild: int,
    channel: int,
    host: int | None,
    starts_at: float,
    minutes: int,
    games: tuple[str, ...] = (),
    pace: Pace = Pace.BRISK,
    weekly: bool = False,
    zone: str | None = None,
) -> Night:
    """Returns a new night, which gets its number when it is saved."""
    if not SHORTEST <= minutes <= LONGEST:
        raise Refusal("bad_minutes", least=SHORTEST, most=LONGEST)
    ends_at = starts_at + minutes * 60
    return Night(0, guild, channel, host, starts_at, minutes, ends_at, games, pace, weekly, zone)


def check_room(night: Night, others: Iterable[Night], now: float, by_admin: bool) -> None:
    """Raises `Refusal` if a new night does not fit among the server's open ones."""
    others = list(others)
    for other in (one for one in others if one.channel == night.channel):
        if other.is_running and night.starts_at <= max(now, other.ends_at):
            raise Refusal("night_here")
        if clash := _clash(night, other):
            raise Refusal("night_clash", at=clash.starts_at)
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


def successor(night: Night, now: float) -> Night | None:
    """Returns what follows a night that has ended. Weeks that went by meanwhile are passed over."""
    if not night.weekly or night.phase is Phase.CANCELLED:
        return None
    return next(one for one in _weeks(night) if one is not night and one.half_time > now)


def _is_to_come(night: Night) -> bool:
    return night.weekly or night.phase is Phase.PLANNED


def _weeks(night: Night) -> Iterator[Night]:
    yield night
    while night.weekly:
        at = next_week(night.starts_at, night.zone)
        fresh = planned(
            night.guild, night.channel, night.host, at, night.minutes, night.games, night.pace
        )
        yield (night := replace(fresh, weekly=True, zone=night.zone))


def _clash(night: Night, other: Night) -> Night | None:
    """Finds the coming of the other night that the two would share the channel with."""
    horizon = next_week(max(night.ends_at, other.ends_at), None)
    ours, theirs = (
        list(takewhile(lambda week: week.starts_at < horizon, _weeks(one)))
        for one in (night, other)
    )
    for week in theirs:
        if any(one.starts_at < week.ends_at and week.starts_at < one.ends_at for one in ours):
            return week
    return None
