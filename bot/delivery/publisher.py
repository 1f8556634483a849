"""Gives each table its set of messages, and has them redrawn when the table changes."""

from collections.abc import Awaitable, Callable, Iterable, Mapping
from contextlib import AbstractContextManager
from functools import partial
from math import inf

from cachetools import TTLCache

from bot.alarms import Alarms
from bot.delivery.api.calls import Handle
from bot.delivery.keeper import Keeper
from bot.delivery.table_messages import PrivateMessages, TableMessages, TableReports
from bot.delivery.tracked import Kind
from bot.storage.messages import MessageStore
from bot.tables.table import AnyTable
from bot.ui.controls import Picks
from bot.ui.language import ServerLanguage
from bot.ui.presenter import AnyPresenter
from bot.ui.screen import Screen
from bot.ui.screens.extras import Extras

MOST_FOLLOWED = 60
"""With more tables than this in brisk play, waiting panels are left until their turn."""
_BRISK_SECONDS = 15


class Publisher:
    def __init__(
        self,
        keeper: Keeper,
        reports: TableReports,
        store: MessageStore,
        alarms: Alarms,
        presenters: Mapping[str, AnyPresenter],
        language: ServerLanguage,
    ) -> None:
        self.kinds: dict[str, Callable[..., TableMessages]] = {}
        """For each feature, what shows the tables that it opens: a subclass of `TableMessages`."""
        self._keeper, self._reports, self._store, self._alarms = keeper, reports, store, alarms
        self._presenters, self._language = presenters, language
        self._brisk: TTLCache[int, bool] = TTLCache(inf, _BRISK_SECONDS, alarms.now)

    def messages_of(self, table: AnyTable) -> TableMessages:
        """Returns a table's messages. Those of a table that has been retired can only be drawn."""
        if isinstance(kept := self._keeper.get(table.id), TableMessages):
            return kept
        usual = PrivateMessages if table.is_private else TableMessages
        kind = self.kinds.get(table.terms.feature, usual)
        presenter = self._presenters[table.game_key]
        return kind(table, presenter, self._reports, self._store, self._language)

    # What has happened

    async def restore(self, tables: Iterable[AnyTable]) -> None:
        sets = [self.messages_of(table) for table in tables]
        self._keeper.restore(sets, await self._store.all())
        for messages in sets:
            for kind, user in messages.tracked:
                if kind is Kind.PING:
                    messages.note_ping(user, self._alarms.now())

    def publish(self, table: AnyTable) -> None:
        self._brisk[table.id] = True
        messages = self.messages_of(table)
        messages.update(table)
        messages.followed = len(self._brisk) <= MOST_FOLLOWED
        self._keeper.show(messages)
        self._plan_pings(messages)

    def recheck(self, affected: Callable[[AnyTable], bool]) -> None:
        """Looks afresh at some tables, as anything may have happened to their channels."""
        for messages in self._keeper:
            if isinstance(messages, TableMessages) and affected(messages.table):
                self._keeper.recheck(messages)
                self._plan_pings(messages)

    def saw(self, table: AnyTable, user: int) -> None:
        """Notes that a user has done something here, and so needs no ping."""
        messages = self.messages_of(table)
        if table.seat_of(user) is not None:
            messages.seen[user] = self._alarms.now()
            if (ping := messages.tracked.get((Kind.PING, user))) and ping.handle:
                self._keeper.touch(messages, ping)
            self._plan_pings(messages)

    def pick(self, table: AnyTable, user: int, picks: Picks | None) -> None:
        picked = self.messages_of(table).picks
        picked.pop(user, None)
        if picks:
            picked[user] = picks

    # Questions

    def picks_of(self, table: AnyTable, user: int) -> Picks | None:
        return self.messages_of(table).picks.get(user)

    def extras(self, table: AnyTable, user: int) -> Extras:
        return self.messages_of(table).extras(user)

    def has_panel(self, table: AnyTable, user: int) -> bool:
        return self.messages_of(table).panels_of(user).has_panel(user, self._alarms.now())

    def board_token_lasts(self, table: AnyTable, seconds: float) -> bool:
        board = self.messages_of(table).board.handle
        return board is not None and board.token_expires >= self._alarms.now() + seconds

    async def lacks_hand(self, table: AnyTable, user: int) -> bool:
        """Says whether a player has neither a DM nor a panel."""
        if not table.is_open or table.seat_of(user) is None:
            return False
        panels = self.messages_of(table).panels_of(user)
        await self._keeper.read_preferences(panels, [user])
        return panels.is_out_of_dms(user) and not self.has_panel(table, user)

    # Answers to interactions

    def hold(self, table: AnyTable, kind: Kind, user: int) -> AbstractContextManager[None]:
        """Leaves one of a table's messages alone, because an answer is about to draw it."""
        messages = self.messages_of(table)
        owner = messages if kind is Kind.BOARD else messages.panels_of(user)
        return self._keeper.hold(owner.subject.channel, kind, user)

    async def answer(
        self,
        table: AnyTable,
        kind: Kind,
        user: int,
        deliver: Callable[[Screen], Awaitable[Handle | None]],
        notice: str = "",
    ) -> bool:
        """Draws a board or a panel as the answer to an interaction, whose message it becomes."""
        messages = self.messages_of(table)
        owner = messages if kind is Kind.BOARD else messages.panels_of(user)
        return await self._keeper.answer(owner, kind, user, deliver, notice)

    def _plan_pings(self, messages: TableMessages) -> None:
        if due := messages.pings_due():
            self._alarms.set(messages, min(due.values()), partial(self._ping, messages))
        else:
            self._alarms.cancel(messages)

    async def _ping(self, messages: TableMessages) -> None:
        now = self._alarms.now()
        for user, due in messages.pings_due().items():
            if due <= now:
                messages.note_ping(user, now)
                self._keeper.touch(messages, messages.message(Kind.PING, user))
        self._plan_pings(messages)
