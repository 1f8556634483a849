"""500 tables of four people and a night, as they would really be played."""

import asyncio
import os
from collections.abc import Iterator

from benchmarks.crowd import SECONDS_A_MOVE
from benchmarks.evening import Evening, hold_evening
from benchmarks.measure import Comparison, Row, percentile
from benchmarks.servers import TrueToLife

TABLES = int(os.environ.get("CARDNIGHT_BENCH_TABLES", "500"))
SECONDS = 60
_PACE_KEPT = 0.9
_MOST_TO_FLOOR = 1.5


def rows() -> Iterator[Row]:
    evening = asyncio.run(hold_evening(TrueToLife, TABLES, SECONDS))
    yield from shared_rows(evening, TABLES, slower_than_bare=2)
    yield from comfort_rows(evening)
    yield Row(
        "Calls for boards toward the global limit",
        str(evening.limited_board_calls),
        "none",
        not evening.limited_board_calls,
    )


def comfort_rows(evening: Evening) -> Iterator[Row]:
    lag = percentile(evening.board_lags, 95)
    yield Row("Board lag, p95", f"{lag:.2f} s", "under 2", lag < 2)
    yield Row("Layouts with a picture", f"{evening.pictured:.0%}", "95%", evening.pictured >= 0.95)
    yield Row("Peak memory", f"{evening.megabytes:.0f} MB", "under 300", evening.megabytes < 300)


def shared_rows(evening: Evening, tables: int, slower_than_bare: int) -> Iterator[Row]:
    seconds, taps, moves = evening.seconds, len(evening.answers), evening.moves
    pace = tables / SECONDS_A_MOVE
    yield Row(
        "Each second",
        f"{moves / seconds:.1f} moves, {taps / seconds:.1f} taps, {evening.calls / seconds:.0f} "
        f"calls, {evening.cpu / seconds:.0%} of a core; {evening.rematches} rematches in all",
        f"about {pace:.0f} moves",
        moves / seconds >= _PACE_KEPT * pace,
    )
    yield Row(
        "Processor time a move",
        f"{evening.cpu / moves * 1e3:.1f} ms, {evening.to_floor:.2f} times the floor",
        f"at most {_MOST_TO_FLOOR}",
        evening.to_floor <= _MOST_TO_FLOOR,
    )
    yield Row(
        "Calls a move toward the global limit",
        f"{evening.limited_calls / moves:.2f}",
        "about 1 at most",
        round(evening.limited_calls / moves, 1) <= 1,
    )
    times = Comparison([percentile(evening.answers, 99)], [percentile(evening.bare_answers, 99)])
    yield times.row("p99 to an answer, against a bare bot", "ms", 1e3, most=slower_than_bare)
    yield Row(
        "Interactions missed",
        f"{evening.missed} of {taps:,}, with {evening.deferred} deferred",
        "none missed",
        not evening.missed,
    )
    yield Row("Confirmed moves not saved", str(evening.unsaved), "none", not evening.unsaved)
    yield Row("Global 429s", str(evening.global_429s), "none", not evening.global_429s)
