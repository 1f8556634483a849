"""Has the commands of a server's admins. All are logged, and none shows a hand."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.delivery.keeper import Keeper
from bot.engine.refusal import Refusal
from bot.interactions import permissions
from bot.interactions.check import check_server
from bot.interactions.cog import BaseCog, control, served
from bot.interactions.hooks import Hooks
from bot.interactions.request import Request
from bot.storage.guilds import GuildSettings, GuildStore
from bot.storage.ledger import ALLOWANCE
from bot.storage.wallets import Wallets
from bot.tables.commands import Close, Leave, Replace, ReturnStakes
from bot.tables.lobby import check_timer
from bot.tables.public import Closing
from bot.tables.registry import TableRegistry
from bot.tables.table import AnyTable
from bot.tables.views import public
from bot.ui import house_rules
from bot.ui.controls import Control, control_id
from bot.ui.language import N_, _, counted
from bot.ui.presenter import AnyPresenter
from bot.ui.screen import MENU_OPTIONS, RED, Button, buttons, screen
from bot.ui.screens.admin import (
    draw_club,
    draw_default_rules,
    draw_settings,
    draw_tables,
    zone_form,
)
from bot.ui.screens.languages import read_language
from bot.ui.text import dotted
from bot.zones import zone_named, zones_like

log = logging.getLogger(__name__)

_LONGEST_CHOICE = 100


@dataclass(eq=False)
class AdminCog(BaseCog):
    client: commands.AutoShardedBot
    presenters: Mapping[str, AnyPresenter]
    registry: TableRegistry
    keeper: Keeper
    guilds: GuildStore
    wallets: Wallets
    hooks: Hooks

    admin = app_commands.Group(
        name="admin",
        description=N_("Manage this server's tables"),
        allowed_contexts=app_commands.AppCommandContext(
            guild=True, dm_channel=False, private_channel=False
        ),
        default_permissions=discord.Permissions(manage_guild=True),
    )

    @admin.command(description=N_("List this server's open tables and its nights."))
    @served
    async def tables(self, request: Request) -> None:
        await self._list(request, 0)

    @admin.command(description=N_("Close a table and refund its stakes, or end a night."))
    @app_commands.describe(
        table=N_("The table's number; by default this channel's"),
        night=N_("A night's number: it ends now, with its games as they stand"),
    )
    @served
    async def end(
        self, request: Request, table: int | None = None, night: int | None = None
    ) -> None:
        permissions.require_admin(request.interaction)
        if table is not None and night is not None:
            raise Refusal("table_or_night")
        series = self.hooks.series
        if night is not None:
            if series is None:
                raise Refusal("no_such_night")
            await series.end(request, night)
            return
        here = series and series.running_in(request.channel)
        if here and table is None and not self.registry.in_channel(request.channel):
            raise Refusal("night_not_table", night=here)
        found = self._find(request, table)
        await request.submit(Close(Closing.MODERATOR))
        _log(request, f"closed table {found.id}")
        done = N_("✅ Table {table} is closed. Any stakes are refunded, but for leavers'.")
        await request.reply.private(_(done, table=found.id))

    @admin.command(description=N_("Hand a player's seat to a computer, at no loss to them."))
    @app_commands.describe(
        player=N_("Whose seat"), table=N_("The table's number, if they sit at several")
    )
    @served
    async def replace(
        self, request: Request, player: discord.User, table: int | None = None
    ) -> None:
        permissions.require_admin(request.interaction)
        seating = self.registry.seating(player.id)
        theirs = {one.id: one.channel for one in seating if one.guild == request.guild}
        if not theirs:
            raise Refusal("not_playing")
        if table is None and request.channel not in theirs.values():
            if len(theirs) > 1:
                raise Refusal("which_table", tables=theirs.items())
            (table,) = theirs
        found = self._find(request, table)
        # Replacing oneself would be leaving with the stake back and no loss.
        await request.submit(Leave(player.id) if player.id == request.user else Replace(player.id))
        _log(request, f"replaced user {player.id} at table {found.id}")
        done = N_("✅ {name} no longer has a seat at table {table}.")
        await request.reply.private(_(done, name=player.mention, table=found.id))

    @end.autocomplete("table")
    @replace.autocomplete("table")
    async def suggest_table(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[int]]:
        tables = self.registry.in_guild(interaction.guild_id or 0)
        titles = {one.id: _(self.presenters[one.game_key].title) for one in tables}
        return _numbered_choices(interaction, typed, titles)

    @end.autocomplete("night")
    async def suggest_night(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[int]]:
        series = self.hooks.series
        ids = series.channels_in(interaction.guild_id or 0) if series else {}
        channels = {night: self.client.get_channel(channel) for night, channel in ids.items()}
        names = {night: f"#{getattr(channel, 'name', '')}" for night, channel in channels.items()}
        return _numbered_choices(interaction, typed, names)

    @admin.command(description=N_("Language, channels, games, rules, timer, chips, time zone."))
    @app_commands.describe(time_zone=N_("For nights and the daily deal, such as Europe/Helsinki"))
    @served
    async def settings(self, request: Request, time_zone: str | None = None) -> None:
        settings = await self._settings(request)
        _log(request, "opened the settings")
        if time_zone is not None:
            settings = await self._amend(request, time_zone=zone_named(time_zone))
        await self._show_settings(request, settings)

    @settings.autocomplete("time_zone")
    async def suggest_zone(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        zones = zones_like(typed)[:MENU_OPTIONS]
        return [app_commands.Choice(name=zone, value=zone) for zone in zones]

    @admin.command(description=N_("Turn this server's wallets on or off, or reset them."))
    @app_commands.describe(action=N_("Turn wallets on or off, or reset everyone's"))
    @served
    async def chips(self, request: Request, action: Literal["on", "off", "reset"]) -> None:
        permissions.require_admin(request.interaction)
        if action == "reset":
            question = counted(
                "**Put every wallet on this server back to {count} chip?**",
                "**Put every wallet on this server back to {count} chips?**",
                ALLOWANCE,
            )
            reset = Button(_("Reset every wallet"), control_id("reset_chips"), RED)
            staked = len(self._staked(request))
            warning = counted(
                "{count} open table will give its stakes back first, and play on without wallets.",
                "{count} open tables will give their stakes back first, and play on without "
                "wallets.",
                staked,
            )
            await request.reply.private(screen(question, warning if staked else "", buttons(reset)))
        elif action == "on":
            await self._amend(request, chips=True)
            await request.reply.private(_("✅ Wallets are on for tables opened from now on."))
        else:
            returned = await self._turn_chips_off(request)
            await request.reply.private(screen(_("✅ Wallets are off."), returned))

    @admin.command(description=N_("Try everything that I rely on in this server."))
    @served
    async def check(self, request: Request) -> None:
        await _check(request)

    @control("check")
    async def on_check(self, request: Request, tapped: Control) -> None:
        await _check(request)

    @control("zone_form")
    async def on_zone_form(self, request: Request, tapped: Control) -> None:
        await request.ask(zone_form((await self._settings(request)).time_zone))

    @control("zone_filled")
    async def on_zone_filled(self, request: Request, tapped: Control) -> None:
        settings = await self._amend(request, time_zone=zone_named(request.fields["zone"]))
        await self._show_settings(request, settings)

    @control("admin_tables")
    async def on_tables(self, request: Request, tapped: Control) -> None:
        await self._list(request, int(tapped.argument))

    @control("reset_chips")
    async def on_reset_chips(self, request: Request, tapped: Control) -> None:
        permissions.require_admin(request.interaction)
        returned = await self._return_stakes(request, self._staked(request))
        wallets = await self.wallets.reset(request.guild, request.now)
        _log(request, "reset the wallets")
        done = counted("✅ {count} wallet reset.", "✅ {count} wallets reset.", wallets)
        await request.reply.update(screen(done, returned))

    @control("setting")
    async def on_setting(self, request: Request, tapped: Control) -> None:
        settings, notice = await self._settings(request), ""
        match tapped.argument:
            case "channels":
                settings = await self._amend(request, channels=request.values)
            case "games":
                off = sorted(self.presenters.keys() - request.values)
                settings = await self._amend(request, games_off=off)
            case "timer":
                check_timer(timer := int(request.values[0]))
                settings = await self._amend(request, timer=timer)
            case "language":
                settings = await self._amend(request, language=read_language(request.values[0]))
                self.keeper.language_changed(request.guild)
            case "chips_on":
                settings = await self._amend(request, chips=True)
            case "chips_off":
                notice = await self._turn_chips_off(request)
                settings = await self._settings(request)
        await self._show_settings(request, settings, notice)

    @control("club")
    async def on_club(self, request: Request, tapped: Control) -> None:
        settings = await self._settings(request)
        chosen = next(map(int, request.values), None)
        if tapped.argument == "role":
            settings = await self._amend(request, night_role=chosen)
        elif tapped.argument == "channel":
            if chosen:
                permissions.require_fit_to_post(self.client.get_channel(chosen))
            settings = await self._amend(request, daily_channel=chosen)
        await request.show(draw_club(settings))

    @control("default_rules")
    async def on_default_rules(self, request: Request, tapped: Control) -> None:
        game, field = f"{tapped.argument or request.values[0]}.".split(".")[:2]
        presenter, defaults = self.presenters[game], (await self._settings(request)).rules
        rules = house_rules.combine(presenter, defaults.get(game, {}), None, {})
        if field:
            rules = house_rules.amend(presenter, rules, field, request.values, tapped.moment)
            await self._amend(
                request, rules=defaults | {game: rules.model_dump(exclude_defaults=True)}
            )
        await request.show(draw_default_rules(presenter, rules))

    async def _turn_chips_off(self, request: Request) -> str:
        await self._amend(request, chips=False)
        # A lobby that costs nothing now could be given a stake later.
        return await self._return_stakes(request, self.registry.in_guild(request.guild))

    async def _return_stakes(self, request: Request, tables: list[AnyTable]) -> str:
        """Says what was done, if there were any."""
        await self.registry.tell(tables, ReturnStakes())
        staked = sum(table.staked for table in tables)
        returned = counted(
            "{count} open table gave its stakes back, and plays on without wallets.",
            "{count} open tables gave their stakes back, and play on without wallets.",
            staked,
        )
        return returned if staked else ""

    def _staked(self, request: Request) -> list[AnyTable]:
        return [table for table in self.registry.in_guild(request.guild) if table.staked]

    def _find(self, request: Request, number: int | None) -> AnyTable:
        registry = self.registry
        table = registry.in_channel(request.channel) if number is None else registry.get(number)
        if table is None or table.is_private or table.guild != request.guild:
            raise Refusal("no_such_table")
        request.set_table(table)
        return table

    async def _show_settings(
        self, request: Request, settings: GuildSettings, notice: str = ""
    ) -> None:
        for_owner = permissions.is_owner(request.interaction)
        await request.show(draw_settings(settings, self.presenters, notice, for_owner))

    async def _settings(self, request: Request) -> GuildSettings:
        permissions.require_admin(request.interaction)
        return await self.guilds.settings(request.guild)

    async def _amend(self, request: Request, **changes: Any) -> GuildSettings:
        permissions.require_admin(request.interaction)
        settings = await self.guilds.amend(request.guild, **changes)
        _log(request, f"set {settings.model_dump_json(include=set(changes))}")
        return settings

    async def _list(self, request: Request, skip: int) -> None:
        permissions.require_admin(request.interaction)
        tables = list(map(public, self.registry.in_guild(request.guild)))
        listings = [await listing(request.guild) for listing in self.hooks.listings]
        _log(request, "listed the tables")
        await request.show(draw_tables(tables, self.presenters, skip, listings))


def _numbered_choices(
    interaction: discord.Interaction, typed: str, names: Mapping[int, str]
) -> list[app_commands.Choice[int]]:
    """Offers an admin the tables or nights whose numbers begin as typed."""
    return [
        app_commands.Choice(name=dotted(str(number), name)[:_LONGEST_CHOICE], value=number)
        for number, name in names.items()
        if str(number).startswith(str(typed)) and permissions.is_admin(interaction)
    ][:MENU_OPTIONS]


async def _check(request: Request) -> None:
    permissions.require_admin(request.interaction)
    _log(request, "ran the check")
    await check_server(request)


def _log(request: Request, deed: str) -> None:
    log.info("Admin %d of server %d %s", request.user, request.guild, deed)
