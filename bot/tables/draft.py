"""A table in the middle of one step."""

from dataclasses import replace
from typing import Any

from bot.engine.game import CONCLUDE, Event, Move
from bot.engine.refusal import Refusal
from bot.engine.seats import places_by, put
from bot.tables.public import Clock, Closing, Status
from bot.tables.table import AnyTable

RECENT_EVENTS = 8


class Draft:
    """Gathers the changes of one command. A refusal drops the draft, so it changes nothing."""

    def __init__(self, table: AnyTable, now: float) -> None:
        self.table = table
        self.now = now
        self.moves: list[tuple[int, Move]] = []

    def set(self, **changes: Any) -> None:
        self.table = replace(self.table, **changes)

    def set_seat(self, seat: int, **changes: Any) -> None:
        seats = self.table.seats
        self.set(seats=put(seats, seat, replace(seats[seat], **changes)))

    def tell(self, *events: Event) -> None:
        if events:
            self.set(recent=(*self.table.recent, *events)[-RECENT_EVENTS:])

    def seat_of(self, user: int) -> int:
        seat = self.table.seat_of(user)
        if seat is None:
            raise Refusal("outsider" if self.table.status is Status.PLAYING else "not_seated")
        return seat

    def move(self, seat: int, move: Move) -> None:
        table = self.table
        state, events = table.game.advance(table.state, seat, move, table.chance)
        self.moves.append((seat, move))
        self.set(state=state, moves=table.moves + 1)
        if (
            table.votes
            and table.staked
            and table.game.leaders(state) != table.game.leaders(table.state)
        ):
            # A vote cast while losing must not void the match once the voter leads.
            self.set(votes=())
        self.tell(*events)
        self.follow_game()

    def follow_game(self) -> None:
        """Finish the table if its game is over, or else set its clock."""
        table, game = self.table, self.table.game
        if places := game.places(table.state):
            self.set(status=Status.FINISHED, places=final_places(places, table.leavers), votes=())
        elif not set(game.still_in(table.state)) & set(table.people):
            self.tell(Event("concluded"))
            self.move(0, CONCLUDE)
        elif table.clock is None or table.clock.moment != game.moment(table.state):
            self.set(clock=self._wound(table.clock))

    def restart_clock(self) -> None:
        clock, now = self.table.clock, self.now
        assert clock is not None
        since = None if clock.moment.from_shown else now
        self.set(clock=replace(clock, began=now, since=since, turn_began=now))

    def close(self, why: Closing) -> None:
        self.set(status=Status.CLOSED, closing=why)

    def _wound(self, old: Clock | None) -> Clock:
        moment, now = self.table.game.moment(self.table.state), self.now
        since = None if moment.from_shown else now
        if old and old.moment.id == moment.id:
            return replace(old, moment=moment, since=since, shown=old.shown or old.began)
        turn_began = old.turn_began if old and old.moment.turn == moment.turn else now
        return Clock(moment, now, since, turn_began, since, *self.table.recent[-1:])


def final_places(places: tuple[int, ...], leavers: tuple[int, ...]) -> tuple[int, ...]:
    """A game's places with the leavers moved to the end, the first to leave last of all."""
    return places_by(
        [
            (1, -leavers.index(seat)) if seat in leavers else (0, place)
            for seat, place in enumerate(places)
        ]
    )
