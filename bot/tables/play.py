"""Moves, by people and by computers, and the passing of time."""

from dataclasses import replace

from bot.engine.game import CONCLUDE, RESIGN, Event, Move
from bot.engine.refusal import Refusal
from bot.tables import leaving
from bot.tables.agenda import Duty, Task, next_duty
from bot.tables.draft import Draft
from bot.tables.public import Clock, Presence, Status

MISSES_TO_BE_AWAY = 2


def attend(draft: Draft, user: int) -> None:
    """A person has done something: if they were away, the seat is theirs again."""
    table = draft.table
    if (number := table.seat_of(user)) is None:
        return
    draft.set(active_at=draft.now)
    if user == table.host:
        draft.set(host_active_at=draft.now)
    seat = table.seats[number]
    if seat.missed:
        draft.set_seat(number, presence=Presence.HERE, missed=0, covered=0)
    if seat.presence is Presence.AWAY:
        draft.tell(Event("back", number))
        if table.paused:
            draft.restart_clock()


def tap(draft: Draft, user: int, move: Move, moment: int | None) -> None:
    seat, clock = _player(draft, user, move)
    if moment is not None and moment != clock.moment.id:
        raise Refusal("stale")
    draft.move(seat, move)


def type_in(draft: Draft, user: int, move: Move, sent: float) -> None:
    seat, clock = _player(draft, user, move)
    table = draft.table
    crossing = table.game.crossing(table.state, move)
    draft.move(seat, move)
    if crossing is not None and (clock.shown is None or sent < clock.shown + crossing):
        raise Refusal("crossed", event=clock.cause)


def computer_move(draft: Draft, duty: Duty, move: Move) -> None:
    if duty != next_duty(draft.table):
        raise Refusal("stale")
    seat = draft.table.seats[duty.seat]
    if seat.is_person:
        draft.set_seat(duty.seat, covered=seat.covered + 1)
    if duty.task is Task.STAND_IN:
        away = seat.missed + 1 >= MISSES_TO_BE_AWAY
        presence = Presence.AWAY if away else Presence.HERE
        draft.set_seat(duty.seat, missed=seat.missed + 1, presence=presence)
        draft.tell(Event("away" if away else "timed_out", duty.seat))
    draft.move(duty.seat, move)
    leaving.count_votes(draft)


def lapse(draft: Draft) -> None:
    """Do all that is due and needs no thinking."""
    while (duty := next_duty(draft.table)) and duty.at <= draft.now:
        if duty.task is Task.GIVE_UP:
            leaving.give_up(draft)
        elif duty.task is Task.DEFAULT and duty.default:
            draft.move(duty.seat, duty.default)
        else:
            return


def shown(draft: Draft, moment: int) -> None:
    clock = draft.table.clock
    if clock and clock.moment.id == moment and clock.since is None:
        draft.set(clock=replace(clock, since=draft.now, shown=clock.shown or draft.now))


def resume(draft: Draft, down_since: float) -> None:
    """Move every deadline on by the time for which the bot was down."""

    def later(time: float) -> float:
        # What happened during an outage, on a shard that was up, cannot land in the future.
        return min(draft.now, time + max(0, draft.now - down_since))

    table, clock = draft.table, draft.table.clock
    draft.set(active_at=later(table.active_at), host_active_at=later(table.host_active_at))
    if clock and clock.moment.from_shown:
        draft.restart_clock()
    elif clock and clock.since is not None:
        began, since, turn_began = map(later, (clock.began, clock.since, clock.turn_began))
        draft.set(clock=replace(clock, began=began, since=since, turn_began=turn_began))


def _player(draft: Draft, user: int, move: Move) -> tuple[int, Clock]:
    seat, table = draft.seat_of(user), draft.table
    if table.status is Status.LOBBY or table.clock is None:
        raise Refusal("not_dealt")
    if move in (RESIGN, CONCLUDE):
        raise Refusal("no_such_move", verb=move.verb)
    return seat, table.clock
