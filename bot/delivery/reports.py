"""All that delivery knows of the tables: it hears of changes, and says what became of them."""

from collections.abc import Callable
from typing import Protocol

from bot.tables.table import AnyTable


class Reports(Protocol):
    watchers: list[Callable[[AnyTable], None]]

    async def was_shown(self, table_id: int, moment: int) -> None: ...

    async def is_unreachable(self, table_id: int) -> bool:
        """False if the report has to be made again."""

    async def end_was_shown(self, table_id: int) -> None: ...
