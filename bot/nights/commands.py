"""Lists everything that can happen to a night."""

from dataclasses import dataclass
from typing import TypeAlias

from bot.nights.night import GameNews, Pace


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
    interested: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class SetRegular:
    user: int
    on: bool


@dataclass(frozen=True, slots=True)
class Remove:
    """Somebody is put out, and stays out."""

    user: int


@dataclass(frozen=True, slots=True)
class Strike:
    """Somebody loses their points and their place."""

    user: int


@dataclass(frozen=True, slots=True)
class Edit:
    """Whatever is None stays. Only a planned night's start and length can change."""

    title: str | None = None
    games: tuple[str, ...] | None = None
    pace: Pace | None = None
    starts_at: float | None = None
    minutes: int | None = None


@dataclass(frozen=True, slots=True)
class SkipWeek:
    starts_at: float
    """The start that is meant, so that a second tap skips no second week."""


@dataclass(frozen=True, slots=True)
class SetZone:
    zone: str | None


@dataclass(frozen=True, slots=True)
class NoteReminder:
    starts_at: float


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
    event: int | None


Command: TypeAlias = (
    Join
    | TakeBreak
    | Leave
    | Attend
    | Rename
    | Depart
    | Forget
    | Begin
    | SetRegular
    | Remove
    | Strike
    | Edit
    | SkipWeek
    | SetZone
    | NoteReminder
    | End
    | Lapse
    | Follow
    | AddThread
    | LoseThread
    | NoteEvent
)
