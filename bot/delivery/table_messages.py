"""One table's messages, and what each of them should be showing."""

from functools import partial

from bot.delivery.api import Handle
from bot.delivery.message import Kind, TrackedMessage, sleeps_at
from bot.delivery.messages import Messages
from bot.delivery.pings import Pings
from bot.delivery.rate_limit import Urgency
from bot.delivery.screens import TableScreens
from bot.engine.game import Wait
from bot.tables.public import Status
from bot.tables.table import AnyTable
from bot.ui.language import ServerLanguage, _, in_english, speaking
from bot.ui.presenter import AnyPresenter
from bot.ui.screen import Note, Screen
from bot.ui.screens.calls import draw_no_dm, draw_ping
from bot.ui.screens.panel import draw_asleep


class TableMessages(Messages):
    def __init__(
        self, table: AnyTable, presenter: AnyPresenter, server_language: ServerLanguage = in_english
    ) -> None:
        super().__init__()
        self.screens, self.pings = TableScreens(table, presenter, server_language), Pings()
        self.preferences = self.screens.preferences
        self.followed = True
        """Waiting panels follow the table, as far as their tokens allow."""
        self._notices: dict[TrackedMessage, tuple[Screen, str]] = {}
        """A line that came with the answer to a tap, and the essence of that answer."""
        self._dm_refused: set[int] = set()

    @property
    def table(self) -> AnyTable:
        return self.screens.table

    @property
    def subject(self) -> AnyTable:
        return self.table

    @property
    def label(self) -> str:
        return f"Table {self.table.id}"

    @property
    def identity(self) -> str:
        return self.screens.public.commitment

    def update(self, table: AnyTable, followed: bool = True) -> None:
        self.screens.update(table)
        self.followed = followed

    def standing(self) -> list[TrackedMessage]:
        """The board, the table's calls, and from the deal a DM for each person."""
        table = self.table
        users = [table.seats[seat].user for seat in table.people if table.status is Status.PLAYING]
        dms = (self.message(Kind.DM, user) for user in users if user)
        return [self.board, *dms, *(self.message(Kind.CALL, one) for one in self.screens.calls())]

    def release(self, user: int) -> list[TrackedMessage]:
        """Stop tracking a user's messages."""
        return list(filter(None, (self.tracked.pop((kind, user), None) for kind in Kind)))

    def note_dm(self, user: int, refused: bool) -> bool:
        news = refused != (user in self._dm_refused)
        (self._dm_refused.add if refused else self._dm_refused.discard)(user)
        return news

    def is_out_of_dms(self, user: int) -> bool:
        return user in self._dm_refused or self.screens.preferences_of(user).no_dms

    def has_panel(self, user: int, now: float) -> bool:
        """The user has a panel in the channel that is being kept current."""
        panel = self.tracked.get((Kind.PANEL, user))
        return bool(panel and _is_live(panel.handle, now))

    def follows(self, message: TrackedMessage, now: float) -> bool:
        """It is a panel that can be redrawn for others' moves, at no cost to the rate limit."""
        is_panel = message.kind in (Kind.DM, Kind.PANEL)
        return self.followed and is_panel and _is_live(message.handle, now)

    def draw(
        self, kind: Kind, user: int = 0, following: bool = True, nameless: bool = False
    ) -> Screen:
        """The board, or a player's panel."""
        if kind is Kind.BOARD:
            return self.screens.board(nameless)
        link = self.board.handle.message if self.board.handle else None
        return self.screens.panel(user, link, following and self.followed, nameless)

    def set_notice(self, message: TrackedMessage, screen: Screen, notice: str) -> None:
        self._notices.pop(message, None)
        if notice:
            self._notices[message] = screen.essence, notice

    def to_send(
        self, message: TrackedMessage, screen: Screen, hurried: bool, following: bool = True
    ) -> Screen:
        """A refusal stays up for as long as what it was drawn on, however often that is sent."""
        drawn_on, notice = self._notices.get(message, (None, ""))
        notice = notice if notice and drawn_on == screen.essence else ""
        nameless = partial(self.draw, message.kind, message.user, following, nameless=True)
        return self.screens.outgoing(message.user, screen, nameless, notice, hurried)

    def wanted(self, message: TrackedMessage, now: float) -> Screen | Note | None:
        user, preferences = message.user, self.screens.preferences_of(message.user)
        playing = self.table.status is Status.PLAYING and self.table.seat_of(user) is not None
        match message.kind:
            case Kind.BOARD if not message.handle and self.table.status is Status.CLOSED:
                return None
            case Kind.DM if preferences.no_dms or not (message.handle or playing):
                return None
            case Kind.PANEL if not message.handle:
                return None
            case Kind.PANEL if not _is_live(message.handle, now):
                with speaking(self.screens.language_of(user)):
                    return draw_asleep(self.screens.public)
            case Kind.PING | Kind.NOTICE | Kind.CALL:
                note = self._note(message)
                return note and self.screens.muted(note)
        return self.draw(message.kind, user, self.follows(message, now))

    def readers(self, message: TrackedMessage) -> tuple[int, ...]:
        if message.kind is Kind.CALL and (call := self.screens.calls().get(message.user)):
            return call.pings
        return (message.user,) if message.user else ()

    def awaited(self) -> dict[int, str]:
        """The people whom the table is waiting for, each with what for."""
        table, waits = self.table, {}
        for prompt in table.prompts:
            seat = table.seats[prompt.seat]
            if seat.is_here and seat.user is not None:
                if prompt.wait is not Wait.WINDOW:
                    waits[seat.user] = _("it's your turn")
                elif why := self.screens.presenter.nudge(self.screens.public.board, prompt.seat):
                    waits[seat.user] = why
        return waits

    def unseen_since(self, now: float) -> float | None:
        """Since when somebody whom the table waits for has had no way to see that, if so."""
        seats = (self.table.seats[prompt.seat] for prompt in self.table.prompts)
        times = (self._unseen_by(seat.user, now) for seat in seats if seat.user and seat.is_here)
        return min(filter(None, times), default=None)

    def _unseen_by(self, user: int, now: float) -> float | None:
        """One way is enough: their DM, their panel, or the board once they are sent to it."""
        usable = {
            (Kind.DM, user): not self.screens.preferences_of(user).no_dms,
            (Kind.PANEL, user): self.has_panel(user, now),
            (Kind.BOARD, 0): self.is_out_of_dms(user),
        }
        ways = [message for key, message in self.tracked.items() if usable.get(key)]
        behind = [message.behind_since for message in ways if message.behind_since]
        return max(behind) if ways and len(behind) == len(ways) else None

    def urgency(self, message: TrackedMessage) -> Urgency:
        on_turn = message.kind is Kind.DM and message.user in self.awaited()
        return Urgency.ON_TURN if on_turn else super().urgency(message)

    def moment_shown(self) -> int | None:
        clock, drawn = self.table.clock, self.board.contents.essence
        waiting = clock and clock.since is None and drawn == self.draw(Kind.BOARD).essence
        return clock.moment.id if clock and waiting else None

    def _note(self, message: TrackedMessage) -> Note | None:
        user, clock = message.user, self.table.clock
        if message.kind is Kind.CALL:
            return self.screens.calls().get(user)
        with speaking(self.screens.channel_language):
            if message.kind is Kind.NOTICE:
                return draw_no_dm(user) if user in self._dm_refused else None
            if not clock or self.screens.preferences_of(user).no_pings:
                return None
            task = self.pings.is_unanswered(user, clock) and self.awaited().get(user)
            return (
                draw_ping(user, task, self.screens.presenter, clock.moment.turn) if task else None
            )


def _is_live(handle: Handle | None, now: float) -> bool:
    return handle is not None and now < sleeps_at(handle)
