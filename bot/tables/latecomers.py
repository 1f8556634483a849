"""Lets somebody who comes after the deal play a computer's seat.

For places, ratings and chips the seat stays a computer's, so that nobody's result depends on who
comes late, and nobody can pick a won game to be credited with.
"""

from bot.engine.game import HAND_BACK, TAKE_OVER, Event
from bot.engine.refusal import Refusal
from bot.engine.seats import put
from bot.tables import lobby
from bot.tables.draft import Draft
from bot.tables.public import Seat, Status
from bot.tables.table import AnyTable


def to_take_over(table: AnyTable) -> tuple[int, ...]:
    if table.status is not Status.PLAYING or table.terms.closed_seats or table.is_private:
        return ()
    return tuple(seat for seat in table.contenders if table.seats[seat].is_computer)


def has_seen_a_hand(table: AnyTable, user: int) -> bool:
    return user in table.latecomers or any(seat.user == user for seat in table.seats)


def take_over(draft: Draft, user: int, seat: int, name: str, handle: str) -> None:
    table = draft.table
    if table.seat_of(user) is not None:
        raise Refusal("already_seated")
    if has_seen_a_hand(table, user):
        raise Refusal("seen_a_hand")
    if seat not in to_take_over(table):
        raise Refusal("no_computer_there")
    draft.set_seat(seat, user=user, name=name, handle=handle)
    draft.set(latecomers=(*table.latecomers, user), active_at=draft.now)
    draft.tell(Event("took_over", seat))
    draft.note(seat, TAKE_OVER)
    if table.paused:
        draft.restart_clock()


def hand_back(draft: Draft, seat: int) -> None:
    table = draft.table
    computer = Seat(None, lobby.computer_name(table), table.seats[seat].level)
    draft.set(seats=put(table.seats, seat, computer), silent=())
    draft.tell(Event("handed_back", seat))
    lobby.after_a_departure(draft)
    draft.note(seat, HAND_BACK)
    draft.follow_game()
