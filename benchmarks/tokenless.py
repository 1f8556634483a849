"""Plays `load`'s tables in the worst case for buttons: no token reaches any board.

Tables are dealt into the database before the bot starts, and everybody taps a DM, so every board's
edit counts toward Discord's global limit.
"""

import asyncio
from collections.abc import Iterator

from benchmarks.evening import hold_evening
from benchmarks.load import SECONDS, TABLES, comfort_rows, safety_rows
from benchmarks.measure import Row
from benchmarks.servers import WorstCase


def rows() -> Iterator[Row]:
    evening = asyncio.run(hold_evening(WorstCase, TABLES, SECONDS))
    yield from comfort_rows(evening, TABLES)
    yield from safety_rows(evening)
