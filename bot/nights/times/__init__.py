"""Reads and writes the time at which a night begins."""

from bot.nights.times.labels import as_typed, describe, examples
from bot.nights.times.reading import Reading, read_time, readings

__all__ = ["Reading", "as_typed", "describe", "examples", "read_time", "readings"]
