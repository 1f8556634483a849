"""Defines the messages that show one thing, such as a table, and what each should be showing."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import partial
from typing import Protocol

from bot.delivery.api.rate_limit import Urgency
from bot.delivery.ladder import TEXT_ONLY, Outgoing, Part
from bot.delivery.tracked import Kind, TrackedMessage, is_live, sleeps_at
from bot.storage.messages import MessageStore
from bot.storage.preferences import Preferences
from bot.tables.table import AnyTable
from bot.ui.language import ServerLanguage, language_for, speaking
from bot.ui.presenter import AnyPresenter
from bot.ui.screen import Aside, Note, Screen
from bot.ui.screens.calls import draw_no_dm
from bot.ui.screens.panel import draw_asleep

_DEFAULTS = Preferences()
_TWINS = {Kind.DM: Kind.PANEL, Kind.PANEL: Kind.DM}


class Subject(Protocol):
    """Is what a set of messages shows."""

    @property
    def id(self) -> int: ...

    @property
    def guild(self) -> int: ...

    @property
    def channel(self) -> int: ...

    @property
    def is_open(self) -> bool: ...


class Reports(Protocol):
    """Takes delivery's reports on a subject, which delivery may not change itself."""

    async def close_unreachable(self, subject: int, /) -> bool:
        """Ends a subject whose board cannot be kept up. False if that has to be asked again."""

    async def retire(self, subject: int, /) -> None:
        """Lets go of a subject whose end has been shown."""


