"""Reads and writes the time at which a night begins, and finds its weeks and its season."""

from bot.nights.times.labels import as_typed, describe, examples
from bot.nights.times.reading import Reading, read_time, readings
from bot.nights.times.weeks import Weekly, next_coming, next_week, season_of, weekly_of

__all__ = [
    "Reading",
    "Weekly",
    "as_typed",
    "describe",
    "examples",
    "next_coming",
    "next_week",
    "read_time",
    "readings",
    "season_of",
    "weekly_of",
]
