"""Timing on a noisy machine, and what a benchmark reports."""

import re
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from math import ceil, inf
from pathlib import Path
from statistics import median

ROUNDS = 15
FLAT = 1.25
"""The most that a cost may seem to grow by, and still pass for one that does not."""


@dataclass(frozen=True, slots=True)
class Row:
    what: str
    figure: str
    target: str = ""
    holds: bool = True

    def __str__(self) -> str:
        verdict = f" [{'ok' if self.holds else 'MISSED'}: {self.target}]" if self.target else ""
        return f"{self.what}: {self.figure}{verdict}"


@dataclass(frozen=True, slots=True)
class Comparison:
    """What two things cost, measured in turns."""

    ours: Sequence[float]
    baseline: Sequence[float]

    @property
    def ratios(self) -> list[float]:
        """Taken round by round, so that a slow spell falls on both sides."""
        return [one / other for one, other in zip(self.ours, self.baseline, strict=True)]

    @property
    def ratio(self) -> float:
        return median(self.ratios)

    def costs(self, unit: str, scale: float) -> str:
        ours, baseline = (median(side) * scale for side in (self.ours, self.baseline))
        return f"{ours:,.1f} {unit} against {baseline:,.1f} {unit}"

    def describe(self, unit: str, scale: float) -> str:
        return f"{self.ratio:.2f} times ({self.costs(unit, scale)})"

    def row(self, what: str, unit: str, scale: float, most: float) -> Row:
        return Row(what, self.describe(unit, scale), f"at most {most}", self.ratio <= most)


def race(ours: Callable[[], int], baseline: Callable[[], int]) -> Comparison:
    """CPU seconds for a unit of work. Each side does some, and says how many."""
    _, *rounds = [(_cost(ours), _cost(baseline)) for _ in range(1 + ROUNDS)]  # One warms up.
    return Comparison(*zip(*rounds, strict=True))


async def take_turns(
    ours: Callable[[], Awaitable[float]], baseline: Callable[[], Awaitable[float]], rounds: int
) -> Comparison:
    """For sides that measure their own cost."""
    return Comparison(*zip(*[(await ours(), await baseline()) for _ in range(rounds)], strict=True))


def percentile(values: Sequence[float], percent: int) -> float:
    """By nearest rank. With nothing measured, no target is met."""
    return sorted(values)[ceil(len(values) * percent / 100) - 1] if values else inf


def peak_megabytes(pid: int) -> float:
    """The most memory that a process has had resident. Linux only."""
    status = Path(f"/proc/{pid}/status").read_text(encoding="utf-8")
    return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) * 1024 / 1e6


def cpu_seconds(pid: int) -> float:
    """What a process's threads have used so far. Linux only."""
    threads = Path(f"/proc/{pid}/task").glob("*/schedstat")
    return sum(int(one.read_text(encoding="utf-8").split()[0]) for one in threads) / 1e9


def _cost(work: Callable[[], int]) -> float:
    began = time.process_time()
    units = work()
    return (time.process_time() - began) / units
