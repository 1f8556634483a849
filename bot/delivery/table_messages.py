"""One table's messages, and what each of them should be showing."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import StrEnum

from bot.delivery.api import Handle
from bot.delivery.rate_limit import Urgency
from bot.engine.game import Wait
from bot.storage.preferences import Preferences
from bot.tables.public import Status
from bot.tables.table import AnyTable
from bot.tables.views import for_seat, public
from bot.ui.controls import Picks
from bot.ui.presenter import AnyPresenter
from bot.ui.screen import Aside, Note, Screen
from bot.ui.screens.board import draw_board
from bot.ui.screens.panel import draw_asleep, draw_left, draw_panel
from bot.ui.stage import Stage

_DEFAULTS = Preferences()
_TEXT_ONLY = Preferences(text_only=True)


class Kind(StrEnum):
    BOARD = "board"
    DM = "dm"
    PANEL = "panel"
    """Private, in a channel: it lives only as long as a token does."""
    PING = "ping"
    NOTICE = "notice"
    """Tells a player that their DMs are closed."""


@dataclass(slots=True, eq=False)
class TrackedMessage:
    """A place for one message."""

    kind: Kind
    user: int = 0
    channel: int = 0
    """0 for a DM that has yet to be opened."""
    handle: Handle | None = None
    drawn: Screen | Note | None = None
    """What the message is known to show."""
    latest: tuple[object, Screen] | None = None
    """The last drawing made for it, after all that it was made from."""
    notice: tuple[Screen, str] | None = None
    """The essence of the latest answer to a tap, and a line that came with it."""
    previous: int = 0
    """The message that was here last."""
    litter: list[Handle] = field(default_factory=list)
    """Replaced messages that have yet to be deleted."""
    cleared: int = 0
    """The last of them that we set about deleting."""
    unsure: bool = False
    """The channel may not hold what we think, and has to be searched."""
    resending: bool = False
    """A send may have got through without our knowing."""
    spent_nonces: int = 0
    repost: bool = False
    dirty: bool = False
    busy: bool = False
    writers: int = 0
    crossed: bool = False
    """The latest writes overlapped, so nobody knows which landed last."""
    failures: int = 0
    dead: bool = False
    recorded: Handle | None = None

    @property
    def settled(self) -> bool:
        return not (self.busy or self.writers) and (self.dead or not self.dirty)

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Around every write. The last of several that overlap asks for one more."""
        self.drawn, self.crossed = None, self.writers > 0
        self.writers += 1
        try:
            yield
        finally:
            self.writers -= 1
            self.dirty |= self.crossed and not self.writers

    def wrote(self, message: int, content: Screen | Note) -> None:
        if self.handle and self.handle.message == message and not self.crossed:
            self.drawn = content.essence if isinstance(content, Screen) else content

    def with_notice(self, screen: Screen) -> Screen:
        """A refusal stays up for as long as what it was drawn on, however often that is sent."""
        if self.notice and self.notice[0] == screen.essence:
            return Screen((Aside(self.notice[1]), *screen.blocks), screen.accent)
        return screen

    def adopt(self, handle: Handle) -> bool:
        """Make a message this surface's and the loser litter. False if the loser is this one.

        The newest board or DM wins, but the panel that counts is the one that was used last.
        """
        current = self.handle
        if current and current.message == handle.message:
            self.handle = max(handle, current, key=lambda one: one.token_expires)
            return True
        if self.kind is Kind.PANEL:
            self.litter = [one for one in self.litter if one.message != handle.message]
            replaced = handle.message == self.cleared
        else:
            replaced = handle.message <= (current.message if current else self.previous)
        if replaced:
            self.litter.append(handle)
        else:
            self.scrap()
            self.handle, self.channel = handle, handle.channel
        self.dirty |= bool(self.litter)
        return not replaced

    def scrap(self) -> None:
        """Give up the message, which is still there."""
        if self.handle:
            self.litter.append(self.handle)
        self.vacate()

    def vacate(self) -> None:
        """The message is no more."""
        self.previous = self.handle.message if self.handle else self.previous
        self.handle, self.drawn, self.repost = None, None, False


