"""A player's own data: handing it over, and erasing it."""

import json
import logging

from discord import app_commands

from bot.engine.refusal import Refusal
from bot.storage import personal
from bot.ui.cog import HouseCog, control, served
from bot.ui.controls import Control, control_id
from bot.ui.screen import RED, Button, buttons, screen
from bot.ui.visit import Visit

log = logging.getLogger(__name__)


class PrivacyCog(HouseCog):
    privacy = app_commands.Group(name="privacy", description="Your own data")

    @privacy.command()
    @served
    async def export(self, visit: Visit) -> None:
        """Get a copy of all that this bot keeps about you."""
        data = await personal.gather(self.house.database, visit.user)
        data["seats"] = [
            {
                "server": str(table.guild),
                "table": table.id,
                "game": table.game_key,
                "name": seat.name,
            }
            for table in self.house.hall
            for seat in table.seats
            if seat.user == visit.user
        ]
        file = json.dumps(data, ensure_ascii=False, indent=1).encode()
        await visit.reply.private("Here is your data.", ("cardnight-data.json", file))

    @privacy.command()
    @served
    async def forget(self, visit: Visit) -> None:
        """Remove your id and name from everything that this bot keeps."""
        if seated := self.house.hall.seating(visit.user):
            raise Refusal("still_seated", channel=seated[0].channel)
        await visit.reply.private(
            screen(
                "**Erase your data on every server?** Your stats, ratings, chips and preferences "
                "go for good, and old games show you as a former player.",
                buttons(Button("Forget me", control_id("forget"), RED)),
            )
        )

    @control("forget")
    async def on_forget(self, visit: Visit, tapped: Control) -> None:
        self.house.publisher.forget(visit.user)
        await self.house.hall.forget(visit.user)
        await visit.reply.update(screen("✅ Your id and name have been removed."))
