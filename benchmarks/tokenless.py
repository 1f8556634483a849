"""The worst case: no board has a token, and 250 are nearly all that the global limit can serve."""

import asyncio
from collections.abc import Iterator

from benchmarks.evening import hold_evening
from benchmarks.load import SECONDS, comfort_rows, shared_rows
from benchmarks.measure import Row
from benchmarks.servers import WorstCase

TABLES = 250


def rows() -> Iterator[Row]:
    evening = asyncio.run(hold_evening(WorstCase, TABLES, SECONDS))
    yield from shared_rows(evening, TABLES, slower_than_bare=2)
    yield from comfort_rows(evening)
