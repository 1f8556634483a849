"""Serves whoever finds the channel's table taken: a thread, a seat, a call, or a look."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from bot.durations import DAY
from bot.engine.refusal import Refusal
from bot.interactions.cog import BaseCog, control
from bot.interactions.offers import decode_opening
from bot.interactions.opening import open_in_thread, settings_here
from bot.interactions.request import Request
from bot.tables.commands import TakeOver
from bot.tables.opening import Opening
from bot.tables.registry import TableRegistry
from bot.ui.controls import Control, control_id
from bot.ui.language import _
from bot.ui.presenter import AnyPresenter
from bot.ui.screen import Button, buttons, screen
from bot.ui.text import channel_link, when
from cogs.games import presenter_named

CALL_WITHIN = 2 * 3600
CALL_WITHIN_TURNS = 100
LONGEST_WAIT = 14 * DAY


@dataclass(eq=False)
class LatecomersCog(BaseCog):
    presenters: Mapping[str, AnyPresenter]
    registry: TableRegistry

    @control("thread")
    async def on_thread(self, request: Request, tapped: Control) -> None:
        presenter = presenter_named(self.presenters, tapped.argument.partition(".")[0])
        settings, game = await settings_here(request, presenter), presenter.game
        who = request.guild, request.channel, request.user, request.name
        plain = Opening(*who, game, game.rules_type(), 0, settings.chips, handle=request.username)
        opening = decode_opening(tapped.argument, presenter, plain)
        if len(opening.computers) + 1 in game.seats:
            opening = replace(opening, salt=str(request.interaction.id))
        thread = channel_link((await open_in_thread(request, opening)).channel)
        await request.show(screen(_("✅ Your table is in {channel}.", channel=thread)))

    @control("take_over")
    async def on_take_over(self, request: Request, tapped: Control) -> None:
        table = await request.attend(tapped.table)
        seat = int(tapped.argument)
        with request.holding_tapped(table):
            await request.submit(TakeOver(request.user, request.name, request.username, seat=seat))
            await request.redraw_tapped(
                _("✅ The seat is yours. It is unrated, and touches no wallet.")
            )

    @control("watch")
    async def on_watch(self, request: Request, tapped: Control) -> None:
        await request.attend(tapped.table)
        await request.send_panel()

    @control("call_me")
    async def on_call_me(self, request: Request, tapped: Control) -> None:
        table, now = await request.attend(tapped.table), request.now
        until = now + min(LONGEST_WAIT, max(CALL_WITHIN, CALL_WITHIN_TURNS * table.timer))
        if not await self.registry.waiting.add(table.channel, request.user, now, until):
            raise Refusal("waiting_list_full")
        words = _(
            "✅ I'll ping you when the next table opens here. That lapses {when}.", when=when(until)
        )
        await request.reply.private(
            screen(words, buttons(Button(_("Don't call me"), control_id("dont_call"))))
        )

    @control("dont_call")
    async def on_dont_call(self, request: Request, tapped: Control) -> None:
        await self.registry.waiting.remove(request.channel, request.user)
        await request.show(screen(_("✅ I won't call you.")))
