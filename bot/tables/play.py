"""Applies moves, by people and by computers, and the passing of time."""

from dataclasses import replace

from bot.engine.game import TABLE_MOVES, Event, Move, Wait
from bot.engine.refusal import Refusal
from bot.tables import leaving, lobby, private
from bot.tables.agenda import Duty, Task, lobby_deadline, next_duty
from bot.tables.draft import Draft
from bot.tables.public import Clock, Closing, Presence, Status

MISSES_TO_BE_AWAY = 2


def attend(draft: Draft, user: int) -> None:
    """Notes that a person has done something. If they were away, the seat is theirs again."""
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
    draft.choose(seat, move)


def type_in(draft: Draft, user: int, move: Move, sent: float) -> None:
    seat, clock = _player(draft, user, move)
    table = draft.table
    crossing = table.game.crossing(table.state, move)
    draft.choose(seat, move)
    if crossing is not None and (clock.shown is None or sent < clock.shown + crossing):
        raise Refusal("crossed", event=clock.cause)


def computer_move(draft: Draft, duty: Duty, move: Move) -> None:
    if duty != next_duty(draft.table):
        raise Refusal("stale")
    seat = draft.table.seats[duty.seat]
    if seat.is_person:
        draft.set_seat(duty.seat, covered=seat.covered + 1)
        draft.mark_stand_in_move()
    if duty.task is Task.STAND_IN:
        away = seat.missed + 1 >= MISSES_TO_BE_AWAY
        presence = Presence.AWAY if away else Presence.HERE
        draft.set_seat(duty.seat, missed=seat.missed + 1, presence=presence)
        draft.tell(Event("away" if away else "timed_out", duty.seat))
    draft.move(duty.seat, move)
    leaving.count_votes(draft)


def lapse(draft: Draft) -> None:
    """Does all that is due and needs no thinking."""
    while (duty := next_duty(draft.table)) and duty.at <= draft.now:
        match duty.task:
            case Task.DEFAULT if duty.default:
                _default(draft, duty.seat, duty.default)
            case Task.AUTO_PLAY if duty.default:
                _auto_play(draft, duty.seat, duty.default)
            case Task.NOTE_SILENCE:
                draft.set(silent=(*draft.table.silent, duty.seat))
            case Task.REMIND if draft.table.clock:
                draft.set(reminded=draft.table.clock.moment.turn)
            case Task.GIVE_UP:
                leaving.give_up(draft)
            case Task.CLOSE:
                draft.close(Closing.TIME if draft.table.terms.closes_at else Closing.IDLE)
            case Task.WARN:
                draft.set(warned_of=lobby_deadline(draft.table).at)
            case Task.DROP_HOST:
                lobby.drop_host(draft)
            case Task.RELEASE_SEATS:
                draft.set(held=())
            case _:
                return


def hand_over(draft: Draft, user: int, seat: int) -> None:
    """Gives a silent seat to a computer. It is only away, so no loss is forced on its owner."""
    borrowed = [number for number, one in enumerate(draft.table.seats) if one.is_borrowed]
    if user == draft.table.host and seat in borrowed:
        return leaving.leave(draft, seat, confirmed=True)
    if draft.seat_of(user) == seat or seat not in draft.table.silent:
        raise Refusal("not_silent")
    draft.set_seat(seat, presence=Presence.AWAY, missed=MISSES_TO_BE_AWAY)
    draft.tell(Event("away", seat))
    draft.restart_clock()
    return leaving.count_votes(draft)


def allow_hints(draft: Draft, user: int) -> None:
    table = draft.table
    lobby.require_host(draft, user)
    if table.terms.no_hints:
        raise Refusal("no_hints_here")
    if table.status is Status.PLAYING and not table.hints:
        if table.staked:
            raise Refusal("hints_for_chips")
        draft.tell(Event("hints_allowed", table.seat_of(user)))
    draft.set(hints=True)


def shown(draft: Draft, moment: int) -> None:
    clock = draft.table.clock
    if clock and clock.moment.id == moment and clock.since is None:
        draft.set(clock=replace(clock, since=draft.now, shown=clock.shown or draft.now))


def resume(draft: Draft, down_since: float) -> None:
    """Moves every deadline on by the time for which the bot was down."""

    def later(time: float) -> float:
        # What happened during an outage, on a shard that was up, cannot land in the future.
        return min(draft.now, time + max(0, draft.now - down_since))

    table, clock = draft.table, draft.table.clock
    draft.set(active_at=later(table.active_at), host_active_at=later(table.host_active_at))
    if table.warned_of == lobby_deadline(table).at:
        draft.set(warned_of=lobby_deadline(draft.table).at)
    if table.held:
        draft.set(held_until=later(table.held_until - lobby.HOLD_SECONDS) + lobby.HOLD_SECONDS)
    if clock and clock.moment.from_shown:
        draft.restart_clock()
    elif clock and clock.since is not None:
        began, since, turn_began = map(later, (clock.began, clock.since, clock.turn_began))
        draft.set(clock=replace(clock, began=began, since=since, turn_began=turn_began))


def _default(draft: Draft, seat: int, move: Move) -> None:
    """Makes a prompt's default move, and notes that the seat's player did not make it."""
    clock = draft.table.clock
    if clock and draft.table.seats[seat].is_person:
        draft.set(clock=replace(clock, defaulted=(*clock.defaulted, seat)))
    if draft.table.seats[seat].presence is Presence.AWAY:
        draft.mark_stand_in_move()
    draft.move(seat, move)


def _auto_play(draft: Draft, seat: int, move: Move) -> None:
    table = draft.table
    # A forced move shows that it was forced. That any other was the only one is the hand's secret.
    plain = any(one.seat == seat and one.wait is Wait.FORCED for one in table.prompts)
    _, events = table.game.advance(table.state, seat, move, table.chance)
    kind = "auto_played" if plain else "only_move"
    # What is no news to the others when a person does it is none now.
    draft.tell(Event(kind if any(one.seat == seat for one in events) else "quiet_move", seat))
    draft.move(seat, move)


def _player(draft: Draft, user: int, move: Move) -> tuple[int, Clock]:
    seat, table = draft.seat_of(user), draft.table
    if table.status is Status.LOBBY or table.clock is None:
        raise Refusal("not_dealt")
    if move in TABLE_MOVES:
        raise Refusal("no_such_move", verb=move.verb)
    private.check_move(draft, seat, move)
    return seat, table.clock
