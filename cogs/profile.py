"""Has `/stats`, which shows a player's page."""

from collections.abc import Mapping
from contextlib import nullcontext
from dataclasses import dataclass

import discord
from discord import app_commands

from bot.engine.refusal import Refusal
from bot.history.access import in_sight
from bot.history.screens.profile import LATEST_GAMES, Profile, draw_latest_games, draw_profile
from bot.history.store import HistoryStore
from bot.interactions.cog import BaseCog, control, in_servers, listed_under, served
from bot.interactions.hooks import Hooks
from bot.interactions.members import fetch_member, name_of
from bot.interactions.request import Request
from bot.storage.records import Records
from bot.tables.views import public
from bot.ui.controls import Control
from bot.ui.language import N_
from bot.ui.presenter import AnyPresenter
from bot.ui.screens.guide import Topic

CHART_GAMES = 100
REVIEWS_LISTED = 3


@dataclass(eq=False)
class ProfileCog(BaseCog):
    presenters: Mapping[str, AnyPresenter]
    records: Records
    history: HistoryStore
    hooks: Hooks

    @app_commands.command(
        description=N_("A player's page: ratings, titles and latest games."),
        extras=listed_under(Topic.RECORD),
    )
    @app_commands.describe(
        player=N_("Whose; by default yours"), share=N_("Post it in the channel, for everybody")
    )
    @in_servers
    @served
    async def stats(
        self, request: Request, player: discord.User | None = None, share: bool = False
    ) -> None:
        await self._page(request, player or request.interaction.user, share)

    @control("profile")
    async def on_profile(self, request: Request, tapped: Control) -> None:
        await self._page(request, await _meant(request, tapped), share=False)

    @control("profile_share")
    async def on_share(self, request: Request, tapped: Control) -> None:
        await self._page(request, await _meant(request, tapped), share=True)

    @control("profile_games")
    async def on_games(self, request: Request, tapped: Control) -> None:
        user = int(tapped.argument)
        latest = await self.history.played_by(user, request.guild, LATEST_GAMES, private=False)
        tables = list(map(public, in_sight(request.interaction, latest)))
        await request.show(draw_latest_games(user, tables, self.presenters, request.user))

    async def _page(
        self, request: Request, who: discord.User | discord.Member, share: bool
    ) -> None:
        guild, history = request.guild, self.history
        records = await self.records.of(guild, who.id)
        histories = {
            one.game: await history.rating_history(guild, one.game, who.id, CHART_GAMES)
            for one in records
            if one.rating is not None
        }
        duel = await history.head_to_head(guild, who.id, request.user)
        own = who.id == request.user
        shares = await history.sound_shares(guild, who.id, REVIEWS_LISTED) if own else []
        with request.for_channel() if share else nullcontext():
            honours = [one for hook in self.hooks.honours for one in await hook(guild, who.id)]
            profile = Profile(
                who.id, name_of(who), records, histories, tuple(honours), duel, shares
            )
            page = draw_profile(profile, self.presenters, share)
        await (request.share if share else request.show)(page)


async def _meant(request: Request, tapped: Control) -> discord.User | discord.Member:
    """Finds the member whom a menu or a button names, who by default is the user."""
    user = int(next(iter(request.values), tapped.argument) or request.user)
    if user == request.user:
        return request.interaction.user
    guild = request.interaction.guild
    if member := guild and await fetch_member(guild, user):
        return member
    raise Refusal("no_such_member")
