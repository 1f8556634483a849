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

The floor has its minute after ours, and a shared machine's speed changes by the minute, so all this
is done three times, and the ratio to the floor is their median. The p99 is over all their taps, and
any other target is for each.
"""

import asyncio
import os
from collections.abc import Iterator, Sequence
from statistics import mean

from benchmarks.crowd import SECONDS_A_MOVE
from benchmarks.evening import Evening, hold_evening
from benchmarks.measure import Comparison, Row, percentile
from benchmarks.servers import TrueToLife

TABLES = int(os.environ.get("CARDNIGHT_BENCH_TABLES", "100"))
SECONDS = 60
_EVENINGS = 3
_PACE_KEPT = 0.9
_MOST_TO_FLOOR = 3.3
_MOST_TO_BARE = 2


def rows() -> Iterator[Row]:
    evenings = hold_evenings(TrueToLife)
    yield from comfort_rows(evenings)
    yield from safety_rows(evenings)
    limited = sum(one.limited_board_calls for one in evenings)
    yield Row("Calls for boards toward the global limit", str(limited), "none", not limited)


def hold_evenings(kind: type[TrueToLife]) -> list[Evening]:
    return [asyncio.run(hold_evening(kind, TABLES, SECONDS)) for _ in range(_EVENINGS)]


def comfort_rows(evenings: Sequence[Evening]) -> Iterator[Row]:
    """Gives the figures that hold as long as the bot has time for everything."""
    pace, aim = min(one.moves / one.seconds for one in evenings), TABLES / SECONDS_A_MOVE
    yield Row("Moves a second", f"{pace:.1f}", f"about {aim:.0f}", pace >= _PACE_KEPT * aim)
    yield Row("Share of a core", f"{mean(one.cpu / one.seconds for one in evenings):.0%}")
    yield Row("Rematches", str(sum(one.rematches for one in evenings)))
    costs = Comparison(
        [one.cpu / one.moves for one in evenings], [one.floor_cpu / one.moves for one in evenings]
    )
    yield costs.row("Processor time a move, against the floor", "ms", 1e3, most=_MOST_TO_FLOOR)
    yield Row("The same, each time", ", ".join(f"{ratio:.2f}" for ratio in costs.ratios))
    answers = percentile([wait for one in evenings for wait in one.answers], 99)
    bare = percentile([wait for one in evenings for wait in one.bare_answers], 99)
    times = Comparison([answers], [bare])
    yield times.row("p99 to an answer, against a bare bot", "ms", 1e3, most=_MOST_TO_BARE)
    taps = mean(len(one.answers) / one.moves for one in evenings)
    calls = mean(one.calls / one.moves for one in evenings)
    yield Row("A move comes to", f"{taps:.1f} taps and {calls:.1f} calls")
    needed = max((one.limited_calls - one.look_ups) / one.moves for one in evenings)
    look_ups = max(one.look_ups / one.moves for one in evenings)
    yield Row(
        "Calls a move toward the global limit",
        f"{needed:.2f}, and {look_ups:.2f} look-ups that would be shed",
        "about 1 at most",
        round(needed, 1) <= 1,
    )
    lag = max(percentile(one.board_lags, 95) for one in evenings)
    yield Row("Board lag, p95", f"{lag:.2f} s", "under 2", lag < 2)
    pictured = min(one.pictured for one in evenings)
    yield Row("Layouts with a picture", f"{pictured:.0%}", "95%", pictured >= 0.95)
    megabytes = max(one.megabytes for one in evenings)
    yield Row("Peak memory", f"{megabytes:.0f} MB", "under 200", megabytes < 200)


def safety_rows(evenings: Sequence[Evening]) -> Iterator[Row]:
    """Gives the figures that hold under any load."""
    taps = sum(len(one.answers) for one in evenings)
    missed, deferred = sum(one.missed for one in evenings), sum(one.deferred for one in evenings)
    figure = f"{missed} of {taps:,}, with {deferred} deferred"
    yield Row("Interactions missed", figure, "none missed", not missed)
    unsaved = sum(one.unsaved for one in evenings)
    yield Row("Confirmed moves not saved", str(unsaved), "none", not unsaved)
    global_429s = sum(one.global_429s for one in evenings)
    yield Row("Global 429s", str(global_429s), "none", not global_429s)
