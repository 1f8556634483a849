"""A player's own data: handing it over, and erasing it."""

import gzip
import json

from discord import app_commands

from bot.engine.refusal import Refusal
from bot.storage import personal
from bot.ui.cog import HouseCog, control, served
from bot.ui.controls import Control, control_id
from bot.ui.screen import RED, Button, buttons, screen
from bot.ui.visit import Visit

LARGEST_UPLOAD = 8_000_000


class PrivacyCog(HouseCog):
    privacy = app_commands.Group(name="privacy", description="Your own data")

    @privacy.command()
    @served
    async def export(self, visit: Visit) -> None:
        """Get a copy of all that this bot keeps about you."""
        data = await personal.gather(self.house.database, visit.user)
        words = "Here is your data. A finished game's cards and moves are in its `/replay`."
        await visit.reply.private(words, as_file(data))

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


def as_file(data: object) -> tuple[str, bytes]:
    """A name and its bytes, compressed if Discord would not take them otherwise."""
    text = json.dumps(data, ensure_ascii=False, indent=1).encode()
    if len(text) <= LARGEST_UPLOAD:
        return "cardnight-data.json", text
    return "cardnight-data.json.gz", gzip.compress(text, compresslevel=1)
