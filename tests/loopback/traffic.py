"""Counts of REST calls and, unless recording is off, the calls themselves."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Call:
    """`status` is None for a reset; `error` is the body of a refusal."""

    route: str
    path: str
    counts_globally: bool
    status: int | None
    error: dict[str, Any] | None
    body: Any = field(repr=False)
    at: float = field(repr=False)
    uploaded: int = 0
    """Bytes."""


class Traffic:
    def __init__(self, *, record: bool) -> None:
        self.record = record
        self.clear()

    def clear(self) -> None:
        self.total = 0
        self.toward_global = 0
        self.global_429s = 0
        self.by_route: Counter[str] = Counter()
        self.by_status: Counter[int | None] = Counter()
        self.by_code: Counter[int] = Counter()
        self.calls: list[Call] = []

    @property
    def all_429s(self) -> int:
        return self.by_status[429]

    @property
    def refused(self) -> int:
        """The calls that were answered with any 4xx."""
        return sum(count for status, count in self.by_status.items() if (status or 0) // 100 == 4)

    @property
    def toward_ban(self) -> int:
        """The answers of which 10,000 in ten minutes ban an address."""
        return sum(self.by_status[status] for status in (401, 403, 429))

    def add(self, call: Call) -> None:
        self.total += 1
        self.toward_global += call.counts_globally
        self.by_route[call.route] += 1
        self.by_status[call.status] += 1
        if call.error:
            self.by_code[call.error["code"]] += 1
            self.global_429s += call.error.get("global", False)
        if self.record:
            self.calls.append(call)
