"""The night's reducer: pure, and the only way that a night changes."""

from dataclasses import replace
from typing import assert_never

from bot.engine.refusal import Refusal
from bot.nights import commands as do
from bot.nights import following, people
from bot.nights.night import Night, Phase

GRACE = 5 * 60


def step(night: Night, command: do.Command, now: float) -> Night:
    """Raises `Refusal`."""
    if not (night.is_open or isinstance(command, do.Forget)):
        raise Refusal("night_over")
    match command:
        case do.Join():
            return people.join(night, command, now)
        case do.TakeBreak(user):
            return people.take_break(night, user)
        case do.Leave(user):
            return people.leave(night, user)
        case do.Attend(user):
            return people.attend(night, user, now)
        case do.Rename(user, name, handle):
            return people.rename(night, user, name, handle)
        case do.Depart(user):
            return people.depart(night, user)
        case do.Forget(user):
            return people.forget(night, user)
        case do.Begin(last_table):
            return _begin(night, last_table, now)
        case do.End(grace, for_good):
            return _lapse(_end(night, now, grace, for_good), now)
        case do.Lapse():
            return _lapse(night, now)
        case do.Follow(sitting):
            return following.follow(night, sitting, now)
        case do.AddThread(thread):
            threads = (*night.threads, thread) if thread else night.threads
            return replace(night, threads=threads, threads_refused=not thread)
        case do.LoseThread(thread):
            return following.lose_thread(night, thread)
        case do.NoteEvent(event):
            return replace(night, event=event)
        case _:
            assert_never(command)


def _begin(night: Night, last_table: int, now: float) -> Night:
    if night.phase is not Phase.PLANNED:
        return night
    players = tuple(replace(player, free_since=now) for player in night.players)
    return replace(night, phase=Phase.ON, players=players, last_table=last_table)


def _end(night: Night, now: float, grace: bool, for_good: bool) -> Night:
    if night.phase is Phase.PLANNED:
        return replace(night, phase=Phase.CANCELLED)
    ends_at = min(now, night.ends_at)
    cut_at = min(ends_at + GRACE * grace, night.cut_at or ends_at + GRACE)
    weekly = night.weekly and not for_good
    return replace(night, phase=Phase.LAST_GAMES, ends_at=ends_at, cut_at=cut_at, weekly=weekly)


def _lapse(night: Night, now: float) -> Night:
    if night.phase is Phase.PLANNED and now >= night.half_time:
        return replace(night, phase=Phase.SKIPPED)
    if night.phase is Phase.ON and now >= night.ends_at:
        night = _end(night, now, grace=True, for_good=False)
    if night.phase is Phase.LAST_GAMES and not night.sittings:
        return replace(night, phase=Phase.OVER)
    return night
