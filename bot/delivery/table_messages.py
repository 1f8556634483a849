"""Draws one table's messages, from nothing but what the table lets out."""

from collections.abc import Callable, Collection, Mapping
from typing import Protocol

from bot.delivery.message_set import MessageSet, Reports
from bot.delivery.tracked import Kind, TrackedMessage
from bot.engine.game import Wait
from bot.storage.messages import MessageStore
from bot.storage.preferences import Preferences
from bot.tables.latecomers import has_seen_a_hand
from bot.tables.public import AnyPublicTable, Status
from bot.tables.table import AnyTable
from bot.tables.views import for_seat, public
from bot.ui.controls import Picks, control_id
from bot.ui.language import ServerLanguage, _, speaking, spoken
from bot.ui.presenter import AnyPresenter, Display
from bot.ui.screen import Note, Screen
from bot.ui.screens.board import draw_board
from bot.ui.screens.calls import calls, draw_ping
from bot.ui.screens.extras import NO_EXTRAS, Extras, private_extras
from bot.ui.screens.latecomers import draw_watching
from bot.ui.screens.panel import draw_left, draw_panel
from bot.ui.stage import Stage

IDLE_BEFORE_PING = 15


class TableReports(Reports, Protocol):
    async def was_shown(self, table: int, moment: int, /) -> None:
        """Hears that the channel has seen a moment, which a clock may be waiting for."""


