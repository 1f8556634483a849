"""Before the deal: sitting down, computers, house rules, the start, and a rematch."""

import discord
from discord import app_commands

from bot.engine.game import Level
from bot.engine.refusal import Refusal
from bot.engine.seats import round_from
from bot.tables.commands import AddComputer, Configure, Join, Start, Unseat
from bot.tables.hall import Opening
from bot.tables.lobby import COMPUTER_NAMES
from bot.tables.replay import finished_table
from bot.tables.table import AnyTable, Status
from bot.ui import house_rules
from bot.ui.cog import HouseCog, control, in_servers, served
from bot.ui.controls import Control, control_id
from bot.ui.opening import LEVELS, put_up, settings_here
from bot.ui.screen import Button, Screen, buttons, menu_of, screen
from bot.ui.show import Kind
from bot.ui.text import small
from bot.ui.visit import Visit


class LobbyCog(HouseCog):
    @app_commands.command()
    @in_servers
    @served
    async def join(self, visit: Visit) -> None:
        """Sit down at this channel's table."""
        await visit.table_here()
        await visit.submit(Join(visit.user, visit.name))
        await visit.confirm("You're in. You get your hand at the deal; `/hand` shows it here.")

    @app_commands.command()
    @in_servers
    @served
    async def start(self, visit: Visit) -> None:
        """Deal the cards."""
        await visit.table_here()
        await visit.submit(Start(visit.user, str(visit.interaction.id)))
        await visit.confirm("Dealt. `/hand` shows your cards here.")

    @app_commands.command()
    @app_commands.describe(level="How well it plays")
    @app_commands.choices(level=LEVELS)
    @in_servers
    @served
    async def computer(self, visit: Visit, level: str = Level.NORMAL.value) -> None:
        """Seat a computer player in your lobby."""
        await visit.table_here()
        table = await visit.submit(AddComputer(visit.user, Level(level)))
        await visit.confirm(f"{table.seats[-1].name} ({level}) has sat down.")

    @app_commands.command()
    @app_commands.describe(player="Whose seat to free", computer="Or which computer's")
    @app_commands.choices(
        computer=[app_commands.Choice(name=name, value=name) for name in COMPUTER_NAMES]
    )
    @in_servers
    @served
    async def unseat(
        self, visit: Visit, player: discord.User | None = None, computer: str | None = None
    ) -> None:
        """Free a seat in your lobby."""
        await visit.table_here()
        target = player.id if player else computer
        if target is None or (player and computer):
            raise Refusal("name_a_player")
        await visit.submit(Unseat(visit.user, target))
        await visit.reply.private("✅ The seat is free.")

    @control("join")
    async def on_join(self, visit: Visit, tapped: Control) -> None:
        await self._sit(visit, tapped.table)

    @control("start")
    async def on_start(self, visit: Visit, tapped: Control) -> None:
        table = await visit.at(tapped.table)
        with visit.holding_tapped(table):
            await visit.submit(Start(visit.user, str(visit.interaction.id)))
            await visit.redraw_tapped()
        show = self.house.publisher.show_of(table)
        if not show.has_panel(visit.user, self.house.alarms.now()):
            await visit.send_panel()

    @control("computer")
    async def on_computer(self, visit: Visit, tapped: Control) -> None:
        with visit.holding_tapped(await visit.at(tapped.table)):
            await visit.submit(AddComputer(visit.user, Level.NORMAL))
            await visit.redraw_tapped()

    @control("preset")
    async def on_preset(self, visit: Visit, tapped: Control) -> None:
        table = await visit.at(tapped.table)
        presenter = visit.presenter(table)
        presets_decide = {name for preset in table.game.presets.values() for name in preset}
        kept = table.rules.model_dump(exclude=presets_decide)
        rules = house_rules.combine(presenter, {}, visit.values[0], kept)
        with visit.holding_tapped(table):
            await visit.submit(Configure(visit.user, rules, table.timer, table.hints))
            await visit.redraw_tapped()

    @control("house_rules")
    async def on_house_rules(self, visit: Visit, tapped: Control) -> None:
        table = await visit.at(tapped.table)
        # Changing nothing asks the table whether this user may change anything.
        await visit.submit(Configure(visit.user, table.rules, table.timer, table.hints))
        await visit.reply.private(self._form(visit, table))

    @control("set_rule")
    async def on_set_rule(self, visit: Visit, tapped: Control) -> None:
        table = await visit.at(tapped.table)
        rules, timer, hints = table.rules, table.timer, table.hints
        if tapped.argument == "timer":
            timer = int(visit.values[0])
        elif tapped.argument in ("hints_on", "hints_off"):
            hints = tapped.argument == "hints_on"
        else:
            rules = house_rules.amend(visit.presenter(table), rules, tapped.argument, visit.values)
        table = await visit.submit(Configure(visit.user, rules, timer, hints))
        await visit.reply.update(self._form(visit, table))

    @control("seat_computer")
    async def on_seat_computer(self, visit: Visit, tapped: Control) -> None:
        await visit.at(tapped.table)
        choice = visit.values[0]
        seating = AddComputer(visit.user, Level(choice)) if choice in list(Level) else None
        table = await visit.submit(seating or Unseat(visit.user, choice))
        await visit.reply.update(self._form(visit, table))

    @control("rematch")
    async def on_rematch(self, visit: Visit, tapped: Control) -> None:
        old = await finished_table(self.house.hall.store, tapped.table, visit.guild)
        settings = await settings_here(visit, visit.presenter(old))
        passing_on = (old.seats[seat] for seat in round_from(old.lineup.dealer + 1, len(old.seats)))
        opening = Opening(
            visit.guild,
            visit.channel,
            visit.user,
            visit.name,
            old.game,
            old.rules,
            old.timer,
            settings.chips,
            old.hints,
            computers=[seat.level for seat in old.seats if seat.level],
            rematch_order=tuple(seat.player for seat in passing_on),
        )
        try:
            await put_up(visit, opening)
        except Refusal as refusal:
            # Somebody else tapped first, and this user wants a seat at their table.
            taken = self.house.hall.in_channel(visit.channel)
            if not (taken and taken.status is Status.LOBBY and taken.rematch_order):
                raise refusal from None
            await self._sit(visit, taken.id)

    async def _sit(self, visit: Visit, table_id: int) -> None:
        table = await visit.at(table_id)
        with self.house.publisher.hold(table.channel, Kind.PANEL, visit.user):
            await visit.submit(Join(visit.user, visit.name))
            await visit.send_panel()

    def _form(self, visit: Visit, table: AnyTable) -> Screen:
        def setting(name: str) -> str:
            return control_id("set_rule", table.id, name)

        computers = [(f"Add a computer: {level}", level.value) for level in Level]
        computers += [(f"Remove {seat.name}", seat.name) for seat in table.seats if seat.level]
        hints = ("Hints: on", "hints_off") if table.hints else ("Hints: off", "hints_on")
        return screen(
            "### House rules",
            small("Each change shows on the board at once."),
            *house_rules.form(visit.presenter(table), table.rules, setting),
            house_rules.timer_menu(setting("timer"), table.timer),
            # The seat count makes it a new menu each time, so the same choice can be made again.
            menu_of(
                control_id("seat_computer", table.id, len(table.seats)), "Computers", computers, ""
            ),
            buttons(Button(hints[0], setting(hints[1]))),
        )
