"""Puts the feature together, and registers it with the rest of the bot."""

from functools import partial

from bot.delivery.table_messages import PrivateMessages
from bot.interactions.services import Services
from bot.solo import daily, daily_store, lessons
from bot.solo.daily_screens import daily_extras
from bot.solo.mornings import Mornings
from bot.solo.streaks import Streaks
from bot.ui.controls import control_id
from bot.ui.language import N_, _, counted, number
from bot.ui.pictures.scenes import Honour, Mark
from bot.ui.refusals import WORDING
from bot.ui.screen import Button
from bot.ui.screens.admin import Listing
from bot.ui.screens.extras import Extras
from bot.ui.screens.home import Door
from bot.zones import day_of

WORDING |= {
    "off_script": N_("The rules allow that, but this lesson goes another way. Follow the 🎓 line."),
    "watch_first": N_("In this lesson a computer moves now. Wait for the next 🎓 line."),
    "no_lesson": N_("That game has no lesson. `/rules` explains it."),
    "daily_played": N_("You have had your attempt at today's deal. There is a new one tomorrow."),
    "daily_where": N_("Each server has its own daily deal. Use `/daily` on a server first."),
}


class DailyMessages(PrivateMessages):
    def extras(self, user: int) -> Extras:
        return daily_extras(self.public, daily.score(self.table))


class LessonMessages(PrivateMessages):
    def extras(self, user: int) -> Extras:
        assert self.presenter.course is not None
        return lessons.lesson_extras(self.public, self.presenter.course)


class Solo:
    def __init__(self, services: Services) -> None:
        self.dailies = daily_store.Dailies(services.database)
        self.streaks = Streaks(services.database)
        mornings = Mornings(self.dailies, self.streaks, services)
        self._guilds, self._alarms = services.guilds, services.alarms
        self._registry = services.registry
        services.hooks.doors.append(door)
        services.hooks.honours.append(self._honours)
        services.hooks.opening.append(mornings.start)
        services.guilds.watchers.append(mornings.follow_settings)
        services.database.register(daily_store.OWNED, lessons.OWNED)
        services.registry.save_hooks[daily.DAILY] = daily.save_attempt
        services.publisher.kinds |= {daily.DAILY: DailyMessages, lessons.LESSON: LessonMessages}
        services.hooks.seated.append(partial(lessons.offer_lesson, services.database))
        services.hooks.listings.append(self._listing)
        services.hooks.teach = lambda request, game: lessons.open_lesson(
            request, services.presenters[game]
        )

    async def _listing(self, guild: int) -> Listing:
        tables = (table for table in self._registry if table.guild == guild)
        in_play = sum(table.terms.feature == daily.DAILY for table in tables)
        note = counted(
            "{count} daily deal is in play. It takes no channel, and closes by itself.",
            "{count} daily deals are in play. They take no channel, and close by themselves.",
            in_play,
        )
        return Listing(note if in_play else "")

    async def _honours(self, guild: int, user: int) -> list[Honour]:
        zone = (await self._guilds.settings(guild)).time_zone
        streak = await self.streaks.standing(guild, user, day_of(self._alarms.now(), zone), zone)
        # Translators: under a number in a picture: about 14 letters.
        return [Honour(Mark.FLAME, number(streak), _("Daily streak"))] if streak else []


def door(guild: int, reader: object) -> Door:
    learn = Button(_("Learn"), control_id("learn"))
    return Door((learn, Button(_("Today's deal"), control_id("daily"))))