class TableMessages(MessageSet):
    """Shows a table in a channel. A feature subclasses it to dress the tables that it opens."""

    idle_before_ping: float = IDLE_BEFORE_PING
    reports: TableReports

    def __init__(
        self,
        table: AnyTable,
        presenter: AnyPresenter,
        reports: TableReports,
        store: MessageStore,
        language: ServerLanguage,
    ) -> None:
        super().__init__(reports, store, language)
        self.table, self.presenter = table, presenter
        self.picks: dict[int, Picks] = {}
        self.seen: dict[int, float] = {}
        """When each user last did anything at this table."""
        self.pinged: dict[int, tuple[int, float]] = {}
        """For each user, the turn of their latest ping, and when it fell due."""
        self._public: AnyPublicTable | None = None
        self._stages: dict[tuple[str, bool], tuple[Stage, Display | None]] = {}
        """What all the screens of one language share."""
        self._drawn: dict[int, tuple[object, Screen]] = {}
        """Each reader's screen, with what it came from. One change asks for it several times."""

    def update(self, table: AnyTable) -> None:
        self.table, self._public = table, None
        self._drawn.clear()
        self._stages.clear()

    @property
    def public(self) -> AnyPublicTable:
        self._public = self._public or public(self.table)
        return self._public

    def panels_of(self, user: int) -> MessageSet:
        """Returns the set that holds a user's panels."""
        return self

    def extras(self, user: int) -> Extras:
        """Returns what is added to a user's screens, or for 0 to the board."""
        return NO_EXTRAS

    @property
    def subject(self) -> AnyTable:
        return self.table

    @property
    def label(self) -> str:
        return f"Table {self.table.id}"

    @property
    def identity(self) -> str:
        return self.public.commitment

    @property
    def control_number(self) -> int:
        return self.table.id

    @property
    def wake_control(self) -> str:
        return control_id("refresh", self.table.id)

    def needs_board(self) -> bool:
        return self.table.status is not Status.CLOSED

    def players(self) -> Collection[int]:
        seats = self.table.seats if self.table.status is Status.PLAYING else ()
        return [seat.user for seat in seats if seat.user and seat.is_person]

    def tables(self) -> Collection[AnyTable]:
        return [self.table]

    def awaited(self) -> Mapping[int, str]:
        """Returns the people whom the table is waiting for, each with what for."""
        table, waits = self.table, {}
        for prompt in table.prompts:
            seat = table.seats[prompt.seat]
            if seat.is_here and seat.user is not None:
                if prompt.wait is not Wait.WINDOW:
                    waits[seat.user] = _("it's your turn")
                elif why := self.presenter.nudge(self.public.board, prompt.seat):
                    waits[seat.user] = why
        return waits

    def calls(self) -> Mapping[int, Note]:
        with speaking(self.language_of(0)):
            return calls(self.public, self.presenter)

    def presenter_for(self, user: int) -> AnyPresenter:
        return self.presenter

    def draw_board(self, nameless: bool) -> Screen:
        extras = self.extras(0)

        def draw() -> Screen:
            stage, display = self._stage(nameless)
            return draw_board(self.public, self.presenter, stage, extras, display)

        return self._cached(0, (nameless, extras), draw)

    def draw_panel(self, user: int, following: bool, nameless: bool) -> Screen:
        return self.panel_for(user, self.preferences_of(user), following, nameless)

    def panel_for(
        self, user: int, preferences: Preferences, following: bool, nameless: bool
    ) -> Screen:
        """Draws a user's hand, or the table to watch. Without `following`, it awaits their turn."""
        picks, extras = self.picks.get(user), self.extras(user)
        board = self.board.handle.message if self.board.handle else None

        def draw() -> Screen:
            seat, (stage, display) = self.table.seat_of(user), self._stage(nameless)
            if seat is not None:
                mine = for_seat(self.table, seat, self.public)
                panel = draw_panel(
                    mine, self.presenter, stage, picks, board, following, extras, display
                )
            elif self.table.state is None or has_seen_a_hand(self.table, user):
                panel = draw_left(self.public, self.presenter, user, extras)
            else:
                panel = self.to_watch(following, nameless)
            return panel.suiting(preferences)

        return self._cached(user, (board, following, nameless, picks, preferences, extras), draw)

    def to_watch(self, following: bool, nameless: bool) -> Screen:
        return draw_watching(self.public, self.presenter, self._stage(nameless)[0], following)

    def pings_due(self) -> dict[int, float]:
        """Says when each awaited person is due a ping. Nobody gets two in one turn."""
        if (clock := self.table.clock) is None:
            return {}
        return {
            user: max(clock.turn_began, self.seen.get(user, 0)) + self.idle_before_ping
            for user in self.awaited()
            if self.pinged.get(user, (None,))[0] != clock.moment.turn
        }

    def note_ping(self, user: int, now: float) -> None:
        if self.table.clock:
            self.pinged[user] = (self.table.clock.moment.turn, now)

    def ping_for(self, user: int) -> Note | None:
        clock, (turn, at) = self.table.clock, self.pinged.get(user, (None, 0))
        unanswered = clock and turn == clock.moment.turn and self.seen.get(user, 0) < at
        if unanswered and turn is not None and (task := self.awaited().get(user)):
            return draw_ping(user, task, self.presenter, turn)
        return None

    def unseen_since(self, now: float) -> float | None:
        """Says since when somebody whom the table waits for has had no way to see that."""
        seats = (self.table.seats[prompt.seat] for prompt in self.table.prompts)
        users = (seat.user for seat in seats if seat.user and seat.is_here)
        board = self.tracked.get((Kind.BOARD, 0))
        times = (self.panels_of(user).unseen_by(user, board, now) for user in users)
        return min(filter(None, times), default=None)

    async def board_was_drawn(self) -> None:
        clock, shown = self.table.clock, self.board.contents.without_asides
        if clock and clock.since is None and shown == self.draw(Kind.BOARD).without_asides:
            await self.reports.was_shown(self.table.id, clock.moment.id)

    def _stage(self, nameless: bool) -> tuple[Stage, Display | None]:
        if (key := (spoken(), nameless)) not in self._stages:
            stage, board = Stage.of(self.public, nameless), self.public.board
            in_play = self.table.status is Status.PLAYING
            self._stages[key] = stage, self.presenter.display(board, stage) if in_play else None
        return self._stages[key]

    def _cached(self, user: int, sources: tuple[object, ...], draw: Callable[[], Screen]) -> Screen:
        sources, kept = (spoken(), *sources), self._drawn.get(user)
        if kept is None or kept[0] != sources:
            kept = self._drawn[user] = sources, draw()
        return kept[1]


class PrivateMessages(TableMessages):
    """Shows a table that has no channel: the panel that its player asked for, and nothing else."""

    def extras(self, user: int) -> Extras:
        return private_extras(self.public, self.presenter)

    @property
    def board(self) -> TrackedMessage:
        """Is not tracked, and so is never drawn."""
        return TrackedMessage(Kind.BOARD)

    def track_expected(self) -> list[TrackedMessage]:
        """Tracks the panel even if none was sent, so that an ended table is retired."""
        return [self.message(Kind.PANEL, self.table.host or 0)]

    def awaited(self) -> Mapping[int, str]:
        """Returns nobody: no other person is held up, so there is no need for a ping."""
        return {}

    def note_dm(self, user: int, refused: bool) -> bool:
        """Returns False, as there is no channel for a notice."""
        super().note_dm(user, refused)
        return False

    def is_out_of_dms(self, user: int) -> bool:
        return user in self._dm_refused or (Kind.DM, user) not in self.tracked

    def _wants_dm(self, dm: TrackedMessage) -> bool:
        return True  # It is there only because its player asked for it in their DM.
