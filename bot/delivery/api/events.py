"""A planned night as an event of its server. Discord starts and ends such an event by itself."""

import logging
from datetime import UTC, datetime

import discord

from bot.delivery.api.errors import Trouble, Undelivered
from bot.delivery.api.transport import calling_discord

log = logging.getLogger(__name__)

_LONGEST_NAME = 100


class ServerEvents:
    """A night does not depend on its event, so a refusal is only logged."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client

    def may_create(self, guild: int) -> bool:
        server = self._client.get_guild(guild)
        held = server.me.guild_permissions if server and server.me else discord.Permissions()
        return held.create_events

    async def create(
        self, guild: int, channel: int, name: str, description: str, start: float, end: float
    ) -> int | None:
        """Asked again, as after a kill, it gives the event that it made the first time."""
        if (server := self._client.get_guild(guild)) is None or not self.may_create(guild):
            return None
        try:
            for event in await self._ours(server):
                if (event.location, event.start_time) == (_place(guild, channel), _time(start)):
                    return event.id
            return (await self.make(guild, channel, name, description, start, end)).id
        except Undelivered as error:
            log.warning("Server %d gets no event for its night: %s", guild, error)
            return None

    async def make(
        self, guild: int, channel: int, name: str, description: str, start: float, end: float
    ) -> discord.ScheduledEvent:
        """The call itself, which does raise `Undelivered`."""
        if (server := self._client.get_guild(guild)) is None:
            raise Undelivered(Trouble.UNREACHABLE, "no such server")
        async with calling_discord():
            return await server.create_scheduled_event(
                name=name[:_LONGEST_NAME],
                description=description or name,
                start_time=_time(start),
                end_time=_time(end),
                entity_type=discord.EntityType.external,
                privacy_level=discord.PrivacyLevel.guild_only,
                location=_place(guild, channel),
            )

    async def cancel(self, guild: int, event: int) -> None:
        try:
            server = self._client.get_guild(guild)
            for one in await self._ours(server) if server else ():
                if one.id == event:
                    async with calling_discord():
                        await one.delete()
        except Undelivered as error:
            log.warning("Server %d keeps the event of a night that is off: %s", guild, error)

    async def _ours(self, server: discord.Guild) -> list[discord.ScheduledEvent]:
        async with calling_discord():
            events = await server.fetch_scheduled_events(with_counts=False)
        me = self._client.user and self._client.user.id
        return [event for event in events if event.creator_id == me]


def _place(guild: int, channel: int) -> str:
    return f"https://discord.com/channels/{guild}/{channel}"


def _time(at: float) -> datetime:
    return datetime.fromtimestamp(int(at), UTC)
