"""Logs in to Discord, rations the day's logins, and explains a failure."""

import os
import re
import socket
from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord
import yarl

from bot.delivery.api.internals import Logins, api_address
from bot.hosting.errors import LoginError
from bot.hosting.settings import TOKEN_SOURCE, Settings

_AUTHENTICATION_FAILED = 4004
_SPARE_LOGINS = 50
"""These are kept for the sessions that Discord itself ends."""
_MISTAKEN_FOR_TOKENS = {
    r"\d{17,20}": "the Application ID",
    r"[0-9a-f]{64}": "the Public Key",
    r"[\w-]{32}": "the Client Secret",
}


async def log_in(client: discord.Client, settings: Settings) -> None:
    try:
        with explaining_failure(settings):
            await client.login(settings.require_token())
    except (TypeError, KeyError, ValueError):
        if client.application:  # Discord had answered, so this is a fault of ours.
            raise
        raise _unreachable(settings, "something else answered in its place") from None


def pause_before_login(logins: Logins, shards: int) -> float:
    """Returns the seconds to wait. Discord resets the token of a bot that uses up its logins.

    The first half of a day's are free, and the rest are spread over what is left of the day. The
    count is Discord's own, so this holds whatever restarts the bot.
    """
    if logins["remaining"] >= logins["total"] / 2:
        return 0
    starts_left = max(0, logins["remaining"] - _SPARE_LOGINS) // shards
    return logins["reset_after"] / 1000 / (starts_left + 1)


@contextmanager
def explaining_failure(settings: Settings) -> Iterator[None]:
    """Turns each way of not getting in into a LoginError."""
    try:
        yield
    except discord.LoginFailure:
        raise _rejected(settings) from None
    except discord.ConnectionClosed as error:
        if error.code == _AUTHENTICATION_FAILED:
            raise _rejected(settings) from None
        raise LoginError(f"Discord closed the connection for good (code {error.code}).") from None
    except (discord.HTTPException, discord.GatewayNotFound) as error:
        answer = error if isinstance(error, discord.HTTPException) else error.__cause__
        raise _unreachable(settings, f"it answered HTTP {getattr(answer, 'status', 0)}") from None
    except discord.RateLimited:
        raise _unreachable(settings, "it answered HTTP 429") from None
    except (aiohttp.ClientError, ConnectionError, TimeoutError) as error:
        raise _unreachable(settings, _network_cause(error)) from None


def _rejected(settings: Settings) -> LoginError:
    token = settings.require_token()
    mistakes = (name for shape, name in _MISTAKEN_FOR_TOKENS.items() if re.fullmatch(shape, token))
    hint = f", which looks like {mistake}" if (mistake := next(mistakes, None)) else ""
    return LoginError(
        f"Discord rejected the token in DISCORD_TOKEN{hint}. Get a new one at {TOKEN_SOURCE}."
    )


def _unreachable(settings: Settings, cause: str) -> LoginError:
    address = yarl.URL(api_address()).with_user(None)
    advice = "Check CARDNIGHT_API_URL" if settings.api_url else "Check the network"
    return LoginError(f"Cannot reach Discord at {address}: {cause}. {advice}, or try again later.")


def _network_cause(error: Exception) -> str:
    match error:
        case TimeoutError():
            return "it did not answer in time"
        case aiohttp.ClientSSLError():
            return "no secure connection could be made (are the clock and certificates right?)"
        case aiohttp.ClientConnectorError(os_error=socket.gaierror()):
            return "that name is not known"
        case OSError(errno=int(number)):
            return os.strerror(number).lower()
        case _:
            return "the connection broke"
