"""Has `/rankings`."""

import random
from collections.abc import Mapping
from contextlib import nullcontext
from dataclasses import dataclass

from discord import app_commands

from bot.history.screens.rankings import PAGE, Rankings, draw_rankings, last_page
from bot.history.store import HistoryStore
from bot.interactions.cog import BaseCog, control, in_servers, listed_under, served
from bot.interactions.members import Members
from bot.interactions.request import Request
from bot.storage.records import Records
from bot.ui.controls import Control
from bot.ui.language import N_
from bot.ui.presenter import AnyPresenter
from bot.ui.screens.guide import Topic
from cogs.games import game_choices

_HIDDEN_CHECKED = 3
_CHECK_ROUNDS = 3
"""Others move up the page for those who are taken off it, and may have left too."""


@dataclass(eq=False)
class RankingsCog(BaseCog):
    presenters: Mapping[str, AnyPresenter]
    members: Members
    records: Records
    history: HistoryStore

    async def cog_load(self) -> None:
        app_commands.choices(game=game_choices())(self.rankings)

    @app_commands.command(
        description=N_("This server's best players."), extras=listed_under(Topic.RECORD)
    )
    @app_commands.describe(
        game=N_("Which game; by default the one that you play most"),
        share=N_("Post it in the channel, for everybody"),
    )
    @in_servers
    @served
    async def rankings(
        self, request: Request, game: str | None = None, share: bool = False
    ) -> None:
        await self._rankings(request, game or await self._most_played(request), 0, share)

    @control("rankings")
    async def on_rankings(self, request: Request, tapped: Control) -> None:
        game, page = f"{next(iter(request.values), tapped.argument)}.0".split(".")[:2]
        await self._rankings(request, game or await self._most_played(request), int(page))

    async def _most_played(self, request: Request) -> str:
        mine = await self.records.of(request.guild, request.user)
        most = max(mine, key=lambda one: (one.rating is not None, one.games), default=None)
        return most.game if most else next(iter(self.presenters))

    async def _rankings(self, request: Request, game: str, page: int, share: bool = False) -> None:
        history, guild = self.history, request.guild
        await self._check_members(request, game, max(0, page))
        players = await history.count_ranked(guild, game)
        page = max(0, min(page, last_page(players)))
        ranked, mine = await history.ranked(guild, game, page * PAGE, PAGE), None
        for record in await self.records.of(guild, request.user):
            if record.game == game and record.rating is not None:
                mine = await history.position(guild, record), record.rating
        usernames = [self.members.username(guild, one.user) for one in ranked]
        rankings = Rankings(game, page, ranked, players, mine, usernames)
        with request.for_channel() if share else nullcontext():
            drawn = draw_rankings(rankings, self.presenters, share)
        await (request.share if share else request.show)(drawn)

    async def _check_members(self, request: Request, game: str, page: int) -> None:
        """Takes those who have left the server off a page, and puts back any who returned."""
        history, members, guild = self.history, self.members, request.guild
        await members.saw(guild, request.interaction.user)
        hidden = await history.departed(guild, game)
        doubtful = random.sample(hidden, min(len(hidden), _HIDDEN_CHECKED))
        for _round in range(_CHECK_ROUNDS):
            shown = [one.user for one in await history.ranked(guild, game, page * PAGE, PAGE)]
            await members.check(guild, {*shown, *(one.user for one in doubtful)} - {request.user})
            if not any(members.is_gone(guild, user) for user in shown):
                break
