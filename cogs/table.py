"""Serves what is the same in every game: moves, the panel, the board and hints."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

import discord
from discord import app_commands

from bot.delivery.publisher import Publisher
from bot.engine.game import Level
from bot.engine.refusal import Refusal
from bot.interactions.cog import BaseCog, control, in_servers, listed_under, served
from bot.interactions.home import show_home
from bot.interactions.hooks import Intent
from bot.interactions.offers import tables_nearby
from bot.interactions.request import Request
from bot.interactions.typed import make_move, one_table, seat_in_game, suggestions
from bot.tables.commands import AllowHints, Tap
from bot.tables.registry import TableRegistry
from bot.tables.replay import finished_table
from bot.tables.table import AnyTable
from bot.tables.thinker import Thinker
from bot.tables.views import for_seat, public
from bot.ui.controls import Control, Picks, control_id, read_move, read_picks
from bot.ui.language import N_, _
from bot.ui.presenter import AnyPresenter, Typed
from bot.ui.screen import BLUE, Button, buttons, screen
from bot.ui.screens.guide import Topic
from bot.ui.screens.more import draw_more
from bot.ui.stage import Stage

_RENEW_TOKEN_WITHIN = 5 * 60


@dataclass(eq=False)
class TableCog(BaseCog):
    presenters: Mapping[str, AnyPresenter]
    registry: TableRegistry
    publisher: Publisher
    thinker: Thinker

    @app_commands.command(
        description=N_(
            "Play from your hand; nobody sees what you type. With no cards, find a game."
        ),
        extras=listed_under(Topic.MOVES),
    )
    @app_commands.describe(
        cards=N_("The card or cards, such as 7c or 9h 9s"),
        claim=N_("What you call them, in a game that asks: a rank or a suit"),
    )
    @served
    async def play(self, request: Request, cards: str = "", claim: str | None = None) -> None:
        if cards or claim:
            await make_move(request, Typed("play", cards, claim))
        elif any(table.seat_of(request.user) is not None for table in request.candidates()):
            await self._show_hand(request)
        elif not await request.answered_by_feature(Intent.HAND):
            await show_home(request)

    @play.autocomplete("cards")
    async def suggest_cards(
        self, interaction: discord.Interaction, cards: str
    ) -> list[app_commands.Choice[str]]:
        return suggestions(interaction, "cards", Typed("play", cards))

    @play.autocomplete("claim")
    async def suggest_claim(
        self, interaction: discord.Interaction, claim: str
    ) -> list[app_commands.Choice[str]]:
        typed = Typed("play", interaction.namespace.cards or "", claim)
        return suggestions(interaction, "claim", typed)

    @app_commands.command(
        description=N_("Draw a card. With no stock, some games make you take the whole pile."),
        extras=listed_under(Topic.MOVES),
    )
    @served
    async def draw(self, request: Request) -> None:
        await make_move(request, Typed("draw"))

    @app_commands.command(
        description=N_("Show your hand here, privately."), extras=listed_under(Topic.TABLE)
    )
    @served
    async def hand(self, request: Request) -> None:
        await self._show_hand(request)

    @app_commands.command(
        description=N_("Post the board again at the bottom, and list this channel's other tables."),
        extras=listed_under(Topic.TABLE),
    )
    @in_servers
    @served
    async def table(self, request: Request) -> None:
        others = tables_nearby(request.interaction)
        if not others or self.registry.in_channel(request.channel):
            with request.holding_board((await request.table_here()).channel):
                await request.send_board()
        if others:
            await request.reply.private(others)

    @app_commands.command(
        description=N_("See what a computer would do in your seat."),
        extras=listed_under(Topic.TABLE),
    )
    @served
    async def hint(self, request: Request) -> None:
        tables = request.candidates()
        deciding = [table for table in tables if self._is_deciding(table, request.user)]
        if table := await one_table(request, "hint", deciding or tables):
            await self._hint(request, table)

    @control("move")
    async def on_move(self, request: Request, tapped: Control) -> None:
        """Makes the move of a button on a panel."""
        table, move = await request.attend(tapped.table), read_move(tapped.argument)
        publisher, notice = self.publisher, ""
        with request.holding_tapped(table):
            try:
                await request.submit(Tap(request.user, move, tapped.moment))
            except Refusal as refusal:
                notice = request.explain(refusal)
                if table.script:  # Back to the buttons for the move that is wanted.
                    publisher.pick(table, request.user, None)
            else:
                if before := publisher.picks_of(table, request.user):
                    view = table.game.view(table.state, seat_in_game(table, request.user))
                    kept = request.presenter(table).picks_after(move, view)
                    kept = kept and replace(kept, chapter=before.chapter)
                    publisher.pick(table, request.user, kept)
            await request.redraw_tapped(notice)

    @control("answer")
    async def on_answer(self, request: Request, tapped: Control) -> None:
        """Makes the move of a button on the board."""
        table = await request.attend(tapped.table)
        try:
            with request.holding_tapped(table):
                await request.submit(Tap(request.user, read_move(tapped.argument), tapped.moment))
                await request.redraw_tapped()
        except Refusal as refusal:
            await request.reply.private(request.explain(refusal))
            if table.seat_of(request.user) is not None:
                await request.send_panel()

    @control("pick")
    async def on_pick(self, request: Request, tapped: Control) -> None:
        await self._repick(
            request, tapped, read_picks(tapped.argument, request.values, tapped.moment)
        )

    @control("unpick")
    async def on_unpick(self, request: Request, tapped: Control) -> None:
        await self._repick(request, tapped, None)

    @control("refresh")
    async def on_refresh(self, request: Request, tapped: Control) -> None:
        await request.attend(tapped.table)
        await request.redraw_tapped()

    @control("hand")
    async def on_hand(self, request: Request, tapped: Control) -> None:
        table = await request.attend(tapped.table)
        _require_seat(table, request.user)
        if request.reply.on_private_message:
            return await request.redraw_tapped()
        if not self.publisher.board_token_lasts(table, _RENEW_TOKEN_WITHIN):
            # Answering on the board first earns a token that edits it outside the global limit.
            await request.redraw_tapped()
        return await request.send_panel()

    @control("more")
    async def on_more(self, request: Request, tapped: Control) -> None:
        if self.registry.get(tapped.table):
            table = await request.attend(tapped.table)
        else:
            store = self.registry.store
            table = await finished_table(store, tapped.table, request.guild, request.user)
        seat = table.seat_of(request.user)
        known = public(table) if seat is None else for_seat(table, seat).public
        await request.pop_up(
            draw_more(known, request.presenter(table), Stage.of(known), seat is not None)
        )

    @control("hint")
    async def on_hint(self, request: Request, tapped: Control) -> None:
        await self._hint(request, await request.attend(tapped.table))

    @control("allow_hints")
    async def on_allow_hints(self, request: Request, tapped: Control) -> None:
        await request.attend(tapped.table)
        await request.submit(AllowHints(request.user))
        await request.reply.update(screen(_("✅ Everyone at this table may now use `/hint`.")))

    async def _show_hand(self, request: Request) -> None:
        tables = request.candidates()
        seated = any(table.seat_of(request.user) is not None for table in tables)
        if not seated and await request.answered_by_feature(Intent.HAND):
            return
        if table := await one_table(request, "hand", tables):
            _require_seat(table, request.user)
            await request.send_panel()

    async def _repick(self, request: Request, tapped: Control, picks: Picks | None) -> None:
        table = await request.attend(tapped.table)
        stale = table.clock and tapped.moment not in (None, table.clock.moment.id)
        self.publisher.pick(table, request.user, picks)
        await request.redraw_tapped(request.explain(Refusal("stale")) if stale else "")

    async def _hint(self, request: Request, table: AnyTable) -> None:
        seat = seat_in_game(table, request.user)
        if not table.hints_allowed:
            if table.terms.no_hints:
                raise Refusal("no_hints_here")
            if table.staked:
                raise Refusal("hints_for_chips")
            if table.host != request.user:
                raise Refusal("no_hints")
            allow = Button(_("Allow hints for everyone"), control_id("allow_hints", table.id), BLUE)
            await request.reply.private(
                screen(request.explain(Refusal("no_hints")), buttons(allow))
            )
        elif self._is_deciding(table, request.user):
            presenter, thinker = request.presenter(table), self.thinker
            choices = [await thinker.choose(table, seat, Level.HARD)]
            if then := presenter.view_after(choices[0], table.game.view(table.state, seat)):
                choices.append(await thinker.choose_from(table.game, then, Level.HARD))
            await request.reply.private("\n".join(f"💡 {presenter.advise(one)}" for one in choices))
        else:
            raise Refusal("nothing_to_decide")

    def _is_deciding(self, table: AnyTable, user: int) -> bool:
        with suppress(Refusal):
            seat = seat_in_game(table, user)
            view = table.game.view(table.state, seat)
            prompted = any(prompt.seat == seat for prompt in table.prompts)
            return prompted or self.presenters[table.game_key].can_advise(view)
        return False


def _require_seat(table: AnyTable, user: int) -> None:
    if table.seat_of(user) is None:
        seat_in_game(table, user)
