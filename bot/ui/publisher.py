"""Keeps every table's messages showing its latest state.

Discord shows the state and never holds it: anything here may fail, wait or start over without
touching a game. Each message has at most one task, which draws what is true when its turn comes,
so edits that queue up merge by themselves.
"""

import logging
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import astuple
from functools import partial

from bot.engine.refusal import Refusal
from bot.storage.errors import StorageError
from bot.storage.messages import Posted
from bot.storage.preferences import Preferences, PreferenceStore
from bot.tables.commands import Close, Command, Shown
from bot.tables.hall import Hall
from bot.tables.table import AnyTable, Closing, Status
from bot.ui.alarms import Alarms
from bot.ui.courier import Courier
from bot.ui.presenter import AnyPresenter
from bot.ui.screen import Screen
from bot.ui.show import Kind, Show, Surface, sleeps_at
from bot.ui.wire import Handle, Trouble, Undelivered

log = logging.getLogger(__name__)

IDLE_BEFORE_PING = 15
LONGEST_RETRY = 60
TRIES_ONCE_ENDED = 12


class Publisher:
    def __init__(
        self,
        hall: Hall,
        courier: Courier,
        alarms: Alarms,
        preferences: PreferenceStore,
        presenters: Mapping[str, AnyPresenter],
        in_outage: Callable[[int], bool],
    ) -> None:
        self._hall, self._courier, self._alarms = hall, courier, alarms
        self._preferences, self._presenters, self._in_outage = preferences, presenters, in_outage
        self._shows: dict[int, Show] = {}
        self._held: Counter[tuple[int, Kind, int]] = Counter()
        self._waiting: dict[tuple[int, Kind, int], set[Show]] = {}
        hall.watchers.append(self.publish)

    def __iter__(self) -> Iterator[Show]:
        return iter(list(self._shows.values()))

    def show_of(self, table: AnyTable) -> Show:
        """An ended table may have been retired already; its show is then only for drawing."""
        return self._shows.get(table.id) or Show(table, self._presenters[table.game_key])

    def restore(self, tables: Iterable[AnyTable], posted: Iterable[Posted]) -> None:
        """Take up the messages of the last run. Nothing is sent until a table is refreshed."""
        for table in tables:
            show = self._shows[table.id] = self.show_of(table)
            for surface in _standing_surfaces(show):
                surface.unsure = True
        for one in posted:
            if (found := self._shows.get(one.table)) is None or not one.message:
                continue
            surface = found.surface(Kind(one.kind), one.user)
            surface.handle = Handle(*astuple(one)[3:])
            if surface.kind is Kind.NOTICE:
                found.surface(Kind.DM, one.user).dead = True
            elif surface.kind is Kind.PING and found.table.clock:
                found.pinged[one.user] = (found.table.clock.moment.turn, self._alarms.now())

    def publish(self, table: AnyTable) -> None:
        show = self._shows[table.id] = self.show_of(table)
        show.table = table
        self.refresh(show)

    def refresh(self, show: Show) -> None:
        _standing_surfaces(show)
        for surface in list(show.surfaces.values()):
            self.touch(show, surface)
        self._plan_pings(show)

    def touch(self, show: Show, surface: Surface) -> None:
        """Have a surface looked at."""
        surface.dirty = True
        resting = surface.failures and self._alarms.is_set(surface)
        if not (surface.busy or resting or self._is_held(show, surface)):
            surface.busy = True
            self._alarms.spawn(self._keep_current(show, surface))

    def saw(self, table: AnyTable, user: int) -> None:
        """A user has done something here, so they need no ping."""
        show = self.show_of(table)
        if table.seat_of(user) is not None:
            show.seen[user] = self._alarms.now()
            if (ping := show.surfaces.get((Kind.PING, user))) and ping.handle:
                self.touch(show, ping)
            self._plan_pings(show)

    def forget(self, user: int) -> None:
        """Let go of a user's messages at the tables that they have left."""
        for show in self._shows.values():
            if show.table.seat_of(user) is None:
                for kind in Kind:
                    if surface := show.surfaces.pop((kind, user), None):
                        surface.dead = True

    async def preferences_of(self, show: Show, user: int) -> Preferences:
        if user not in show.preferences:
            show.preferences[user] = await self._preferences.of(user)
        return show.preferences[user]

    @contextmanager
    def hold(self, channel: int, kind: Kind, user: int = 0) -> Iterator[None]:
        """Leave a surface alone, because the answer to an interaction is about to draw it."""
        key = (channel, kind, user)
        self._held[key] += 1
        try:
            yield
        finally:
            self._held[key] -= 1
            if not self._held[key]:
                del self._held[key]
                for show in self._waiting.pop(key, ()):
                    self.touch(show, show.surface(kind, user))

    async def answer(
        self,
        table: AnyTable,
        kind: Kind,
        user: int,
        deliver: Callable[[Screen], Awaitable[Handle | None]],
    ) -> bool:
        """Draw a surface as the answer to an interaction, whose message becomes the surface's."""
        show = self.show_of(table)
        if user:
            await self.preferences_of(show, user)
        surface, screen = show.surface(kind, user), show.draw(kind, user)
        # An odd count means that an edit is on its way, and may land after this.
        alone, surface.drawn = surface.writes % 2 == 0, None
        writes = surface.writes = surface.writes + 2
        handle = await deliver(screen)
        if handle:
            old, surface.handle = surface.handle, handle
            moved = old is None or old.message != handle.message
            surface.drawn = screen.essence if alone and surface.writes == writes else None
            surface.dead, surface.failures, surface.unsure = False, 0, False
            if moved and kind is Kind.BOARD:
                show.chatter, surface.repost = 0, False
            if moved and old and (old.token or kind is not Kind.PANEL):
                self._alarms.spawn(self._courier.discard(old))
            await self._courier.record(show, surface, moved)
        elif kind is Kind.BOARD:
            surface.unsure = True
        if table.id in self._shows:
            self.touch(show, surface)
        return handle is not None

    async def _keep_current(self, show: Show, surface: Surface) -> None:
        try:
            while surface.dirty and not (surface.dead or self._is_held(show, surface)):
                surface.dirty = False
                if not await self._attempt(show, surface):
                    break
        finally:
            surface.busy = False
        panel = surface.handle if surface.kind is Kind.PANEL and not surface.failures else None
        if panel and sleeps_at(panel) > self._alarms.now():
            self._alarms.set(surface, sleeps_at(panel), partial(self._touch_later, show, surface))
        await self._retire_if_done(show)

    async def _attempt(self, show: Show, surface: Surface) -> bool:
        """False if the surface has to rest before another try."""
        table = show.table
        try:
            if surface.user:
                await self.preferences_of(show, surface.user)
            await self._courier.update(show, surface)
        except Undelivered as error:
            log.debug("Table %d, %s: %s", table.id, surface.kind, error)
            outage = surface.kind is not Kind.DM and self._in_outage(table.guild)
            trouble = Trouble.PASSING if outage else error.trouble
            surface.dirty = True
            if self._courier.recover(show, surface, trouble):
                return True
            if trouble in (Trouble.DM_CLOSED, Trouble.UNREACHABLE, Trouble.NOT_ALLOWED):
                await self._abandon(show, surface, trouble)
            elif surface.failures == 3:
                log.warning("Table %d: its %s is behind: %s", table.id, surface.kind, error)
        except Exception:
            log.exception("Table %d: its %s could not be drawn", table.id, surface.kind)
        else:
            surface.failures = 0
            clock = table.clock
            if surface.kind is Kind.BOARD and surface.drawn and clock and clock.since is None:
                await self._tell_table(table, Shown(clock.moment.id))
            return True
        self._rest(show, surface)
        return False

    def _rest(self, show: Show, surface: Surface) -> None:
        surface.failures += 1
        surface.dirty = True
        surface.dead |= not show.table.is_open and surface.failures >= TRIES_ONCE_ENDED
        if not surface.dead:
            wait = min(LONGEST_RETRY, 2 ** min(surface.failures - 1, 6))
            retry = partial(self._touch_later, show, surface)
            self._alarms.set(surface, self._alarms.now() + wait, retry)

    async def _abandon(self, show: Show, surface: Surface, trouble: Trouble) -> None:
        """Discord has said no for good, and asking again would count toward a ban."""
        if surface.kind is Kind.BOARD:
            surface.dead = await self._tell_table(show.table, Close(Closing.UNREACHABLE))
        elif surface.kind is Kind.DM and trouble is Trouble.UNREACHABLE and surface.failures < 2:
            surface.handle = None  # The stored DM channel is no good: open it anew.
        else:
            surface.dead = True
            if surface.kind is Kind.DM and show.table.is_open:
                self.touch(show, show.surface(Kind.NOTICE, surface.user))

    async def _tell_table(self, table: AnyTable, command: Command) -> bool:
        """False if it could not be saved."""
        try:
            with suppress(Refusal):
                await self._hall.submit(table.id, command)
        except StorageError:
            return False
        return True

    async def _touch_later(self, show: Show, surface: Surface) -> None:
        self.touch(show, surface)

    async def _retire_if_done(self, show: Show) -> None:
        surfaces = show.surfaces.values()
        if show.table.is_open or any(one.busy or (one.dirty and not one.dead) for one in surfaces):
            return
        if self._shows.pop(show.table.id, None):
            for surface in surfaces:
                self._alarms.cancel(surface)
            with suppress(StorageError):
                await self._hall.store.retire(show.table.id)

    def _plan_pings(self, show: Show) -> None:
        due = min(_pings_due(show).values(), default=None)
        if due is None:
            self._alarms.cancel(show)
        else:
            self._alarms.set(show, due, partial(self._ping, show))

    async def _ping(self, show: Show) -> None:
        now, clock = self._alarms.now(), show.table.clock
        for user, due in _pings_due(show).items():
            if clock and due <= now:
                muted = (await self.preferences_of(show, user)).no_pings
                show.pinged[user] = (clock.moment.turn, 0 if muted else now)
                self.touch(show, show.surface(Kind.PING, user))
        self._plan_pings(show)

    def _is_held(self, show: Show, surface: Surface) -> bool:
        """If it is, it will be looked at when the hold ends."""
        key = (show.table.channel, surface.kind, surface.user)
        if key in self._held:
            self._waiting.setdefault(key, set()).add(show)
        return key in self._held


def _standing_surfaces(show: Show) -> list[Surface]:
    """The board, and from the deal a DM for each person."""
    table = show.table
    users = [table.seats[seat].user for seat in table.people if table.status is Status.PLAYING]
    return [show.board, *(show.surface(Kind.DM, user) for user in users if user)]


def _pings_due(show: Show) -> dict[int, float]:
    if (clock := show.table.clock) is None:
        return {}
    return {
        user: max(clock.turn_began, show.seen.get(user, 0)) + IDLE_BEFORE_PING
        for user in show.awaited()
        if show.pinged.get(user, (None,))[0] != clock.moment.turn
    }
