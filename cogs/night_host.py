"""Has the controls for whoever started a night, and for moderators: edit it, end it, keep order."""

import logging
from collections.abc import Mapping
from contextlib import nullcontext, suppress
from dataclasses import dataclass, replace

from bot.engine.refusal import Refusal
from bot.interactions import permissions
from bot.interactions.cog import BaseCog, control
from bot.interactions.request import Request
from bot.nights import commands as do
from bot.nights.access import PLANS, require_host, tapped_night
from bot.nights.night import Night, Pace
from bot.nights.organiser import games_allowed
from bot.nights.publicity import Publicity
from bot.nights.registry import NightRegistry
from bot.nights.screens import plan
from bot.nights.seasons import Seasons
from bot.nights.times.reading import read_time
from bot.nights.weeks import season_of
from bot.storage.guilds import GuildStore
from bot.tables.commands import Replace
from bot.tables.registry import TableRegistry
from bot.ui.controls import Control
from bot.ui.language import _, spoken
from bot.ui.presenter import AnyPresenter
from bot.ui.screen import screen
from bot.ui.text import moment, tidy

log = logging.getLogger(__name__)


@dataclass(eq=False)
class NightHostCog(BaseCog):
    presenters: Mapping[str, AnyPresenter]
    tables: TableRegistry
    guilds: GuildStore
    nights: NightRegistry
    seasons: Seasons
    publicity: Publicity

    @control("night_edit")
    async def on_edit(self, request: Request, tapped: Control) -> None:
        await request.pop_up(plan.draw_editor(self._own(request, tapped), self.presenters))

    @control("night_set")
    async def on_set(self, request: Request, tapped: Control) -> None:
        night, values = self._own(request, tapped), request.values
        if tapped.argument == "games":
            games = () if len(values) == len(self.presenters) else tuple(values)
            settings = await self.guilds.settings(night.guild)
            if not games_allowed(replace(night, games=games), settings):
                raise Refusal("game_off")
            edit = do.Edit(games=games)
        elif tapped.argument == "pace":
            edit = do.Edit(pace=Pace(values[0]))
        else:
            edit = do.Edit(minutes=int(values[0]))
        await request.show(plan.draw_editor(await self.nights.edit(night, edit), self.presenters))

    @control("night_form")
    async def on_form(self, request: Request, tapped: Control) -> None:
        await request.ask(plan.time_and_title_form(self._own(request, tapped)))

    @control("night_filled")
    async def on_filled(self, request: Request, tapped: Control) -> None:
        night, typed = self._own(request, tapped), request.fields.get("at", "").strip()
        edit = do.Edit(title=tidy(request.fields["title"]))
        if typed:
            zone = (await self.guilds.settings(night.guild)).time_zone
            time = read_time(typed, request.now, zone, spoken(), night.starts_at)
            edit = replace(edit, starts_at=time.at, minutes=time.minutes)
        is_free = not typed or permissions.is_admin(request.interaction)
        with nullcontext() if is_free else request.spending(PLANS):
            edited = await self.nights.edit(night, edit)
        await request.show(plan.draw_editor(edited, self.presenters))
        if edited.starts_at != night.starts_at:
            await self.publicity.tell_of_change(night, edited)

    @control("night_cancel")
    async def on_cancel(self, request: Request, tapped: Control) -> None:
        if (night := self._own(request, tapped)).is_running:
            raise Refusal("plan_changed")
        await request.show(plan.draw_call_off(night, only_skip=tapped.argument == "skip"))

    @control("night_skip")
    async def on_skip(self, request: Request, tapped: Control) -> None:
        night = self._own(request, tapped)
        _require_date(night, tapped)
        later = await self.nights.edit(night, do.SkipWeek(night.starts_at))
        words = _("✅ That week is skipped. The next is {date}.", date=moment(later.starts_at, "F"))
        await request.show(screen(words))
        await self.publicity.tell_of_change(night, later)

    @control("night_end")
    async def on_end(self, request: Request, tapped: Control) -> None:
        night = self._own(request, tapped)
        if night.is_running and not tapped.argument:
            return await end_night(request, self.nights, night)
        if not tapped.argument:
            return await request.show(plan.draw_call_off(night))
        _require_date(night, tapped)
        await self.nights.submit(night.id, do.End())
        return await request.show(screen(_("✅ The night is called off.")))

    @control("night_who")
    async def on_who(self, request: Request, tapped: Control) -> None:
        night = self._night_to_keep_order_at(request, tapped)
        if not request.values:
            return await request.show(plan.draw_whom())
        return await self._offer(request, night, int(request.values[0]))

    @control("night_order")
    async def on_order(self, request: Request, tapped: Control) -> None:
        night = self._night_to_keep_order_at(request, tapped)
        measure, number = tapped.argument.split(".")
        user, guild = int(number), request.guild
        if measure == "remove" and night:
            await self._remove(night, user)
            done = _("✅ They are out of this night, and stay out.")
        elif not permissions.is_moderator(request.interaction):
            raise Refusal("not_your_night")
        elif measure == "strike":
            for one in self.nights.in_guild(guild):
                await self.nights.submit(one.id, do.Strike(user))
            zone = (await self.guilds.settings(guild)).time_zone
            await self.seasons.strike(guild, user, season_of(request.now, zone))
            done = _("✅ Their points of this month are struck.")
        else:
            await self.nights.store.set_barred(guild, user, measure == "bar")
            done = await self._follow_bar(guild, user, measure == "bar")
        log.info("User %d of server %d used %s on user %d", request.user, guild, measure, user)
        await self._offer(request, night and self.nights.get(night.id), user, done)

    async def _follow_bar(self, guild: int, user: int, barred: bool) -> str:
        """Takes somebody who has just been barred out of every night. Returns words for it."""
        if not barred:
            return _("✅ They may come to nights again.")
        for night in self.nights.in_guild(guild):
            if night.is_running:
                await self._remove(night, user)
                continue
            for command in (do.SetRegular(user, on=False), do.Leave(user)):
                with suppress(Refusal):  # They may not have signed up.
                    await self.nights.submit(night.id, command)
        return _("✅ They are barred from this server's nights.")

    async def _remove(self, night: Night, user: int) -> None:
        night = await self.nights.submit(night.id, do.Remove(user))
        if (game := night.game_of(user)) and (table := self.tables.get(game.table)):
            await self.tables.tell([table], Replace(user))

    async def _offer(
        self, request: Request, night: Night | None, user: int, done: str = ""
    ) -> None:
        is_barred = user in await self.nights.store.barred_in(request.guild)
        by_moderator = permissions.is_moderator(request.interaction)
        await request.show(plan.draw_measures(night, user, by_moderator, is_barred, done))

    def _night_to_keep_order_at(self, request: Request, tapped: Control) -> Night | None:
        """Finds the tapped night. A control that names none is for moderators alone."""
        if tapped.table:
            return self._own(request, tapped)
        if not permissions.is_moderator(request.interaction):
            raise Refusal("not_your_night")
        return None

    def _own(self, request: Request, tapped: Control) -> Night:
        night = tapped_night(self.nights, request, tapped)
        require_host(request, night)
        return night


async def end_night(request: Request, nights: NightRegistry, night: Night) -> None:
    """Ends a running night with the games in hand, or asked a second time, cuts them short."""
    grace = night.cut_at is None
    night = await nights.submit(night.id, do.End(grace))
    if request.user != night.host:
        log.info("Moderator %d ended night %d", request.user, night.id)
    await request.show(plan.draw_ending(night, night.cut_at if grace and night.in_play else None))


def _require_date(night: Night, tapped: Control) -> None:
    """Refuses the answer to a question about a date that is no longer the night's."""
    if night.is_running or tapped.argument != str(int(night.starts_at)):
        raise Refusal("plan_changed")
