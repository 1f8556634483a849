"""A table, as a value."""

from dataclasses import dataclass, field
from typing import Any, Generic, TypeAlias

from bot.engine.chance import Chance
from bot.engine.game import AnyGame, Events, Lineup, Prompt, RulesT, StateT
from bot.games import game_of
from bot.tables.public import Clock, Closing, Seat, Status

FORGOTTEN = "Former player"
"""A forgotten player's name in exports. It is never stored, and screens have their own words."""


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
        return game_of(self.game_key, self.revision)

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
