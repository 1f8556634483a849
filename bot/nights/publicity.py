"""Tells a server of a planned night: by an event, and by a reminder shortly before it."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Iterable
from functools import partial

from bot.delivery.announcer import RETRY_SECONDS
from bot.delivery.api.errors import Trouble, Undelivered
from bot.delivery.api.events import Listing, ServerEvents
from bot.engine.refusal import Refusal
from bot.interactions.services import Services
from bot.nights import commands as do
from bot.nights.night import MOST_PLAYERS, Night, Phase
from bot.nights.registry import NightRegistry
from bot.nights.screens.calls import draw_change, draw_reminder, in_notes
from bot.storage.errors import StorageError
from bot.ui.language import _, speaking

log = logging.getLogger(__name__)


class Publicity:
    """A night depends on none of this, so whatever Discord refuses for good is only logged."""

    def __init__(self, nights: NightRegistry, services: Services) -> None:
        self._nights, self._services, self._alarms = nights, services, services.alarms
        self._events = ServerEvents(services.client)
        self._wanted: dict[int, Listing | None] = {}
        """For each night, the event that was last asked for."""
        self._turns: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)
        nights.watchers.append(self.keep_event)

    def keep_event(self, night: Night) -> None:
        """Has a night's event made, changed or deleted, if that is due."""
        if night.is_running or self._services.client.get_guild(night.guild) is None:
            return
        listing = self._listing(night)
        if not night.is_open or night.id not in self._wanted or listing != self._wanted[night.id]:
            self._wanted[night.id] = listing
            self._plan(night, self._alarms.now())

    async def interested(self, night: Night) -> list[int]:
        """Lists those who have marked a night's event, and may come."""
        if not night.event:
            return []
        try:
            marked = await self._events.interested(night.guild, night.event, MOST_PLAYERS)
        except Undelivered as error:
            log.warning("Night %d cannot call those who marked its event: %s", night.id, error)
            return []
        unwelcome = {*night.removed, *await self._nights.store.barred_in(night.guild)}
        return [user for user in marked if user not in unwelcome]

    async def remind(self, night: Night) -> bool:
        """Calls everybody who has asked for that. False if it should be tried again."""
        services = self._services
        role = (await services.guilds.settings(night.guild)).night_role
        asked = dict.fromkeys((*night.invited, *await self.interested(night)))
        for number, called in enumerate(await self._pings(asked)):
            draw = partial(draw_reminder, night, called, None if number else role)
            occasion = f"reminder {number} of night {night.id} at {night.starts_at:.0f}"
            if not await services.announcer.post(night.guild, night.channel, occasion, draw):
                return False
        return True

    async def tell_of_change(self, before: Night, after: Night) -> None:
        """Says in its channel that a night is moved or skipped, and pings those signed up."""
        pings = await self._pings(one.user for one in before.present)
        draw = partial(draw_change, before, after, pings[0])
        occasion = f"move of night {after.id} from {before.starts_at:.0f} to {after.starts_at:.0f}"
        await self._services.announcer.post(after.guild, after.channel, occasion, draw)

    async def _pings(self, users: Iterable[int]) -> list[tuple[int, ...]]:
        """Splits those who allow pings among notes, of which there is at least one."""
        willing = [one for one in users if not (await self._services.preferences.of(one)).no_pings]
        return list(in_notes(willing)) or [()]

    def _listing(self, night: Night) -> Listing | None:
        if night.phase is not Phase.PLANNED or not self._events.is_public(night.channel):
            return None
        with speaking(self._services.languages.of_server(night.guild)):
            name = night.title or _("Game night")
            about = _(
                "Card games with a champion at the end. Mark this event to be called, and tap "
                "Join in the channel to play."
            )
        return Listing(night.guild, night.channel, name, about, night.starts_at, night.ends_at)

    def _plan(self, night: Night, at: float) -> None:
        self._alarms.set(("night", night.id, "event"), at, partial(self._sync, night))

    async def _sync(self, night: Night) -> None:
        async with self._turns[night.guild]:
            night = self._nights.get(night.id) or night
            try:
                await self._put(night, self._wanted.get(night.id))
            except (Undelivered, StorageError) as error:
                log.warning("Night %d's event is not up to date: %s", night.id, error)
                if isinstance(error, StorageError) or error.trouble is Trouble.TRANSIENT:
                    wait = max(RETRY_SECONDS, getattr(error, "wait", 0))
                    self._plan(night, self._alarms.now() + wait)
            if not night.is_open:
                self._wanted.pop(night.id, None)

    async def _put(self, night: Night, listing: Listing | None) -> None:
        if listing is None:
            if night.event:
                await self._events.delete(night.guild, night.event)
                await self._note(night, None)
        elif listing.start <= self._alarms.now():
            return
        elif night.event:
            await self._events.update(night.event, listing)
        elif self._events.may_create(night.guild):
            event = await self._events.create(listing)
            if not await self._note(night, event):
                await self._events.delete(night.guild, event)

    async def _note(self, night: Night, event: int | None) -> bool:
        """Stores a night's event. False if the night has ended."""
        try:
            await self._nights.submit(night.id, do.NoteEvent(event))
        except Refusal:
            return False
        return True
