"""Tells the bot's owners of trouble by DM, if they have asked: once a day for each cause."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from enum import StrEnum, auto
from functools import partial

from bot.delivery.api.errors import DMS_TOO_FAST, Trouble, Undelivered
from bot.durations import DAY
from bot.interactions.permissions import owners_of
from bot.interactions.services import Services
from bot.storage.errors import StorageError
from bot.tables.public import Closing
from bot.tables.table import AnyTable
from bot.ui.language import _, language_for, speaking
from bot.ui.screen import Note

log = logging.getLogger(__name__)

_RETRY_SECONDS = 300
_EVERYDAY_TROUBLE = (Trouble.DM_CLOSED, Trouble.MESSAGE_GONE, Trouble.UNREACHABLE)
"""People close their DMs and delete channels, and a host can do nothing about it."""


class Cause(StrEnum):
    DOWN = auto()
    SET_UP = auto()
    BACKUP = auto()
    BACKUP_FOLDER = auto()
    DISK = auto()
    SET_ASIDE = auto()
    REFUSALS = auto()


class Alerts:
    """Tells unasked of the tables that cannot go on, and of what Discord keeps refusing."""

    def __init__(self, services: Services) -> None:
        self._services, self._alarms = services, services.alarms
        self._sending = asyncio.Lock()
        self._told_at: dict[Cause, float] = {}
        """Also in memory, as a full disk takes no note."""
        services.ladder.memory.watchers.append(self._on_refusals)
        services.registry.watchers.append(self._on_saved)
        for table in services.registry.set_aside_at_start:
            self._tell_set_aside(table)

    def tell(self, cause: Cause, words: Callable[[], str]) -> None:
        """Sends an alert in the background. `words` is called in each reader's language."""
        self._alarms.spawn(self._send(cause, words, self._alarms.now()))

    def _on_refusals(self, error: Undelivered) -> None:
        if error.trouble not in _EVERYDAY_TROUBLE and error.code != DMS_TOO_FAST:
            self.tell(
                Cause.REFUSALS,
                lambda: _(
                    "Discord keeps refusing my messages, with code {code}. "
                    "Run `/admin check` where people play.",
                    code=error.code,
                ),
            )

    def _on_saved(self, table: AnyTable) -> None:
        if table.closing is Closing.FAULT:
            self._tell_set_aside(table.id)

    def _tell_set_aside(self, table: int) -> None:
        self.tell(
            Cause.SET_ASIDE,
            lambda: _(
                "Table {table} could not go on, so it was set aside and its stakes were refunded. "
                "The log has the details.",
                table=table,
            ),
        )

    async def _send(self, cause: Cause, words: Callable[[], str], noticed_at: float) -> None:
        database, fact = self._services.database, f"alerted {cause}"
        async with self._sending:
            now = self._alarms.now()
            try:
                if now < (self._told_at.get(cause) or await database.recall(fact) or 0) + DAY:
                    return
                readers = await self._readers()
                for user, language in readers.items():
                    with speaking(language):
                        note = Note(f"⚠️ {words()}")
                    await self._send_dm(user, note, nonce=str(hash((cause, user, noticed_at))))
            except (Undelivered, StorageError) as error:
                log.warning("An alert could not be sent yet: %s", error)
                again = partial(self._send, cause, words, noticed_at)
                self._alarms.set(fact, now + _RETRY_SECONDS, again)
                return
            if readers:
                self._told_at[cause] = now
                with suppress(StorageError):
                    await database.remember(fact, now)

    async def _readers(self) -> dict[int, str]:
        """Returns the owners who have asked for alerts, each with their language."""
        readers = {}
        for user in owners_of(self._services.client.application):
            preferences = await self._services.preferences.of(user)
            if preferences.host_alerts:
                readers[user] = language_for(preferences.reads)
        return readers

    async def _send_dm(self, user: int, note: Note, nonce: str) -> None:
        """Raises `Undelivered` only if trying again could help."""
        api = self._services.api
        try:
            await api.send(await api.open_dm(user), note, nonce)
        except Undelivered as error:
            if error.trouble is Trouble.TRANSIENT or error.code == DMS_TOO_FAST:
                raise
            log.warning("Discord refused an alert to the owner: %s", error)
