"""For a server's admins, from any channel. Everything is logged, and no hand is ever shown."""

import logging
from typing import Any, Literal

import discord
from discord import app_commands

from bot.engine.refusal import Refusal
from bot.storage.guilds import GuildSettings
from bot.storage.ledger import ALLOWANCE, Ledger
from bot.tables.commands import Close, Replace
from bot.tables.lobby import check_timer
from bot.tables.table import AnyTable, Closing
from bot.ui import access, house_rules
from bot.ui.cog import HouseCog, control, served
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
from bot.ui.visit import Visit

log = logging.getLogger(__name__)

PAGE = 20


class AdminCog(HouseCog):
    admin = app_commands.Group(
        name="admin",
        description="Manage this server's tables",
        allowed_contexts=app_commands.AppCommandContext(guild=True),
        default_permissions=discord.Permissions(manage_guild=True),
    )

    @admin.command()
    @served
    async def tables(self, visit: Visit) -> None:
        """List this server's open tables."""
        await self._list(visit, 0)

    @admin.command()
    @app_commands.describe(table="The table's number; by default this channel's")
    @served
    async def end(self, visit: Visit, table: int | None = None) -> None:
        """Close a table and refund its stakes."""
        found = self._find(visit, table)
        await visit.submit(Close(Closing.MODERATOR))
        _log(visit, f"closed table {found.id}")
        await visit.reply.private(f"✅ Table {found.id} is closed, and any stakes are refunded.")

    @admin.command()
    @app_commands.describe(player="Whose seat", table="The table's number, if they sit at several")
    @served
    async def replace(self, visit: Visit, player: discord.User, table: int | None = None) -> None:
        """Hand a player's seat to a computer, as if they had left."""
        access.require_admin(visit.interaction)
        theirs = [one.id for one in self.house.hall.seating(player.id) if one.guild == visit.guild]
        if not theirs:
            raise Refusal("no_such_player")
        found = self._find(visit, theirs[0] if table is None and len(theirs) == 1 else table)
        await visit.submit(Replace(player.id))
        _log(visit, f"replaced user {player.id} at table {found.id}")
        await visit.reply.private(f"✅ {player.mention} no longer has a seat at table {found.id}.")

    @end.autocomplete("table")
    @replace.autocomplete("table")
    async def suggest_table(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[int]]:
        tables = self.house.hall.in_guild(interaction.guild_id or 0)
        return [
            app_commands.Choice(name=dotted(str(one.id), self._title(one)), value=one.id)
            for one in tables
            if str(one.id).startswith(str(typed)) and access.is_admin(interaction)
        ][:MENU_OPTIONS]

    @admin.command()
    @served
    async def settings(self, visit: Visit) -> None:
        """Channels, games, default house rules, timer and chips."""
        settings = await self._settings(visit)
        _log(visit, "opened the settings")
        await visit.show(self._draw_settings(settings))

    @admin.command()
    @app_commands.describe(action="Turn wallets on or off, or reset everyone's")
    @served
    async def chips(self, visit: Visit, action: Literal["on", "off", "reset"]) -> None:
        """Turn this server's wallets on or off, or reset them."""
        access.require_admin(visit.interaction)
        if action == "reset":
            question = f"**Put every wallet on this server back to {ALLOWANCE:,} chips?**"
            reset = Button("Reset every wallet", control_id("reset_chips"), RED)
            await visit.reply.private(screen(question, buttons(reset)))
        else:
            await self._amend(visit, chips=action == "on")
            await visit.reply.private(f"✅ Wallets are {action} for tables opened from now on.")

    @control("admin_tables")
    async def on_tables(self, visit: Visit, tapped: Control) -> None:
        await self._list(visit, int(tapped.argument))

    @control("reset_chips")
    async def on_reset_chips(self, visit: Visit, tapped: Control) -> None:
        access.require_admin(visit.interaction)
        async with self.house.database.transaction() as session:
            wallets = await Ledger(session, visit.guild, self.house.alarms.now()).reset()
        _log(visit, "reset the wallets")
        await visit.reply.update(screen(f"✅ {count(wallets, 'wallet')} reset."))

    @control("setting")
    async def on_setting(self, visit: Visit, tapped: Control) -> None:
        settings = await self._settings(visit)
        match tapped.argument:
            case "channels":
                settings = await self._amend(visit, channels=visit.values)
            case "games":
                off = sorted(self.house.presenters.keys() - visit.values)
                settings = await self._amend(visit, games_off=off)
            case "timer":
                check_timer(timer := int(visit.values[0]))
                settings = await self._amend(visit, timer=timer)
            case "chips_on" | "chips_off":
                settings = await self._amend(visit, chips=tapped.argument == "chips_on")
        await visit.show(self._draw_settings(settings))

    @control("default_rules")
    async def on_default_rules(self, visit: Visit, tapped: Control) -> None:
        game, _, field = tapped.argument.partition(".")
        presenter, defaults = self.house.presenters[game], (await self._settings(visit)).rules
        rules = house_rules.combine(presenter, defaults.get(game, {}), None, {})
        if field:
            rules = house_rules.amend(presenter, rules, field, visit.values)
            await self._amend(
                visit, rules=defaults | {game: rules.model_dump(exclude_defaults=True)}
            )
        await visit.show(
            screen(
                f"### {presenter.title}: this server's house rules",
                small("A preset or an option given when a table opens beats these."),
                *house_rules.form(
                    presenter, rules, lambda name: control_id("default_rules", 0, f"{game}.{name}")
                ),
                buttons(Button("Back", control_id("setting"))),
            )
        )

    def _find(self, visit: Visit, number: int | None) -> AnyTable:
        access.require_admin(visit.interaction)
        hall = self.house.hall
        table = hall.in_channel(visit.channel) if number is None else hall.get(number)
        if table is None or table.guild != visit.guild:
            raise Refusal("no_such_table")
        visit.table = table
        return table

    async def _settings(self, visit: Visit) -> GuildSettings:
        access.require_admin(visit.interaction)
        return await self.house.guilds.settings(visit.guild)

    async def _amend(self, visit: Visit, **changes: Any) -> GuildSettings:
        access.require_admin(visit.interaction)
        settings = await self.house.guilds.amend(visit.guild, **changes)
        _log(visit, f"set {settings.model_dump_json(include=set(changes))}")
        return settings

    async def _list(self, visit: Visit, skip: int) -> None:
        access.require_admin(visit.interaction)
        tables = self.house.hall.in_guild(visit.guild)
        _log(visit, "listed the tables")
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
        await visit.show(
            screen(
                f"### {count(len(tables), 'open table')}",
                "\n".join(lines),
                buttons(more) if len(tables) > skip + PAGE else None,
            )
        )

    def _draw_settings(self, settings: GuildSettings) -> Screen:
        def setting(name: str) -> str:
            return control_id("setting", 0, name)

        presenters = self.house.presenters.items()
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
        return self.house.presenters[table.game_key].title


def _log(visit: Visit, deed: str) -> None:
    log.info("Admin %d of server %d %s", visit.user, visit.guild, deed)
