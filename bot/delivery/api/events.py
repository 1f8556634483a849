"""Makes the calls that keep a server's scheduled events. Each raises `Undelivered`."""

from dataclasses import dataclass
from datetime import UTC, datetime

import discord

from bot.delivery.api.errors import Trouble, Undelivered
from bot.delivery.api.transport import calling_discord


@dataclass(frozen=True, slots=True)
class Listing:
    """Describes an event in a text channel. Discord starts and ends such an event by itself."""

    guild: int
    channel: int
    name: str
    description: str
    start: float
    end: float

    @property
    def location(self) -> str:
        return f"https://discord.com/channels/{self.guild}/{self.channel}"


class ServerEvents:
    def __init__(self, client: discord.Client) -> None:
        self._client = client

    def may_create(self, guild: int) -> bool:
        server = self._client.get_guild(guild)
        held = server.me.guild_permissions if server and server.me else discord.Permissions()
        return held.create_events

    def is_public(self, channel: int) -> bool:
        """Says whether every member can see a channel, as every member sees an event."""
        found = self._client.get_channel(channel)
        if not isinstance(found, discord.TextChannel):
            return False
        return found.permissions_for(found.guild.default_role).view_channel

    async def create(self, listing: Listing) -> int:
        """Makes an event. Asked again, as after a kill, it finds the one that it made."""
        for event in await self._ours(listing.guild):
            if (event.location, event.start_time) == (listing.location, _time(listing.start)):
                return event.id
        async with calling_discord():
            event = await self._server(listing.guild).create_scheduled_event(
                name=listing.name,
                description=listing.description,
                start_time=_time(listing.start),
                end_time=_time(listing.end),
                entity_type=discord.EntityType.external,
                privacy_level=discord.PrivacyLevel.guild_only,
                location=listing.location,
            )
        return event.id

    async def update(self, event: int, listing: Listing) -> None:
        """Brings an event up to date, unless somebody has deleted it."""
        wanted = listing.name, _time(listing.start), _time(listing.end)
        found = await self._find(listing.guild, event)
        if found and (found.name, found.start_time, found.end_time) != wanted:
            async with calling_discord():
                await found.edit(name=wanted[0], start_time=wanted[1], end_time=wanted[2])

    async def delete(self, guild: int, event: int) -> None:
        if found := await self._find(guild, event):
            async with calling_discord():
                await found.delete()

    async def interested(self, guild: int, event: int, most: int) -> list[int]:
        """Lists the users who have marked an event."""
        if (found := await self._find(guild, event)) is None:
            return []
        async with calling_discord():
            return [user.id async for user in found.users(limit=most)]

    async def _find(self, guild: int, event: int) -> discord.ScheduledEvent | None:
        return next((one for one in await self._ours(guild) if one.id == event), None)

    async def _ours(self, guild: int) -> list[discord.ScheduledEvent]:
        async with calling_discord():
            events = await self._server(guild).fetch_scheduled_events(with_counts=False)
        me = self._client.user and self._client.user.id
        return [event for event in events if event.creator_id == me]

    def _server(self, guild: int) -> discord.Guild:
        if (server := self._client.get_guild(guild)) is None:
            raise Undelivered(Trouble.UNREACHABLE, "no such server")
        return server


def _time(at: float) -> datetime:
    return datetime.fromtimestamp(int(at), UTC)
