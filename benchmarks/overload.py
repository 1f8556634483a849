"""1,000 tables of four people: far more boards than the global limit can serve."""

import asyncio
from collections.abc import Iterator
from math import inf

from benchmarks.evening import hold_evening
from benchmarks.load import shared_rows
from benchmarks.measure import Row, percentile

TABLES = 1000
SECONDS = 60


def rows() -> Iterator[Row]:
    evening = asyncio.run(hold_evening(TABLES, SECONDS))
    yield from shared_rows(evening)
    ours, bare = percentile(evening.answers, 99), percentile(evening.bare_answers, 99)
    yield Row(
        "p99 to an answer",
        f"{ours / bare:.2f} times a bare bot's ({ours * 1000:.0f} ms against {bare * 1000:.0f} ms)",
    )
    yield Row("Board lag, p95", f"{percentile(evening.board_lags, 95):.1f} s")
    yield Row(
        "Boards caught up",
        f"{evening.caught_up_in:.0f} s after the last move",
        "all do",
        evening.caught_up_in < inf,
    )
    yield Row("Peak memory", f"{evening.megabytes:.0f} MB")
