"""The contract between a game and everything else.

Secrets are types. A game's `State` holds everything, its `View` what one seat knows, and its
`Board` what the channel knows. Every `Event` is public.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from random import Random
from typing import Any, ClassVar, Generic, TypeAlias, TypeVar

from pydantic import BaseModel, ConfigDict

from bot.engine.cards import Cards, Rank, Suit
from bot.engine.chance import Chance


class HouseRules(BaseModel):
    """A game's options. Its command's options and its lobby's form are made from the fields."""

    model_config = ConfigDict(frozen=True, extra="forbid")


@dataclass(frozen=True, slots=True)
class Lineup:
    """Who sits at a deal: how many seats there are, which deals, and which are computers."""

    seats: int
    dealer: int
    computers: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Move:
    verb: str
    cards: Cards = ()
    rank: Rank | None = None
    groups: tuple[Cards, ...] = ()
    suit: Suit | None = None


# Moves that only the table makes. They are in the record so that a replay needs nothing else.
RESIGN = Move("resign")
REMOVE = Move("remove")
"""A moderator took the seat from its owner."""
CONCLUDE = Move("conclude")
CALL_OFF = Move("call_off")
"""The game stops short, and those who are still in share a place."""
TIME_UP = Move("time_up")
"""The game ends as it stands."""
TAKE_OVER = Move("take_over")
"""A latecomer plays a computer's seat, until they `HAND_BACK`. The game is not told."""
HAND_BACK = Move("hand_back")
TABLE_MOVES = (RESIGN, REMOVE, CONCLUDE, CALL_OFF, TIME_UP, TAKE_OVER, HAND_BACK)


@dataclass(frozen=True, slots=True)
class Event:
    """Something that the whole table saw."""

    kind: str
    seat: int | None = None
    cards: Cards = ()
    rank: Rank | None = None
    amount: int = 0
    other: int | None = None
    suit: Suit | None = None


Events: TypeAlias = tuple[Event, ...]


class Wait(StrEnum):
    """How the table waits for a prompt, and what it does if no answer comes."""

    TURN = "turn"
    """Runs on the turn timer. Silence is a missed turn, and a computer moves."""
    FORCED = "forced"
    """A turn with one possible move, which makes itself after a while if there is a timer."""
    WINDOW = "window"
    """Runs with or without a timer. Silence means the default, and is no missed turn."""


@dataclass(frozen=True, slots=True)
class Prompt:
    """An answer that the game is waiting for."""

    seat: int
    wait: Wait = Wait.TURN
    default: Move | None = None
    seconds: float = 0
    """How long a window lasts."""
    head_start: float = 0
    """How long computers hold back while a person has yet to answer the same window."""


@dataclass(frozen=True, slots=True)
class Moment:
    """Where a game stands in time. Its prompts share one clock."""

    id: int
    """Named by controls: one that was drawn for an earlier id is stale."""
    turn: int
    """The same all through one player's turn, however many steps that takes."""
    phase: str = ""
    """The clock starts again when this or the id changes."""
    from_shown: bool = False
    """The clock waits until the channel has seen this moment."""


