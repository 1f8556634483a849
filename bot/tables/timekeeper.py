"""Carries out each table's agenda, and keeps downtime from counting against anybody.

Downtime is any time in which a table's players could not have moved: the process was not running,
the machine slept, the gateway or the server was away, the disk would take nothing, or Discord
would not show them their turn.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable, Iterable
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Protocol

from bot.engine.game import Level
from bot.engine.refusal import Refusal
from bot.storage.database import Database
from bot.storage.errors import StorageError
from bot.tables.agenda import Duty, Task, next_duty
from bot.tables.commands import Close, Command, ComputerMove, Lapse, Resume
from bot.tables.public import Closing, Status
from bot.tables.registry import TableRegistry
from bot.tables.table import AnyTable
from bot.tables.thinker import Thinker

log = logging.getLogger(__name__)

RETRY_SECONDS = 5
OVERSLEPT_SECONDS = 20
"""An alarm that rings this late was slept through, as when a lid is shut."""
PULSE_SECONDS = 2
MOST_FAULTS = 3
"""In a row. A table that cannot move is closed, so that its channel and stakes are freed."""
_ALIVE = "alive_at"


class Alarms(Protocol):
    """Is what tables need of a clock."""

    def now(self) -> float:
        """Returns the time in Unix seconds."""

    def set(self, key: Hashable, at: float, job: Callable[[], Awaitable[None]]) -> None:
        """Runs a job at a time, in place of any that has this key."""

    def cancel(self, key: Hashable) -> None: ...


class Timekeeper:
    def __init__(
        self, registry: TableRegistry, database: Database, alarms: Alarms, thinker: Thinker
    ) -> None:
        self._registry, self._database = registry, database
        self._alarms, self._thinker = alarms, thinker
        self._duties: dict[int, Duty] = {}
        self._waits: dict[int, float] = {}
        """How far off each duty was when it came up."""
        self._down_since: dict[int, float] = {}
        """The tables whose clocks are stopped, and are owed the time since."""
        self._out_of_reach: set[int] = set()
        """Those of them that must wait for `resume`."""
        self._unseen: set[int] = set()
        """Those of them that must wait for `release`."""
        self._giving_back = asyncio.Lock()
        self._alive_at = 0.0
        """The latest time at which the bot is known to have been awake and able to save."""
        self._pulse_at = float("inf")
        self.checks: list[Callable[[AnyTable], Awaitable[None]]] = []
        """Awaited before a deadline that people could have met. Each may `suspend` the table."""
        registry.watchers.append(self._on_saved)

    async def take_over(self, saved: dict[int, float]) -> None:
        """Holds the tables of the last run, given when each was saved, until `resume`."""
        alive = await self.last_alive() or 0
        self._down_since = {table: max(alive, at) for table, at in saved.items()}
        self._out_of_reach = set(saved)
        self._alive_at = self._alarms.now()

    async def last_alive(self) -> float | None:
        """Returns the latest time that was stored as no downtime."""
        alive: float | None = await self._database.recall(_ALIVE)
        return alive

    def hold(self, table: AnyTable, since: float) -> None:
        """Stops the clock of a table whose turn could not be shown."""
        self._unseen.add(table.id)
        self._stop([table], since)

    async def release(self, tables: set[int]) -> None:
        self._unseen -= tables
        await self._give_time_back()

    def suspend(self, affected: Callable[[AnyTable], bool], since: float | None = None) -> None:
        tables = list(filter(affected, self._registry))
        self._out_of_reach.update(table.id for table in tables)
        self._stop(tables, self._alarms.now() if since is None else since)

    async def resume(self, affected: Callable[[AnyTable], bool]) -> None:
        self._out_of_reach.difference_update(table.id for table in filter(affected, self._registry))
        await self._give_time_back()

    async def note_alive(self, unless_within: float = 0) -> bool:
        """Stores the latest time known not to be downtime. False if it could not be saved."""
        now = self._alarms.now()
        if now < self._alive_at + unless_within:
            return True
        try:
            await self._database.remember(_ALIVE, min(self._down_since.values(), default=now))
        except StorageError:
            return False
        self._alive_at = now
        return True

    @asynccontextmanager
    async def clocks_stopped(self) -> AsyncIterator[None]:
        """Stops every clock for a block, and gives the time back. Suspended tables stay so."""
        async with self._giving_back:
            self._stop(self._registry, self._alarms.now())
            try:
                yield
            finally:
                self._interrupt((), 0)

    def _interrupt(self, tables: Iterable[AnyTable], wait: float) -> None:
        """Stops the clocks of tables where nobody could move, and after a wait gives time back."""
        self._stop(tables, self._alive_at)
        self._alarms.set("owed", self._alarms.now() + wait, self._give_time_back)

    def _stop(self, tables: Iterable[AnyTable], since: float) -> None:
        for table in tables:
            self._down_since.setdefault(table.id, since)
            self._schedule(table)

    async def _give_time_back(self) -> None:
        async with self._giving_back:
            owed = sorted(self._down_since.keys() - self._out_of_reach - self._unseen)
            if not all(await asyncio.gather(*map(self._restart, owed))):
                self._interrupt((), RETRY_SECONDS)

    async def _restart(self, table_id: int) -> bool:
        """Restarts a table's clock. Returns False if that could not be saved."""
        try:
            with suppress(Refusal):
                await self._registry.submit(table_id, Resume(self._down_since.get(table_id, 0)))
        except StorageError:
            return False
        self._down_since.pop(table_id, None)
        if table := self._registry.get(table_id):
            if table_id in self._out_of_reach or table_id in self._unseen:
                self._down_since[table_id] = self._alarms.now()
            self._schedule(table)
        return True

    def _on_saved(self, table: AnyTable) -> None:
        if not table.is_open:
            self._down_since.pop(table.id, None)
            self._out_of_reach.discard(table.id)
        self._schedule(table)

    def _schedule(self, table: AnyTable) -> None:
        duty = None if table.id in self._down_since else next_duty(table)
        if duty is None:
            self._duties.pop(table.id, None)
            self._waits.pop(table.id, None)
            self._alarms.cancel(_key(table.id))
        elif duty != self._duties.get(table.id):
            now = self._alarms.now()
            self._duties[table.id], self._waits[table.id] = duty, duty.at - now
            self._plan(table.id, duty, max(duty.at, now))
            self._plan_pulse([table.id])
            if any(seat.level is Level.HARD for seat in table.seats):
                self._thinker.warm_up()

    def _plan(self, table_id: int, duty: Duty, at: float, faults: int = 0) -> None:
        self._alarms.set(_key(table_id), at, partial(self._carry_out, table_id, duty, at, faults))

    async def _carry_out(self, table_id: int, duty: Duty, at: float, faults: int) -> None:
        table = self._registry.get(table_id)
        if table is None or self._duties.get(table_id) != duty or self._overslept(at):
            return
        if _awaits_people(table):
            for check in self.checks:
                await check(table)
            table = self._registry.get(table_id)
            if table is None or self._duties.get(table_id) != duty:
                return
        try:
            stuck = faults >= MOST_FAULTS
            command = Close(Closing.FAULT) if stuck else await self._command(table, duty)
            await self._registry.submit(table_id, command)
        except Exception as error:
            if self._duties.get(table_id) != duty:
                return  # A player got there first.
            if isinstance(error, StorageError):
                log.error("Table %d is waiting for the database: %s", table_id, error)
                self._interrupt([table], RETRY_SECONDS)
            else:
                log.exception("Table %d could not move by itself", table_id)
                faults += 1
        if self._duties.get(table_id) == duty:
            self._plan(table_id, duty, self._alarms.now() + RETRY_SECONDS, faults)

    async def _command(self, table: AnyTable, duty: Duty) -> Command:
        if duty.task in (Task.THINK, Task.STAND_IN):
            level = table.seats[duty.seat].level or Level.NORMAL
            return ComputerMove(duty, (await self._thinker.choose(table, duty.seat, level)).move)
        return Lapse()

    def _overslept(self, due: float) -> bool:
        """Says whether an alarm was slept through, and if so gives every table its time back."""
        overslept = self._alarms.now() - due > OVERSLEPT_SECONDS
        if overslept:
            self._interrupt(self._registry, 0)
        return overslept

    def _plan_pulse(self, tables: Iterable[int]) -> None:
        """Plans the next note of life: sooner near a deadline, so a crash costs nobody time."""
        now = self._alarms.now()

        def pause(table: int) -> float:
            duty, wait = self._duties[table], self._waits[table]
            shortest = wait / (3 if duty.task is Task.GIVE_UP else 16)
            return max(PULSE_SECONDS, shortest, (duty.at - now) / 3)

        at = now + min(map(pause, tables), default=float("inf"))
        if at < self._pulse_at:
            self._pulse_at = at
            self._alarms.set("pulse", at, partial(self._pulse, at))

    async def _pulse(self, at: float) -> None:
        self._pulse_at = float("inf")
        self._overslept(at)
        self._plan_pulse(self._duties)
        if not await self.note_alive():
            log.error("The database takes no writes. Every table's clock waits until it does")
            self._interrupt(self._registry, RETRY_SECONDS)


def _awaits_people(table: AnyTable) -> bool:
    if table.status is Status.LOBBY or table.paused:
        return True
    return any(table.seats[prompt.seat].is_here for prompt in table.prompts)


def _key(table: int) -> Hashable:
    return ("duty", table)
