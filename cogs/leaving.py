"""Getting up from a table, and ending one."""

import logging

from discord import app_commands

from bot.engine.refusal import Refusal
from bot.tables.commands import Close, Leave, VoteToEnd
from bot.tables.leaving import votes_wanted
from bot.tables.table import AnyTable, Closing, Status
from bot.ui import access
from bot.ui.cog import HouseCog, control, in_servers, served
from bot.ui.controls import Control, control_id
from bot.ui.screen import RED, Button, buttons, screen
from bot.ui.typed import one_table
from bot.ui.visit import Visit

log = logging.getLogger(__name__)

_CONFIRMED = "yes"


class LeavingCog(HouseCog):
    @app_commands.command()
    @served
    async def leave(self, visit: Visit) -> None:
        """Get up from the table."""
        if table := await one_table(visit, "leave", visit.candidates()):
            await self._leave(visit, table, confirmed=False)

    @app_commands.command()
    @in_servers
    @served
    async def end(self, visit: Visit) -> None:
        """Close this table, or vote to."""
        table = await visit.table_here()
        if access.is_moderator(visit.interaction) and not _is_own_lobby(table, visit.user):
            table = await visit.submit(Close(Closing.MODERATOR))
            log.info("Moderator %d closed table %d", visit.user, table.id)
        else:
            table = await visit.submit(VoteToEnd(visit.user))
        if table.is_open:
            await visit.confirm(f"Your vote is in: {votes_wanted(table)} more needed.")
        else:
            await visit.confirm("The table is closed.")

    @control("leave")
    async def on_leave(self, visit: Visit, tapped: Control) -> None:
        table = await visit.at(tapped.table)
        await self._leave(visit, table, confirmed=tapped.argument == _CONFIRMED)

    @control("stay")
    async def on_stay(self, visit: Visit, tapped: Control) -> None:
        await visit.at(tapped.table)
        await visit.redraw_tapped()

    async def _leave(self, visit: Visit, table: AnyTable, confirmed: bool) -> None:
        try:
            await visit.submit(Leave(visit.user, confirmed))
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
            await visit.show(screen(question, answers))
        else:
            await visit.show(screen("✅ You have left the table."))


def _is_own_lobby(table: AnyTable, user: int) -> bool:
    return table.status is Status.LOBBY and table.host == user
