"""Plays a night on a simulated clock: the real reducers, and people who take a while to decide."""

import heapq
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import count, permutations
from math import inf
from random import Random

from bot.engine.game import AnyGame, Level, Wait
from bot.games import GAMES
from bot.nights import commands as do
from bot.nights import rounds
from bot.nights.games import news_of, opening_of
from bot.nights.messages import IDLE_SHARE
from bot.nights.night import Attendance, Match, Night, Pace
from bot.nights.planning import planned
from bot.nights.scoring import match_places
from bot.nights.step import step
from bot.tables import commands as table_do
from bot.tables.agenda import Task, next_duty
from bot.tables.opening import set_up
from bot.tables.public import Closing
from bot.tables.step import step as table_step
from bot.tables.table import AnyTable

DECISION_SECONDS = 5


class Trick(Enum):
    QUITS = auto()
    """They give up a game in which they stand last, once all have moved, and tap Join at once."""
    DAWDLES = auto()
    """They take nearly the whole timer over every turn."""
    DAWDLES_AHEAD = auto()
    """They do that only while they lead their match."""
    RESTS_AHEAD = auto()
    """They take a break once a win has put them ahead, until the next round."""


@dataclass(frozen=True)
class Person:
    level: Level = Level.NORMAL
    seconds: float = DECISION_SECONDS
    """A decision takes from half to one and a half times this."""
    trick: Trick | None = None
    visits: tuple[tuple[float, float], ...] = ((0, inf),)
    """When they join, and when they tap Break."""


@dataclass
class Measures:
    waits: list[float] = field(default_factory=list)
    """From having no cards, and wanting some, to the next deal or the end of that wish."""
    waits_for_a_seat: list[float] = field(default_factory=list)
    """The same for latecomers to whom no seat could be given, which `waits` leaves out."""
    holding: float = 0
    lengths: dict[str, list[float]] = field(default_factory=dict)
    """Of each game, in seconds."""
    cut_short: int = 0
    deals_among_few: int = 0
    """Those made while at most five were present."""
    not_shared: int = 0
    """Those of them that left out somebody who was free."""
    needless_pairs: int = 0
    met: list[int] = field(default_factory=list)
    alerts: list[int] = field(default_factory=list)
    """Both for each person who was there all night."""

    @property
    def games(self) -> int:
        return sum(map(len, self.lengths.values()))

    @property
    def share_holding(self) -> float:
        return self.holding / (self.holding + sum(self.waits) + sum(self.waits_for_a_seat))


