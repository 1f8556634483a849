"""`/chips` shows a player their wallet."""

from dataclasses import dataclass

from discord import app_commands

from bot.engine.refusal import Refusal
from bot.interactions.cog import BaseCog, control, in_servers, listed_under, served
from bot.interactions.request import Request
from bot.storage.guilds import GuildStore
from bot.storage.wallets import Wallets
from bot.ui.controls import Control
from bot.ui.language import N_
from bot.ui.screens.chips import draw_statement
from bot.ui.screens.guide import Topic

_ENTRIES = 10


@dataclass(eq=False)
class ChipsCog(BaseCog):
    guilds: GuildStore
    wallets: Wallets

    @app_commands.command(
        description=N_("Your play chips on this server."), extras=listed_under(Topic.RECORD)
    )
    @in_servers
    @served
    async def chips(self, request: Request) -> None:
        await self._statement(request)

    @control("chips")
    async def on_chips(self, request: Request, tapped: Control) -> None:
        await self._statement(request)

    async def _statement(self, request: Request) -> None:
        if not (await self.guilds.settings(request.guild)).chips:
            raise Refusal("chips_off")
        statement = await self.wallets.statement(request.guild, request.user, _ENTRIES, request.now)
        await request.reply.private(draw_statement(statement))
