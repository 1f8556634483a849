"""Serves what comes before the deal: seats, computers, house rules and the start."""

from dataclasses import dataclass

import discord
from discord import app_commands

from bot.delivery.publisher import Publisher
from bot.engine.game import Level
from bot.engine.refusal import Refusal
from bot.interactions.cog import BaseCog, control, in_servers, served
from bot.interactions.hooks import Intent
from bot.interactions.opening import LEVELS, sit_down
from bot.interactions.request import Request
from bot.tables import commands as do
from bot.tables.lobby import COMPUTER_NAMES
from bot.tables.public import Status, Unseating
from bot.tables.registry import TableRegistry
from bot.tables.table import AnyTable
from bot.tables.views import public
from bot.ui import house_rules
from bot.ui.controls import Control, control_id
from bot.ui.language import N_, _, counted
from bot.ui.screen import Button, buttons, screen
from bot.ui.screens.lobby import draw_form
from bot.ui.text import level_word


@dataclass(eq=False)
class LobbyCog(BaseCog):
    registry: TableRegistry
    publisher: Publisher

    @app_commands.command(description=N_("Sit down at this channel's table."))
    @in_servers
    @served
    async def join(self, request: Request) -> None:
        here = self.registry.in_channel(request.channel)
        is_lobby = here is not None and here.status is Status.LOBBY
        if not is_lobby and await request.answered_by_feature(Intent.JOIN):
            return
        await request.table_here()
        table = await request.submit(do.Join(request.user, request.name, request.username))
        welcome = _("You're in. You get your hand at the deal; `/hand` shows it here.")
        await request.confirm(f"{welcome} {_stake_held(table)}".strip())
        await request.note_seated(table.game_key)

    @app_commands.command(description=N_("Deal the cards."))
    @in_servers
    @served
    async def start(self, request: Request) -> None:
        await request.table_here()
        await request.submit(do.Start(request.user, str(request.interaction.id)))
        await request.confirm(_("Dealt. `/hand` shows your cards here."))

    @app_commands.command(description=N_("Seat a computer player in your lobby."))
    @app_commands.describe(level=N_("How well it plays"))
    @app_commands.choices(level=LEVELS)
    @in_servers
    @served
    async def computer(self, request: Request, level: str = Level.NORMAL.value) -> None:
        await request.table_here()
        table = await request.submit(do.AddComputer(request.user, Level(level)))
        name, skill = table.seats[-1].name, level_word(Level(level))
        await request.confirm(_("{name} ({level}) has sat down.", name=name, level=skill))

    @app_commands.command(description=N_("Free a seat in your lobby, or a silent player's."))
    @app_commands.describe(player=N_("Whose seat to free"), computer=N_("Or which computer's"))
    @app_commands.choices(
        computer=[app_commands.Choice(name=name, value=name) for name in COMPUTER_NAMES]
    )
    @in_servers
    @served
    async def unseat(
        self, request: Request, player: discord.User | None = None, computer: str | None = None
    ) -> None:
        before = await request.table_here()
        target = player.id if player else computer
        if target is None or (player and computer):
            raise Refusal("name_a_player")
        if before.status is Status.PLAYING and player:
            await _hand_over(request, before.seat_of(player.id))
            return
        table = await request.submit(do.Unseat(request.user, target))
        barred = (target, Unseating.HOST) in table.unseated
        undo = Button(_("Let them sit down again"), control_id("readmit", table.id, target))
        held = "" if before.staked else _stake_held(table)
        await request.reply.private(
            screen(_("✅ The seat is free."), held, buttons(undo if barred else None))
        )

    @control("readmit")
    async def on_readmit(self, request: Request, tapped: Control) -> None:
        await request.attend(tapped.table)
        await request.submit(do.Readmit(request.user, int(tapped.argument)))
        await request.show(screen(_("✅ They may sit down again.")))

    @control("hand_over")
    async def on_hand_over(self, request: Request, tapped: Control) -> None:
        await request.attend(tapped.table)
        await _hand_over(request, int(tapped.argument))

    @control("here")
    async def on_here(self, request: Request, tapped: Control) -> None:
        if (await request.attend(tapped.table)).seat_of(request.user) is None:
            raise Refusal("not_seated")
        await request.submit(do.Attend(request.user))
        await request.redraw_tapped()

    @control("join")
    async def on_join(self, request: Request, tapped: Control) -> None:
        stake = int(tapped.argument) if tapped.argument else None
        await sit_down(request, tapped.table, request.name, stake)

    @control("start")
    async def on_start(self, request: Request, tapped: Control) -> None:
        table = await request.attend(tapped.table)
        with request.holding_tapped(table):
            await request.submit(do.Start(request.user, str(request.interaction.id)))
            await request.redraw_tapped()
        if not self.publisher.has_panel(table, request.user):
            await request.send_panel()

    @control("computer")
    async def on_computer(self, request: Request, tapped: Control) -> None:
        with request.holding_tapped(await request.attend(tapped.table)):
            await request.submit(do.AddComputer(request.user, Level.NORMAL))
            await request.redraw_tapped()

    @control("preset")
    async def on_preset(self, request: Request, tapped: Control) -> None:
        table = await request.attend(tapped.table)
        rules = house_rules.with_preset(request.presenter(table), table.rules, request.values[0])
        with request.holding_tapped(table):
            await request.submit(do.Configure(request.user, rules, table.timer, table.hints))
            await request.redraw_tapped()

    @control("house_rules")
    async def on_house_rules(self, request: Request, tapped: Control) -> None:
        table = await request.attend(tapped.table)
        # Changing nothing asks the table whether this user may change anything.
        await request.submit(do.Configure(request.user, table.rules, table.timer, table.hints))
        await request.reply.private(draw_form(public(table), request.presenter(table)))

    @control("set_rule")
    async def on_set_rule(self, request: Request, tapped: Control) -> None:
        table = await request.attend(tapped.table)
        rules, timer, hints = table.rules, table.timer, table.hints
        if tapped.argument == "timer":
            timer = int(request.values[0])
        elif tapped.argument in ("hints_on", "hints_off"):
            hints = tapped.argument == "hints_on"
        else:
            rules = house_rules.amend(
                request.presenter(table), rules, tapped.argument, request.values, tapped.moment
            )
        table = await request.submit(do.Configure(request.user, rules, timer, hints))
        await request.reply.update(draw_form(public(table), request.presenter(table)))

    @control("seat_computer")
    async def on_seat_computer(self, request: Request, tapped: Control) -> None:
        await request.attend(tapped.table)
        choice = request.values[0]
        seating = do.AddComputer(request.user, Level(choice)) if choice in list(Level) else None
        table = await request.submit(seating or do.Unseat(request.user, choice))
        await request.reply.update(draw_form(public(table), request.presenter(table)))


async def _hand_over(request: Request, seat: int | None) -> None:
    if seat is None:
        raise Refusal("no_such_player")
    await request.submit(do.HandOver(request.user, seat))
    await request.confirm(_("A computer plays that seat until its owner is back."))


def _stake_held(table: AnyTable) -> str:
    held = counted(
        "Your stake of {count} chip is held; `/leave` before the deal returns it.",
        "Your stake of {count} chips is held; `/leave` before the deal returns it.",
        table.wallet_stake,
    )
    return held if table.wallet_stake else ""
