"""Watches each HTTP attempt that discord.py makes, so that no call waits long or holds up another.

discord.py retries, and sleeps out a 429, inside one call. Its `http_trace` hooks see the attempts
themselves, so that is where a permit is taken, a hang is cut off and a long 429 becomes an error.
"""

import asyncio
import logging
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from contextvars import ContextVar
from http import HTTPStatus
from time import monotonic
from types import SimpleNamespace
from typing import Any, NamedTuple

import aiohttp
import discord
from cachetools import TLRUCache

from bot.delivery.api.errors import TOO_MANY_EDITS, Trouble, Undelivered, refusal, slowed_down
from bot.delivery.api.rate_limit import RateLimit

log = logging.getLogger(__name__)

ATTEMPT_SECONDS = 10
LONG_WAIT = 5
"""A 429 that asks for more is not slept out. A channel's usual bucket resets within this."""
_MOST_CLOSED_ROUTES = 10_000


class _Call(NamedTuple):
    timeout: asyncio.Timeout
    attempt_seconds: float


_call: ContextVar[_Call | None] = ContextVar("call", default=None)


@asynccontextmanager
async def calling_discord(attempt_seconds: float = ATTEMPT_SECONDS) -> AsyncIterator[None]:
    """Turns every failure of the calls inside into `Undelivered`, a hang and a long 429 included.

    The timeout runs only during an attempt. Cancelling discord.py while it sleeps out a global 429
    would block every later request.
    """
    try:
        async with asyncio.timeout(None) as timeout:
            outer = _call.set(_Call(timeout, attempt_seconds))
            try:
                yield
            finally:
                _call.reset(outer)
    except discord.HTTPException as error:
        raise refusal(error.status, error.code, error.text) from None
    except discord.RateLimited as error:
        raise slowed_down(error.retry_after) from None
    except TimeoutError:
        log.warning("Discord left a request unanswered")
        raise Undelivered(Trouble.TRANSIENT, "no answer", hung=True) from None
    except (aiohttp.ClientError, OSError) as error:
        raise Undelivered(Trouble.TRANSIENT, type(error).__name__, cut_off=True) from None


class Transport:
    """Holds the hooks. The client takes `trace` as its `http_trace`."""

    def __init__(self, rate_limit: RateLimit) -> None:
        self.refusals: Counter[str] = Counter()
        """Counts error responses by Discord's code, or else by status, until they are taken."""
        self.troubled_until = float("-inf")
        """When Discord or the network last failed an attempt, or when its longest 429 ends."""
        self._rate_limit = rate_limit
        self._closed_until: TLRUCache[tuple[str, str], float] = TLRUCache(
            _MOST_CLOSED_ROUTES, ttu=lambda _route, until, _now: until
        )
        self.trace = aiohttp.TraceConfig()
        self.trace.on_request_start.append(self._on_start)
        self.trace.on_request_end.append(self._on_answer)
        self.trace.on_request_exception.append(self._on_failure)

    async def _on_start(
        self, _: object, attempt: SimpleNamespace, request: aiohttp.TraceRequestStartParams
    ) -> None:
        call, attempt.permit = _call.get(), None
        if call and (until := self._closed_until.get((request.method, request.url.path))):
            raise slowed_down(until - monotonic())
        # An interaction's token is in the address, and is outside the global limit.
        if "Authorization" in request.headers:
            attempt.permit = await self._rate_limit.take()
        if call:
            call.timeout.reschedule(asyncio.get_running_loop().time() + call.attempt_seconds)

    async def _on_answer(
        self, _: object, attempt: SimpleNamespace, request: aiohttp.TraceRequestEndParams
    ) -> None:
        if _call.get():
            await request.response.read()  # A body can hang as well.
        _end_attempt(attempt)
        if request.response.ok:
            return
        status, answer = request.response.status, None
        with suppress(aiohttp.ContentTypeError, ValueError):  # Cloudflare's pages are not JSON.
            answer = await request.response.json()
        body = answer if isinstance(answer, dict) else {}
        self.refusals[str(body.get("code") or f"HTTP {status}")] += 1
        self._note_trouble(float(body.get("retry_after", 0)))
        if status == HTTPStatus.TOO_MANY_REQUESTS:
            self._on_too_many(request, body)

    async def _on_failure(self, _: object, attempt: SimpleNamespace, request: object) -> None:
        self._note_trouble()
        _end_attempt(attempt)

    def _note_trouble(self, seconds: float = 0) -> None:
        self.troubled_until = max(self.troubled_until, monotonic() + seconds)

    def _on_too_many(self, request: aiohttp.TraceRequestEndParams, body: dict[str, Any]) -> None:
        wait = float(body.get("retry_after", 0))
        if body.get("global"):
            self._rate_limit.pause(wait)
        if _call.get() is None:
            return
        if body.get("code") == TOO_MANY_EDITS:
            raise refusal(HTTPStatus.TOO_MANY_REQUESTS, TOO_MANY_EDITS)
        if wait > LONG_WAIT:
            log.warning("Discord asks for a wait of %.0f seconds on one route", wait)
            self._closed_until[request.method, request.url.path] = monotonic() + wait
            raise slowed_down(wait)


def _end_attempt(attempt: SimpleNamespace) -> None:
    if attempt.permit:
        attempt.permit.answered()
    if (call := _call.get()) and not call.timeout.expired():
        call.timeout.reschedule(None)