@dataclass(slots=True, eq=False)
class TableMessages:
    table: AnyTable
    presenter: AnyPresenter
    surfaces: dict[tuple[Kind, int], TrackedMessage] = field(default_factory=dict)
    preferences: dict[int, Preferences] = field(default_factory=dict)
    picks: dict[int, Picks] = field(default_factory=dict)
    seen: dict[int, float] = field(default_factory=dict)
    """When each user last did anything at this table."""
    pinged: dict[int, tuple[int, float]] = field(default_factory=dict)
    """For each user, the turn of their latest ping, and when it fell due."""
    chatter: int = 0
    """Messages in the channel since the board."""
    reposted_at: float = 0
    anonymous: bool = False
    no_pictures: bool = False

    @property
    def board(self) -> TrackedMessage:
        return self.surface(Kind.BOARD)

    def surface(self, kind: Kind, user: int = 0) -> TrackedMessage:
        if (kind, user) not in self.surfaces:
            channel = 0 if kind is Kind.DM else self.table.channel
            self.surfaces[kind, user] = TrackedMessage(kind, user, channel)
        return self.surfaces[kind, user]

    def adopt(self, surface: TrackedMessage, handle: Handle) -> bool:
        moved = not surface.handle or surface.handle.message != handle.message
        adopted = surface.adopt(handle)
        if adopted and moved and surface.kind is Kind.BOARD:
            self.chatter = 0
        return adopted

    def has_panel(self, user: int, now: float) -> bool:
        """The user has a panel in the channel that is being kept current."""
        panel = self.surfaces.get((Kind.PANEL, user))
        return bool(panel and panel.handle and now < sleeps_at(panel.handle))

    def draw(self, kind: Kind, user: int = 0) -> Screen:
        """The board, or a player's panel. One change asks for each several times."""
        surface = self.surface(kind, user)
        link = self.board.handle.message if self.board.handle else None
        personal = self.picks.get(user), self.preferences.get(user, _DEFAULTS)
        sources = (self.table, link, *personal, self.anonymous, self.no_pictures)
        if surface.latest is None or surface.latest[0] != sources:
            surface.latest = sources, self._draw(kind, user, link)
        return surface.latest[1]

    def _draw(self, kind: Kind, user: int, link: int | None) -> Screen:
        known = public(self.table)
        if kind is Kind.BOARD:
            board = draw_board(known, self.presenter, Stage.of(known, self.anonymous))
            return board.suiting(_TEXT_ONLY) if self.no_pictures else board
        if (seat := self.table.seat_of(user)) is None:
            return draw_left(known, self.presenter)
        panel = draw_panel(
            for_seat(self.table, seat), self.presenter, Stage.of(known), self.picks.get(user), link
        )
        return panel.suiting(self.preferences.get(user, _DEFAULTS))

    def to_send(self, surface: TrackedMessage, screen: Screen, hurried: bool) -> Screen:
        """In a hurry, the picture is left out of what the next move will replace anyway."""
        screen = surface.with_notice(screen)
        return screen.suiting(_TEXT_ONLY) if hurried and self.table.is_open else screen

    def wanted(self, surface: TrackedMessage, now: float) -> Screen | Note | None:
        """None where there should be no message."""
        user, preferences = surface.user, self.preferences.get(surface.user, _DEFAULTS)
        playing = self.table.status is Status.PLAYING and self.table.seat_of(user) is not None
        match surface.kind:
            case Kind.BOARD if not surface.handle and self.table.status is Status.CLOSED:
                return None
            case Kind.DM if preferences.no_dms or not (surface.handle or playing):
                return None
            case Kind.PANEL if not surface.handle:
                return None
            case Kind.PANEL if surface.handle and now >= sleeps_at(surface.handle):
                return draw_asleep(public(self.table))
            case Kind.PING:
                return self._ping(user)
            case Kind.NOTICE:
                return Note(
                    f"<@{user}> I couldn't DM you your hand. Tap **My hand** on the board, "
                    "or use `/hand`, to see it privately here.",
                    ping=None if preferences.no_pings else user,
                )
        return self.draw(surface.kind, user)

    def awaited(self) -> dict[int, str]:
        """The people whom the table is waiting for, each with what for."""
        table, waits = self.table, {}
        for prompt in table.prompts:
            seat = table.seats[prompt.seat]
            if seat.is_here and seat.user is not None:
                if prompt.wait is not Wait.WINDOW:
                    waits[seat.user] = "it's your turn"
                elif why := self.presenter.nudge(table.game.board(table.state), prompt.seat):
                    waits[seat.user] = why
        return waits

    def urgency(self, surface: TrackedMessage) -> Urgency:
        if surface.kind is Kind.BOARD:
            return Urgency.BOARD
        on_turn = surface.kind is Kind.DM and surface.user in self.awaited()
        return Urgency.ON_TURN if on_turn else Urgency.OTHER

    def _ping(self, user: int) -> Note | None:
        clock, (turn, at) = self.table.clock, self.pinged.get(user, (None, 0))
        if not clock or turn != clock.moment.turn or self.seen.get(user, 0) >= at:
            return None
        why = self.awaited().get(user)
        return Note(f"<@{user}> {why} in {self.presenter.title}.", user, turn) if why else None


def sleeps_at(handle: Handle) -> float:
    return handle.token_expires - 15
