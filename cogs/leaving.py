"""Getting up from a table, and ending one."""

import logging

from discord import app_commands

from bot.engine.refusal import Refusal
from bot.interactions import permissions
from bot.interactions.cog import BaseCog, control, in_servers, listed_under, served
from bot.interactions.request import Request
from bot.interactions.typed import one_table
from bot.tables.commands import Close, Leave, VoteToEnd
from bot.tables.leaving import votes_wanted
from bot.tables.public import Closing, Status
from bot.tables.table import AnyTable
from bot.ui.controls import Control, control_id
from bot.ui.language import N_, _
from bot.ui.screen import RED, Button, buttons, screen
from bot.ui.screens.guide import Topic

log = logging.getLogger(__name__)

_CONFIRMED = "yes"


class LeavingCog(BaseCog):
    @app_commands.command(
        description=N_("Get up from the table."), extras=listed_under(Topic.TABLE)
    )
    @served
    async def leave(self, request: Request) -> None:
        if table := await one_table(request, "leave", request.candidates()):
            await self._leave(request, table, confirmed=False)

    @app_commands.command(
        description=N_("Close this table, or vote to."), extras=listed_under(Topic.TABLE)
    )
    @in_servers
    @served
    async def end(self, request: Request) -> None:
        table = await request.table_here()
        if permissions.is_moderator(request.interaction) and not _is_own_lobby(table, request.user):
            table = await request.submit(Close(Closing.MODERATOR))
            log.info("Moderator %d closed table %d", request.user, table.id)
        else:
            table = await request.submit(VoteToEnd(request.user))
        if table.is_open:
            await request.confirm(
                _("Your vote is in: {votes} more needed.", votes=votes_wanted(table))
            )
        else:
            await request.confirm(_("The table is closed."))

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
            question = _("**Leave this game?** A computer takes your seat, and you come last.")
            if table.staked:
                question += " " + _("You lose the chips that you have paid.")
            answers = buttons(
                Button(_("Leave the game"), control_id("leave", table.id, _CONFIRMED), RED),
                Button(_("Keep playing"), control_id("stay", table.id)),
            )
            await request.show(screen(question, answers))
        else:
            await request.show(screen(_("✅ You have left the table.")))


def _is_own_lobby(table: AnyTable, user: int) -> bool:
    return table.status is Status.LOBBY and table.host == user
