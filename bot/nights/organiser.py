"""Does for each night what is due: begins it, finds its matches a place, deals, and calls time."""

import logging
import secrets
from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from bot.engine.game import AnyGame
from bot.engine.refusal import Refusal
from bot.games import GAMES
from bot.interactions.services import Services
from bot.nights import commands as do
from bot.nights import rounds
from bot.nights.games import night_of, opening_of
from bot.nights.night import Match, Night, Phase
from bot.nights.people import CHECK_IN
from bot.nights.publicity import Publicity
from bot.nights.registry import NightRegistry
from bot.nights.venue import Venue
from bot.storage.errors import StorageError
from bot.storage.guilds import GuildSettings
from bot.tables.commands import Close
from bot.tables.opening import Opening
from bot.tables.public import Closing
from bot.tables.table import AnyTable

log = logging.getLogger(__name__)

LOOK_EVERY = 10
_LATEST_REMINDER = 120
"""Seconds before the start. Any later, the call at the start does its work."""
THREAD_RETRY_SECONDS = 60


def games_allowed(night: Night, settings: GuildSettings) -> list[AnyGame]:
    if settings.channels and night.channel not in settings.channels:
        return []
    wanted = (game for key, game in GAMES.items() if night.plays(key))
    return [game for game in wanted if game.key not in settings.games_off]


class Organiser:
    def __init__(
        self, nights: NightRegistry, venue: Venue, publicity: Publicity, services: Services
    ) -> None:
        self._nights, self._venue, self._publicity = nights, venue, publicity
        self._tables, self._timekeeper = services.registry, services.timekeeper
        self._guilds, self._alarms = services.guilds, services.alarms
        self._asked_at: dict[int, float] = {}
        """For each night whose thread is being made, since when."""
        self._refused_until: dict[int, float] = {}
        nights.watchers.append(self.wake)
        self._tables.watchers.append(self._on_table)

    def wake(self, night: Night) -> None:
        if night.is_open:
            self._set("look", night, self._alarms.now(), self._look)
        else:
            self._alarms.cancel(("night", night.id, "due"))
            self._refused_until.pop(night.id, None)
            self._venue.archive_threads_soon(night)

    def _on_table(self, table: AnyTable) -> None:
        if (night := self._nights.get(night_of(table))) and self._nights.with_news(night) != night:
            self.wake(night)

    def _set(
        self, why: str, night: Night, at: float, job: Callable[[int], Awaitable[None]]
    ) -> None:
        self._alarms.set(("night", night.id, why), at, partial(job, night.id))

    async def _look(self, night_id: int) -> None:
        """Does what is due. Whatever goes wrong, the night is looked at again."""
        again = self._alarms.now() + LOOK_EVERY
        try:
            night = self._nights.get(night_id)
            # While its server is out of reach it stands still, and is later given the time back.
            if night and (night.closing or self._venue.is_ready(night.guild)):
                again = await self._do_what_is_due(await self._nights.submit(night_id, do.Lapse()))
        except Refusal:
            pass  # It has ended, or its server has no room for a table.
        except StorageError as error:
            log.error("Night %d is waiting for the database: %s", night_id, error)
        finally:
            if night := self._nights.get(night_id):
                self._set("due", night, again, self._look)

    async def _do_what_is_due(self, night: Night) -> float:
        """Returns when to look again."""
        now = self._alarms.now()
        settings = await self._guilds.settings(night.guild)
        if night.phase is Phase.PLANNED and night.zone != settings.time_zone:
            night = await self._nights.submit(night.id, do.SetZone(settings.time_zone))
        if not night.is_open or now < night.starts_at:
            return await self._remind_if_due(night, now)
        games = games_allowed(night, settings)
        if night.phase is Phase.PLANNED:
            if games:  # Otherwise it waits for them, and at half time is skipped.
                await self._nights.begin(night, await self._publicity.interested(night))
        elif not (games or night.closing):
            await self._nights.submit(night.id, do.End())
        else:
            await self._call_time(night, now)
            await self._nights.deal(night.id, partial(self._opening, games))
            await self._timekeeper.note_alive(unless_within=LOOK_EVERY)
        return min(now + LOOK_EVERY, rounds.next_look(self._nights.get(night.id) or night, now))

    async def _remind_if_due(self, night: Night, now: float) -> float:
        """Returns when a night that has not begun is next to be looked at."""
        if now < (remind_at := night.starts_at - CHECK_IN):
            return remind_at
        if night.is_open and not night.reminded and now < night.starts_at - _LATEST_REMINDER:
            if not await self._publicity.remind(night):
                return now + LOOK_EVERY
            await self._nights.submit(night.id, do.NoteReminder(night.starts_at))
        return night.starts_at

    async def _call_time(self, night: Night, now: float) -> None:
        """Ends the games whose time is up, and at the bell any that everybody is away from."""
        if round_ := night.round:
            tables = filter(None, (self._tables.get(game.table) for game in night.in_play))
            time_is_up, rung = now >= rounds.cut_at(night, round_), now >= round_.bell
            late = [table for table in tables if time_is_up or (rung and table.paused)]
            await self._tables.tell(late, Close(Closing.TIME))

    def _opening(self, games: Sequence[AnyGame], night: Night) -> Opening | None:
        for match in rounds.due_matches(night, self._alarms.now()) if games else ():
            if channel := self._place_for(night, match):
                return opening_of(night, match, games, channel, secrets.token_hex(8))
        return None

    def _place_for(self, night: Night, match: Match) -> int | None:
        """Finds a free place. With none it asks for a thread, and may lend the night's channel."""
        seated, now = night.seated, self._alarms.now()
        others = {one.channel for one in seated if one is not match}
        own = match.channel, *night.threads[match.number :][:1]  # That thread has its number.
        threads = sorted(night.threads, key=lambda thread: thread not in own)
        places = [night.channel] if match.is_top or len(seated) == 1 else []
        places += (thread for thread in threads if thread not in others)
        if free := next((one for one in places if not self._tables.in_channel(one)), None):
            return free
        refused = now < self._refused_until.get(night.id, 0)
        if not refused and night.id not in self._asked_at:
            self._asked_at[night.id] = now
            self._set("thread", night, now, self._open_thread)
        no_thread_soon = refused or now - self._asked_at[night.id] >= LOOK_EVERY
        is_taken = self._tables.in_channel(night.channel)
        return night.channel if no_thread_soon and not is_taken else None

    async def _open_thread(self, night_id: int) -> None:
        """Runs as a job of its own, so that the night's clock does not wait for Discord."""
        night, thread = self._nights.get(night_id), None
        try:
            if night:
                thread = await self._venue.open_thread(night)
                await self._nights.submit(night_id, do.AddThread(thread))
        except (Refusal, StorageError):
            thread = None
        finally:
            del self._asked_at[night_id]
        if night := self._nights.get(night_id):
            if not thread:
                self._refused_until[night_id] = self._alarms.now() + THREAD_RETRY_SECONDS
            self.wake(night)
