"""What each way of Discord saying no means."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import Enum, auto
from http import HTTPStatus

import aiohttp
import discord


class Trouble(Enum):
    PASSING = auto()
    """The only kind for which the same request is worth making again."""
    MESSAGE_GONE = auto()
    MESSAGE_SPENT = auto()
    """It is there, but can no longer be edited."""
    TOKEN_DEAD = auto()
    DM_CLOSED = auto()
    UNREACHABLE = auto()
    NOT_ALLOWED = auto()
    REJECTED = auto()
    """For what it says, or for how it is put together."""
    ANSWERED = auto()
    UPLOAD_REFUSED = auto()
    NO_NEW_DMS = auto()
    """For anybody, and not just for this user."""
    REFUSED = auto()
    """For a reason that we do not know."""


TOO_MANY_EDITS, DMS_TOO_FAST = 30046, 40003
_MEANINGS = {
    10008: Trouble.MESSAGE_GONE,
    **dict.fromkeys((TOO_MANY_EDITS, 50083), Trouble.MESSAGE_SPENT),
    **dict.fromkeys((10015, 10062, 40094, 50027), Trouble.TOKEN_DEAD),
    **dict.fromkeys((10007, 10013, 50007, 50278), Trouble.DM_CLOSED),
    **dict.fromkeys((20026, DMS_TOO_FAST), Trouble.NO_NEW_DMS),
    **dict.fromkeys((10003, 10004, 50001, 160005), Trouble.UNREACHABLE),
    50013: Trouble.NOT_ALLOWED,
    **dict.fromkeys((50035, 200000, 240000), Trouble.REJECTED),
    **dict.fromkeys((20009, 40005, 50045, 400001), Trouble.UPLOAD_REFUSED),
    40060: Trouble.ANSWERED,
}
_FIELD = re.compile(r"^In ([a-z_0-9.]{1,120}):", re.MULTILINE)


class Undelivered(Exception):
    """The message names only the failure: Discord's own words can quote what was sent."""

    def __init__(self, trouble: Trouble, cause: str, cut_off: bool = False, code: int = 0) -> None:
        super().__init__(f"{trouble.name.lower()} ({cause})")
        self.trouble, self.cause, self.code = trouble, cause, code
        self.cut_off = cut_off
        """The connection broke, which discord.py does not try again as it does a 5xx."""


@contextmanager
def delivering() -> Iterator[None]:
    try:
        yield
    except discord.HTTPException as error:
        raise _undelivered(error.status, error.code, error.text) from None
    except (discord.RateLimited, aiohttp.ClientError, OSError) as error:
        cut_off = not isinstance(error, (discord.RateLimited, TimeoutError))
        raise Undelivered(Trouble.PASSING, type(error).__name__, cut_off) from None


def stopping_at_spent_messages() -> aiohttp.TraceConfig:
    """An old message's limit on edits comes as a 429, which discord.py would sit out."""

    async def look(_: object, __: object, ended: aiohttp.TraceRequestEndParams) -> None:
        if ended.response.status == HTTPStatus.TOO_MANY_REQUESTS:
            with suppress(aiohttp.ContentTypeError):
                if (await ended.response.json()).get("code") == TOO_MANY_EDITS:
                    raise _undelivered(ended.response.status, TOO_MANY_EDITS)

    trace = aiohttp.TraceConfig()
    trace.on_request_end.append(look)
    return trace


def _undelivered(status: int, code: int, text: str = "") -> Undelivered:
    final = 400 <= status < 500 and status != HTTPStatus.TOO_MANY_REQUESTS
    trouble = _MEANINGS.get(code, Trouble.REFUSED if final else Trouble.PASSING)
    fields = "".join(f", at {field}" for field in _FIELD.findall(text)[:3])
    return Undelivered(trouble, f"HTTP {status}, code {code}{fields}", code=code)
