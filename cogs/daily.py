"""`/daily` deals one game a day for each server, the same for everybody."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from itertools import cycle, islice

from discord import app_commands
from discord.ext import commands

from bot.engine.game import Level
from bot.engine.refusal import Refusal
from bot.interactions.cog import BaseCog, control, listed_under, served
from bot.interactions.members import Members
from bot.interactions.private import open_private, private_opening, usual_computers
from bot.interactions.request import Request
from bot.solo.daily import DAILY, attempt_at, game_of_the_day, worthwhile_seed
from bot.solo.daily_screens import LISTED, draw_day, draw_past_day, draw_shared, play_id
from bot.solo.daily_store import Dailies, DayTable, Deal
from bot.solo.pattern import pattern_of
from bot.solo.streaks import Streaks
from bot.storage.guilds import GuildStore
from bot.tables.opening import Opening
from bot.tables.registry import TableRegistry
from bot.ui.controls import Control
from bot.ui.language import N_, _
from bot.ui.presenter import AnyPresenter
from bot.ui.screen import MENU_OPTIONS, Button, buttons, screen
from bot.ui.screens.guide import Topic
from bot.ui.text import tidy
from bot.zones import day_of, end_of_day
from cogs.games import game_choices

_COMPUTERS = (Level.NORMAL, Level.HARD)


@dataclass(eq=False)
class DailyCog(BaseCog):
    client: commands.AutoShardedBot
    presenters: Mapping[str, AnyPresenter]
    registry: TableRegistry
    guilds: GuildStore
    members: Members
    dailies: Dailies
    streaks: Streaks

    async def cog_load(self) -> None:
        app_commands.choices(game=game_choices())(self.daily)

    @app_commands.command(
        description=N_("Today's deal: the same for the whole server, one attempt each."),
        extras=listed_under(Topic.ALONE),
    )
    @app_commands.describe(game=N_("Which game; by default the game of the day"))
    @served
    async def daily(self, request: Request, game: str | None = None) -> None:
        await self._play_anywhere(request, game)

    @control("daily")
    async def on_daily(self, request: Request, tapped: Control) -> None:
        if not tapped.argument:
            return await self._play_anywhere(request, None)
        guild, game = tapped.argument.split(".")[:2]
        return await self._play(request, int(guild), game or None)

    @control("daily_past")
    async def on_past(self, request: Request, tapped: Control) -> None:
        """Shows an earlier day's table: by default the user's own game, or the most played."""
        guild, game, day = tapped.argument.split(".")
        games = await self._games(request, int(guild), game or None)
        days = [await self._day(request, Deal(int(guild), one, int(day))) for one in games]
        shown = max(days, key=lambda one: (one.deal.game == game, bool(one.mine), one.finishers))
        others = [self.presenters[one.deal.game] for one in days if one.best and one is not shown]
        shown, pattern = await self._of_members(request, shown), await self._pattern(shown)
        await request.show(draw_past_day(shown, self.presenters[shown.deal.game], others, pattern))

    @control("daily_table")
    async def on_table(self, request: Request, tapped: Control) -> None:
        guild, game = tapped.argument.split(".")
        await self._games(request, int(guild), game)
        await self._show(request, await self._today(request, int(guild), game))

    @control("daily_share")
    async def on_share(self, request: Request, tapped: Control) -> None:
        guild, game, day = tapped.argument.split(".")
        played = await self._day(request, Deal(int(guild), game, int(day)))
        if not (played.mine and (pattern := await self._pattern(played))):
            raise Refusal("unknown_control")
        with request.for_channel():
            shared = draw_shared(played.mine, self.presenters[game], pattern)
        await request.share(shared)

    async def _play_anywhere(self, request: Request, game: str | None) -> None:
        """Plays this server's deal, or in a DM that of a server where the user has had one."""
        if request.guild:
            return await self._play(request, request.guild, game)
        habits = await self.dailies.habits(request.user)
        known = map(self.client.get_guild, dict.fromkeys(guild for guild, _game in habits))
        servers = list(filter(None, known))[:MENU_OPTIONS]
        if len(servers) == 1:
            return await self._play(request, servers[0].id, game)
        if not servers:
            raise Refusal("daily_where")
        choices = (Button(tidy(one.name) or "?", play_id(one.id, game or "")) for one in servers)
        return await request.pop_up(screen(_("Which server's deal?"), buttons(*choices)))

    async def _play(self, request: Request, guild: int, game: str | None) -> None:
        """Takes up a deal that was put down, or begins today's, or else shows how it went."""
        games = await self._games(request, guild, game)
        for table in self.registry.private_of(request.user):
            if table.guild == guild and game in (None, table.game_key):
                await request.attend(table.id)
                return await request.send_panel()
        zone = (await self.guilds.settings(guild)).time_zone
        game = game or game_of_the_day(games, day_of(request.now, zone))
        day = await self._today(request, guild, game)
        if day.mine:
            return await self._show(request, day)
        streak = await self.streaks.of_player(guild, request.user, day.deal.day, zone)
        return await open_private(
            request, attempt_at(day.deal, streak, self._opening(request, game))
        )

    def _opening(self, request: Request, key: str) -> Opening:
        game = self.presenters[key].game
        computers = list(islice(cycle(_COMPUTERS), usual_computers(game)))
        opening = private_opening(request, game, game.short_rules(), computers)
        return replace(opening, salt=DAILY)

    async def _show(self, request: Request, day: DayTable) -> None:
        presenters, game = self.presenters, day.deal.game
        games = await self._games(request, day.deal.guild, game)
        others = [presenters[one] for one in games if one != game]
        day, pattern = await self._of_members(request, day), await self._pattern(day)
        await request.pop_up(draw_day(day, presenters[game], others, pattern))

    async def _of_members(self, request: Request, day: DayTable) -> DayTable:
        """Returns a day's table without those who have left the server."""
        guild = day.deal.guild
        await self.members.check(guild, {one.user for one in day.best} - {request.user})
        if any(self.members.is_gone(guild, one.user) for one in day.best):
            return await self._day(request, day.deal)
        return day

    async def _pattern(self, day: DayTable) -> str:
        mine = day.mine
        return await pattern_of(self.registry.store, mine) if mine and mine.score else ""

    async def _games(self, request: Request, guild: int, wanted: str | None) -> list[str]:
        """Lists a server's games. Raises `Refusal` if the user may not have this one."""
        if guild != request.guild:
            await self.members.check(guild, [request.user])
            if self.members.is_gone(guild, request.user):
                raise Refusal("not_a_member")
        if self.client.get_guild(guild) is None:
            raise Refusal("not_installed")
        off = (await self.guilds.settings(guild)).games_off
        games = [game for game in self.presenters if game not in off]
        if not games or wanted not in (None, *games):
            raise Refusal("game_off")
        return games

    async def _today(self, request: Request, guild: int, game: str) -> DayTable:
        """Returns the day's table. Whoever asks first has the deal made."""
        dailies, now = self.dailies, request.now
        if (deal := await dailies.current(guild, game, now)) is None:
            seed = await asyncio.to_thread(worthwhile_seed, self._opening(request, game))
            zone = (await self.guilds.settings(guild)).time_zone
            end_of = partial(end_of_day, zone=zone)
            deal = await dailies.renew(guild, game, now, day_of(now, zone), end_of, seed)
        return await self._day(request, deal)

    async def _day(self, request: Request, deal: Deal) -> DayTable:
        return await self.dailies.day_table(deal, request.user, LISTED)
