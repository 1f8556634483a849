"""Rate limits: one global window, a bucket for each route and channel, and one for each token."""

import math
import time
import zlib
from dataclasses import dataclass
from typing import NamedTuple

from .errors import ApiError


class Rate(NamedTuple):
    calls: int
    seconds: float


# discord.py sends one call at a time on a route until headers tell it that there is room.
_AMPLE = Rate(10_000, 1.0)


class RateLimited(ApiError):
    def __init__(self, retry_after: float, *, is_global: bool = False, code: int = 0) -> None:
        super().__init__(code, status=429, retry_after=_round_up(retry_after))
        self.body["global"] = is_global
        if not code:
            self.body["message"] = "You are being rate limited."
        self.headers["Retry-After"] = str(math.ceil(retry_after))
        self.headers["X-RateLimit-Scope"] = "global" if is_global else "shared" if code else "user"
        if is_global:
            self.headers["X-RateLimit-Global"] = "true"


@dataclass
class _Window:
    ends: float = 0.0
    used: int = 0

    def take(self, rate: Rate, now: float) -> bool:
        if now >= self.ends:
            self.ends, self.used = now + rate.seconds, 0
        self.used += 1
        return self.used <= rate.calls


class Limits:
    def __init__(self, *, enabled: bool) -> None:
        self.enabled = enabled
        self.overall = Rate(50, 1.0)
        self.per_channel = Rate(5, 5.0)
        self.per_token = Rate(5, 2.0)
        self._global = _Window()
        self._buckets: dict[tuple[str, str | None], _Window] = {}

    def admit(self, route: str, channel: str | None) -> dict[str, str]:
        """Count a call and return its headers, or raise the 429."""
        now = time.monotonic()
        if self.enabled and not self._global.take(self.overall, now):
            raise RateLimited(self._global.ends - now, is_global=True)
        return self._take(route, channel, self.per_channel if self.enabled and channel else _AMPLE)

    def admit_webhook(self, token: str) -> dict[str, str]:
        """The same for an interaction's follow-ups and edits, which spare the global window."""
        return self._take("webhook", token, self.per_token) if self.enabled else {}

    def _take(self, route: str, resource: str | None, rate: Rate) -> dict[str, str]:
        now = time.monotonic()
        bucket = self._buckets.setdefault((route, resource), _Window())
        admitted = bucket.take(rate, now)
        left = bucket.ends - now
        headers = {
            "X-RateLimit-Bucket": f"{zlib.crc32(route.encode()):08x}",
            "X-RateLimit-Limit": str(rate.calls),
            "X-RateLimit-Remaining": str(max(0, rate.calls - bucket.used)),
            "X-RateLimit-Reset": f"{time.time() + left:.3f}",
            "X-RateLimit-Reset-After": str(_round_up(left)),
        }
        if not admitted:
            refusal = RateLimited(left)
            refusal.headers |= headers
            raise refusal
        return headers


def _round_up(seconds: float) -> float:
    """To milliseconds, so that a client that waits this long is never early."""
    return math.ceil(seconds * 1000) / 1000
