"""Holds a table in the middle of one step."""

from dataclasses import replace
from typing import Any

from bot.engine.game import CALL_OFF, CONCLUDE, TIME_UP, Event, Move
from bot.engine.refusal import Refusal
from bot.engine.seats import put
from bot.tables.public import Clock, Closing, Presence, Status
from bot.tables.settlement import final_places, has_result, renumber_places
from bot.tables.table import AnyTable

RECENT_EVENTS = 16
"""Enough for a few rounds of a full table, which can pass between one player's moves."""
OWN_EVENTS = frozenset({"only_move", "quiet_move"})
"""Told to their seat alone, since they say something of its hand or are no news to others."""


class Draft:
    """Gathers the changes of one command. A refusal drops the draft, so it changes nothing."""

    def __init__(self, table: AnyTable, now: float) -> None:
        self.table = table
        self.now = now
        self.moves: list[tuple[int, Move]] = []
        self.chosen: list[int] = []
        self.covered: list[int] = []

    def set(self, **changes: Any) -> None:
        self.table = replace(self.table, **changes)

    def set_seat(self, seat: int, **changes: Any) -> None:
        seats = self.table.seats
        self.set(seats=put(seats, seat, replace(seats[seat], **changes)))

    def tell(self, *events: Event) -> None:
        if events:
            recent = (*self.table.recent, *events)
            told = [at for at, event in enumerate(recent) if event.kind not in OWN_EVENTS]
            first_kept = told[-RECENT_EVENTS - 1] + 1 if len(told) > RECENT_EVENTS else 0
            self.set(recent=recent[first_kept:])

    def keep_votes(self, votes: tuple[int, ...]) -> None:
        """Drops every other vote, and the news of it."""
        seats = [self.table.seat_of(user) for user in votes]
        recent = (one for one in self.table.recent if one.kind != "voted" or one.seat in seats)
        self.set(votes=votes, recent=tuple(recent))

    def seat_of(self, user: int) -> int:
        seat = self.table.seat_of(user)
        if seat is None:
            raise Refusal("outsider" if self.table.status is Status.PLAYING else "not_seated")
        return seat

    def move(self, seat: int, move: Move) -> None:
        table = self.table
        state, events = table.game.advance(table.state, seat, move, table.chance)
        self.moves.append((seat, move))
        yet_to_move = tuple(one for one in table.yet_to_move if one != seat)
        self.set(state=state, moves=table.moves + 1, yet_to_move=yet_to_move)
        if (
            table.votes
            and table.staked
            and table.game.leaders(state) != table.game.leaders(table.state)
        ):
            # A vote cast while losing must not void the match once the voter leads.
            self.keep_votes(())
        self._note_settled_away(table.contenders)
        self.tell(*renumber_places(events, table.given_up, table.game.still_in(table.state)))
        self.follow_game()

    def choose(self, seat: int, move: Move) -> None:
        """Makes a move that a person chose, and marks it for reviews."""
        self.chosen.append(self.table.moves)
        if seat not in self.table.choosers:
            self.set(choosers=(*self.table.choosers, seat))
        self.move(seat, move)

    def mark_stand_in_move(self) -> None:
        """Marks the next move, for replays, as one that a computer makes for a person."""
        self.covered.append(self.table.moves)

    def note(self, seat: int, move: Move) -> None:
        """Records what is no move of the game's, but which `verify` must know of."""
        self.moves.append((seat, move))
        self.set(moves=self.table.moves + 1)

    def follow_game(self) -> None:
        """Finishes the table if its game is over, or else sets its clock."""
        table, game = self.table, self.table.game
        if places := game.places(table.state):
            self._finish(places)
        elif not set(contenders := table.contenders) & set(table.people):
            self.tell(Event("concluded"))
            self.move(0, CONCLUDE)
        elif len(contenders) == 1:
            self._call_off()
        elif table.clock is None or table.clock.moment != table.moment:
            self.set(clock=self._next_clock(table.clock), silent=())

    def restart_clock(self) -> None:
        clock, now = self.table.clock, self.now
        assert clock is not None
        since = None if clock.moment.from_shown else now
        self.set(clock=replace(clock, began=now, since=since, turn_began=now), silent=())

    def close(self, why: Closing) -> None:
        """Ends the table before its time. What the game has settled so far stands."""
        self.set(closing=why)
        if self.table.status is not Status.PLAYING or self.table.is_private:
            self.set(status=Status.CLOSED)
        elif why is Closing.TIME and not (self.table.yet_to_move or self.table.paused):
            self.move(0, TIME_UP)
        else:
            self._call_off()

    def _note_settled_away(self, contenders: tuple[int, ...]) -> None:
        """Records which of the `contenders` were away when their place became final."""
        table = self.table
        away = [seat for seat in contenders if table.seats[seat].presence is Presence.AWAY]
        if away:
            still_open = () if table.game.places(table.state) else table.contenders
            settled = (seat for seat in away if seat not in still_open)
            self.set(settled_away=(*table.settled_away, *settled))

    def _call_off(self) -> None:
        self.set(unfinished=self.table.contenders)
        self.move(0, CALL_OFF)

    def _finish(self, places: tuple[int, ...]) -> None:
        table = self.table
        places = final_places(places, table.leavers, table.removed, table.unfinished)
        self.set(status=Status.FINISHED, places=places, silent=(), auto_play=(), latecomers=())
        self.keep_votes(())
        if not has_result(self.table):
            self.set(status=Status.CLOSED, places=(), closing=table.closing or Closing.MODERATOR)

    def _next_clock(self, old: Clock | None) -> Clock:
        moment, now = self.table.moment, self.now
        since = None if moment.from_shown else now
        if old and old.moment.id == moment.id:
            return replace(old, moment=moment, since=since, shown=old.shown or old.began)
        turn_began = old.turn_began if old and old.moment.turn == moment.turn else now
        cause = self.table.recent[-1] if self.table.recent else None
        return Clock(moment, now, since, turn_began, shown=since, cause=cause)
