"""Takes every tap, also on a control that its message no longer has."""

from collections.abc import Iterable
from typing import Any, cast

import discord

from bot.engine.refusal import Refusal
from bot.ui.cog import HouseCog
from bot.ui.controls import Control
from bot.ui.house import House
from bot.ui.visit import Visit


class Router:
    def __init__(self, house: House, cogs: Iterable[HouseCog]) -> None:
        self._house = house
        self._handlers = {action: handler for cog in cogs for action, handler in cog.controls()}

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        is_tap = interaction.type is discord.InteractionType.component
        if is_tap and not self._house.door.is_repeat(interaction.id):
            visit = Visit(self._house, interaction)
            await visit.serve(lambda: self._route(visit))

    async def _route(self, visit: Visit) -> None:
        control = Control.parse(cast(dict[str, Any], visit.interaction.data)["custom_id"])
        if control is None or control.action not in self._handlers:
            raise Refusal("unknown_control")
        await self._handlers[control.action](visit, control)
