"""Defines everything that can happen to a table."""

from dataclasses import dataclass
from typing import TypeAlias

from bot.engine.game import HouseRules, Level, Move
from bot.storage.ratings import Skill
from bot.tables.agenda import Duty
from bot.tables.public import Closing


@dataclass(frozen=True, slots=True)
class ByPerson:
    """Is the base of what a person does, all of which shows that they are here."""

    user: int


@dataclass(frozen=True, slots=True)
class Attend(ByPerson):
    """Shows that a person is here, and does nothing more."""


@dataclass(frozen=True, slots=True)
class Join(ByPerson):
    name: str
    handle: str = ""
    stake: int | None = None
    """What the message that they tapped said would leave their wallet."""
    auto_play: bool = False


@dataclass(frozen=True, slots=True)
class TakeOver(Join):
    """A latecomer plays a computer's seat."""

    seat: int = 0


@dataclass(frozen=True, slots=True)
class Leave(ByPerson):
    confirmed: bool = False


@dataclass(frozen=True, slots=True)
class AddComputer(ByPerson):
    level: Level


@dataclass(frozen=True, slots=True)
class Unseat(ByPerson):
    target: int | str
    """A user, or a computer's name."""


@dataclass(frozen=True, slots=True)
class Readmit(ByPerson):
    """The host lets somebody whom they unseated sit down again."""

    target: int


@dataclass(frozen=True, slots=True)
class HandOver(ByPerson):
    """A computer plays for somebody who has long been silent, until they are back."""

    seat: int


@dataclass(frozen=True, slots=True)
class Configure(ByPerson):
    rules: HouseRules
    timer: int
    hints: bool


@dataclass(frozen=True, slots=True)
class AllowHints(ByPerson):
    pass


@dataclass(frozen=True, slots=True)
class Start(ByPerson):
    salt: str


@dataclass(frozen=True, slots=True)
class VoteToEnd(ByPerson):
    pass


@dataclass(frozen=True, slots=True)
class Tap(ByPerson):
    """Makes a move from a control, which names the moment it was drawn for unless any will do."""

    move: Move
    moment: int | None


@dataclass(frozen=True, slots=True)
class Type(ByPerson):
    """Makes a typed move, which can only say when it was sent."""

    move: Move
    sent: float


@dataclass(frozen=True, slots=True)
class ComputerMove:
    duty: Duty
    move: Move


@dataclass(frozen=True, slots=True)
class Lapse:
    """Time has passed."""


@dataclass(frozen=True, slots=True)
class Shown:
    moment: int


@dataclass(frozen=True, slots=True)
class Resume:
    """The bot is back, and has not been running since this time."""

    down_since: float


@dataclass(frozen=True, slots=True)
class Replace:
    """An admin hands a person's seat to a computer."""

    target: int


@dataclass(frozen=True, slots=True)
class Forget:
    target: int
    skill: Skill | None = None
    """Theirs at this game, if they had been rated."""


@dataclass(frozen=True, slots=True)
class Depart:
    """Somebody is no longer a member of the table's server."""

    target: int


@dataclass(frozen=True, slots=True)
class Rename:
    target: int
    name: str
    handle: str


@dataclass(frozen=True, slots=True)
class SetAutoPlay:
    target: int
    on: bool


@dataclass(frozen=True, slots=True)
class ReturnStakes:
    """The table gives back what it holds, and plays on for chips of its own."""


@dataclass(frozen=True, slots=True)
class Close:
    why: Closing


Command: TypeAlias = (
    Attend
    | Join
    | Leave
    | AddComputer
    | Unseat
    | Readmit
    | HandOver
    | Configure
    | AllowHints
    | Start
    | VoteToEnd
    | Tap
    | Type
    | ComputerMove
    | Lapse
    | Shown
    | Resume
    | Replace
    | Forget
    | Depart
    | Rename
    | SetAutoPlay
    | ReturnStakes
    | Close
)
