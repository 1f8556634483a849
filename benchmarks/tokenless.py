"""Plays `load`'s tables in the worst case for buttons: no token reaches any board.

Tables are dealt into the database before the bot starts, and everybody taps a DM, so every board's
edit counts toward Discord's global limit. It is judged as `load` is, over three evenings.
"""

from collections.abc import Iterator

from benchmarks.load import comfort_rows, hold_evenings, safety_rows
from benchmarks.measure import Row
from benchmarks.servers import WorstCase


def rows() -> Iterator[Row]:
    evenings = hold_evenings(WorstCase)
    yield from comfort_rows(evenings)
    yield from safety_rows(evenings)
