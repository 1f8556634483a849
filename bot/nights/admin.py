"""Lets `/admin` list a server's nights, and end one."""

import logging
from dataclasses import dataclass

from bot.engine.refusal import Refusal
from bot.interactions.request import Request
from bot.nights.commands import End
from bot.nights.registry import NightRegistry
from bot.nights.screens.night import listing
from bot.nights.screens.plan import draw_call_off, draw_ending
from bot.ui.screens.admin import Listing

log = logging.getLogger(__name__)


@dataclass
class NightAdmin:
    registry: NightRegistry

    async def listing(self, guild: int) -> Listing:
        return listing(self.registry.in_guild(guild), await self.registry.store.set_aside_in(guild))

    def channels_in(self, guild: int) -> dict[int, int]:
        return {night.id: night.channel for night in self.registry.in_guild(guild)}

    def running_in(self, channel: int) -> int | None:
        night = self.registry.running_in(channel)
        return night.id if night else None

    async def end(self, request: Request, number: int) -> None:
        """Ends a running night at once, and asks first about a planned one."""
        night = self.registry.get(number)
        if night is None or night.guild != request.guild:
            raise Refusal("no_such_night")
        if not night.is_running:
            await request.reply.private(draw_call_off(night))
            return
        await self.registry.submit(night.id, End(grace=False))
        log.info("Admin %d of server %d ended night %d", request.user, request.guild, night.id)
        await request.reply.private(draw_ending(night, cut_at=None))
