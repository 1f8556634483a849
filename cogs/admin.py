"""For a server's admins, from any channel. Everything is logged, and no hand is ever shown."""

import logging
from typing import Any, Literal

import discord
from discord import app_commands

from bot.engine.refusal import Refusal
from bot.interactions import permissions
from bot.interactions.cog import BaseCog, control, served
from bot.interactions.request import Request
from bot.storage.guilds import GuildSettings
from bot.storage.ledger import ALLOWANCE, Ledger
from bot.tables.commands import Close, Replace
from bot.tables.lobby import check_timer
from bot.tables.public import Closing
from bot.tables.table import AnyTable
from bot.ui import house_rules
from bot.ui.controls import Control, control_id
from bot.ui.screen import (
    MENU_OPTIONS,
    RED,
    Button,
    ChannelMenu,
    Menu,
    Option,
    Screen,
    buttons,
    screen,
)
from bot.ui.text import count, dotted, small, when

log = logging.getLogger(__name__)

PAGE = 20


class AdminCog(BaseCog):
    admin = app_commands.Group(
        name="admin",
        description="Manage this server's tables",
        allowed_contexts=app_commands.AppCommandContext(guild=True),
        default_permissions=discord.Permissions(manage_guild=True),
    )

    @admin.command()
    @served
    async def tables(self, request: Request) -> None:
        """List this server's open tables."""
        await self._list(request, 0)

    @admin.command()
    @app_commands.describe(table="The table's number; by default this channel's")
    @served
    async def end(self, request: Request, table: int | None = None) -> None:
        """Close a table and refund its stakes."""
        found = self._find(request, table)
        await request.submit(Close(Closing.MODERATOR))
        _log(request, f"closed table {found.id}")
        await request.reply.private(f"✅ Table {found.id} is closed, and any stakes are refunded.")

    @admin.command()
    @app_commands.describe(player="Whose seat", table="The table's number, if they sit at several")
    @served
    async def replace(
        self, request: Request, player: discord.User, table: int | None = None
    ) -> None:
        """Hand a player's seat to a computer, as if they had left."""
        permissions.require_admin(request.interaction)
        theirs = [
            one.id
            for one in self.services.registry.seating(player.id)
            if one.guild == request.guild
        ]
        if not theirs:
            raise Refusal("no_such_player")
        found = self._find(request, theirs[0] if table is None and len(theirs) == 1 else table)
        await request.submit(Replace(player.id))
        _log(request, f"replaced user {player.id} at table {found.id}")
        await request.reply.private(
            f"✅ {player.mention} no longer has a seat at table {found.id}."
        )

    @end.autocomplete("table")
    @replace.autocomplete("table")
    async def suggest_table(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[int]]:
        tables = self.services.registry.in_guild(interaction.guild_id or 0)
        return [
            app_commands.Choice(name=dotted(str(one.id), self._title(one)), value=one.id)
            for one in tables
            if str(one.id).startswith(str(typed)) and permissions.is_admin(interaction)
        ][:MENU_OPTIONS]

    @admin.command()
    @served
    async def settings(self, request: Request) -> None:
        """Channels, games, default house rules, timer and chips."""
        settings = await self._settings(request)
        _log(request, "opened the settings")
        await request.show(self._draw_settings(settings))

    @admin.command()
    @app_commands.describe(action="Turn wallets on or off, or reset everyone's")
    @served
    async def chips(self, request: Request, action: Literal["on", "off", "reset"]) -> None:
        """Turn this server's wallets on or off, or reset them."""
        permissions.require_admin(request.interaction)
        if action == "reset":
            question = f"**Put every wallet on this server back to {ALLOWANCE:,} chips?**"
            reset = Button("Reset every wallet", control_id("reset_chips"), RED)
            await request.reply.private(screen(question, buttons(reset)))
        else:
            await self._amend(request, chips=action == "on")
            await request.reply.private(f"✅ Wallets are {action} for tables opened from now on.")

    @control("admin_tables")
    async def on_tables(self, request: Request, tapped: Control) -> None:
        await self._list(request, int(tapped.argument))

    @control("reset_chips")
    async def on_reset_chips(self, request: Request, tapped: Control) -> None:
        permissions.require_admin(request.interaction)
        async with self.services.database.transaction() as session:
            wallets = await Ledger(session, request.guild, self.services.alarms.now()).reset()
        _log(request, "reset the wallets")
        await request.reply.update(screen(f"✅ {count(wallets, 'wallet')} reset."))

    @control("setting")
    async def on_setting(self, request: Request, tapped: Control) -> None:
        settings = await self._settings(request)
        match tapped.argument:
            case "channels":
                settings = await self._amend(request, channels=request.values)
            case "games":
                off = sorted(self.services.presenters.keys() - request.values)
                settings = await self._amend(request, games_off=off)
            case "timer":
                check_timer(timer := int(request.values[0]))
                settings = await self._amend(request, timer=timer)
            case "chips_on" | "chips_off":
                settings = await self._amend(request, chips=tapped.argument == "chips_on")
        await request.show(self._draw_settings(settings))

    @control("default_rules")
    async def on_default_rules(self, request: Request, tapped: Control) -> None:
        game, _, field = tapped.argument.partition(".")
        presenter, defaults = self.services.presenters[game], (await self._settings(request)).rules
        rules = house_rules.combine(presenter, defaults.get(game, {}), None, {})
        if field:
            rules = house_rules.amend(presenter, rules, field, request.values)
            await self._amend(
                request, rules=defaults | {game: rules.model_dump(exclude_defaults=True)}
            )
        await request.show(
            screen(
                f"### {presenter.title}: this server's house rules",
                small("A preset or an option given when a table opens beats these."),
                *house_rules.form(
                    presenter, rules, lambda name: control_id("default_rules", 0, f"{game}.{name}")
                ),
                buttons(Button("Back", control_id("setting"))),
            )
        )

    def _find(self, request: Request, number: int | None) -> AnyTable:
        permissions.require_admin(request.interaction)
        registry = self.services.registry
        table = registry.in_channel(request.channel) if number is None else registry.get(number)
        if table is None or table.guild != request.guild:
            raise Refusal("no_such_table")
        request.table = table
        return table

    async def _settings(self, request: Request) -> GuildSettings:
        permissions.require_admin(request.interaction)
        return await self.services.guilds.settings(request.guild)

    async def _amend(self, request: Request, **changes: Any) -> GuildSettings:
        permissions.require_admin(request.interaction)
        settings = await self.services.guilds.amend(request.guild, **changes)
        _log(request, f"set {settings.model_dump_json(include=set(changes))}")
        return settings

    async def _list(self, request: Request, skip: int) -> None:
        permissions.require_admin(request.interaction)
        tables = self.services.registry.in_guild(request.guild)
        _log(request, "listed the tables")
        lines = [
            dotted(
                f"`{table.id}` <#{table.channel}> {self._title(table)}",
                "paused" if table.paused else table.status,
                count(len(table.people), "person", "people"),
                f"active {when(table.active_at)}",
            )
            for table in tables[skip : skip + PAGE]
        ]
        more = Button("More", control_id("admin_tables", 0, skip + PAGE))
        await request.show(
            screen(
                f"### {count(len(tables), 'open table')}",
                "\n".join(lines),
                buttons(more) if len(tables) > skip + PAGE else None,
            )
        )

    def _draw_settings(self, settings: GuildSettings) -> Screen:
        def setting(name: str) -> str:
            return control_id("setting", 0, name)

        presenters = self.services.presenters.items()
        games = tuple(
            Option(one.title, key, key not in settings.games_off) for key, one in presenters
        )
        chips = ("Chips: on", "chips_off") if settings.chips else ("Chips: off", "chips_on")
        return screen(
            "### Card Night on this server",
            "Where tables may open, threads included",
            ChannelMenu(setting("channels"), "Any channel", settings.channels),
            "Which games",
            Menu(setting("games"), "None", games, least=0, most=len(games)),
            "Default timer",
            house_rules.timer_menu(setting("timer"), settings.timer),
            "Default house rules",
            buttons(
                *(Button(one.title, control_id("default_rules", 0, key)) for key, one in presenters)
            ),
            buttons(Button(chips[0], setting(chips[1]))),
        )

    def _title(self, table: AnyTable) -> str:
        return self.services.presenters[table.game_key].title


def _log(request: Request, deed: str) -> None:
    log.info("Admin %d of server %d %s", request.user, request.guild, deed)
