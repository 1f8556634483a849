"""Decides which finished games somebody may open, for a replay, an export or a review."""

from collections.abc import Iterable, Mapping
from contextlib import suppress

import discord
from discord import app_commands

from bot.delivery.api.errors import Undelivered
from bot.delivery.api.transport import calling_discord
from bot.engine.refusal import Refusal
from bot.interactions.request import Request
from bot.tables.replay import FinishedGame, finished_game
from bot.tables.table import AnyTable
from bot.tables.views import public
from bot.ui.language import _
from bot.ui.presenter import AnyPresenter
from bot.ui.stage import Stage
from bot.ui.text import dotted

LARGEST_ID = 2**53 - 1


async def open_finished(request: Request, table: int) -> FinishedGame:
    store, now = request.services.registry.store, request.services.alarms.now()
    game = await finished_game(store, table, request.guild, request.user, now)
    if not await _may_open(request.interaction, game.table):
        raise Refusal("no_such_game")
    return game


def in_sight(interaction: discord.Interaction, tables: Iterable[AnyTable]) -> list[AnyTable]:
    """Keeps the tables that a user may see, as far as can be told without asking Discord."""
    return [one for one in tables if _may_see(interaction, one, _cached(interaction, one))]


def table_choices(
    tables: Iterable[AnyTable], presenters: Mapping[str, AnyPresenter], typed: str
) -> list[app_commands.Choice[int]]:
    def label(table: AnyTable) -> str:
        title = _(presenters[table.game_key].title)
        return dotted(str(table.id), title, ", ".join(Stage.of(public(table)).labels))

    return [
        app_commands.Choice(name=words[:100], value=table.id)
        for table in tables
        if str(typed).casefold() in (words := label(table)).casefold()
    ]


async def _may_open(interaction: discord.Interaction, table: AnyTable) -> bool:
    """Answers as `_may_see` does, but asks Discord about a thread that is archived or private."""
    channel = _cached(interaction, table)
    if _may_see(interaction, table, channel):
        return True
    with suppress(Undelivered):
        async with calling_discord():
            channel = channel or await interaction.client.fetch_channel(table.channel)
            if isinstance(channel, discord.Thread) and channel.is_private():
                await channel.fetch_member(interaction.user.id)
                channel = channel.parent
        return _may_see(interaction, table, channel)
    return False


def _may_see(interaction: discord.Interaction, table: AnyTable, channel: object) -> bool:
    """Says whether a user played a game, or can see its channel."""
    user = interaction.user
    if table.channel == interaction.channel_id or any(one.user == user.id for one in table.seats):
        return True
    if not isinstance(user, discord.Member):
        return False
    private = isinstance(channel, discord.Thread) and channel.is_private()
    if isinstance(channel, discord.Thread):
        channel = channel.parent
    if not isinstance(channel, discord.abc.GuildChannel):
        return user.guild_permissions.administrator
    held = channel.permissions_for(user)
    return held.view_channel and (held.manage_threads or not private)


def _cached(interaction: discord.Interaction, table: AnyTable) -> object:
    return interaction.client.get_channel(table.channel)
