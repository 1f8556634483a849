"""Has the commands of game nights, and the controls with which people come and go."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import discord
from discord import app_commands

from bot.delivery.keeper import Keeper
from bot.delivery.tracked import Kind
from bot.engine.refusal import Refusal
from bot.interactions import permissions
from bot.interactions.cog import BaseCog, control, listed_under, served
from bot.interactions.finding import parent_channel_of
from bot.interactions.hooks import Hooks, Intent
from bot.interactions.request import Request
from bot.interactions.translator import choice
from bot.nights import commands as do
from bot.nights.access import in_sight, require_host, require_welcome, tapped_night
from bot.nights.night import LONGEST, LONGEST_TITLE, SHORTEST, Attendance, Night, Pace
from bot.nights.screens.door import draw_nights, planning_form
from bot.nights.screens.panel import draw_welcome
from bot.nights.screens.plan import PACES, draw_call_off
from bot.nights.screens.standings import draw_season, draw_shared_season
from bot.nights.screens.words import night_button, night_named
from bot.nights.standings import show_standings
from bot.nights.starting import start_night, time_choices
from bot.nights.wiring import Nights
from bot.storage.guilds import GuildStore
from bot.storage.preferences import PreferenceStore
from bot.storage.records import Records
from bot.ui.controls import Control, control_id
from bot.ui.language import N_, _
from bot.ui.presenter import AnyPresenter
from bot.ui.screen import GREEN, MENU_OPTIONS, RED, Button, buttons, screen
from bot.ui.screens.guide import Topic
from cogs.games import game_choices
from cogs.night_host import end_night

_LESSON_SECONDS = 300


@dataclass(eq=False)
class NightCog(BaseCog):
    presenters: Mapping[str, AnyPresenter]
    keeper: Keeper
    guilds: GuildStore
    preferences: PreferenceStore
    records: Records
    nights: Nights
    hooks: Hooks

    night = app_commands.Group(
        name="night",
        description=N_("An evening of games for everybody here"),
        allowed_contexts=app_commands.AppCommandContext(
            guild=True, dm_channel=False, private_channel=False
        ),
        extras=listed_under(Topic.NIGHTS),
    )

    async def cog_load(self) -> None:
        app_commands.choices(game=game_choices())(self.start)
        paces = [choice(partial(_, words), pace) for pace, words in PACES.items()]
        app_commands.choices(pace=paces)(self.start)
        self.hooks.no_table.append(self._stand_in_for_table)

    @night.command(description=N_("Begin a game night here, or plan one. I deal everybody in."))
    @app_commands.describe(
        game=N_("Play only this game; by default the games take turns"),
        minutes=N_("How long it lasts; by default an hour"),
        at=N_("When to begin, such as 20:00, fri 20:00 or in 2 hours; by default now"),
        weekly=N_("Again at the same time every week"),
        title=N_("A name for it"),
        pace=N_("How long a turn may take; by default brisk"),
    )
    @served
    async def start(
        self,
        request: Request,
        game: str | None = None,
        minutes: app_commands.Range[int, SHORTEST, LONGEST] | None = None,
        at: str | None = None,
        weekly: bool = False,
        title: app_commands.Range[str, 1, LONGEST_TITLE] = "",
        pace: str = Pace.BRISK.value,
    ) -> None:
        night = await start_night(
            request, self.nights, at, weekly, title, game, minutes, Pace(pace)
        )
        if at is None:
            await self._welcome(request, night)

    @start.autocomplete("at")
    async def suggest_time(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        settings = await self.guilds.settings(interaction.guild_id or 0)
        return time_choices(typed, settings.time_zone)

    @night.command(description=N_("Join this channel's night, or come back from a break."))
    @served
    async def join(self, request: Request) -> None:
        await self._join(request, self._here(request))

    @night.command(description=N_("Be dealt no more games. You keep your points."))
    @served
    async def leave(self, request: Request) -> None:
        await self._leave(request, self._here(request))

    @night.command(description=N_("This night's points, the season's, and past champions."))
    @served
    async def standings(self, request: Request) -> None:
        await show_standings(request, self.nights, request.guild)

    @night.command(description=N_("End the night that you started, or call off a planned one."))
    @served
    async def end(self, request: Request) -> None:
        night = self._here(request)
        require_host(request, night)
        if night.is_running:
            return await end_night(request, self.nights.registry, night)
        return await request.pop_up(draw_call_off(night))

    @control("nights")
    async def on_nights(self, request: Request, tapped: Control) -> None:
        registry, interaction = self.nights.registry, request.interaction
        nights = in_sight(registry, request.guild, interaction.user)
        is_free = not registry.running_in(parent_channel_of(interaction))
        await request.show(draw_nights(nights, is_free, permissions.may_plan_weekly(interaction)))

    @control("night_begin")
    async def on_begin(self, request: Request, tapped: Control) -> None:
        await self._welcome(request, await start_night(request, self.nights))

    @control("night_plan")
    async def on_plan(self, request: Request, tapped: Control) -> None:
        await request.ask(planning_form(tapped.argument))

    @control("night_planned")
    async def on_planned(self, request: Request, tapped: Control) -> None:
        typed, weekly = request.fields, tapped.argument == "weekly"
        await start_night(request, self.nights, typed["at"], weekly, typed["title"])

    @control("night_seasons")
    async def on_seasons(self, request: Request, tapped: Control) -> None:
        await show_standings(request, self.nights, request.guild)

    @control("night_join")
    async def on_join(self, request: Request, tapped: Control) -> None:
        await self._join(request, tapped_night(self.nights.registry, request, tapped))

    @control("night_leave")
    async def on_leave(self, request: Request, tapped: Control) -> None:
        await self._leave(request, tapped_night(self.nights.registry, request, tapped))

    @control("night_regular")
    async def on_regular(self, request: Request, tapped: Control) -> None:
        night = tapped_night(self.nights.registry, request, tapped)
        await require_welcome(self.nights.registry, night.guild, request.user)
        on = tapped.argument != "off"
        await self.nights.registry.submit(night.id, do.SetRegular(request.user, on))
        if not on:
            return await request.show(screen(_("✅ I won't call you.")))
        await self.nights.registry.submit(night.id, _joining(request))
        words = _("✅ I'll call you every week, 15 minutes ahead, until you miss four in a row.")
        return await request.pop_up(screen(words, buttons(_stop_calling(night))))

    @control("season")
    async def on_season(self, request: Request, tapped: Control) -> None:
        month = next(iter(request.values), tapped.argument.partition(".")[0])
        seasons = self.nights.seasons
        ranked = await seasons.season(request.guild, month)
        months = await seasons.months(request.guild, MENU_OPTIONS)
        await request.show(draw_season(month, ranked, months, request.user))

    @control("season_share")
    async def on_share(self, request: Request, tapped: Control) -> None:
        ranked = await self.nights.seasons.season(request.guild, tapped.argument)
        with request.for_channel():
            shared = draw_shared_season(tapped.argument, ranked)
        await request.share(shared)

    @control("night_no_dms")
    async def on_no_dms(self, request: Request, tapped: Control) -> None:
        night = tapped_night(self.nights.registry, request, tapped)
        preferences = await self.preferences.amend(request.user, no_dms=True)
        self.keeper.preferences_changed(request.user, preferences)
        done = _("✅ No DMs from now on. `/preferences` brings them back.")
        if night.is_running:
            return await request.show_panel(self.nights.messages_of(night), done)
        return await request.show(screen(done))

    @control("night_break")
    async def on_break(self, request: Request, tapped: Control) -> None:
        night = tapped_night(self.nights.registry, request, tapped)
        night = await self.nights.registry.submit(night.id, do.TakeBreak(request.user))
        words = _("☕ You are on a break, and keep your points. Tap **Join** to play on.")
        await self._say_goodbye(request, night, words)

    @control("night_learn")
    async def on_learn(self, request: Request, tapped: Control) -> None:
        """Opens a lesson. Somebody who could be dealt in meanwhile goes on a break for it."""
        night = self.nights.registry.get(night_named(tapped))
        if night and night.game_of(request.user):
            raise Refusal("lesson_after_game")
        if self.hooks.teach is None:
            raise Refusal("unknown_control")
        await self.hooks.teach(request, tapped.argument)
        is_near = night is not None and request.now > night.starts_at - _LESSON_SECONDS
        if night and is_near and request.user in night.those(Attendance.IN):
            await self.nights.registry.submit(night.id, do.TakeBreak(request.user))
            words = _("☕ I won't deal you in while you learn. Tap **I'm back** afterwards.")
            back = night_button(_("I'm back"), "night_join", night, GREEN)
            await request.pop_up(screen(words, buttons(back)))

    @control("night_hand")
    async def on_hand(self, request: Request, tapped: Control) -> None:
        await self._show_panel(request, tapped_night(self.nights.registry, request, tapped))

    @control("night_standings")
    async def on_standings(self, request: Request, tapped: Control) -> None:
        guild = request.guild or tapped_night(self.nights.registry, request, tapped).guild
        await show_standings(request, self.nights, guild, night_named(tapped))

    def _here(self, request: Request) -> Night:
        """Finds the night that is on in this channel, or else its next."""
        nights = self.nights.registry.in_guild(request.guild)
        home = parent_channel_of(request.interaction)
        if night := next((one for one in nights if one.channel == home), None):
            return night
        if nights:
            raise Refusal("night_elsewhere", channel=nights[0].channel)
        raise Refusal("no_night")

    async def _stand_in_for_table(self, request: Request, intent: Intent) -> bool:
        """Takes `/join`, `/leave` and `/hand` to mean the night, where they mean no table."""
        registry, channel = self.nights.registry, parent_channel_of(request.interaction)
        near = [one for one in registry.in_guild(request.guild) if one.channel == channel]
        if not request.guild:
            near = [one for one in registry if one.is_running and one.player(request.user)]
        night = next(iter(near), None)
        is_in = night is not None and any(one.user == request.user for one in night.present)
        if night and intent is Intent.JOIN:
            await self._join(request, night)
        elif night and is_in and intent is Intent.LEAVE:
            await self._leave(request, night)
        elif night and is_in and night.is_running and intent is Intent.HAND:
            await self._show_panel(request, night)
        elif night and night.is_running and intent is Intent.OTHER:
            raise Refusal("between_games" if is_in else "not_in_night")
        else:
            return False
        return True

    async def _join(self, request: Request, night: Night) -> None:
        """Answers a first Join with a welcome, and with the panel where no DM will bring that."""
        await require_welcome(self.nights.registry, night.guild, request.user)
        known, joining = night.player(request.user), _joining(request)
        if known and not request.guild:  # A DM does not tell their name in the server.
            joining = do.Join(request.user, known.name, known.handle)
        night = await self.nights.registry.submit(night.id, joining)
        if night.is_running and known:
            return await self._show_panel(request, night)
        return await self._welcome(request, night)

    async def _welcome(self, request: Request, night: Night) -> None:
        by_dm = not (await self.preferences.of(request.user)).no_dms
        is_beginner = not await self.records.has_played(request.user)
        taught = (key for key, one in self.presenters.items() if one.course and night.plays(key))
        lesson = next(taught, None) if is_beginner and self.hooks.teach else None
        await request.reply.private(draw_welcome(night, request.user, by_dm, lesson))
        if night.is_running and not by_dm:
            await self.keeper.answer(
                self.nights.messages_of(night), Kind.PANEL, request.user, request.reply.private
            )

    async def _show_panel(self, request: Request, night: Night) -> None:
        if not (player := night.player(request.user)):
            raise Refusal("not_in_night")
        if game := night.game_of(player.user):
            with suppress(Refusal):  # It may just have ended.
                await request.attend(game.table)
        else:
            await self.nights.registry.submit(night.id, do.Attend(request.user))
        await request.show_panel(self.nights.messages_of(night))

    async def _say_goodbye(self, request: Request, night: Night, words: str) -> None:
        """Confirms a break or a departure. A game in hand is theirs to finish, or to give up."""
        if game := night.game_of(request.user):
            still_on = _("Your game is still on. Play it out, or leave it for 0 points.")
            give_up = Button(_("Leave the game"), control_id("leave", game.table, "yes"), RED)
            await request.reply.private(screen(words, still_on, buttons(give_up)))
        elif night.is_running and request.reply.on_private_message:
            await request.show_panel(self.nights.messages_of(night))
        else:
            await request.reply.private(words)

    async def _leave(self, request: Request, night: Night) -> None:
        night = await self.nights.registry.submit(night.id, do.Leave(request.user))
        words = (
            _("✅ You have left the night, and keep your points.")
            if night.is_running
            else _("✅ You are off the list for that night.")
        )
        if night.is_regular(request.user) and not night.is_running:
            weekly = _("I'll call you again the week after.")
            await request.reply.private(screen(words, weekly, buttons(_stop_calling(night))))
        else:
            await self._say_goodbye(request, night, words)


def _stop_calling(night: Night) -> Button:
    return night_button(_("Don't call me"), "night_regular", night, argument="off")


def _joining(request: Request) -> do.Join:
    return do.Join(request.user, request.name, request.username)
