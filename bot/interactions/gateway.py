"""Finds out whether players can be heard, since a connection may die without a word."""

import logging
from collections.abc import Awaitable, Callable
from functools import partial

import discord

from bot.alarms import Alarms

log = logging.getLogger(__name__)

RECENT_SECONDS = 1
"""A shard heard from this lately is not asked. It may send two frames a second."""
STALLED_SECONDS = 3
"""A tap that takes this long to arrive has failed on its player's screen."""
NOTICED_WITHIN = 90
"""discord.py drops a connection after 60 seconds of silence, and takes up to 10 to close it."""
_SETTLED = "gateway_settled"


class GatewayWatch:
    """Heartbeats come 40 seconds apart, so it asks a question that the gateway answers at once."""

    def __init__(
        self,
        client: discord.Client,
        alarms: Alarms,
        on_stall: Callable[[int, float], Awaitable[None]],
    ) -> None:
        """Tells `on_stall` of a shard that answered late, and when it was last heard before."""
        self._client, self._alarms, self._on_stall = client, alarms, on_stall
        self._heard: dict[int, float] = {}
        self._asked_at: dict[int, float] = {}
        """The shards that have yet to answer."""

    def shard_of(self, guild: int | None) -> int:
        return ((guild or 0) >> 22) % (self._client.shard_count or 1)

    def note(self, shard: int) -> None:
        self._heard[shard] = self._alarms.now()

    def last_alive(self, shard: int) -> float:
        return max(self._heard.get(shard, 0), self._alarms.now() - NOTICED_WITHIN)

    async def confirm(self, shard: int) -> None:
        """Returns once the shard is known to be alive, or known to have been lost."""
        now = self._alarms.now()
        if shard not in self._asked_at:
            if now - self.last_alive(shard) <= RECENT_SECONDS or not (guild := self._any_on(shard)):
                return
            self._asked_at[shard] = now
            self._alarms.set(
                ("gateway", shard), now + NOTICED_WITHIN, partial(self._give_up, shard)
            )
            self._alarms.spawn(self._ask(guild, now))
        await self._client.wait_for(_SETTLED, check=lambda settled: settled == shard)

    def stop_waiting(self, shard: int) -> None:
        self._alarms.cancel(("gateway", shard))
        self._asked_at.pop(shard, None)
        self._client.dispatch(_SETTLED, shard)

    async def _ask(self, guild: discord.Guild, asked_at: float) -> None:
        shard, alive_at = guild.shard_id, self.last_alive(guild.shard_id)
        try:
            # Asking for members by id needs no privileged intent.
            await guild.query_members(user_ids=[guild.me.id], cache=False)
        except (OSError, discord.ConnectionClosed):
            return
        if self._asked_at.get(shard) == asked_at:
            self.note(shard)
            if self._alarms.now() - asked_at > STALLED_SECONDS:
                await self._on_stall(shard, alive_at)
            self.stop_waiting(shard)

    async def _give_up(self, shard: int) -> None:
        """Stops waiting: discord.py has kept the connection, so heartbeats are getting through."""
        log.warning("Shard %d left a question unanswered, which has delayed turn timers", shard)
        self.note(shard)
        self.stop_waiting(shard)

    def _any_on(self, shard: int) -> discord.Guild | None:
        guilds = (one for one in self._client.guilds if one.shard_id == shard)
        return next((one for one in guilds if not one.unavailable and one.me), None)
