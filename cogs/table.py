"""What is the same in every game: moves, the panel, the board and hints."""

from collections.abc import Callable
from contextlib import suppress

import discord
from discord import app_commands

from bot.engine.game import Level
from bot.engine.notation import read_cards
from bot.engine.refusal import Refusal
from bot.tables.commands import AllowHints, Tap
from bot.tables.table import AnyTable
from bot.ui.cog import HouseCog, control, in_servers, served
from bot.ui.controls import Control, Picks, control_id, read_move
from bot.ui.presenter import Typed
from bot.ui.screen import BLUE, Button, buttons, screen
from bot.ui.show import Kind
from bot.ui.typed import make_move, one_table, seat_in_game, suggestions
from bot.ui.visit import Visit

_RENEW_TOKEN_WITHIN = 5 * 60


class TableCog(HouseCog):
    @app_commands.command()
    @app_commands.describe(
        cards="The card or cards, such as 7c or 9h 9s",
        claim="Valepaska: the rank that you say they are",
    )
    @served
    async def play(self, visit: Visit, cards: str, claim: str | None = None) -> None:
        """Play from your hand. Nobody else sees what you type."""
        await make_move(visit, Typed("play", cards, claim))

    @play.autocomplete("cards")
    async def suggest_cards(
        self, interaction: discord.Interaction, cards: str
    ) -> list[app_commands.Choice[str]]:
        return suggestions(self.house, interaction, "cards", Typed("play", cards))

    @play.autocomplete("claim")
    async def suggest_claim(
        self, interaction: discord.Interaction, claim: str
    ) -> list[app_commands.Choice[str]]:
        typed = Typed("play", interaction.namespace.cards or "", claim)
        return suggestions(self.house, interaction, "claim", typed)

    @app_commands.command()
    @served
    async def draw(self, visit: Visit) -> None:
        """Draw a card."""
        await make_move(visit, Typed("draw"))

    @app_commands.command()
    @served
    async def hand(self, visit: Visit) -> None:
        """Show your hand here, privately."""
        if table := await one_table(visit, "hand", visit.candidates()):
            _require_seat(table, visit.user)
            await visit.send_panel()

    @app_commands.command()
    @in_servers
    @served
    async def table(self, visit: Visit) -> None:
        """Post the board again at the bottom of the channel."""
        table = await visit.table_here()
        with self.house.publisher.hold(table.channel, Kind.BOARD):
            await visit.send_board()

    @app_commands.command()
    @served
    async def hint(self, visit: Visit) -> None:
        """See what a computer would do in your seat."""
        tables = visit.candidates()
        deciding = [table for table in tables if self._is_deciding(table, visit.user)]
        if table := await one_table(visit, "hint", deciding or tables):
            await self._hint(visit, table)

    @control("move")
    async def on_move(self, visit: Visit, tapped: Control) -> None:
        """A button on a panel."""
        table, move = await visit.at(tapped.table), read_move(tapped.argument)
        picks, notice = self.house.publisher.show_of(table).picks, ""
        with visit.holding_tapped(table):
            try:
                await visit.submit(Tap(visit.user, move, tapped.moment))
            except Refusal as refusal:
                notice = visit.explain(refusal)
            else:
                # Somebody who has laid one group is likely to lay another.
                if picks.pop(visit.user, None) and move.groups:
                    picks[visit.user] = Picks((), None)
            await visit.redraw_tapped(notice)

    @control("answer")
    async def on_answer(self, visit: Visit, tapped: Control) -> None:
        """A move made on the board."""
        table = await visit.at(tapped.table)
        try:
            with visit.holding_tapped(table):
                await visit.submit(Tap(visit.user, read_move(tapped.argument), tapped.moment))
                await visit.redraw_tapped()
        except Refusal as refusal:
            await visit.reply.private(visit.explain(refusal))
            if table.seat_of(visit.user) is not None:
                await visit.send_panel()

    @control("pick")
    async def on_pick(self, visit: Visit, tapped: Control) -> None:
        carried, _ = tapped.argument.split(".")
        picks = Picks(read_cards(" ".join((carried, *visit.values))), tapped.moment)
        await self._repick(visit, tapped, lambda chosen: chosen.update({visit.user: picks}))

    @control("unpick")
    async def on_unpick(self, visit: Visit, tapped: Control) -> None:
        await self._repick(visit, tapped, lambda chosen: chosen.pop(visit.user, None))

    @control("refresh")
    async def on_refresh(self, visit: Visit, tapped: Control) -> None:
        await visit.at(tapped.table)
        await visit.redraw_tapped()

    @control("hand")
    async def on_hand(self, visit: Visit, tapped: Control) -> None:
        table = await visit.at(tapped.table)
        _require_seat(table, visit.user)
        if visit.reply.on_private_message:
            return await visit.redraw_tapped()
        board = self.house.publisher.show_of(table).board.handle
        if not board or board.token_expires < self.house.alarms.now() + _RENEW_TOKEN_WITHIN:
            # Answering on the board first earns a token that edits it outside the global limit.
            await visit.redraw_tapped()
        return await visit.send_panel()

    @control("hint")
    async def on_hint(self, visit: Visit, tapped: Control) -> None:
        await self._hint(visit, await visit.at(tapped.table))

    @control("allow_hints")
    async def on_allow_hints(self, visit: Visit, tapped: Control) -> None:
        await visit.at(tapped.table)
        await visit.submit(AllowHints(visit.user))
        await visit.reply.update(screen("✅ Everyone at this table may now use `/hint`."))

    async def _repick(
        self, visit: Visit, tapped: Control, change: Callable[[dict[int, Picks]], object]
    ) -> None:
        table = await visit.at(tapped.table)
        stale = table.clock and tapped.moment not in (None, table.clock.moment.id)
        change(self.house.publisher.show_of(table).picks)
        await visit.redraw_tapped(visit.explain(Refusal("stale")) if stale else "")

    async def _hint(self, visit: Visit, table: AnyTable) -> None:
        seat = seat_in_game(table, visit.user)
        if not table.hints_allowed:
            if table.host != visit.user:
                raise Refusal("no_hints")
            allow = Button("Allow hints for everyone", control_id("allow_hints", table.id), BLUE)
            await visit.reply.private(screen(visit.explain(Refusal("no_hints")), buttons(allow)))
        elif self._is_deciding(table, visit.user):
            choice = await self.house.thinker.choose(table, seat, Level.HARD)
            await visit.reply.private(f"💡 {visit.presenter(table).advise(choice)}")
        else:
            raise Refusal("nothing_to_decide")

    def _is_deciding(self, table: AnyTable, user: int) -> bool:
        with suppress(Refusal):
            seat = seat_in_game(table, user)
            view = table.game.view(table.state, seat)
            prompted = any(prompt.seat == seat for prompt in table.prompts)
            return prompted or self.house.presenters[table.game_key].can_advise(view)
        return False


def _require_seat(table: AnyTable, user: int) -> None:
    if table.seat_of(user) is None:
        seat_in_game(table, user)
