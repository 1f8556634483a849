"""Defines what may be known of a table. These values are all that drawing is ever handed."""

from collections.abc import Mapping
from dataclasses import dataclass, field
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
    TIME = "time"


class Presence(StrEnum):
    HERE = "here"
    AWAY = "away"
    LEFT = "left"


class Fate(StrEnum):
    """How a seat came by its place."""

    PLAYED = "played"
    WALKOVER = "walkover"
    """Everybody else who was still in had gone."""
    UNFINISHED = "unfinished"
    """Still in when the game was called off."""
    LEFT = "left"
    LEFT_EARLY = "left_early"
    """Before everybody had made a move, so that nobody gains by it."""
    REMOVED = "removed"
    """By a moderator, which is no loss."""


class Unseating(StrEnum):
    HOST = "host"
    MODERATOR = "moderator"
    SILENCE = "silence"
    """A host who had gone quiet. Only they may sit down again unasked."""


@dataclass(frozen=True, slots=True)
class Terms:
    """What the feature that opens a table asks of it. A table never asks why."""

    feature: str = ""
    """The name under which that feature has registered to dress and to follow its tables."""
    note: Mapping[str, int] = field(default_factory=dict)
    """Whatever the feature wants stored with the table."""
    parent_channel: int = 0
    """A channel whose commands mean this table, as do those of its threads."""
    closed_seats: bool = False
    """The seats are given out, so nobody can take one over or wait for the next."""
    no_hints: bool = False
    shared_deal: bool = False
    """Other tables get the same cards, so the seed is secret and decides what computers do."""
    closes_at: float | None = None
    """When it closes, however it stands. It cannot be replayed before then."""

    def is_sealed(self, now: float) -> bool:
        """Says whether others may yet play the same deal."""
        return now < (self.closes_at or 0)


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
    handle: str = ""
    """The owner's username, which is unique and in ASCII, as a name need not be."""
    wins: int = 0
    """In the games that this one is a rematch of."""

    @property
    def player(self) -> int | str:
        """Returns a user's id, or else a name."""
        return self.user or self.name

    @property
    def is_forgotten(self) -> bool:
        return self.user is None and self.level is None

    @property
    def is_computer(self) -> bool:
        return self.level is not None and self.user is None

    @property
    def is_borrowed(self) -> bool:
        """Says whether a latecomer plays the seat. For results, it is still a computer's."""
        return self.level is not None and self.user is not None

    @property
    def is_person(self) -> bool:
        """Says whether somebody owns this seat, here or away."""
        return not self.is_computer and self.presence is not Presence.LEFT

    @property
    def is_here(self) -> bool:
        return not self.is_computer and self.presence is Presence.HERE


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
    defaulted: tuple[int, ...] = ()
    """The seats that gave no answer to this id, and so made its default move."""


@dataclass(frozen=True, slots=True)
class Outcome:
    """What a finished game came to for one seat."""

    place: int
    fate: Fate
    counted: bool
    """It goes into the owner's record. Where it does not, the seat has neither won nor lost."""
    won: bool
    lost: bool
    winnings: int
    refund: int
    """What it paid, where that comes back in place of a share of the pot."""
    rivals: tuple[int, ...]
    """The seats that it is rated against."""
    rating: tuple[int, int] | None = None
    """Before and after, if it was rated."""
    away: bool = False
    """Its owner was away when the place was settled, so their rating cannot rise by it."""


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
    places: tuple[int, ...]
    outcomes: tuple[Outcome, ...] = ()
    """By seat, once the game has finished. If it was called off, `closing` says why."""
    ended_by: tuple[int, ...] = ()
    """The seats whose votes ended it."""
    removed: tuple[int, ...] = ()
    """The seats that a moderator took from their owners."""
    pot: int = 0
    """What is played for: nothing of those who were removed, or who left early."""
    silent: tuple[int, ...] = ()
    """The seats that have held up an untimed game so long that they may go to a computer."""
    unseated: tuple[tuple[int, Unseating], ...] = ()
    """The users who were put out of the lobby."""
    expires: float | None = None
    """When a lobby will close, or drop its silent host, once that is near."""
    drops_host: bool = False
    """It is the host's seat that expires, and not the lobby."""
    held: tuple[int, ...] = ()
    """The users for whom a rematch keeps seats."""
    wallet_stake: int = 0
    """What sitting down takes out of a wallet."""
    wallets: bool = False
    """Any stake comes out of wallets, unless a computer has a seat."""
    terms: Terms = field(default_factory=Terms)
    called: tuple[int, ...] = ()
    """The users who had asked to hear of the channel's next lobby."""
    to_take_over: tuple[int, ...] = ()
    """The computers' seats that a latecomer may play."""
    slow: bool = False
    """Its turns are so long that nobody is watching it."""
    in_window: tuple[int, ...] = ()
    """At a slow table: the seats that have yet to answer a window."""
    running_out: tuple[int, ...] = ()
    """At a slow table: the seats whose turn has little time left."""
    moves: int = 0
    """At a private table: how many have been made."""

    @property
    def is_private(self) -> bool:
        return not self.channel


@dataclass(frozen=True, slots=True)
class SeatTable(Generic[ViewT, BoardT]):
    """What one seat knows."""

    public: PublicTable[BoardT]
    seat: int
    view: ViewT | None
    """None before the deal."""
    can_pay: bool = True
    """False while the game invites the seat to pay more than its wallet holds."""
    could_auto_play: bool = False


AnyPublicTable: TypeAlias = PublicTable[Any]
