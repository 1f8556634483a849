"""Defines a table, as an immutable value."""

from dataclasses import dataclass, field, replace
from typing import Any, Generic, TypeAlias

from bot.engine.chance import Chance
from bot.engine.game import AnyGame, Events, Lineup, Moment, Move, Prompt, RulesT, StateT
from bot.games import game_of
from bot.storage.ratings import Skill
from bot.tables.public import Clock, Closing, Seat, Status, Terms, Unseating

SLOW_TIMER = 900
"""With a timer this long, people put the game down between turns, and must be called back."""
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
    earlier_wins: tuple[tuple[int | str, int], ...] = ()
    """In a rematch's lobby: the same players, each with the wins that they bring to a seat."""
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
    yet_to_move: tuple[int, ...] = ()
    """The seats that have made no move since the deal."""
    choosers: tuple[int, ...] = ()
    """The seats whose owners have made a move of their own."""
    left_early: tuple[int, ...] = ()
    """The leavers who went before everybody had made a move."""
    removed: tuple[int, ...] = ()
    """The seats that a moderator took while they were still in."""
    unfinished: tuple[int, ...] = ()
    """The seats whose place was open when the game was called off."""
    settled_away: tuple[int, ...] = ()
    """The seats whose owners were away when their place was settled."""
    ended_by: tuple[int, ...] = ()
    """The seats whose votes ended the game."""
    ratings: tuple[tuple[int, int, int], ...] = ()
    """A user, and their rating before and after this game."""
    former_skills: tuple[tuple[int, Skill], ...] = ()
    """The seats of those who were forgotten in play, with what the others are rated against."""
    silent: tuple[int, ...] = ()
    """The seats that have held up an untimed game for long."""
    short: tuple[int, ...] = field(default=(), repr=False)
    """The seats whose wallets cannot pay the fee that they are offered."""
    auto_play: tuple[int, ...] = ()
    """The users whose only moves make themselves."""
    unseated: tuple[tuple[int, Unseating], ...] = ()
    warned_of: float | None = None
    """The lobby's deadline, once those in it have been warned."""
    held: tuple[int, ...] = ()
    """In a rematch: the users whose seats are kept for them."""
    held_until: float = 0
    terms: Terms = field(default_factory=Terms)
    called: tuple[int, ...] = ()
    """The users who had asked to hear of the channel's next lobby."""
    latecomers: tuple[int, ...] = ()
    """The users who have taken over a seat, and so have seen a hand."""
    reminded: int | None = None
    """The latest turn whose player was reminded of it."""
    script: tuple[tuple[int, Move], ...] = ()
    """Every move that is to be made, with its seat, if the game has to go one way."""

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
    def is_private(self) -> bool:
        """Says whether it has no channel: one person plays computers, on a panel alone."""
        return not self.channel

    @property
    def moment(self) -> Moment:
        """Returns the game's moment. A private table's clock waits for no channel to see it."""
        moment = self.game.moment(self.state)
        return replace(moment, from_shown=False) if self.is_private else moment

    @property
    def lineup(self) -> Lineup:
        assert self.dealer is not None
        computers = tuple(number for number, seat in enumerate(self.seats) if seat.level)
        return Lineup(len(self.seats), self.dealer, computers)

    @property
    def people(self) -> tuple[int, ...]:
        """Returns the seats that somebody owns."""
        return tuple(number for number, seat in enumerate(self.seats) if seat.is_person)

    @property
    def given_up(self) -> tuple[int, ...]:
        """Returns the seats that lost their owners while they were still in."""
        return self.leavers + self.removed

    @property
    def contenders(self) -> tuple[int, ...]:
        """Returns the seats whose place is still open."""
        return tuple(seat for seat in self.game.still_in(self.state) if seat not in self.given_up)

    @property
    def wallet_stake(self) -> int:
        """Returns what sitting down takes out of a wallet."""
        return self.game.stake(self.rules) if self.staked else 0

    @property
    def slow(self) -> bool:
        return self.timer >= SLOW_TIMER

    @property
    def paused(self) -> bool:
        return self.status is Status.PLAYING and not any(seat.is_here for seat in self.seats)

    @property
    def staked(self) -> bool:
        """Says whether stakes come out of real wallets."""
        computers = any(seat.level for seat in self.seats)
        return self.wallets and not computers and self.game.stake(self.rules) > 0

    @property
    def hints_allowed(self) -> bool:
        alone = sum(seat.level is None for seat in self.seats) < 2
        return (self.hints or alone) and not self.terms.no_hints

    @property
    def prompts(self) -> tuple[Prompt, ...]:
        return self.game.prompts(self.state, self.timer) if self.status is Status.PLAYING else ()

    def seat_of(self, user: int) -> int | None:
        """Returns the seat that a user owns."""
        return next((number for number in self.people if self.seats[number].user == user), None)

    def paid(self, seat: int) -> int:
        if self.state is None:
            return self.game.stake(self.rules)
        return self.game.paid(self.state, seat)

    def names(self, user: int) -> bool:
        """Says whether a user's id is anywhere in an open table."""
        sitting, unseated = (seat.user for seat in self.seats), dict(self.unseated)
        invited = (*self.called, *self.latecomers)
        return user in (*sitting, *unseated, *self.votes, *self.rematch_order, *self.held, *invited)


AnyTable: TypeAlias = Table[Any, Any]
