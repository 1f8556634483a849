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

from bot.alarms import Alarms
from bot.delivery.api import Handle, Trouble, Undelivered
from bot.delivery.redraw_queue import RedrawQueue
from bot.delivery.sync import MessageSync
from bot.delivery.table_messages import Kind, TableMessages, TrackedMessage, sleeps_at
from bot.engine.refusal import Refusal
from bot.storage.errors import StorageError
from bot.storage.messages import Posted
from bot.storage.preferences import Preferences, PreferenceStore
from bot.tables.commands import Close, Command, Shown
from bot.tables.public import Closing, Status
from bot.tables.registry import TableRegistry
from bot.tables.table import AnyTable
from bot.ui.controls import Picks
from bot.ui.presenter import AnyPresenter
from bot.ui.screen import Screen

log = logging.getLogger(__name__)

IDLE_BEFORE_PING = 15
LONGEST_RETRY = 30
TRIES_ONCE_ENDED = 120
_FOR_GOOD = (Trouble.DM_CLOSED, Trouble.UNREACHABLE, Trouble.NOT_ALLOWED)


class Publisher:
    def __init__(
        self,
        registry: TableRegistry,
        courier: MessageSync,
        alarms: Alarms,
        turnstile: RedrawQueue,
        preferences: PreferenceStore,
        presenters: Mapping[str, AnyPresenter],
        in_outage: Callable[[int], bool],
    ) -> None:
        self._registry, self._courier, self._alarms = registry, courier, alarms
        self._turnstile = turnstile
        self._preferences, self._presenters, self._in_outage = preferences, presenters, in_outage
        self._shows: dict[int, TableMessages] = {}
        self._held: Counter[tuple[int, Kind, int]] = Counter()
        self._waiting: dict[tuple[int, Kind, int], set[TableMessages]] = {}
        registry.watchers.append(self.publish)

    def __iter__(self) -> Iterator[TableMessages]:
        return iter(list(self._shows.values()))

    def show_of(self, table: AnyTable) -> TableMessages:
        """An ended table may have been retired already; its show is then only for drawing."""
        return self._shows.get(table.id) or TableMessages(table, self._presenters[table.game_key])

    def restore(self, tables: Iterable[AnyTable], posted: Iterable[Posted]) -> None:
        """Take up the messages of the last run. Nothing is sent until a table is refreshed."""
        for table in tables:
            show = self._shows[table.id] = self.show_of(table)
            for surface in _standing_surfaces(show):
                surface.unsure = surface.resending = True
        for one in posted:
            if (found := self._shows.get(one.table)) is None or not one.message:
                continue
            surface = found.surface(Kind(one.kind), one.user)
            surface.handle = surface.recorded = Handle(*astuple(one)[3:])
            surface.channel = one.channel
            if surface.kind is Kind.NOTICE:
                found.surface(Kind.DM, one.user).dead = True
            elif surface.kind is Kind.PING and found.table.clock:
                found.pinged[one.user] = (found.table.clock.moment.turn, self._alarms.now())

    def publish(self, table: AnyTable) -> None:
        show = self._shows[table.id] = self.show_of(table)
        show.table = table
        self.refresh(show)

    def refresh(self, show: TableMessages) -> None:
        _standing_surfaces(show)
        for surface in list(show.surfaces.values()):
            self.touch(show, surface)
        self._plan_pings(show)

    def recheck(self, show: TableMessages) -> None:
        """Discord was out of sight, and anything may have happened to the board or its channel."""
        show.board.unsure, show.board.drawn = True, None
        for surface in show.surfaces.values():
            self._alarms.cancel(surface)
        self.refresh(show)

    def touch(self, show: TableMessages, surface: TrackedMessage) -> None:
        """Have a surface looked at."""
        if self._shows.get(show.table.id) is not show:
            return
        surface.dirty = True
        resting = surface.failures and self._alarms.is_set(surface)
        if surface.busy:
            self._courier.hurry(show, surface)
        elif not (resting or self._is_held(show, surface)):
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

    def picks_of(self, table: AnyTable, user: int) -> Picks | None:
        return self.show_of(table).picks.get(user)

    def pick(self, table: AnyTable, user: int, picks: Picks | None) -> None:
        chosen = self.show_of(table).picks
        chosen.pop(user, None)
        if picks:
            chosen[user] = picks

    def preferences_changed(self, user: int, preferences: Preferences) -> None:
        for show in self:
            if user in show.preferences:
                show.preferences[user] = preferences
                self.refresh(show)

    def repost_board(self, table: AnyTable) -> None:
        self.show_of(table).board.repost = True

    def has_panel(self, table: AnyTable, user: int) -> bool:
        return self.show_of(table).has_panel(user, self._alarms.now())

    def board_token_lasts(self, table: AnyTable, seconds: float) -> bool:
        board = self.show_of(table).board.handle
        return board is not None and board.token_expires >= self._alarms.now() + seconds

    async def lacks_hand(self, table: AnyTable, user: int) -> bool:
        if not table.is_open or table.seat_of(user) is None:
            return False
        show = self.show_of(table)
        no_dms = (await self.preferences_of(show, user)).no_dms
        return (no_dms or show.surface(Kind.DM, user).dead) and not self.has_panel(table, user)

    def forget(self, user: int) -> None:
        """Let go of a user's messages at the tables that they have left."""
        for show in self._shows.values():
            if show.table.seat_of(user) is None:
                for kind in Kind:
                    if surface := show.surfaces.pop((kind, user), None):
                        surface.dead = True

    async def preferences_of(self, show: TableMessages, user: int) -> Preferences:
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
        notice: str = "",
    ) -> bool:
        """Draw a surface as the answer to an interaction, whose message becomes the surface's."""
        show = self.show_of(table)
        if user:
            with suppress(StorageError):  # A move may be saved already, and must not seem lost.
                await self.preferences_of(show, user)
        surface, screen = show.surface(kind, user), show.draw(kind, user)
        surface.notice = (screen.essence, notice) if notice else None
        try:
            with surface.writing():
                handle = await deliver(show.to_send(surface, screen, self._turnstile.crowded))
            if handle is None:
                surface.unsure |= kind is Kind.BOARD
            elif show.adopt(surface, handle):
                surface.wrote(handle.message, screen)
                surface.dead, surface.failures = False, 0
        finally:
            self.touch(show, surface)
        await self._courier.record(show, surface)
        return handle is not None

    async def _keep_current(self, show: TableMessages, surface: TrackedMessage) -> None:
        try:
            while self._is_due(show, surface):
                if not await self._attempt(show, surface):
                    break
        finally:
            surface.busy = False
        panel = surface.handle if surface.kind is Kind.PANEL and not surface.failures else None
        if panel and sleeps_at(panel) > self._alarms.now():
            self._alarms.set(surface, sleeps_at(panel), partial(self._touch_later, show, surface))
        await self._retire_if_done(show)

    async def _attempt(self, show: TableMessages, surface: TrackedMessage) -> bool:
        """False if the surface has to rest before another try."""
        table = show.table
        began_in_outage = self._in_outage(table.guild)
        try:
            # Read inside, so that a thousand tables' reads cannot queue ahead of a move's commit.
            async with self._turnstile.passing():
                if surface.user:
                    await self.preferences_of(show, surface.user)
            if not self._is_due(show, surface):
                return True
            surface.dirty = False
            await self._courier.advance(show, surface)
        except Undelivered as error:
            log.debug("Table %d, %s: %s", table.id, surface.kind, error)
            # An outage's errors can arrive before the news of it, or after the news of its end.
            doubtful = began_in_outage or self._in_outage(table.guild) or not surface.failures
            if error.trouble in _FOR_GOOD and (surface.kind is Kind.DM or not doubtful):
                await self._abandon(show, surface, error.trouble)
            elif surface.failures == 3:
                log.warning("Table %d: its %s is behind: %s", table.id, surface.kind, error)
        except Exception:
            log.exception("Table %d: its %s could not be drawn", table.id, surface.kind)
        else:
            if not surface.dirty:
                surface.failures = 0
            if surface.kind is Kind.BOARD:
                await self._report_shown(show)
            return True
        self._rest(show, surface)
        return False

    async def _report_shown(self, show: TableMessages) -> None:
        """Start a clock that waits for the channel to see its moment."""
        table, drawn = show.table, show.board.drawn
        waiting = table.clock if table.clock and table.clock.since is None else None
        if waiting and drawn and drawn == show.draw(Kind.BOARD).essence:
            await self._tell_table(table, Shown(waiting.moment.id))

    def _rest(self, show: TableMessages, surface: TrackedMessage) -> None:
        surface.failures += 1
        surface.dirty = True
        surface.dead |= not show.table.is_open and surface.failures >= TRIES_ONCE_ENDED
        if not surface.dead:
            wait = min(LONGEST_RETRY, 2 ** min(surface.failures - 1, 6))
            retry = partial(self._touch_later, show, surface)
            self._alarms.set(surface, self._alarms.now() + wait, retry)

    async def _abandon(
        self, show: TableMessages, surface: TrackedMessage, trouble: Trouble
    ) -> None:
        """Discord has said no for good, and asking again would count toward a ban."""
        if surface.kind is Kind.BOARD:
            surface.dead = await self._tell_table(show.table, Close(Closing.UNREACHABLE))
        elif surface.kind is Kind.DM and trouble is Trouble.UNREACHABLE and surface.failures < 2:
            await self._courier.drop_dm(surface)
        else:
            surface.dead = True
            if surface.kind is Kind.DM and show.table.is_open:
                self.touch(show, show.surface(Kind.NOTICE, surface.user))

    async def _tell_table(self, table: AnyTable, command: Command) -> bool:
        """False if it could not be saved."""
        try:
            with suppress(Refusal):
                await self._registry.submit(table.id, command)
        except StorageError:
            return False
        return True

    async def _touch_later(self, show: TableMessages, surface: TrackedMessage) -> None:
        self.touch(show, surface)

    async def _retire_if_done(self, show: TableMessages) -> None:
        surfaces = show.surfaces.values()
        if show.table.is_open or not all(one.settled for one in surfaces):
            return
        if self._shows.pop(show.table.id, None):
            for surface in surfaces:
                self._alarms.cancel(surface)
            with suppress(StorageError):
                await self._registry.store.retire(show.table.id)

    def _plan_pings(self, show: TableMessages) -> None:
        due = min(_pings_due(show).values(), default=None)
        if due is None:
            self._alarms.cancel(show)
        else:
            self._alarms.set(show, due, partial(self._ping, show))

    async def _ping(self, show: TableMessages) -> None:
        now, clock = self._alarms.now(), show.table.clock
        for user, due in _pings_due(show).items():
            if clock and due <= now:
                muted = (await self.preferences_of(show, user)).no_pings
                show.pinged[user] = (clock.moment.turn, 0 if muted else now)
                self.touch(show, show.surface(Kind.PING, user))
        self._plan_pings(show)

    def _is_due(self, show: TableMessages, surface: TrackedMessage) -> bool:
        """An answer that is on its way touches the surface when it has landed."""
        if surface.dead or surface.writers or not surface.dirty:
            return False
        return not self._is_held(show, surface)

    def _is_held(self, show: TableMessages, surface: TrackedMessage) -> bool:
        """If it is, it will be looked at when the hold ends."""
        key = (show.table.channel, surface.kind, surface.user)
        if key in self._held:
            self._waiting.setdefault(key, set()).add(show)
        return key in self._held


def _standing_surfaces(show: TableMessages) -> list[TrackedMessage]:
    """The board, and from the deal a DM for each person."""
    table = show.table
    users = [table.seats[seat].user for seat in table.people if table.status is Status.PLAYING]
    return [show.board, *(show.surface(Kind.DM, user) for user in users if user)]


def _pings_due(show: TableMessages) -> dict[int, float]:
    if (clock := show.table.clock) is None:
        return {}
    return {
        user: max(clock.turn_began, show.seen.get(user, 0)) + IDLE_BEFORE_PING
        for user in show.awaited()
        if show.pinged.get(user, (None,))[0] != clock.moment.turn
    }
