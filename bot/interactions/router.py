"""Takes every tap and every filled form, also on a control that its message no longer has."""

from collections.abc import Iterable
from typing import Any, cast

import discord

from bot.engine.refusal import Refusal
from bot.interactions.cog import BaseCog
from bot.interactions.request import Request
from bot.interactions.services import Services
from bot.ui.controls import Control

_TAKEN = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class Router:
    def __init__(self, services: Services, cogs: Iterable[BaseCog]) -> None:
        self._services = services
        self._handlers = {action: handler for cog in cogs for action, handler in cog.controls()}

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in _TAKEN and not self._services.throttle.is_repeat(interaction.id):
            request = Request(self._services, interaction)
            await request.serve(lambda: self._route(request))

    async def _route(self, request: Request) -> None:
        control = Control.parse(cast(dict[str, Any], request.interaction.data)["custom_id"])
        if control is None or control.action not in self._handlers:
            raise Refusal("unknown_control")
        await self._handlers[control.action](request, control)
