"""Does for each night what is due: begins it, finds it threads, deals, and calls time."""

import logging
import secrets
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Protocol

from bot.engine.game import AnyGame
from bot.engine.refusal import Refusal
from bot.games import GAMES
from bot.nights import commands as do
from bot.nights.night import Night, Phase
from bot.nights.registry import NightRegistry
from bot.nights.seating import LEAST_PEOPLE, Deal, next_deal, opening_of, waiting
from bot.storage.errors import StorageError
from bot.storage.guilds import GuildSettings, GuildStore
from bot.tables.commands import Close
from bot.tables.opening import Opening
from bot.tables.public import Closing
from bot.tables.registry import TableRegistry
from bot.tables.table import AnyTable
from bot.tables.time import Alarms

log = logging.getLogger(__name__)

RETRY_SECONDS = 5
THREAD_RETRY_SECONDS = 60


class Venue(Protocol):
    """What a night needs of the place where it is held."""

    def is_ready(self, guild: int) -> bool:
        """Its people can be seen and heard."""

    async def open_thread(self, night: Night) -> int | None:
        """None if there can be no other for now."""


def games_allowed(night: Night, settings: GuildSettings) -> list[AnyGame]:
    if settings.channels and night.channel not in settings.channels:
        return []
    wanted = (game for key, game in GAMES.items() if night.game in (None, key))
    return [game for game in wanted if game.key not in settings.games_off]


def is_finishing(table: AnyTable) -> bool:
    return not table.paused and table.game.is_nearly_out(table.game.board(table.state))


class Organiser:
    def __init__(
        self,
        nights: NightRegistry,
        tables: TableRegistry,
        guilds: GuildStore,
        alarms: Alarms,
        venue: Venue,
    ) -> None:
        self._nights, self._tables, self._guilds = nights, tables, guilds
        self._alarms, self._venue = alarms, venue
        self._asking: set[int] = set()
        """The nights for which a thread is being made."""
        self._refused_until: dict[int, float] = {}
        nights.watchers.append(self.wake)
        tables.watchers.append(self._on_table)

    def wake(self, night: Night) -> None:
        if night.is_open:
            self._set("look", night, self._alarms.now(), self._look)
        else:
            self._alarms.cancel(("night", night.id, "due"))
            self._refused_until.pop(night.id, None)

    def _on_table(self, table: AnyTable) -> None:
        if night := self._nights.running_in(table.terms.parent_channel):
            self.wake(night)

    def _set(
        self, why: str, night: Night, at: float, job: Callable[[int], Awaitable[None]]
    ) -> None:
        self._alarms.set(("night", night.id, why), at, partial(job, night.id))

    async def _look(self, night_id: int) -> None:
        """Whatever goes wrong, the night is looked at again."""
        again = self._alarms.now() + RETRY_SECONDS
        try:
            again = await self._do_what_is_due(await self._nights.submit(night_id, do.Lapse()))
        except Refusal:
            pass  # It has ended, or its server has no room for a table.
        except StorageError as error:
            log.error("Night %d is waiting for the database: %s", night_id, error)
        finally:
            if night := self._nights.get(night_id):
                self._set("due", night, again, self._look)

    async def _do_what_is_due(self, night: Night) -> float:
        """Says when to look again."""
        now = self._alarms.now()
        soon = now + RETRY_SECONDS
        if night.phase is Phase.LAST_GAMES:
            if now < night.cut_at:
                return night.cut_at
            await self._tables.tell(self._in_play(night), Close(Closing.TIME))
            return soon
        if night.phase is Phase.PLANNED and now < night.starts_at:
            return night.starts_at
        if night.phase is Phase.ON and len(waiting(night)) < LEAST_PEOPLE:
            return night.ends_at
        if not (night.is_open and self._venue.is_ready(night.guild)):
            return soon

        if not (games := games_allowed(night, await self._guilds.settings(night.guild))):
            await self._nights.submit(night.id, do.End(for_good=True))
        elif night.phase is Phase.PLANNED:
            await self._nights.begin(night)
        else:
            await self._deal(night, games)
        # Not the deal's own time alone: a leaver's pause may end first, and fill a table.
        deal = games and self._next_deal(self._nights.get(night.id) or night, games)
        return min(soon, deal.at) if deal and deal.at > now else soon

    async def _deal(self, night: Night, games: Sequence[AnyGame]) -> None:
        try:
            await self._nights.deal(night.id, partial(self._opening, games))
        except Refusal as refusal:
            if refusal.reason != "player_full":
                raise
            await self._nights.submit(night.id, do.TakeBreak(waiting(night)[0].user))

    def _opening(self, games: Sequence[AnyGame], night: Night) -> Opening | None:
        deal = self._next_deal(night, games)
        if deal is None or deal.at > self._alarms.now():
            return None
        place = next((one for one in night.threads if not self._tables.in_channel(one)), None)
        if place is None and self._alarms.now() >= self._refused_until.get(night.id, 0):
            if night.id not in self._asking:
                self._asking.add(night.id)
                self._set("thread", night, self._alarms.now(), self._open_thread)
        elif place is None and not self._tables.in_channel(night.channel):
            place = night.channel
        return opening_of(night, deal, place, secrets.token_hex(8)) if place else None

    def _next_deal(self, night: Night, games: Sequence[AnyGame]) -> Deal | None:
        finishing = any(map(is_finishing, self._in_play(night)))
        return next_deal(night, games, self._alarms.now(), finishing)

    def _in_play(self, night: Night) -> list[AnyTable]:
        return list(filter(None, (self._tables.get(one.table) for one in night.sittings)))

    async def _open_thread(self, night_id: int) -> None:
        """A job of its own: Discord may take minutes, and the night's clock must not wait."""
        night = self._nights.get(night_id)
        try:
            thread = await self._venue.open_thread(night) if night else None
            await self._nights.submit(night_id, do.AddThread(thread))
        except (Refusal, StorageError):
            thread = None
        finally:
            self._asking.remove(night_id)
        if not thread and (night := self._nights.get(night_id)):
            self._refused_until[night_id] = self._alarms.now() + THREAD_RETRY_SECONDS
            self.wake(night)
