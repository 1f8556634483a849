"""Keeps a night's messages: one in its channel, one panel for each player, and its calls."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any

from bot.delivery.message_set import MessageSet, Reports
from bot.delivery.table_messages import TableMessages
from bot.delivery.tracked import Kind, TrackedMessage
from bot.nights.games import night_of
from bot.nights.night import Attendance, Night, Phase
from bot.nights.screens.calls import night_calls
from bot.nights.screens.night import draw_night
from bot.nights.screens.panel import draw_between, game_extras
from bot.nights.screens.words import Names, control_number
from bot.storage.messages import MessageStore
from bot.tables.table import AnyTable
from bot.ui.controls import control_id
from bot.ui.language import ServerLanguage, speaking, spoken
from bot.ui.names import SHORT_NAME
from bot.ui.presenter import AnyPresenter
from bot.ui.screen import Note, Screen
from bot.ui.screens.extras import NO_EXTRAS, Extras

IDLE_SHARE = 2 / 3
"""Of a turn, before a ping. People at a night are at their phones, and mostly just thinking."""


class _Showing:
    """Works out once, for each state of a night, what all of its panels ask."""

    def __init__(self, night: Night) -> None:
        self.night = night
        self.drawn: dict[tuple[object, ...], Any] = {}

    @cached_property
    def players(self) -> set[int]:
        playing = self.night.those(Attendance.IN, Attendance.AWAY) if self.night.is_running else ()
        return {*playing, *(user for user in self.own_table if self.night.player(user))}

    @cached_property
    def own_table(self) -> dict[int, int]:
        """Maps each user to their game in play, or to the one whose result is on show."""
        tables: dict[int, int] = {}
        for match in self.night.matches:
            if match.last_table:
                tables |= dict.fromkeys(match.members, match.last_table)
            for seated in match.game.seats if match.game else ():
                if seated.user and match.game:
                    tables[seated.user] = match.game.table
        return tables

    def table_to_watch(self, user: int) -> int:
        """Picks the game that somebody will sit in after, or else any."""
        match = self.night.match_of(user)
        game = (match and match.game) or next(iter(self.night.in_play), None)
        return game.table if game else 0

    def kept(self, draw: Callable[[], Any], *sources: object) -> Any:
        if (key := (spoken(), *sources)) not in self.drawn:
            self.drawn[key] = draw()
        return self.drawn[key]

    def names(self, nameless: bool) -> Names:
        names: Names = self.kept(lambda: Names(self.night.players, nameless, SHORT_NAME), nameless)
        return names


class NightMessages(MessageSet):
    def __init__(
        self,
        night: Night,
        presenters: Mapping[str, AnyPresenter],
        reports: Reports,
        store: MessageStore,
        language: ServerLanguage,
    ) -> None:
        super().__init__(reports, store, language)
        self.showing, self._presenters = _Showing(night), presenters
        self.games: dict[int, TableMessages] = {}
        """By channel: the messages of the latest game there."""

    @property
    def night(self) -> Night:
        return self.showing.night

    def update(self, night: Night) -> None:
        before, self.showing = self.night, _Showing(night)
        if _chapter(night) != _chapter(before):
            self.post_anew()

    def post_anew(self) -> None:
        """Has the message posted again, for news that an edit far up the channel would hide."""
        if self.night.phase is not Phase.CANCELLED:
            self.board.drop_token()
            self.board.repost = True

    def panels_showing(self, table: int) -> list[TrackedMessage]:
        return [
            message
            for (kind, user), message in self.tracked.items()
            if kind in (Kind.DM, Kind.PANEL) and table == self._table_shown_to(user)
        ]

    @property
    def subject(self) -> Night:
        return self.night

    @property
    def label(self) -> str:
        return f"Night {self.night.id}"

    @property
    def identity(self) -> str:
        return f"{self.label} {self.night.starts_at}"

    @property
    def control_number(self) -> int:
        return control_number(self.night)

    @property
    def wake_control(self) -> str:
        return control_id("night_hand", self.control_number)

    def needs_board(self) -> bool:
        return self.night.phase is not Phase.CANCELLED

    def stays_in_sight(self) -> bool:
        return self.night.is_running

    def players(self) -> Collection[int]:
        return self.showing.players

    def tables(self) -> Collection[AnyTable]:
        return [game.table for game in self.games.values() if game.table.is_open]

    def awaited(self) -> Collection[int]:
        return [user for game in self.games.values() for user in game.awaited()]

    def calls(self) -> Mapping[int, Note]:
        with speaking(self.language_of(0)):
            calls: Mapping[int, Note] = self.showing.kept(lambda: night_calls(self.night), "calls")
        return calls

    def presenter_for(self, user: int) -> AnyPresenter | None:
        game = self._own_game(user)
        return game.presenter if game else None

    def draw_board(self, nameless: bool) -> Screen:
        return draw_night(self.night, self._presenters, nameless)

    def draw_panel(self, user: int, following: bool, nameless: bool) -> Screen:
        preferences = self.preferences_of(user)
        if game := self._own_game(user):
            return game.panel_for(user, preferences, following, nameless)
        other = self._game(self.showing.table_to_watch(user))
        watched = other.to_watch(following, nameless) if other and other.table.is_open else None
        names = self.showing.names(nameless)
        return draw_between(self.night, user, names, watched).suiting(preferences)

    def _table_shown_to(self, user: int) -> int:
        game = self._own_game(user)
        return game.table.id if game else self.showing.table_to_watch(user)

    def _own_game(self, user: int) -> TableMessages | None:
        """Finds the game in which a user has a seat. Its result gives way to a break."""
        game = self._game(self.showing.own_table.get(user, 0))
        if game is None or game.table.seat_of(user) is None:
            return None
        wants_more = game.table.is_open or user not in self.night.those(Attendance.BREAK)
        return game if wants_more else None

    def _game(self, table: int) -> TableMessages | None:
        return next((game for game in self.games.values() if game.table.id == table), None)


class GameMessages(TableMessages):
    """Shows one of a night's games. Its players' panels belong to the night."""

    def __init__(
        self, find: Callable[[int], NightMessages | None], table: AnyTable, *rest: Any
    ) -> None:
        super().__init__(table, *rest)
        self._find = find
        self.idle_before_ping = IDLE_SHARE * table.timer

    def panels_of(self, user: int) -> MessageSet:
        night = self._find(night_of(self.table))
        return night if night and night.night.player(user) else self

    def players(self) -> Collection[int]:
        return () if self._find(night_of(self.table)) else super().players()

    def draw_board(self, nameless: bool) -> Screen:
        """Without names, it leaves out the line of everybody's points, which is made of them."""
        drawn = super().draw_board(nameless)
        if not nameless:
            return drawn
        points = [block for block in self.extras(0).ending or () if isinstance(block, str)]
        return replace(drawn, blocks=tuple(one for one in drawn.blocks if one not in points))

    def extras(self, user: int) -> Extras:
        if (night := self._find(night_of(self.table))) is None:
            return NO_EXTRAS
        showing = night.showing

        def draw() -> Extras:
            return game_extras(
                showing.night, self.public, self.presenter, user, showing.names(False)
            )

        extras: Extras = showing.kept(draw, self.table.id, self.table.status, user)
        return extras


def _chapter(night: Night) -> tuple[Phase, bool, bool]:
    """Returns what changes when the message is due at the foot of the channel again."""
    is_near = night.reminded and night.phase is Phase.PLANNED
    return night.phase, is_near, bool(night.round and night.round.is_final_of_several)
