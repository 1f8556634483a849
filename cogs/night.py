"""Game nights: starting one, coming and going, its standings, and its end."""

import logging
from contextlib import nullcontext
from dataclasses import dataclass

from discord import app_commands

from bot.delivery.keeper import Keeper
from bot.delivery.tracked import Kind
from bot.engine.refusal import Refusal
from bot.interactions import permissions
from bot.interactions.cog import BaseCog, control, listed_under, served
from bot.interactions.finding import candidate_tables, parent_channel_of
from bot.interactions.request import Request
from bot.interactions.throttle import Budget
from bot.nights import commands as do
from bot.nights.night import LONGEST, SHORTEST, USUAL, Night, Phase
from bot.nights.organiser import games_allowed
from bot.nights.planning import planned
from bot.nights.screens.welcome import draw_welcome
from bot.nights.screens.words import night_button, night_named
from bot.nights.standings import show_standings
from bot.nights.times import read_time
from bot.nights.wiring import Nights
from bot.storage.guilds import GuildStore
from bot.tables.registry import TableRegistry
from bot.ui.controls import Control, control_id
from bot.ui.language import N_, _, spoken
from bot.ui.screen import RED, Button, buttons, screen
from bot.ui.screens.guide import Topic
from bot.ui.text import channel_link, small, when
from cogs.games import game_choices

log = logging.getLogger(__name__)

NIGHTS = Budget(10, 86_400, "nights_spent")