class SimulatedNight:
    """People are numbered from 1. Time alone, before a second person comes, is not measured."""

    def __init__(
        self,
        people: Sequence[Person],
        seed: int,
        measures: Measures | None = None,
        pace: Pace = Pace.BRISK,
        games: Sequence[AnyGame] = tuple(GAMES.values()),
    ) -> None:
        self.people, self.measures = dict(enumerate(people, 1)), measures or Measures()
        self.night = step(planned(1, 1, 1, 0, 60, pace=pace), do.Begin(0), 0)
        self.now, self._games, self._random = 0.0, games, Random(seed)
        self._tables: dict[int, AnyTable] = {}
        self._dealt_at: dict[int, float] = {}
        self._turns: list[tuple[float, int, int, AnyTable]] = []
        self._order, self._look_at = count(), 0.0
        self._doing: dict[int, tuple[str, float]] = {}
        self._seatless: set[int] = set()
        self._resting: set[int] = set()
        self._met: set[tuple[int, ...]] = set()
        self._pings: set[tuple[int, object]] = set()
        self._errands = sorted(self._comings_and_goings(), key=lambda errand: -errand[0])

    def run(self) -> Night:
        while self.night.is_open:
            self.advance()
        for user, person in self.people.items():
            if person.visits[0][0] <= 60 and person.visits[0][1] == inf:
                self.measures.met.append(sum(pair[0] == user for pair in self._met))
                # Beside pings: the DM that becomes their panel, and the champion's message.
                self.measures.alerts.append(2 + sum(ping[0] == user for ping in self._pings))
        return self.night

    def advance(self) -> None:
        """Goes on to the next thing that happens."""
        errand = self._errands[-1][0] if self._errands else inf
        turn = self._turns[0][0] if self._turns else inf
        self.now = min(self._look_at, errand, turn)
        if self.now == errand:
            command = self._errands.pop()[1]
            if not self.night.closing and (isinstance(command, do.Join) or self._is_in(command)):
                self._tell(command)
        elif self.now == turn:
            *_, seat, table = heapq.heappop(self._turns)
            if self._tables.get(table.id) is table:
                self._move(table, seat)
        else:
            self._organise()

    def _is_in(self, command: do.TakeBreak) -> bool:
        return self.night.player(command.user) is not None

    def _organise(self) -> None:
        """Does as the bot's organiser does, with a place for every match."""
        self._tell(do.Lapse())
        if (round_ := self.night.round) and self.now >= rounds.cut_at(self.night, round_):
            for table in list(self._tables.values()):
                self.measures.cut_short += 1
                self._submit(table, table_do.Close(Closing.TIME))
        while self.night.is_open and (
            match := next(rounds.due_matches(self.night, self.now), None)
        ):
            self._deal(match)
        self._look_at = rounds.next_look(self.night, self.now)

    def _deal(self, match: Match) -> None:
        night, number = self.night, self.night.last_table + 1
        present = night.those(Attendance.IN)
        free = {user for user in present if not night.game_of(user)} - {*match.members}
        if len(present) <= 5:
            self.measures.deals_among_few += 1
            self.measures.not_shared += bool(free)
        could_sit = set(rounds.waiting(night)) if not match.is_top else set()
        self.measures.needless_pairs += len(match.members) == 2 and bool(could_sit)
        self._met.update(permutations(match.members, 2))
        opening = opening_of(night, match, self._games, number, "salt")
        self._dealt_at[number] = self.now
        self._keep(set_up(number, opening, self.now, True, self._random.randbytes(32).hex()))

    def _comings_and_goings(self) -> Iterator[tuple[float, do.Join | do.TakeBreak]]:
        for user, person in self.people.items():
            for comes, goes in person.visits:
                yield comes, do.Join(user, f"Player {user}")
                yield goes, do.TakeBreak(user)

    def _keep(self, table: AnyTable) -> None:
        """Plans a table's next move: a person's, unless its own duty comes sooner."""
        before = self._tables.pop(table.id, None)
        if table.is_open and table.clock:
            if table.clock.since is None:
                table = table_step(table, table_do.Shown(table.clock.moment.id), self.now).table
            self._tables[table.id] = table
            duty = next_duty(table)
            at, mover = min([(duty.at if duty else inf, -1), *self._answers(table)])
            heapq.heappush(self._turns, (max(at, self.now), next(self._order), mover, table))
        else:
            lengths = self.measures.lengths.setdefault(table.game_key, [])
            lengths.append(self.now - self._dealt_at[table.id])
        if before is None or (before.is_open, before.seats) != (table.is_open, table.seats):
            self._tell(do.Follow(news_of(table)))
        if not table.is_open:
            self._rest_if_ahead()

    def _answers(self, table: AnyTable) -> Iterator[tuple[float, int]]:
        """Says when each awaited person answers. The same moment always takes them as long."""
        assert table.clock is not None
        for prompt in table.prompts:
            if (seat := table.seats[prompt.seat]).is_here and seat.user:
                person, moment = self.people[seat.user], table.clock.moment
                spread = hash((table.id, moment.id, seat.user)) % 1000 / 1000
                seconds = person.seconds * (0.5 + spread)
                slows = person.trick is Trick.DAWDLES or (
                    person.trick is Trick.DAWDLES_AHEAD and self._leads(seat.user)
                )
                seconds = table.timer - 1 if slows and prompt.wait is Wait.TURN else seconds
                if prompt.wait is Wait.TURN and seconds > IDLE_SHARE * table.timer:
                    self._pings.add((seat.user, (table.id, moment.turn)))
                yield (table.clock.since or 0) + seconds, prompt.seat

    def _move(self, table: AnyTable, seat: int) -> None:
        game, duty = table.game, next_duty(table)
        assert duty
        if seat < 0 and duty.task not in (Task.THINK, Task.STAND_IN):
            return self._submit(table, table_do.Lapse())
        if seat < 0:
            move = game.choose(game.view(table.state, duty.seat), Level.NORMAL, self._random).move
            return self._submit(table, table_do.ComputerMove(duty, move))
        user = table.seats[seat].user or 0
        if self.people[user].trick is Trick.QUITS and _stands_last(table, seat):
            self._submit(table, table_do.Leave(user, confirmed=True))
            return self._tell(do.Join(user, f"Player {user}"))
        move = game.choose(game.view(table.state, seat), self.people[user].level, self._random).move
        return self._submit(table, table_do.Tap(user, move, None))

    def _leads(self, user: int) -> bool:
        match = self.night.match_of(user)
        places = match_places(match) if match else ()
        firsts = [match.scores[at].user for at, place in enumerate(places) if match and place == 1]
        return firsts == [user]

    def _rest_if_ahead(self) -> None:
        for user, person in self.people.items():
            if person.trick is Trick.RESTS_AHEAD and self._leads(user) and self.night.is_open:
                self._resting.add(user)
                self._tell(do.TakeBreak(user))

    def _submit(self, table: AnyTable, command: table_do.Command) -> None:
        self._keep(table_step(table, command, self.now).table)

    def _tell(self, command: do.Command) -> None:
        night = self.night = step(self.night, command, self.now)
        self._look_at = self.now
        if night.round:
            self._pings.update((user, night.round.began_at) for user in night.round.called)
        self._note_what_people_do()
        if self._resting and night.round and self.now >= night.round.last_call and night.is_open:
            self._tell(do.Join(user := self._resting.pop(), f"Player {user}"))

    def _note_what_people_do(self) -> None:
        night, measures = self.night, self.measures
        holding = {one.user for game in night.in_play for one in game.seats if not one.absent}
        wanting = set(night.those(Attendance.IN)) if night.is_open else set()
        if night.round and self.now < night.round.last_call and not night.round.may_end_early:
            self._seatless.update(rounds.waiting(night))
        for user in self.people:
            waits = user in wanting and len(wanting) > 1
            doing = "holding" if user in holding else "waiting" if waits else ""
            did, since = self._doing.get(user, ("", 0))
            if did == doing:
                continue
            self._doing[user] = doing, self.now
            if did == "holding":
                measures.holding += self.now - since
            elif did == "waiting":
                kind = measures.waits_for_a_seat if user in self._seatless else measures.waits
                kind.append(self.now - since)
                self._seatless.discard(user)


def _stands_last(table: AnyTable, seat: int) -> bool:
    """Says whether a seat would be last by itself if the game ended now, well into it."""
    places = table.game.places(table.game.conclude(table.state)) or ()
    others = [places[one] for one in table.contenders if one != seat]
    return table.moves > 4 * len(table.seats) and places[seat] > max(others)