class MessageSet(ABC):
    """Has a board in a channel, a panel for each player, and the notes that call people to them."""

    def __init__(self, reports: Reports, store: MessageStore, language: ServerLanguage) -> None:
        self.reports, self.store, self._server_language = reports, store, language
        self.tracked: dict[tuple[Kind, int], TrackedMessage] = {}
        self.preferences: dict[int, Preferences] = {}
        self.followed = True
        """Waiting panels follow play, as far as their tokens allow."""
        self.chatter = (0, 0)
        """A board's message, and how many others have been posted below it."""
        self.reposted_at = 0.0
        self._dm_refused: set[int] = set()
        self._notices: dict[TrackedMessage, tuple[Screen, str]] = {}
        """The answer to a tap, without its asides, and a line that came with it."""

    # What each kind of set supplies

    @property
    @abstractmethod
    def subject(self) -> Subject: ...

    @property
    @abstractmethod
    def label(self) -> str:
        """Names the subject in the log."""

    @property
    @abstractmethod
    def identity(self) -> str:
        """Returns an id that outlives a restart, and that no other database has used."""

    @property
    @abstractmethod
    def control_number(self) -> int:
        """Is what its board's controls name, and so is different for every set."""

    @property
    @abstractmethod
    def wake_control(self) -> str:
        """Is the id of a button that redraws a panel."""

    @abstractmethod
    def needs_board(self) -> bool:
        """Says whether a board is worth posting where there is none."""

    @abstractmethod
    def players(self) -> Collection[int]:
        """Lists the users who are sent a panel by DM."""

    @abstractmethod
    def tables(self) -> Collection[AnyTable]:
        """Lists the tables whose turns these messages show."""

    @abstractmethod
    def awaited(self) -> Collection[int]:
        """Lists the users whom play is waiting for."""

    @abstractmethod
    def calls(self) -> Mapping[int, Note]:
        """Returns the notes that should be in the channel, each under a number of its own."""

    @abstractmethod
    def draw_board(self, nameless: bool) -> Screen: ...

    @abstractmethod
    def draw_panel(self, user: int, following: bool, nameless: bool) -> Screen: ...

    def presenter_for(self, user: int) -> AnyPresenter | None:
        """Returns the presenter of any game that this reader is shown."""
        return None

    def ping_for(self, user: int) -> Note | None:
        return None

    def stays_in_sight(self) -> bool:
        """Says whether the board is posted again once talk has buried it."""
        return self.subject.is_open

    async def board_was_drawn(self) -> None:
        """Is called whenever the board has been brought up to date."""
        return

    # What follows from that

    @property
    def board(self) -> TrackedMessage:
        return self.message(Kind.BOARD)

    def message(self, kind: Kind, user: int = 0) -> TrackedMessage:
        if (kind, user) not in self.tracked:
            channel = 0 if kind is Kind.DM else self.subject.channel
            self.tracked[kind, user] = TrackedMessage(kind, user, channel)
        return self.tracked[kind, user]

    def track_expected(self) -> list[TrackedMessage]:
        """Starts tracking the messages that should be there unasked, and returns them."""
        dms = (self.message(Kind.DM, user) for user in self.players())
        return [self.board, *dms, *(self.message(Kind.CALL, one) for one in self.calls())]

    def wanted(self, message: TrackedMessage, now: float) -> Screen | Note | None:
        """Returns what a message should show, or None where there should be no message."""
        user = message.user
        match message.kind:
            case Kind.BOARD if not (message.handle or self.needs_board()):
                return None
            case Kind.DM if not self._wants_dm(message):
                return None
            case Kind.PANEL if not message.handle:
                return None
            case Kind.DM | Kind.PANEL if self._is_asleep(message, now):
                with speaking(self.language_of(user)):
                    return draw_asleep(self.wake_control)
            case Kind.PING | Kind.NOTICE | Kind.CALL:
                note = self._note(message)
                return note and self._without_unwanted_pings(note)
        return self.draw(message.kind, user, self.follows(message, now))

    def draw(
        self, kind: Kind, user: int = 0, following: bool = True, nameless: bool = False
    ) -> Screen:
        """Draws the board, or a player's panel, in its reader's language."""
        with speaking(self.language_of(user)):
            if kind is Kind.BOARD:
                return self.draw_board(nameless)
            return self.draw_panel(user, following and self.followed, nameless)

    def to_send(self, message: TrackedMessage, screen: Screen, following: bool = True) -> Outgoing:
        """Adds to a screen any notice, and what the ladder needs to draw it more plainly."""
        user = message.user
        # A refusal stays up for as long as what it was drawn on, however often that is sent.
        drawn_on, notice = self._notices.get(message, (None, ""))
        above = [Aside(notice)] if notice and drawn_on == screen.without_asides else []
        if message.job.skips_pictures and self.subject.is_open:
            screen = screen.suiting(TEXT_ONLY)  # The next move will replace the picture anyway.
        return Outgoing(
            (*above, *screen.blocks),
            screen.accent,
            self.presenter_for(user),
            partial(self.draw, message.kind, user, following, nameless=True),
            frozenset([Part.EMOJIS] if self.preferences_of(user).text_only else []),
            self.language_of(user),
        )

    def set_notice(self, message: TrackedMessage, screen: Screen, notice: str) -> None:
        self._notices.pop(message, None)
        if notice:
            self._notices[message] = screen.without_asides, notice

    def readers(self, message: TrackedMessage) -> tuple[int, ...]:
        """Lists the users whose preferences it takes to draw a message."""
        if message.kind is Kind.CALL:
            call = self.calls().get(message.user)
            return call.pings if call else ()
        return (message.user,) if message.user else ()

    def preferences_of(self, user: int) -> Preferences:
        return self.preferences.get(user, _DEFAULTS)

    def language_of(self, user: int) -> str:
        """Returns a user's language, or for 0 the channel's."""
        if user:
            return language_for(self.preferences_of(user).reads)
        return self._server_language(self.subject.guild)

    def urgency(self, message: TrackedMessage) -> Urgency:
        if message.kind is Kind.DM and message.user in self.awaited():
            return Urgency.ON_TURN
        return Urgency.BOARD if message.kind is Kind.BOARD else Urgency.OTHER

    def follows(self, message: TrackedMessage, now: float) -> bool:
        """Says whether a panel is redrawn for others' moves. That takes a live token."""
        is_panel = message.kind in (Kind.DM, Kind.PANEL)
        return self.followed and is_panel and is_live(message.handle, now)

    def unused_until(self, message: TrackedMessage) -> float:
        """Says until when a DM or a panel sleeps under load, as its reader plays on the other.

        Keeping both current costs 15% more processor time at 250 tables.
        """
        twin = self.tracked.get((_TWINS.get(message.kind, message.kind), message.user))
        if self.followed or not (twin and twin.handle and message.handle and self.subject.is_open):
            return 0
        in_use = twin.tapped and twin.handle.token_expires > message.handle.token_expires
        failing = message.job.failures or twin.job.failures
        return sleeps_at(twin.handle) if in_use and not failing else 0

    def has_panel(self, user: int, now: float) -> bool:
        """Says whether a user has a panel in the channel that is being kept current."""
        panel = self.tracked.get((Kind.PANEL, user))
        return bool(panel and is_live(panel.handle, now))

    def note_dm(self, user: int, refused: bool) -> bool:
        """Notes whether a DM got through. Returns whether the channel's notice has to change."""
        changed = refused != (user in self._dm_refused)
        if refused:
            self._dm_refused.add(user)
        else:
            self._dm_refused.discard(user)
        return changed

    def is_out_of_dms(self, user: int) -> bool:
        return user in self._dm_refused or self.preferences_of(user).no_dms

    def was_sent_to_board(self, user: int) -> bool:
        """Says whether the channel has told a user where their hand is, or never can."""
        notice = self.tracked.get((Kind.NOTICE, user))
        return bool(notice and (notice.handle or notice.job.rests_until))

    def unseen_by(self, user: int, board: TrackedMessage | None, now: float) -> float | None:
        """Says since when all of a user's ways to see play have been behind, if they are."""
        no_dms = self.preferences_of(user).no_dms
        ways = [
            None if no_dms else self.tracked.get((Kind.DM, user)),
            self.tracked[Kind.PANEL, user] if self.has_panel(user, now) else None,
            board if no_dms or self.was_sent_to_board(user) else None,
        ]
        behind = [message.behind_since or 0 for message in ways if message]
        return max(behind) if behind and all(behind) else None

    def _is_asleep(self, message: TrackedMessage, now: float) -> bool:
        expired = message.kind is Kind.PANEL and not is_live(message.handle, now)
        return expired or now < self.unused_until(message)

    def _wants_dm(self, dm: TrackedMessage) -> bool:
        return not self.preferences_of(dm.user).no_dms and bool(
            dm.handle or dm.user in self.players()
        )

    def _note(self, message: TrackedMessage) -> Note | None:
        user = message.user
        if message.kind is Kind.CALL:
            return self.calls().get(user)
        with speaking(self.language_of(0)):
            if message.kind is Kind.NOTICE:
                return draw_no_dm(user) if user in self._dm_refused else None
            return None if self.preferences_of(user).no_pings else self.ping_for(user)

    def _without_unwanted_pings(self, note: Note) -> Note:
        pings = tuple(user for user in note.pings if not self.preferences_of(user).no_pings)
        return replace(note, pings=pings)