@dataclass(eq=False)
class NightCog(BaseCog):
    registry: TableRegistry
    keeper: Keeper
    guilds: GuildStore
    nights: Nights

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

    @night.command(description=N_("Begin a game night here, or plan one. I deal everybody in."))
    @app_commands.describe(
        game=N_("Play only this game; by default the games take turns"),
        minutes=N_("How long it lasts; by default an hour"),
        at=N_("When to begin, such as 20:00, fri 20:00 or in 2 hours; by default now"),
        weekly=N_("Again at the same time every week"),
    )
    @served
    async def start(
        self,
        request: Request,
        game: str | None = None,
        minutes: app_commands.Range[int, SHORTEST, LONGEST] = USUAL,
        at: str | None = None,
        weekly: bool = False,
    ) -> None:
        if at is None and self.nights.registry.running_in(parent_channel_of(request.interaction)):
            raise Refusal("night_here")
        permissions.require_threads(request.interaction)
        await permissions.require_fit_channel(request.interaction)
        if weekly and not permissions.may_plan_weekly(request.interaction):
            raise Refusal("weekly_needs_more")
        settings, now = await self.guilds.settings(request.guild), request.now
        zone = settings.time_zone
        begins = now if at is None else read_time(at, now, zone, spoken()).at
        night = planned(
            request.guild, request.channel, request.user, begins, minutes, game, weekly, zone
        )
        if settings.channels and request.channel not in settings.channels:
            raise Refusal("wrong_channel", channels=settings.channels)
        if not games_allowed(night, settings):
            raise Refusal("game_off" if game else "no_games")

        first = [_joining(request)] if at is None else []
        by_admin = permissions.is_admin(request.interaction)
        budget = nullcontext() if by_admin else request.spending(NIGHTS)
        with budget, request.holding_board(request.channel):
            night = await self.nights.registry.plan(night, *first, by_admin=by_admin)
            messages = self.nights.messages_of(night)
            if not await self.keeper.answer(messages, Kind.BOARD, 0, request.reply.public):
                await request.reply.private(_("The night's message is on its way."))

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
        await show_standings(request, self.nights)

    @night.command(description=N_("End the night that you started, or call off a planned one."))
    @served
    async def end(self, request: Request) -> None:
        await self._end(request, self._here(request))

    @control("night_join")
    async def on_join(self, request: Request, tapped: Control) -> None:
        await self._join(request, self._named(request, tapped))

    @control("night_leave")
    async def on_leave(self, request: Request, tapped: Control) -> None:
        await self._leave(request, self._named(request, tapped))

    @control("night_break")
    async def on_break(self, request: Request, tapped: Control) -> None:
        night = self._named(request, tapped)
        night = await self.nights.registry.submit(night.id, do.TakeBreak(request.user))
        words = _("☕ You are on a break, and keep your points. Tap **Join** to play on.")
        await _say_goodbye(request, night, words)

    @control("night_hand")
    async def on_hand(self, request: Request, tapped: Control) -> None:
        night = self._named(request, tapped)
        meant = candidate_tables(self.registry, request.interaction)
        if not (tables := [one for one in meant if one.seat_of(request.user) is not None]):
            raise Refusal("between_games" if night.player(request.user) else "not_in_night")
        await request.at(tables[0].id)
        await request.send_panel()

    @control("night_standings")
    async def on_standings(self, request: Request, tapped: Control) -> None:
        await show_standings(request, self.nights, night_named(tapped))

    @control("night_cancel")
    async def on_cancel(self, request: Request, tapped: Control) -> None:
        _require_host(request, night := self._named(request, tapped))
        question = (
            _("**Call off this night, and every week's after it?**")
            if night.weekly
            else _("**Call off this night?**")
        )
        sure = night_button(_("Call it off"), "night_end", night, RED)
        await request.reply.private(screen(question, buttons(sure)))

    @control("night_end")
    async def on_end(self, request: Request, tapped: Control) -> None:
        await self._end(request, self._named(request, tapped))

    def _here(self, request: Request) -> Night:
        """The night that is on in this channel, or else its next."""
        nights, home = (
            self.nights.registry.in_guild(request.guild),
            parent_channel_of(request.interaction),
        )
        if night := next((one for one in nights if one.channel == home), None):
            return night
        if nights:
            raise Refusal("night_elsewhere", channel=nights[0].channel)
        raise Refusal("no_night")

    def _named(self, request: Request, tapped: Control) -> Night:
        night = self.nights.registry.get(night_named(tapped))
        if night is None or night.guild != request.guild:
            raise Refusal("night_over")
        return night

    async def _join(self, request: Request, night: Night) -> None:
        night = await self.nights.registry.submit(night.id, _joining(request))
        sitting = night.sitting_of(request.user)
        if sitting and self.registry.get(sitting.table):
            await request.at(sitting.table)
        await request.reply.private(draw_welcome(night, request.user, request.now))

    async def _leave(self, request: Request, night: Night) -> None:
        night = await self.nights.registry.submit(night.id, do.Leave(request.user))
        words = (
            _("✅ You have left the night, and keep your points.")
            if night.is_running
            else _("✅ You are off the list for that night.")
        )
        await _say_goodbye(request, night, words)

    async def _end(self, request: Request, night: Night) -> None:
        """Asked a second time, it cuts the last games short."""
        _require_host(request, night)
        grace = night.phase is not Phase.LAST_GAMES
        night = await self.nights.registry.submit(night.id, do.End(grace))
        if request.user != night.host:
            log.info("Moderator %d ended night %d", request.user, night.id)
        words, sooner = _("✅ The night is over."), None
        if night.phase is Phase.CANCELLED:
            words = _("✅ The night is called off.")
        elif night.is_open and grace:
            words = _(
                "✅ No more tables are dealt. The games in play end {when} at the latest.",
                when=when(night.cut_at),
            )
            sooner = night_button(_("End them now"), "night_end", night, RED)
        again = night.weekly and night.phase is not Phase.CANCELLED
        weekly = _("Next week's night stands. Its message has a button to call it off.")
        await request.show(screen(words, small(weekly if again else ""), buttons(sooner)))


def _joining(request: Request) -> do.Join:
    return do.Join(request.user, request.name, request.username)


def _require_host(request: Request, night: Night) -> None:
    if request.user != night.host and not permissions.is_moderator(request.interaction):
        raise Refusal("not_your_night")


async def _say_goodbye(request: Request, night: Night, words: str) -> None:
    """A game in hand is theirs to finish, or to give up."""
    sitting = night.sitting_of(request.user)
    if not sitting or request.user not in sitting.holding:
        await request.reply.private(words)
        return
    still_on = _(
        "Your game in {channel} is still on. Play it out, or leave it for 0 points.",
        channel=channel_link(sitting.thread),
    )
    give_up = Button(_("Leave the game"), control_id("leave", sitting.table, "yes"), RED)
    await request.reply.private(screen(words, still_on, buttons(give_up)))
