"""A table, as a value."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Generic, TypeAlias

from bot.engine.chance import Chance
from bot.engine.game import AnyGame, Event, Events, Level, Lineup, Moment, Prompt, RulesT, StateT
from bot.games import GAMES

FORGOTTEN = "Former player"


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
class Table(Generic[RulesT, StateT]):
    id: int
    guild: int
    channel: int
    game_key: str
    revision: int
    rules: RulesT
    timer: int
    seed: str = field(repr=False)
    host: int | None
    host_active_at: float
    active_at: float
    """When a person last did anything."""
    hints: bool = False
    wallets: bool = True
    """Stakes come out of wallets, unless a computer has a seat."""
    status: Status = Status.LOBBY
    closing: Closing | None = None
    seats: tuple[Seat, ...] = ()
    dealer: int | None = None
    rematch_order: tuple[int | str, ...] = ()
    """In a rematch: users and computers' names, in the order in which the deal passes on."""
    salt: str = ""
    state: StateT | None = field(default=None, repr=False)
    clock: Clock | None = None
    moves: int = 0
    recent: Events = ()
    votes: tuple[int, ...] = ()
    """The users who want to end the table."""
    leavers: tuple[int, ...] = ()
    """The seats given up while still in, first leaver first."""
    places: tuple[int, ...] = ()

    @property
    def game(self) -> AnyGame:
        return GAMES[self.game_key]

    @property
    def is_open(self) -> bool:
        return self.status in (Status.LOBBY, Status.PLAYING)

    @property
    def chance(self) -> Chance:
        return Chance.mix(self.seed, self.salt)

    @property
    def lineup(self) -> Lineup:
        assert self.dealer is not None
        computers = tuple(number for number, seat in enumerate(self.seats) if seat.level)
        return Lineup(len(self.seats), self.dealer, computers)

    @property
    def people(self) -> tuple[int, ...]:
        """The seats that somebody owns."""
        return tuple(number for number, seat in enumerate(self.seats) if seat.is_person)

    @property
    def paused(self) -> bool:
        return self.status is Status.PLAYING and not any(seat.is_here for seat in self.seats)

    @property
    def staked(self) -> bool:
        """Real wallets are at play."""
        computers = any(seat.level for seat in self.seats)
        return self.wallets and not computers and self.game.stake(self.rules) > 0

    @property
    def hints_allowed(self) -> bool:
        return self.hints or sum(seat.level is None for seat in self.seats) < 2

    @property
    def prompts(self) -> tuple[Prompt, ...]:
        return self.game.prompts(self.state, self.timer) if self.status is Status.PLAYING else ()

    def seat_of(self, user: int) -> int | None:
        """The seat that a user owns."""
        return next((number for number in self.people if self.seats[number].user == user), None)


AnyTable: TypeAlias = Table[Any, Any]
