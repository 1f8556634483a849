"""Lists everything that can happen to a night."""

from dataclasses import dataclass
from typing import TypeAlias

from bot.nights.night import GameNews


@dataclass(frozen=True, slots=True)
class Join:
    """Signs up, checks in, or ends a break."""

    user: int
    name: str
    handle: str = ""


@dataclass(frozen=True, slots=True)
class TakeBreak:
    user: int


@dataclass(frozen=True, slots=True)
class Leave:
    user: int


@dataclass(frozen=True, slots=True)
class Attend:
    """A sign of life."""

    user: int


@dataclass(frozen=True, slots=True)
class Rename:
    user: int
    name: str
    handle: str


@dataclass(frozen=True, slots=True)
class Depart:
    user: int


@dataclass(frozen=True, slots=True)
class Forget:
    user: int


@dataclass(frozen=True, slots=True)
class Begin:
    last_table: int
    """The newest table that there is, and so none of this night's."""


@dataclass(frozen=True, slots=True)
class End:
    """A planned night is cancelled. A running one ends with the games in hand."""

    grace: bool = True
    """The games in play get their few minutes."""
    for_good: bool = False
    """A weekly night that is running does not come again."""


@dataclass(frozen=True, slots=True)
class Lapse:
    """Time has passed."""


@dataclass(frozen=True, slots=True)
class Follow:
    """How a table stands. To hear the same again changes nothing."""

    news: GameNews


@dataclass(frozen=True, slots=True)
class AddThread:
    thread: int | None
    """None if Discord would make none."""


@dataclass(frozen=True, slots=True)
class LoseThread:
    thread: int


@dataclass(frozen=True, slots=True)
class NoteEvent:
    event: int


Command: TypeAlias = (
    Join
    | TakeBreak
    | Leave
    | Attend
    | Rename
    | Depart
    | Forget
    | Begin
    | End
    | Lapse
    | Follow
    | AddThread
    | LoseThread
    | NoteEvent
)
