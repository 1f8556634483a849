"""All that delivery knows of what it shows: it hears of changes, and reports on them."""

from collections.abc import Callable
from typing import Protocol

from bot.tables.table import AnyTable


class Reports(Protocol):
    async def was_shown(self, subject: int, moment: int, /) -> None: ...

    async def is_unreachable(self, subject: int, /) -> bool:
        """False if the report has to be made again."""

    async def end_was_shown(self, subject: int, /) -> None: ...


class TableReports(Reports, Protocol):
    watchers: list[Callable[[AnyTable], None]]
