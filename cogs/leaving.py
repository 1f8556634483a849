"""Has the commands for getting up from a table, and for ending one."""

import logging
from dataclasses import dataclass

from discord import app_commands

from bot.engine.refusal import Refusal
from bot.interactions import permissions
from bot.interactions.cog import BaseCog, control, listed_under, served
from bot.interactions.hooks import Intent
from bot.interactions.members import Members
from bot.interactions.request import Request
from bot.interactions.typed import one_table
from bot.tables.commands import Close, Leave, VoteToEnd
from bot.tables.leaving import votes_wanted
from bot.tables.public import Closing
from bot.tables.registry import TableRegistry
from bot.tables.step import step
from bot.tables.table import AnyTable
from bot.ui.controls import Control, control_id
from bot.ui.language import N_, _
from bot.ui.screen import RED, Button, buttons, screen
from bot.ui.screens.guide import Topic
from bot.ui.text import ordinal

log = logging.getLogger(__name__)

_CONFIRMED = "yes"


@dataclass(eq=False)
class LeavingCog(BaseCog):
    registry: TableRegistry
    members: Members

    @app_commands.command(
        description=N_("Get up from the table."), extras=listed_under(Topic.TABLE)
    )
    @served
    async def leave(self, request: Request) -> None:
        tables = request.candidates()
        seated = any(table.seat_of(request.user) is not None for table in tables)
        if not seated and await request.answered_by_feature(Intent.LEAVE):
            return
        if table := await one_table(request, "leave", tables):
            await self._leave(request, table, confirmed=False)

    @app_commands.command(
        description=N_("Close this table, or vote to."), extras=listed_under(Topic.TABLE)
    )
    @served
    async def end(self, request: Request) -> None:
        moderator = permissions.is_moderator(request.interaction)
        own = [table for table in request.candidates() if table.is_private]
        if own and not (moderator and self.registry.in_channel(request.channel)):
            if mine := await one_table(request, "leave", own):
                # A shared deal cannot be played again, and so is worth a second tap.
                await self._leave(request, mine, confirmed=not mine.terms.shared_deal)
            return
        table = await request.table_here()
        if moderator and table.seat_of(request.user) is None:
            await self._close(request)
        else:
            await self._vote_to_end(request, table, moderator)

    @control("end")
    async def on_end(self, request: Request, tapped: Control) -> None:
        await self._vote_to_end(request, await request.attend(tapped.table), moderator=False)

    @control("close")
    async def on_close(self, request: Request, tapped: Control) -> None:
        if not permissions.is_moderator(request.interaction):
            raise Refusal("moderators_only")
        await request.attend(tapped.table)
        await self._close(request)

    @control("leave")
    async def on_leave(self, request: Request, tapped: Control) -> None:
        table = await request.attend(tapped.table)
        await self._leave(request, table, confirmed=tapped.argument == _CONFIRMED)

    @control("stay")
    async def on_stay(self, request: Request, tapped: Control) -> None:
        await request.attend(tapped.table)
        await request.redraw_tapped()

    async def _vote_to_end(self, request: Request, table: AnyTable, moderator: bool) -> None:
        if not (wanted := await self._vote(request, table, again=moderator)):
            await request.reply.private("✅ " + _("The table is closed."))
        elif moderator:
            words = "✅ " + _("Your vote is in: {votes} more needed.", votes=wanted)
            close = Button(_("Close it as a moderator"), control_id("close", table.id), RED)
            await request.reply.private(screen(words, buttons(close)))
        else:
            await request.confirm(_("Your vote is in: {votes} more needed.", votes=wanted))

    async def _vote(self, request: Request, table: AnyTable, again: bool) -> int:
        """Votes, and returns how many more are needed. `again` allows a repeated vote."""
        # Somebody who is no longer on the server must not be waited for.
        others = (table.seats[seat].user for seat in table.people)
        undecided = [user for user in others if user and user not in (*table.votes, request.user)]
        if table.seat_of(request.user) is not None:
            await self.members.check(table.guild, undecided, trusting=0)
        if (now := self.registry.get(table.id)) and not (again and request.user in now.votes):
            now = await request.submit(VoteToEnd(request.user))
        return votes_wanted(now) if now and now.is_open else 0

    async def _close(self, request: Request) -> None:
        table = await request.submit(Close(Closing.MODERATOR))
        log.info("Moderator %d closed table %d", request.user, table.id)
        await request.show(screen("✅ " + _("The table is closed.")))

    async def _leave(self, request: Request, table: AnyTable, confirmed: bool) -> None:
        try:
            await request.submit(Leave(request.user, confirmed))
        except Refusal as refusal:
            if refusal.reason != "confirm_leave":
                raise
            answers = buttons(
                Button(_("Leave the game"), control_id("leave", table.id, _CONFIRMED), RED),
                Button(_("Keep playing"), control_id("stay", table.id)),
            )
            question = request.extras(table).leave_question or leave_question(table, request.user)
            await request.show(screen(question, answers))
        else:
            await request.show(screen(_("✅ You have left the table.")))


def leave_question(table: AnyTable, user: int) -> str:
    """Asks whether to leave, and says what that would do. Earlier leavers stay behind this one."""
    goes_on = step(table, Leave(user, confirmed=True), table.active_at).table.is_open
    if table.leavers:
        words = (
            N_("**Leave this game?** A computer takes your seat, and you come {place}.")
            if goes_on
            else N_("**Leave this game?** It ends here, and you come {place}.")
        )
    elif goes_on:
        words = N_("**Leave this game?** A computer takes your seat, and you come last.")
    else:
        words = N_("**Leave this game?** It ends here, and you come last.")
    question = _(words, place=ordinal(len(table.seats) - len(table.leavers)))
    lost = _("You lose the chips that you have paid.")
    return f"{question} {lost}" if table.staked else question
