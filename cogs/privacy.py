"""`/privacy` hands a player their data, or erases it."""

import asyncio
import gzip
import json
from codecs import getwriter
from dataclasses import dataclass
from io import BytesIO

from discord import app_commands

from bot.interactions.cog import BaseCog, control, listed_under, served
from bot.interactions.personal_data import PersonalData
from bot.interactions.request import Request
from bot.tables.registry import TableRegistry
from bot.ui.controls import Control, control_id
from bot.ui.language import N_, _
from bot.ui.screen import RED, Button, buttons, screen
from bot.ui.screens.guide import Topic

LARGEST_UPLOAD = 8_000_000


@dataclass(eq=False)
class PrivacyCog(BaseCog):
    registry: TableRegistry
    personal_data: PersonalData

    privacy = app_commands.Group(
        name="privacy", description=N_("Your own data"), extras=listed_under(Topic.PERSONAL)
    )

    @privacy.command(description=N_("Get a copy of all that this bot keeps about you."))
    @served
    async def export(self, request: Request) -> None:
        await self._export(request)

    @privacy.command(description=N_("Remove your id and name from everything that this bot keeps."))
    @served
    async def forget(self, request: Request) -> None:
        await self._ask_to_forget(request)

    @control("my_data")
    async def on_my_data(self, request: Request, tapped: Control) -> None:
        await self._export(request)

    @control("erase")
    async def on_erase(self, request: Request, tapped: Control) -> None:
        await self._ask_to_forget(request)

    @control("forget")
    async def on_forget(self, request: Request, tapped: Control) -> None:
        await self.personal_data.forget(request.user, request.now)
        await request.reply.update(screen(_("✅ Your id and name have been removed.")))

    async def _export(self, request: Request) -> None:
        data = await self.personal_data.export(request.user)
        words = _("Here is your data. A finished game's cards and moves are in its `/replay`.")
        await request.reply.private(words, await asyncio.to_thread(as_file, data))

    async def _ask_to_forget(self, request: Request) -> None:
        self.registry.require_unseated(request.user)
        question = _(
            "**Erase your data on every server?** Your stats, ratings, points, streaks, "
            "chips and preferences go for good, and old games show you as a former player."
        )
        sure = Button(_("Forget me"), control_id("forget"), RED)
        await request.reply.private(screen(question, buttons(sure)))


def as_file(data: object) -> tuple[str, bytes]:
    """Returns a file's name and its JSON, compressed if Discord would not take them otherwise."""
    # Piece by piece, since joining millions of pieces at once would hold up every other thread.
    json.dump(data, getwriter("utf-8")(file := BytesIO()), ensure_ascii=False, indent=1)
    text = file.getvalue()
    if len(text) <= LARGEST_UPLOAD:
        return "cardnight-data.json", text
    return "cardnight-data.json.gz", gzip.compress(text, compresslevel=1)
