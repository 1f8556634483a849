"""Holds the night's reducer, which is pure, and the only way that a night changes."""

from dataclasses import replace
from typing import assert_never

from bot.engine.refusal import Refusal
from bot.nights import commands as do
from bot.nights import games, people, planning, rounds
from bot.nights.night import Night, Phase


def step(night: Night, command: do.Command, now: float) -> Night:
    """Applies a command, and then does whatever is due. Raises `Refusal`."""
    if not (night.is_open or isinstance(command, do.Forget)):
        raise Refusal("night_over")
    night = _apply(night, command, now)
    # News comes in bunches, and may be old: the night moves on only once it has heard all of it.
    if night.is_running and not isinstance(command, do.Follow):
        return rounds.advance(night, now)
    return night


def _apply(night: Night, command: do.Command, now: float) -> Night:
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
        case do.SetRegular(user, on):
            return people.set_regular(night, user, on)
        case do.Remove(user):
            return people.remove(night, user)
        case do.Strike(user):
            return people.strike(night, user)
        case do.Edit():
            return _edit(night, command)
        case do.SkipWeek(starts_at):
            if not night.weekly or night.is_running or starts_at != night.starts_at:
                raise Refusal("plan_changed")
            return planning.week_skipped(night)
        case do.SetZone(zone):
            return planning.in_zone(night, zone, now)
        case do.NoteReminder(starts_at):
            return replace(night, reminded=starts_at == night.starts_at)
        case do.Begin(last_table, interested):
            if night.phase is not Phase.PLANNED or now < night.starts_at:
                return night
            return replace(night, phase=Phase.ON, last_table=last_table, interested=interested)
        case do.End(grace, for_good):
            return _end(night, now, grace, for_good)
        case do.Lapse():
            too_late = night.phase is Phase.PLANNED and now >= night.half_time
            return replace(night, phase=Phase.SKIPPED) if too_late else night
        case do.Follow(news):
            return games.follow(night, news, now)
        case do.AddThread(thread):
            threads = (*night.threads, thread) if thread else night.threads
            return replace(night, threads=threads, threads_refused=not thread)
        case do.LoseThread(thread):
            return replace(night, threads=tuple(one for one in night.threads if one != thread))
        case do.NoteEvent(event):
            return replace(night, event=event)
        case _:
            assert_never(command)


def _edit(night: Night, edit: do.Edit) -> Night:
    if edit.starts_at or edit.minutes:
        if night.is_running:
            raise Refusal("plan_changed")
        night = planning.moved(
            night, edit.starts_at or night.starts_at, edit.minutes or night.minutes
        )
    return replace(
        night,
        title=night.title if edit.title is None else edit.title,
        games=night.games if edit.games is None else edit.games,
        pace=edit.pace or night.pace,
    )


def _end(night: Night, now: float, grace: bool, for_good: bool) -> Night:
    if night.phase is Phase.PLANNED:
        return replace(night, phase=Phase.CANCELLED)
    cut_at = now + rounds.GRACE if grace else now
    night = replace(
        night,
        closing=True,
        cut_at=min(cut_at, night.cut_at or cut_at),
        weekly=night.weekly and not for_good,
    )
    if (round_ := night.round) is None:
        return night
    results_seen = (replace(match, deal_at=now) for match in round_.matches)
    return night.with_round(last_call=min(now, round_.last_call), matches=tuple(results_seen))
