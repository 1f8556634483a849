"""Simulates members who come to every night, and play as normal computers do."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from random import uniform

import simcord

from bot.engine.game import Level
from bot.engine.refusal import Refusal
from bot.interactions.services import Services
from bot.nights.registry import NightRegistry
from bot.tables.commands import Tap
from bot.tables.table import AnyTable

_SECONDS_A_DECISION = 1.5, 3.5


class Guests:
    def __init__(
        self, services: Services, nights: NightRegistry, members: Sequence[simcord.MemberActor]
    ) -> None:
        self.members, self._services, self._nights = members, services, nights
        self._users = {member.id for member in members}
        self._invited: set[int] = set()
        services.registry.watchers.append(self._schedule_moves)

    async def join_night(self, channel: simcord.ChannelHandle) -> None:
        night = self._nights.running_in(channel.id)
        if night and night.id not in self._invited:
            self._invited.add(night.id)
            for member in self.members:
                await member.slash(channel, "night join")

    def _schedule_moves(self, table: AnyTable) -> None:
        alarms = self._services.alarms
        for prompt in table.prompts:
            key = ("guest", table.id, prompt.seat)
            if table.seats[prompt.seat].user in self._users and not alarms.is_set(key):
                at = alarms.now() + uniform(*_SECONDS_A_DECISION)
                alarms.set(key, at, partial(self._move, table.id, prompt.seat))

    async def _move(self, number: int, seat: int) -> None:
        table = self._services.registry.get(number)
        if table and any(prompt.seat == seat for prompt in table.prompts):
            choice = await self._services.thinker.choose(table, seat, Level.NORMAL)
            with suppress(Refusal):  # The table has moved on, and so they are asked again.
                tap = Tap(table.seats[seat].user or 0, choice.move, None)
                await self._services.registry.submit(number, tap)
