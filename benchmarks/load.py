"""Plays 100 tables of four people and a night, as they would really be played.

`CARDNIGHT_BENCH_TABLES` plays more, to find the bot's capacity: the targets are for 100.

The real `cardnight run` is one process, on the loopback Discord with 50 ms of latency and rate
limits on. Tables open through lobbies, ten to a server and up to four a second, play whole `quick`
games and rematch. The three games have equal shares. Half of the people tap their DMs and half a
panel in the channel, and 20 more are at a night. A table aims at a play, draw, discard or doubt
every 4 to 8 seconds; beliefs and other taps come on top. A minute is measured, from 30 seconds
after the last deal, so no token has time to expire. The bot is then killed, and every confirmed
move is looked up on its disk.

The bare bot only acknowledges taps, which it gets at the same moments. The floor is discord.py
with every payload ready: it replays the taps and writes of that minute, at their pace, and
processor time is compared call for call.
"""

import asyncio
import os
from collections.abc import Iterator

from benchmarks.crowd import SECONDS_A_MOVE
from benchmarks.evening import Evening, hold_evening
from benchmarks.measure import Comparison, Row, percentile
from benchmarks.servers import TrueToLife

TABLES = int(os.environ.get("CARDNIGHT_BENCH_TABLES", "100"))
SECONDS = 60
_PACE_KEPT = 0.9
_MOST_TO_FLOOR = 3.3
_MOST_TO_BARE = 2


def rows() -> Iterator[Row]:
    evening = asyncio.run(hold_evening(TrueToLife, TABLES, SECONDS))
    yield from comfort_rows(evening, TABLES)
    yield from safety_rows(evening)
    yield Row(
        "Calls for boards toward the global limit",
        str(evening.limited_board_calls),
        "none",
        not evening.limited_board_calls,
    )


def comfort_rows(evening: Evening, tables: int) -> Iterator[Row]:
    """Gives the figures that hold as long as the bot has time for everything."""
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
    needed = (evening.limited_calls - evening.look_ups) / moves
    yield Row(
        "Calls a move toward the global limit",
        f"{needed:.2f}, and {evening.look_ups / moves:.2f} look-ups that would be shed",
        "about 1 at most",
        round(needed, 1) <= 1,
    )
    times = Comparison([percentile(evening.answers, 99)], [percentile(evening.bare_answers, 99)])
    yield times.row("p99 to an answer, against a bare bot", "ms", 1e3, most=_MOST_TO_BARE)
    lag = percentile(evening.board_lags, 95)
    yield Row("Board lag, p95", f"{lag:.2f} s", "under 2", lag < 2)
    yield Row("Layouts with a picture", f"{evening.pictured:.0%}", "95%", evening.pictured >= 0.95)
    yield Row("Peak memory", f"{evening.megabytes:.0f} MB", "under 200", evening.megabytes < 200)


def safety_rows(evening: Evening) -> Iterator[Row]:
    """Gives the figures that hold under any load."""
    yield Row(
        "Interactions missed",
        f"{evening.missed} of {len(evening.answers):,}, with {evening.deferred} deferred",
        "none missed",
        not evening.missed,
    )
    yield Row("Confirmed moves not saved", str(evening.unsaved), "none", not evening.unsaved)
    yield Row("Global 429s", str(evening.global_429s), "none", not evening.global_429s)
