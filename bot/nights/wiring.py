"""Puts the feature together, and registers it with the rest of the bot."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from bot.delivery.table_messages import TableMessages
from bot.interactions.services import Services
from bot.nights import seasons, store
from bot.nights.access import in_sight
from bot.nights.admin import NightAdmin
from bot.nights.crowning import Crowning
from bot.nights.games import night_of
from bot.nights.messages import GameMessages, NightMessages
from bot.nights.night import NIGHT, USUAL, Attendance, Night, Phase, Player
from bot.nights.organiser import Organiser
from bot.nights.planning import planned
from bot.nights.publicity import Publicity
from bot.nights.registry import NightRegistry
from bot.nights.rounds import advance
from bot.nights.screens.door import night_door
from bot.nights.screens.night import draw_night
from bot.nights.screens.refusals import REFUSALS
from bot.nights.screens.standings import honours
from bot.nights.venue import Venue
from bot.nights.weeks import season_of
from bot.tables.table import AnyTable
from bot.ui.pictures.scenes import Honour
from bot.ui.plain import COMMANDS
from bot.ui.refusals import LEAD_HOME, WORDING
from bot.ui.screen import Screen
from bot.ui.screens.home import Door

WORDING |= REFUSALS
LEAD_HOME.update(("no_night", "night_over"))
COMMANDS |= {
    "night_join": "/night join",
    "night_leave": "/night leave",
    "night_break": "/night leave",
    "night_standings": "/night standings",
    "night_hand": "/hand",
}


class Nights:
    def __init__(self, services: Services) -> None:
        database, alarms, tables = services.database, services.alarms, services.registry
        self._services, self._keeper = services, services.keeper
        self._message_store = store.NightMessageStore(database)
        self.seasons = seasons.Seasons(database)
        self.registry = NightRegistry(database, tables, alarms.now)
        venue = Venue(services)
        self.publicity = Publicity(self.registry, services)
        self._crowning = Crowning(
            self.seasons, self.registry, services.guilds, venue, services.announcer, alarms
        )
        self.organiser = Organiser(self.registry, venue, self.publicity, services)

        self.registry.watchers.append(self._publish)
        tables.watchers.append(self._follow_game)
        services.guilds.watchers.append(self._follow_settings)
        database.register(store.OWNED, seasons.OWNED)
        services.publisher.kinds[NIGHT] = partial(GameMessages, self._kept_messages)
        services.members.followers.append(self.registry)
        services.personal_data.forgetters.append(self.registry.forget)
        services.hooks.opening.append(self._load)
        services.hooks.doors.append(self._door)
        services.hooks.honours.append(self._honours)
        services.hooks.samples.append(self._samples)
        services.hooks.series = admin = NightAdmin(self.registry)
        services.hooks.listings.append(admin.listing)

    def messages_of(self, night: Night) -> NightMessages:
        presenters, language = self._services.presenters, self._services.languages.of_server
        return self._kept_messages(night.id) or NightMessages(
            night, presenters, self.registry, self._message_store, language
        )

    def _kept_messages(self, night: int) -> NightMessages | None:
        kept = self._keeper.get(-night)
        return kept if isinstance(kept, NightMessages) else None

    async def _load(self) -> None:
        services = self._services
        await self.seasons.finish_upgrade(services.guilds, services.alarms.now())
        self._crowning.wake()
        await self.registry.load(await services.timekeeper.last_alive() or 0)
        sets = [self.messages_of(self.registry.with_news(night)) for night in self.registry]
        self._keeper.restore(sets, await self._message_store.all())
        for messages in sets:
            if not messages.night.is_open:
                messages.post_anew()
        for table in services.registry:
            if night := self._kept_messages(night_of(table)):
                night.games[table.channel] = services.publisher.messages_of(table)

    def _publish(self, night: Night) -> None:
        messages = self.messages_of(night)
        messages.update(self.registry.with_news(night))
        self._keeper.show(messages)
        if night.phase is Phase.OVER:
            self._crowning.wake()

    async def _follow_settings(self, guild: int, _before: object, _after: object) -> None:
        self._crowning.wake()
        for night in self.registry.in_guild(guild):
            self.organiser.wake(night)

    def _follow_game(self, table: AnyTable) -> None:
        """Has a game's changes shown on the night's panels, without waiting for the night."""
        night, messages = self.registry.get(night_of(table)), self._kept_messages(night_of(table))
        if not (night and messages):
            return
        game = self._services.publisher.messages_of(table)
        previous, messages.games[table.channel] = messages.games.get(table.channel), game
        if previous and previous.table.id != table.id:
            self._pass_board_on(messages, previous, game)
        messages.followed = game.followed
        if self.registry.with_news(night) != messages.night:
            self._publish(night)
        for panel in messages.panels_showing(table.id):
            self._keeper.touch(messages, panel)

    def _pass_board_on(self, night: NightMessages, old: TableMessages, new: TableMessages) -> None:
        """Gives a game the last one's board, unless the night's message has come below that."""
        board, above = old.board.handle, night.board.handle
        if board is None or self._keeper.get(old.control_number):  # It may still be written to.
            return
        if not (above and above.channel == board.channel and above.message > board.message):
            new.board.adopt(board)
            new.chatter = old.chatter

    def _door(self, guild: int, reader: object) -> Door:
        coming = in_sight(self.registry, guild, reader)
        return night_door(next(iter(coming), None)) if guild else Door(())

    async def _honours(self, guild: int, user: int) -> list[Honour]:
        zone = (await self._services.guilds.settings(guild)).time_zone
        month = season_of(self._services.alarms.now(), zone)
        places = (one.place for one in await self.seasons.season(guild, month) if one.user == user)
        return honours(*await self.seasons.titles(guild, user, month), next(places, None))

    def _samples(self) -> Iterator[tuple[str, Screen]]:
        """Draws a night that is never stored. None has its number, so its buttons do nothing."""
        presenters, now = self._services.presenters, self._services.alarms.now()
        players = (Player(user, "", "", Attendance.IN, points=user, games=1) for user in (1, 2))
        night = planned(0, 0, None, now, USUAL, players=tuple(players))
        yield "planned night", draw_night(night, presenters)
        yield "night", draw_night(advance(replace(night, phase=Phase.ON), now), presenters)
        yield "champion", draw_night(replace(night, phase=Phase.OVER), presenters)
