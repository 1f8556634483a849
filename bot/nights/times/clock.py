"""Finds the times of day that a typed clock time or span can mean, in seconds from midnight."""

import re

from bot.durations import DAY, HOUR, MINUTE
from bot.nights.times.grammar import Grammar, Parts

DAWN = 5
"""The hour at which `tonight` is over."""
_HOURS_OF = {
    "morning": {*range(12)},
    "afternoon": {*range(12, 24)},
    "evening": {*range(16, 25), *range(DAWN)},
}
_NOON = 12 * HOUR
_NOT_A_DATE = {"at", "after", "day_part", "start_part", "end_part", "tonight", "relative"}
"""Beside any of these parts, a bare number is an hour."""


def clock_spans(parts: Parts, grammar: Grammar) -> list[tuple[int, int | None]]:
    """Returns each possible start with its length, if it has one. Nonsense has no start."""
    is_span_of_day = "end" in parts and ("weekday" in parts or "date" in parts)
    if parts["start"].strip().isdigit() and not (is_span_of_day or parts.keys() & _NOT_A_DATE):
        return []
    # Labels and ISO dates are written with the 24-hour clock.
    is_exact = "delay" in parts or "iso" in parts
    named = {grammar.day_parts[parts[name]] for name in ("day_part", "start_part") if name in parts}
    if "tonight" in parts:
        named.add("evening")
    starts = _times(parts["start"], named, is_exact, grammar)
    if "evening" in named:
        starts = {start + DAY if start < DAWN * HOUR else start for start in starts}
    if not is_tonight(parts, grammar):
        # People disagree about which day `friday night at 1` is on.
        starts = {start for start in starts if start <= DAY}
    if "end" not in parts:
        return [(start, None) for start in starts]

    named = {grammar.day_parts[parts["end_part"]]} if "end_part" in parts else set()
    ends = _times(parts["end"], named, is_exact, grammar)
    spans = [(start, (end - start) % DAY or DAY) for start in starts for end in ends]
    # `8-10pm` is two hours, since no night lasts fourteen.
    return [span for span in spans if span[1] == min(length for _, length in spans)]


def is_tonight(parts: Parts, grammar: Grammar) -> bool:
    """Returns whether the words say `tonight`, or `today` and `evening`."""
    named = (grammar.day_parts.get(parts.get(name, "")) for name in ("day_part", "start_part"))
    is_today = grammar.days.get(parts.get("relative", "")) == 0
    return "tonight" in parts or (is_today and "evening" in named)


def _times(clock: str, day_parts: set[str], is_exact: bool, grammar: Grammar) -> set[int]:
    """Returns the times that fit the parts of the day.

    With none, `8:00` and `10:30` are in both halves of the day, and `08:00` and `12:00` in one.
    """
    numbers = re.findall(r"\d+", clock) or [grammar.hours[clock]]
    seconds = sum(int(one) * unit for one, unit in zip(numbers, (HOUR, MINUTE, 1), strict=False))
    if day_parts:
        is_twelve_hour = HOUR <= seconds < _NOON + HOUR and clock not in grammar.hours
    else:
        is_twelve_hour = seconds < _NOON and not is_exact and not clock.startswith("0")
    times = {seconds, (seconds + _NOON) % DAY} if is_twelve_hour else {seconds}
    return {one for one in times if all(one // HOUR in _HOURS_OF[part] for part in day_parts)}