class Level(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"


@dataclass(frozen=True, slots=True)
class Choice:
    """A computer's move, and a key to the reason for it."""

    move: Move
    reason: str


@dataclass(frozen=True, slots=True)
class Appraisal:
    """A review's judgement of a move, beside the one that a hard computer would have made."""

    better: Choice
    """Hard's move, which is the very move that was made if hard might have made that."""
    loss: float
    """What the move gave away on average: places, unless the game's presenter says otherwise.

    For a move of hard's own it is below zero, by as much as hung on the choice.
    """
    noise: float
    """The most that the loss could be by luck, or by the roughness of the judgement."""

    @property
    def is_mistake(self) -> bool:
        return self.loss > self.noise

    @property
    def is_sound(self) -> bool:
        return self.loss <= 0


RulesT = TypeVar("RulesT", bound=HouseRules)
StateT = TypeVar("StateT")
ViewT = TypeVar("ViewT")
BoardT = TypeVar("BoardT")


class Game(ABC, Generic[RulesT, StateT, ViewT, BoardT]):
    """The rules of one game: pure functions of frozen values."""

    key: ClassVar[str]
    revision: ClassVar[int]
    """Raised when the same moves would give another game. Stored with every table."""
    earlier: ClassVar[Sequence["AnyGame"]] = ()
    """The revisions before this one, for the tables and exports that name them."""
    seats: ClassVar[Sequence[int]]
    """The numbers of players that it can be dealt to, lowest first."""
    presets: ClassVar[Mapping[str, Mapping[str, Any]]]
    for_points: ClassVar[Mapping[str, Any]] = {}
    """The house rules that it takes, beyond the quick preset, to be fair in a contest."""
    for_a_break: ClassVar[Mapping[str, Any]] = {}
    """The house rules that make it last only a few minutes against computers."""
    appraises: ClassVar[bool] = False
    """It has an `appraise` of its own, so its games can be reviewed."""
    rules_type: type[RulesT]
    state_type: type[StateT]

    @abstractmethod
    def deal(self, rules: RulesT, lineup: Lineup, chance: Chance) -> tuple[StateT, Events]:
        """Returns the first state and its events."""

    @abstractmethod
    def apply(self, state: StateT, seat: int, move: Move, chance: Chance) -> tuple[StateT, Events]:
        """Returns the state after a move, and its events. Raises `Refusal` if it is not legal."""

    @abstractmethod
    def conclude(self, state: StateT) -> StateT:
        """Ends the game now, placing those still in as they stand."""

    @abstractmethod
    def moment(self, state: StateT) -> Moment:
        """Returns where the game stands in time, which decides when old buttons go stale."""

    @abstractmethod
    def prompts(self, state: StateT, timer: int) -> tuple[Prompt, ...]:
        """Returns the awaited answers, in the order in which computers should give them.

        There is at least one until the game is over.
        """

    @abstractmethod
    def view(self, state: StateT, seat: int) -> ViewT:
        """Returns what one seat knows. Every game's view has the seat's cards as `hand`."""

    @abstractmethod
    def board(self, state: StateT) -> BoardT:
        """Returns what the whole channel knows."""

    @abstractmethod
    def still_in(self, state: StateT) -> tuple[int, ...]:
        """Returns the seats whose place is not settled yet."""

    @abstractmethod
    def places(self, state: StateT) -> tuple[int, ...] | None:
        """Returns each seat's place from 1, or None until the game is over."""

    @abstractmethod
    def choose(self, view: ViewT, level: Level, random: Random) -> Choice:
        """Returns a computer's answer to its seat's open prompt."""

    def appraise(self, view: ViewT, move: Move, random: Random) -> Appraisal | None:
        """Judges a legal move by what its seat could see. None if nothing hung on it."""
        return None

    def resign(self, state: StateT, seat: int, chance: Chance) -> tuple[StateT, Events]:
        """Applies the departure of a seat's owner. By default a computer plays the hand out."""
        return state, ()

    def bow_out(self, state: StateT, seat: int) -> Move | None:
        """Returns a move by which the seat can drop out now and keep its place, if it has one."""
        return None

    def only_move(self, state: StateT, prompt: Prompt) -> Move | None:
        """Returns the answer to an open prompt, if it leaves nothing to choose."""
        return prompt.default if prompt.wait is Wait.FORCED else None

    def crossing(self, state: StateT, move: Move) -> float | None:
        """Returns for how many seconds a typed move may have been meant for the moment before.

        They count from when this moment was shown. None means that the move cannot be mistaken.
        """
        return None

    def feats(self, state: StateT, seat: int) -> Mapping[str, int]:
        """Returns the counts that a finished game adds to a player's record, beside the place."""
        return {}

    def highlights(self, state: StateT, seat: int) -> Mapping[str, int]:
        """Scores, by kind, what is worth retelling of a seat's game. Higher is better."""
        return {}

    def burden(self, state: StateT, seat: int) -> int:
        """Returns the cards or points that a finished game leaves a seat with. Less is better."""
        view: Any = self.view(state, seat)
        return len(view.hand)

    def for_a_night(self, timer: int) -> Mapping[str, Any]:
        """Returns the house rules, beyond `short_rules`, that suit a night with this timer."""
        return {}

    def stake(self, rules: RulesT) -> int:
        """Returns what it costs to sit down."""
        return 0

    def paid(self, state: StateT, seat: int) -> int:
        """Returns what the seat has put in the pot."""
        return 0

    def fee(self, state: StateT, seat: int) -> int:
        """Returns what the seat is being invited to pay now."""
        return 0

    def leaders(self, state: StateT) -> tuple[int, ...]:
        """Returns the seats with most to lose if a game for chips is called off."""
        return ()

    def short_rules(self, preset: str = "quick") -> RulesT:
        """Returns house rules that are fair in a contest, and end a game in a few minutes."""
        return self.rules_type(
            **{**self.presets.get(preset, {}), **self.for_points, **self.for_a_break}
        )

    def seats_short(self, seated: int) -> int:
        """Returns how many more must sit down before the cards can be dealt."""
        return min(count for count in self.seats if count >= seated) - seated

    def advance(
        self, state: StateT, seat: int, move: Move, chance: Chance
    ) -> tuple[StateT, Events]:
        """Applies any recorded move, including those that only a table makes."""
        if move in (CONCLUDE, CALL_OFF, TIME_UP):
            return self.conclude(state), ()
        if move in (RESIGN, REMOVE):
            return self.resign(state, seat, chance)
        if move in (TAKE_OVER, HAND_BACK):
            return state, ()
        return self.apply(state, seat, move, chance)


AnyGame: TypeAlias = Game[Any, Any, Any, Any]
