"""A night on a simulated clock: the real reducers, and people who take a while to decide."""

import heapq
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count
from math import inf
from random import Random

from bot.engine.game import AnyGame, Level
from bot.games import GAMES
from bot.nights import commands as do
from bot.nights.night import Attendance, Night, Phase
from bot.nights.organiser import is_finishing
from bot.nights.planning import planned
from bot.nights.seating import LEAST_PEOPLE, Deal, next_deal, opening_of, waiting
from bot.nights.sitting import sitting_at
from bot.nights.step import step
from bot.tables import commands as table_do
from bot.tables.agenda import Task, next_duty
from bot.tables.opening import set_up
from bot.tables.public import Closing
from bot.tables.step import step as table_step
from bot.tables.table import AnyTable

DECISION_SECONDS = 5


@dataclass(frozen=True)
class Person:
    level: Level = Level.NORMAL
    seconds: float = DECISION_SECONDS
    """A decision. Past the timer, computers play for them, and they tap Join after each game."""
    quits: bool = False
    """They give up a game that is going badly, and tap Join at once."""
    visits: tuple[tuple[float, float], ...] = ((0, inf),)
    """When they join, and when they tap Break."""


@dataclass
class Measures:
    waits: list[float] = field(default_factory=list)
    """From having no cards, and wanting some, to the next deal or the end of that wish."""
    holding: float = 0
    sizes: list[int] = field(default_factory=list)
    quits: int = 0

    @property
    def share_holding(self) -> float:
        return self.holding / (self.holding + sum(self.waits))


class SimulatedNight:
    """People are numbered from 1."""

    def __init__(
        self,
        people: Sequence[Person],
        seed: int,
        measures: Measures | None = None,
        minutes: int = 60,
        games: Sequence[AnyGame] = tuple(GAMES.values()),
    ) -> None:
        self.people, self.measures = dict(enumerate(people, 1)), measures or Measures()
        self.night = step(planned(1, 1, 1, 0, minutes), do.Begin(0), 0)
        self.now, self._games, self._random = 0.0, games, Random(seed)
        self._tables: dict[int, AnyTable] = {}
        self._turns: list[tuple[float, int, int, AnyTable]] = []
        self._order, self._queue = count(), 0
        self._since: dict[int, tuple[str, float]] = {}
        self._errands = sorted(self._comings_and_goings(), key=lambda errand: -errand[0])

    def run(self) -> Night:
        while self.night.is_open:
            self.advance()
        return self.night

    def advance(self) -> None:
        """To the next thing that happens."""
        night = self.night
        deal = self._next_deal()
        limit = night.ends_at if night.phase is Phase.ON else night.cut_at
        dealing = max(self.now, deal.at) if deal else inf
        errand = self._errands[-1][0] if self._errands else inf
        turn = self._turns[0][0] if self._turns else inf
        self.now = min(limit, dealing, errand, turn)
        if self.now == limit and night.phase is Phase.ON:
            self._tell(do.Lapse())
        elif self.now == limit:
            self._submit(next(iter(self._tables.values())), table_do.Close(Closing.TIME))
        elif self.now == errand:
            command = self._errands.pop()[1]
            if night.phase is Phase.ON:
                self._tell(command)
        elif self.now == turn:
            *_, seat, table = heapq.heappop(self._turns)
            if self._tables.get(table.id) is table:
                self._move(table, seat)
        elif deal:
            self.measures.sizes.append(len(deal.players))
            opening = opening_of(night, deal, night.last_table + 1, "salt")
            seed = self._random.randbytes(32).hex()
            self._keep(set_up(night.last_table + 1, opening, self.now, True, seed))

    def _next_deal(self) -> Deal | None:
        if self._queue < LEAST_PEOPLE:
            return None
        finishing = any(map(is_finishing, self._tables.values()))
        return next_deal(self.night, self._games, self.now, finishing)

    def _comings_and_goings(self) -> Iterator[tuple[float, do.Command]]:
        for user, person in self.people.items():
            for comes, goes in person.visits:
                yield comes, do.Join(user, f"Player {user}")
                yield goes, do.TakeBreak(user)

    def _keep(self, table: AnyTable) -> None:
        """A person answers a while after the clock began, unless the table's own duty is sooner."""
        before, self._tables[table.id] = self._tables.get(table.id), table
        if not table.is_open:
            del self._tables[table.id]
        elif table.clock and table.clock.since is None:
            table = table_step(table, table_do.Shown(table.clock.moment.id), self.now).table
            self._tables[table.id] = table
        if table.clock and (duty := next_duty(table)):
            turns = [(duty.at, -1)]
            for prompt in table.prompts:
                if (seat := table.seats[prompt.seat]).is_here and seat.user:
                    turns.append(
                        ((table.clock.since or 0) + self.people[seat.user].seconds, prompt.seat)
                    )
            at, mover = min(turns)
            heapq.heappush(self._turns, (max(at, self.now), next(self._order), mover, table))
        if before is None or _outline(before) != _outline(table):
            self._tell(do.Follow(sitting_at(table)))
            if self.night.phase is Phase.LAST_GAMES:
                self._tell(do.Lapse())

    def _move(self, table: AnyTable, seat: int) -> None:
        game, duty = table.game, next_duty(table)
        assert duty
        if seat < 0 and duty.task not in (Task.THINK, Task.STAND_IN):
            return self._submit(table, table_do.Lapse())
        if seat < 0:
            move = game.choose(game.view(table.state, duty.seat), Level.NORMAL, self._random).move
            return self._submit(table, table_do.ComputerMove(duty, move))
        user = table.seats[seat].user or 0
        if self.people[user].quits and _is_losing(table, seat):
            self.measures.quits += 1
            self._submit(table, table_do.Leave(user, confirmed=True))
            return self._rejoin(user)
        view = game.view(table.state, seat)
        move = game.choose(view, self.people[user].level, self._random).move
        return self._submit(table, table_do.Tap(user, move, None))

    def _submit(self, table: AnyTable, command: table_do.Command) -> None:
        self._keep(table_step(table, command, self.now).table)

    def _rejoin(self, user: int) -> None:
        if self.night.phase is Phase.ON:
            self._tell(do.Join(user, f"Player {user}"))

    def _tell(self, command: do.Command) -> None:
        night = self.night = step(self.night, command, self.now)
        self._queue = len(waiting(night))
        holding = {user for sitting in night.sittings for user in sitting.holding}
        for player in night.players:
            if night.phase is not Phase.ON:
                doing = "nothing"
            elif player.user in holding:
                doing = "holding"
            else:
                doing = "waiting" if player.attendance is Attendance.IN else "nothing"
            self._note(player.user, doing)
        for player in night.players:
            if player.attendance is Attendance.AWAY and player.user not in holding:
                return self._rejoin(player.user)
        return None

    def _note(self, user: int, doing: str) -> None:
        did, since = self._since.get(user, ("nothing", 0))
        if did != doing:
            self._since[user] = doing, self.now
            if did == "waiting":
                self.measures.waits.append(self.now - since)
            elif did == "holding":
                self.measures.holding += self.now - since


def _outline(table: AnyTable) -> object:
    """What a night cares about."""
    return table.is_open, table.seats, table.contenders


def _is_losing(table: AnyTable, seat: int) -> bool:
    """Somebody is about to be out, and this seat would be last if the game ended now."""
    game = table.game
    places = game.places(game.conclude(table.state)) or ()
    others = [places[one] for one in table.contenders if one != seat]
    return is_finishing(table) and places[seat] > max(others)
