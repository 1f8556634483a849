"""Plays 400 tables as `load` does, which is more than one core can draw in full."""

import asyncio
from collections.abc import Iterator
from math import inf

from benchmarks.evening import hold_evening
from benchmarks.load import SECONDS, safety_rows
from benchmarks.measure import Row, percentile
from benchmarks.servers import TrueToLife

TABLES = 400


def rows() -> Iterator[Row]:
    evening = asyncio.run(hold_evening(TrueToLife, TABLES, SECONDS))
    yield from safety_rows([evening])
    yield Row("Moves a second", f"{evening.moves / evening.seconds:.0f}")
    yield Row("p99 to an answer", f"{percentile(evening.answers, 99) * 1e3:.0f} ms")
    yield Row("Layouts with a picture", f"{evening.pictured:.0%}")
    yield Row("Board lag, p95", f"{percentile(evening.board_lags, 95):.1f} s")
    yield Row(
        "Boards caught up",
        f"{evening.caught_up_in:.0f} s after the last move",
        "all do",
        evening.caught_up_in < inf,
    )
    yield Row("Peak memory", f"{evening.megabytes:.0f} MB")
