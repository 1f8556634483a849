"""Getting up from a table, and ending one."""

import logging

from discord import app_commands

from bot.engine.refusal import Refusal
from bot.interactions import permissions
from bot.interactions.cog import BaseCog, control, in_servers, served
from bot.interactions.request import Request
from bot.interactions.typed import one_table
from bot.tables.commands import Close, Leave, VoteToEnd
from bot.tables.leaving import votes_wanted
from bot.tables.public import Closing, Status
from bot.tables.table import AnyTable
from bot.ui.controls import Control, control_id
from bot.ui.screen import RED, Button, buttons, screen

log = logging.getLogger(__name__)

_CONFIRMED = "yes"


class LeavingCog(BaseCog):
    @app_commands.command()
    @served
    async def leave(self, request: Request) -> None:
        """Get up from the table."""
        if table := await one_table(request, "leave", request.candidates()):
            await self._leave(request, table, confirmed=False)

    @app_commands.command()
    @in_servers
    @served
    async def end(self, request: Request) -> None:
        """Close this table, or vote to."""
        table = await request.table_here()
        if permissions.is_moderator(request.interaction) and not _is_own_lobby(table, request.user):
            table = await request.submit(Close(Closing.MODERATOR))
            log.info("Moderator %d closed table %d", request.user, table.id)
        else:
            table = await request.submit(VoteToEnd(request.user))
        if table.is_open:
            await request.confirm(f"Your vote is in: {votes_wanted(table)} more needed.")
        else:
            await request.confirm("The table is closed.")

    @control("leave")
    async def on_leave(self, request: Request, tapped: Control) -> None:
        table = await request.at(tapped.table)
        await self._leave(request, table, confirmed=tapped.argument == _CONFIRMED)

    @control("stay")
    async def on_stay(self, request: Request, tapped: Control) -> None:
        await request.at(tapped.table)
        await request.redraw_tapped()

    async def _leave(self, request: Request, table: AnyTable, confirmed: bool) -> None:
        try:
            await request.submit(Leave(request.user, confirmed))
        except Refusal as refusal:
            if refusal.reason != "confirm_leave":
                raise
            forfeit = " You lose the chips that you have paid." if table.staked else ""
            question = (
                f"**Leave this game?** A computer takes your seat, and you come last.{forfeit}"
            )
            answers = buttons(
                Button("Leave the game", control_id("leave", table.id, _CONFIRMED), RED),
                Button("Keep playing", control_id("stay", table.id)),
            )
            await request.show(screen(question, answers))
        else:
            await request.show(screen("✅ You have left the table."))


def _is_own_lobby(table: AnyTable, user: int) -> bool:
    return table.status is Status.LOBBY and table.host == user
