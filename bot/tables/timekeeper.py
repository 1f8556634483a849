"""Carries out each table's agenda, and keeps downtime from counting against anybody."""

import logging
from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import partial

from bot.engine.game import Level
from bot.engine.refusal import Refusal
from bot.storage.database import Database
from bot.storage.errors import StorageError
from bot.tables.agenda import Duty, Task, next_duty
from bot.tables.commands import Command, ComputerMove, Lapse, Resume
from bot.tables.hall import Hall
from bot.tables.table import AnyTable
from bot.tables.thinker import Thinker
from bot.tables.time import Alarms

log = logging.getLogger(__name__)

RETRY_SECONDS = 5
OVERSLEPT_SECONDS = 20
"""A deadline that is noticed this late was slept through: a lid was shut, or the disk was full."""
PULSE_SECONDS = 2
_ALIVE = "alive_at"


class Timekeeper:
    def __init__(self, hall: Hall, database: Database, alarms: Alarms, thinker: Thinker) -> None:
        self._hall, self._database, self._alarms, self._thinker = hall, database, alarms, thinker
        self._duties: dict[int, Duty] = {}
        self._down_since: dict[int, float] = {}
        """The tables whose players cannot reach the bot."""
        self._pulse_at = float("inf")
        hall.watchers.append(self._schedule)

    async def take_over(self, saved: dict[int, float]) -> None:
        """Hold the tables of the last run, given when each was saved, until `resume`."""
        alive = max(await self._database.recall(_ALIVE) or 0, *saved.values(), 0)
        self._down_since = dict.fromkeys(saved, alive)

    def suspend(self, affected: Callable[[AnyTable], bool]) -> None:
        for table in filter(affected, self._hall):
            self._down_since.setdefault(table.id, self._alarms.now())
            self._schedule(table)

    async def resume(self, affected: Callable[[AnyTable], bool]) -> None:
        for table in filter(affected, self._hall):
            if (since := self._down_since.get(table.id)) is None:
                continue
            try:
                await self._hall.submit(table.id, Resume(since))
            except (Refusal, StorageError) as error:
                log.warning("Table %d could not be given its time back: %s", table.id, error)
            self._down_since.pop(table.id, None)
            self._schedule(self._hall.get(table.id) or table)

    async def note_alive(self) -> None:
        """Mark the latest time known not to be downtime."""
        with suppress(StorageError):
            now = self._alarms.now()
            await self._database.remember(_ALIVE, min(self._down_since.values(), default=now))

    def _schedule(self, table: AnyTable) -> None:
        duty = None if table.id in self._down_since else next_duty(table)
        if not table.is_open:
            self._down_since.pop(table.id, None)
        if duty is None:
            self._duties.pop(table.id, None)
            self._alarms.cancel(_key(table.id))
        elif duty != self._duties.get(table.id):
            self._duties[table.id] = duty
            self._alarms.set(_key(table.id), duty.at, partial(self._carry_out, table.id, duty))
            self._plan_pulse(duty.at)

    async def _carry_out(self, table_id: int, duty: Duty) -> None:
        if (table := self._hall.get(table_id)) is None:
            return
        try:
            await self._hall.submit(table_id, await self._command(table, duty))
        except Exception as error:
            if self._duties.get(table_id) != duty:
                return  # A player got there first.
            if isinstance(error, StorageError):
                log.error("Table %d is waiting for the database: %s", table_id, error)
            else:
                log.exception("Table %d could not move by itself", table_id)
        if self._duties.get(table_id) == duty:
            again = partial(self._carry_out, table_id, duty)
            self._alarms.set(_key(table_id), self._alarms.now() + RETRY_SECONDS, again)

    async def _command(self, table: AnyTable, duty: Duty) -> Command:
        if self._alarms.now() - duty.at > OVERSLEPT_SECONDS:
            return Resume(min(duty.at, await self._database.recall(_ALIVE) or duty.at))
        if duty.task in (Task.THINK, Task.STAND_IN):
            level = table.seats[duty.seat].level or Level.NORMAL
            return ComputerMove(duty, (await self._thinker.choose(table, duty.seat, level)).move)
        return Lapse()

    def _plan_pulse(self, deadline: float) -> None:
        """Pulse faster as a deadline nears. A crash then gives back a little extra, never less."""
        now = self._alarms.now()
        at = now + max(PULSE_SECONDS, (deadline - now) / 8)
        if at < self._pulse_at:
            self._pulse_at = at
            self._alarms.set("pulse", at, self._pulse)

    async def _pulse(self) -> None:
        overslept = self._alarms.now() - self._pulse_at > OVERSLEPT_SECONDS
        self._pulse_at = float("inf")
        if self._duties:
            self._plan_pulse(min(duty.at for duty in self._duties.values()))
        if not overslept:
            await self.note_alive()


def _key(table: int) -> Hashable:
    return ("duty", table)
