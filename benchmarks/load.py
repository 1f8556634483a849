"""250 tables of four people, which is nearly as many boards as the global limit can serve."""

import asyncio
from collections.abc import Iterator

from benchmarks.evening import Evening, hold_evening
from benchmarks.measure import Comparison, Row, percentile

TABLES = 250
SECONDS = 60


def rows() -> Iterator[Row]:
    evening = asyncio.run(hold_evening(TABLES, SECONDS))
    yield from shared_rows(evening)
    yield answer_times(evening).row("p99 to an answer, against a bare bot", "ms", 1e3, most=3)
    lag = percentile(evening.board_lags, 95)
    yield Row("Board lag, p95", f"{lag:.2f} s", "under 2", lag < 2)
    yield Row("Peak memory", f"{evening.megabytes:.0f} MB", "under 250", evening.megabytes < 250)


def answer_times(evening: Evening) -> Comparison:
    return Comparison([percentile(evening.answers, 99)], [percentile(evening.bare_answers, 99)])


def shared_rows(evening: Evening) -> Iterator[Row]:
    seconds, taps = evening.seconds, len(evening.answers)
    yield Row(
        "Each second",
        f"{evening.moves / seconds:.1f} moves, {taps / seconds:.1f} taps, "
        f"{evening.limited_calls / seconds:.1f} calls toward the global limit, "
        f"{evening.cpu_share:.0%} of a core",
    )
    yield Row("Writes with a picture", f"{evening.pictured:.0%}")
    yield Row(
        "Interactions missed",
        f"{evening.missed} of {taps:,}, with {evening.deferred} deferred",
        "none missed",
        not evening.missed,
    )
    yield Row("Confirmed moves not saved", str(evening.unsaved), "none", not evening.unsaved)
    yield Row("Global 429s", str(evening.global_429s), "none", not evening.global_429s)
