"""1,000 tables of four people: far more boards than the global limit can serve."""

import asyncio
from collections.abc import Iterator
from math import inf

from benchmarks.evening import hold_evening
from benchmarks.load import answer_times, shared_rows
from benchmarks.measure import Row, percentile

TABLES = 1000
SECONDS = 60


def rows() -> Iterator[Row]:
    evening = asyncio.run(hold_evening(TABLES, SECONDS))
    yield from shared_rows(evening)
    yield Row("p99 to an answer, against a bare bot", answer_times(evening).describe("ms", 1e3))
    yield Row("Board lag, p95", f"{percentile(evening.board_lags, 95):.1f} s")
    yield Row(
        "Boards caught up",
        f"{evening.caught_up_in:.0f} s after the last move",
        "all do",
        evening.caught_up_in < inf,
    )
    yield Row("Peak memory", f"{evening.megabytes:.0f} MB")
