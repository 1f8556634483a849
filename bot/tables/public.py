"""What may be known of a table. These values are all that drawing is ever handed."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Generic, TypeAlias

from bot.engine.game import BoardT, Event, Events, HouseRules, Level, Moment, ViewT


class Status(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    FINISHED = "finished"
    CLOSED = "closed"
    """Without a result."""


class Closing(StrEnum):
    HOST = "host"
    VOTE = "vote"
    MODERATOR = "moderator"
    EMPTY = "empty"
    IDLE = "idle"
    UNREACHABLE = "unreachable"
    FAULT = "fault"


class Presence(StrEnum):
    HERE = "here"
    AWAY = "away"
    LEFT = "left"


@dataclass(frozen=True, slots=True)
class Seat:
    user: int | None
    name: str
    level: Level | None = None
    """Set for a seat that was dealt to a computer."""
    presence: Presence = Presence.HERE
    missed: int = 0
    """Turns in a row."""
    covered: int = 0
    """Moves made for the owner since they last did anything."""
    sat_staked: bool = False
    """The owner sat down while the stake came out of wallets, and so has agreed to that."""

    @property
    def player(self) -> int | str:
        """A user's id, or else a name."""
        return self.user or self.name

    @property
    def is_forgotten(self) -> bool:
        return self.user is None and self.level is None

    @property
    def is_person(self) -> bool:
        """Somebody owns this seat, whether they are here or away."""
        return self.level is None and self.presence is not Presence.LEFT

    @property
    def is_here(self) -> bool:
        return self.level is None and self.presence is Presence.HERE


@dataclass(frozen=True, slots=True)
class Clock:
    """The one clock that a game's open prompts share. Times are Unix seconds."""

    moment: Moment
    began: float
    """When the moment's id came up."""
    since: float | None
    """What deadlines count from; None while that waits for the moment to be shown."""
    turn_began: float
    shown: float | None = None
    """When the channel saw this id, for the ids that wait to be shown."""
    cause: Event | None = None
    """The event that brought this id up."""


@dataclass(frozen=True, slots=True)
class PublicTable(Generic[BoardT]):
    """What the channel knows."""

    id: int
    guild: int
    channel: int
    game_key: str
    rules: HouseRules
    timer: int
    hints: bool
    hints_allowed: bool
    status: Status
    closing: Closing | None
    host: int | None
    seats: tuple[Seat, ...]
    active_at: float
    staked: bool
    paused: bool
    commitment: str
    seed: str | None
    """Only once the game has finished, since every hand follows from it."""
    board: BoardT | None
    """None before the deal."""
    clock: Clock | None
    recent: Events
    votes_wanted: int
    """How many more would end the table; 0 while nobody has voted."""
    leaders_wanted: tuple[int, ...]
    leavers: tuple[int, ...]
    places: tuple[int, ...]
    winnings: tuple[int, ...]
    """What each seat takes from the pot, once the game has finished."""


@dataclass(frozen=True, slots=True)
class SeatTable(Generic[ViewT, BoardT]):
    """What one seat knows."""

    public: PublicTable[BoardT]
    seat: int
    view: ViewT | None
    """None before the deal."""


AnyPublicTable: TypeAlias = PublicTable[Any]
