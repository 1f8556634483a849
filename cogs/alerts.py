"""Lets the bot's owner turn on DMs about its trouble. `bot.hosting.alerts` sends them."""

from dataclasses import dataclass

from bot.delivery.api.calls import DiscordApi
from bot.delivery.api.errors import Undelivered
from bot.engine.refusal import Refusal
from bot.interactions import permissions
from bot.interactions.cog import BaseCog, control
from bot.interactions.request import Request
from bot.storage.preferences import PreferenceStore
from bot.ui.controls import Control
from bot.ui.language import _
from bot.ui.screen import Note
from bot.ui.screens.admin import draw_alerts


@dataclass(eq=False)
class AlertsCog(BaseCog):
    api: DiscordApi
    preferences: PreferenceStore

    @control("alerts")
    async def on_alerts(self, request: Request, tapped: Control) -> None:
        if not permissions.is_owner(request.interaction):
            raise Refusal("owner_only")
        if tapped.argument:
            await self.preferences.amend(request.user, host_alerts=tapped.argument == "on")
        notice = await self._try_dm(request) if tapped.argument == "on" else ""
        are_on = bool((await self.preferences.of(request.user)).host_alerts)
        await request.show(draw_alerts(are_on, notice))

    async def _try_dm(self, request: Request) -> str:
        """Returns a warning if it fails, since only sending reveals a closed DM."""
        note = Note(_("🔔 Alerts about this bot will come here."))
        try:
            dm = await self.api.open_dm(request.user)
            await self.api.send(dm, note, nonce=str(request.interaction.id))
        except Undelivered:
            return _(
                "⚠️ I could not send you a DM. Allow DMs from this server, "
                "or no alert will reach you."
            )
        return ""
