"""The messages that show one thing, such as a table: a board, and any that go with it."""

from abc import ABC, abstractmethod
from typing import Protocol

from bot.delivery.burial import Burial
from bot.delivery.message import Kind, TrackedMessage
from bot.delivery.rate_limit import Urgency
from bot.storage.preferences import Preferences
from bot.ui.screen import Note, Screen


class Subject(Protocol):
    """What is shown."""

    @property
    def id(self) -> int: ...

    @property
    def guild(self) -> int: ...

    @property
    def channel(self) -> int: ...

    @property
    def is_open(self) -> bool: ...


class Messages(ABC):
    def __init__(self) -> None:
        self.burial = Burial()
        self.tracked: dict[tuple[Kind, int], TrackedMessage] = {}
        self.preferences: dict[int, Preferences] = {}

    @property
    @abstractmethod
    def subject(self) -> Subject: ...

    @property
    @abstractmethod
    def label(self) -> str:
        """For the log."""

    @property
    @abstractmethod
    def identity(self) -> str:
        """The same after a restart, and for nothing else that any database has held."""

    @property
    def control_number(self) -> int:
        """What its board's controls name, by which a lost board is found."""
        return self.subject.id

    @property
    def board(self) -> TrackedMessage:
        return self.message(Kind.BOARD)

    def message(self, kind: Kind, user: int = 0) -> TrackedMessage:
        if (kind, user) not in self.tracked:
            channel = 0 if kind is Kind.DM else self.subject.channel
            self.tracked[kind, user] = TrackedMessage(kind, user, channel)
        return self.tracked[kind, user]

    @abstractmethod
    def standing(self) -> list[TrackedMessage]:
        """Those that should be there without anybody asking for them."""

    @abstractmethod
    def wanted(self, message: TrackedMessage, now: float) -> Screen | Note | None:
        """None where there should be no message."""

    @abstractmethod
    def to_send(
        self, message: TrackedMessage, screen: Screen, hurried: bool, following: bool = True
    ) -> Screen:
        """A screen, with what the ladder needs to draw it more plainly."""

    @abstractmethod
    def readers(self, message: TrackedMessage) -> tuple[int, ...]:
        """Whose preferences it takes to draw it."""

    def prefer(self, user: int, preferences: Preferences) -> None:
        self.preferences[user] = preferences

    def urgency(self, message: TrackedMessage) -> Urgency:
        return Urgency.BOARD if message.kind is Kind.BOARD else Urgency.OTHER

    def follows(self, message: TrackedMessage, now: float) -> bool:
        """It is redrawn even for its asides."""
        return False

    def note_dm(self, user: int, refused: bool) -> bool:
        """Says whether that is news."""
        return False

    def moment_shown(self) -> int | None:
        """The moment that a clock is waiting for the channel to see, if the board shows it."""
        return None
