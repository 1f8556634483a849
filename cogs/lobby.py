"""Before the deal: sitting down, computers, house rules, the start, and a rematch."""

import discord
from discord import app_commands

from bot.delivery.table_messages import Kind
from bot.engine.game import Level
from bot.engine.refusal import Refusal
from bot.engine.seats import round_from
from bot.interactions.cog import BaseCog, control, in_servers, served
from bot.interactions.opening import LEVELS, put_up, settings_here
from bot.interactions.request import Request
from bot.tables.commands import AddComputer, Configure, Join, Start, Unseat
from bot.tables.lobby import COMPUTER_NAMES
from bot.tables.public import Status
from bot.tables.registry import Opening
from bot.tables.replay import finished_table
from bot.tables.table import AnyTable
from bot.ui import house_rules
from bot.ui.controls import Control, control_id
from bot.ui.screen import Button, Screen, buttons, menu_of, screen
from bot.ui.text import small


class LobbyCog(BaseCog):
    @app_commands.command()
    @in_servers
    @served
    async def join(self, request: Request) -> None:
        """Sit down at this channel's table."""
        await request.table_here()
        await request.submit(Join(request.user, request.name))
        await request.confirm("You're in. You get your hand at the deal; `/hand` shows it here.")

    @app_commands.command()
    @in_servers
    @served
    async def start(self, request: Request) -> None:
        """Deal the cards."""
        await request.table_here()
        await request.submit(Start(request.user, str(request.interaction.id)))
        await request.confirm("Dealt. `/hand` shows your cards here.")

    @app_commands.command()
    @app_commands.describe(level="How well it plays")
    @app_commands.choices(level=LEVELS)
    @in_servers
    @served
    async def computer(self, request: Request, level: str = Level.NORMAL.value) -> None:
        """Seat a computer player in your lobby."""
        await request.table_here()
        table = await request.submit(AddComputer(request.user, Level(level)))
        await request.confirm(f"{table.seats[-1].name} ({level}) has sat down.")

    @app_commands.command()
    @app_commands.describe(player="Whose seat to free", computer="Or which computer's")
    @app_commands.choices(
        computer=[app_commands.Choice(name=name, value=name) for name in COMPUTER_NAMES]
    )
    @in_servers
    @served
    async def unseat(
        self, request: Request, player: discord.User | None = None, computer: str | None = None
    ) -> None:
        """Free a seat in your lobby."""
        await request.table_here()
        target = player.id if player else computer
        if target is None or (player and computer):
            raise Refusal("name_a_player")
        await request.submit(Unseat(request.user, target))
        await request.reply.private("✅ The seat is free.")

    @control("join")
    async def on_join(self, request: Request, tapped: Control) -> None:
        await self._sit(request, tapped.table)

    @control("start")
    async def on_start(self, request: Request, tapped: Control) -> None:
        table = await request.at(tapped.table)
        with request.holding_tapped(table):
            await request.submit(Start(request.user, str(request.interaction.id)))
            await request.redraw_tapped()
        show = self.services.publisher.show_of(table)
        if not show.has_panel(request.user, self.services.alarms.now()):
            await request.send_panel()

    @control("computer")
    async def on_computer(self, request: Request, tapped: Control) -> None:
        with request.holding_tapped(await request.at(tapped.table)):
            await request.submit(AddComputer(request.user, Level.NORMAL))
            await request.redraw_tapped()

    @control("preset")
    async def on_preset(self, request: Request, tapped: Control) -> None:
        table = await request.at(tapped.table)
        presenter = request.presenter(table)
        presets_decide = {name for preset in table.game.presets.values() for name in preset}
        kept = table.rules.model_dump(exclude=presets_decide)
        rules = house_rules.combine(presenter, {}, request.values[0], kept)
        with request.holding_tapped(table):
            await request.submit(Configure(request.user, rules, table.timer, table.hints))
            await request.redraw_tapped()

    @control("house_rules")
    async def on_house_rules(self, request: Request, tapped: Control) -> None:
        table = await request.at(tapped.table)
        # Changing nothing asks the table whether this user may change anything.
        await request.submit(Configure(request.user, table.rules, table.timer, table.hints))
        await request.reply.private(self._form(request, table))

    @control("set_rule")
    async def on_set_rule(self, request: Request, tapped: Control) -> None:
        table = await request.at(tapped.table)
        rules, timer, hints = table.rules, table.timer, table.hints
        if tapped.argument == "timer":
            timer = int(request.values[0])
        elif tapped.argument in ("hints_on", "hints_off"):
            hints = tapped.argument == "hints_on"
        else:
            rules = house_rules.amend(
                request.presenter(table), rules, tapped.argument, request.values
            )
        table = await request.submit(Configure(request.user, rules, timer, hints))
        await request.reply.update(self._form(request, table))

    @control("seat_computer")
    async def on_seat_computer(self, request: Request, tapped: Control) -> None:
        await request.at(tapped.table)
        choice = request.values[0]
        seating = AddComputer(request.user, Level(choice)) if choice in list(Level) else None
        table = await request.submit(seating or Unseat(request.user, choice))
        await request.reply.update(self._form(request, table))

    @control("rematch")
    async def on_rematch(self, request: Request, tapped: Control) -> None:
        old = await finished_table(self.services.registry.store, tapped.table, request.guild)
        settings = await settings_here(request, request.presenter(old))
        passing_on = (old.seats[seat] for seat in round_from(old.lineup.dealer + 1, len(old.seats)))
        opening = Opening(
            request.guild,
            request.channel,
            request.user,
            request.name,
            old.game,
            old.rules,
            old.timer,
            settings.chips,
            old.hints,
            computers=[seat.level for seat in old.seats if seat.level],
            rematch_order=tuple(seat.player for seat in passing_on),
        )
        try:
            await put_up(request, opening)
        except Refusal as refusal:
            # Somebody else tapped first, and this user wants a seat at their table.
            taken = self.services.registry.in_channel(request.channel)
            if not (taken and taken.status is Status.LOBBY and taken.rematch_order):
                raise refusal from None
            await self._sit(request, taken.id)

    async def _sit(self, request: Request, table_id: int) -> None:
        table = await request.at(table_id)
        with self.services.publisher.hold(table.channel, Kind.PANEL, request.user):
            await request.submit(Join(request.user, request.name))
            await request.send_panel()

    def _form(self, request: Request, table: AnyTable) -> Screen:
        def setting(name: str) -> str:
            return control_id("set_rule", table.id, name)

        computers = [(f"Add a computer: {level}", level.value) for level in Level]
        computers += [(f"Remove {seat.name}", seat.name) for seat in table.seats if seat.level]
        hints = ("Hints: on", "hints_off") if table.hints else ("Hints: off", "hints_on")
        return screen(
            "### House rules",
            small("Each change shows on the board at once."),
            *house_rules.form(request.presenter(table), table.rules, setting),
            house_rules.timer_menu(setting("timer"), table.timer),
            # The seat count makes it a new menu each time, so the same choice can be made again.
            menu_of(
                control_id("seat_computer", table.id, len(table.seats)), "Computers", computers, ""
            ),
            buttons(Button(hints[0], setting(hints[1]))),
        )
