"""Gathers what a person's home screen shows, and greets a server that has added the bot."""

import discord

from bot.interactions import permissions
from bot.interactions.request import Request
from bot.interactions.services import Services
from bot.tables.table import AnyTable
from bot.tables.views import public
from bot.ui.names import SHORT_NAME, cut
from bot.ui.presenter import AnyPresenter
from bot.ui.screens.home import draw_home, draw_welcome, resume_button
from bot.ui.text import tidy

_MOST_RESUMABLE = 2


async def show_home(request: Request) -> None:
    services, guild = request.services, request.guild
    theirs = services.registry.all_of(request.user)
    tables = [table for table in theirs if not guild or table.guild in (0, guild)]
    tables.sort(key=lambda table: (table.is_private, -table.active_at))

    def kind(table: AnyTable) -> str:
        channel = getattr(services.client.get_channel(table.channel), "name", "")
        return request.extras(table).name or f"#{cut(tidy(channel), SHORT_NAME)}"

    resumable = [
        resume_button(public(table), request.presenter(table), kind(table))
        for table in tables[:_MOST_RESUMABLE]
    ]
    is_admin = permissions.is_admin(request.interaction)
    await request.show(
        draw_home(
            await games_on(services, guild),
            [door(guild, request.interaction.user) for door in services.hooks.doors],
            resumable,
            await services.guilds.settings(guild) if is_admin else None,
        )
    )


async def greet(services: Services, guild: discord.Guild) -> None:
    """Posts the welcome where a server keeps its system messages, if the bot may."""
    if not all([await may_stay(guild.id) for may_stay in services.hooks.may_stay]):
        return
    channel = guild.system_channel
    if channel is None or permissions.missing(channel.permissions_for(guild.me), in_thread=False):
        return
    games, doors = await games_on(services, guild.id), services.hooks.doors
    await services.announcer.post(
        guild.id,
        channel.id,
        "welcome",
        lambda _nameless: draw_welcome(games, [door(guild.id, None) for door in doors]),
    )


async def games_on(services: Services, guild: int) -> list[AnyPresenter]:
    off = (await services.guilds.settings(guild)).games_off
    return [presenter for key, presenter in services.presenters.items() if key not in off]
