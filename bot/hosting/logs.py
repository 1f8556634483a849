"""Sets up a log that is safe to share: no token, no card, and no line that a user wrote."""

import copy
import logging
import re
import sqlite3
import sys
import threading
import traceback
import warnings
from collections.abc import Iterator

import aiohttp
import discord

from bot.delivery.api.errors import Undelivered
from bot.engine.refusal import Refusal
from bot.hosting.errors import LoginError
from bot.plaintext import one_line
from bot.storage.errors import StorageError

log = logging.getLogger(__name__)

_HIDDEN = "[hidden]"
_SAFE_MESSAGES = (StorageError, Undelivered, LoginError, sqlite3.Error, discord.ConnectionClosed)
_NETWORK_FAILURES = (OSError, aiohttp.ClientError, discord.ConnectionClosed)
_TOKEN_IN_ADDRESS = re.compile(r"(/(?:webhooks|interactions)/\d+/)[^/\s?'\"]+")
_PASSWORD_IN_ADDRESS = re.compile(r"(?<=://)[^/\s]+(?=@)")
_WORKER_FRAME = re.compile(r'^  File ".+", line \d+, in \S+$', re.MULTILINE)


def start_logging(level: str, token: str) -> None:
    """Sends everything to standard error, even what Python would print there by itself."""
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter(token))
    threshold = logging.getLevelNamesMapping()[level]
    logging.basicConfig(handlers=[handler], level=max(threshold, logging.INFO), force=True)
    for package in ("bot", "cogs"):
        logging.getLogger(package).setLevel(threshold)
    logging.getLogger("discord.client").setLevel(max(threshold, logging.WARNING))
    logging.raiseExceptions = False  # It would print the arguments of a record that failed.
    warnings.showwarning = lambda _, kind, file, line, *__: log.warning(
        "%s at %s, line %d", kind.__name__, file, line
    )
    sys.excepthook = lambda _, error, __: _log_unhandled(error)
    sys.unraisablehook = lambda unhandled: _log_unhandled(unhandled.exc_value)
    threading.excepthook = lambda unhandled: _log_unhandled(unhandled.exc_value)


def quieten_libraries() -> None:
    """Holds the libraries at INFO or above: below it they log tokens, SQL values and hands."""
    for library in ("discord", "aiosqlite"):
        logging.getLogger(library).setLevel(max(logging.INFO, logging.getLogger().level))


class RedactingFormatter(logging.Formatter):
    """Formats a record as one line without secrets, then any traceback's frames and types."""

    def __init__(self, token: str) -> None:
        super().__init__(datefmt="%Y-%m-%d %H:%M:%S")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        when = self.formatTime(record, self.datefmt)
        lines = [f"{when} {record.levelname:<7} {record.name}: {_message(record)}"]
        if error := record.exc_info and record.exc_info[1]:
            if record.name.startswith("discord.") and isinstance(error, _NETWORK_FAILURES):
                lines[0] += f" ({describe(error)})"
            else:
                lines += (f"    {line}" for line in _trace(error, set()))
        return "\n".join(one_line(self._without_secrets(line)) for line in lines)

    def _without_secrets(self, line: str) -> str:
        line = _TOKEN_IN_ADDRESS.sub(rf"\1{_HIDDEN}", line.replace(self._token, _HIDDEN))
        return _PASSWORD_IN_ADDRESS.sub(_HIDDEN, line)


def describe(error: BaseException) -> str:
    """Names an error, with its message only if its kind is known never to quote a hand."""
    kind = type(error).__name__
    if isinstance(error, _SAFE_MESSAGES):
        return f"{kind}: {error}"
    if isinstance(error, Refusal):
        return f"{kind}: {error.reason}"
    if isinstance(error, discord.HTTPException):
        return f"{kind}: HTTP {error.status}, code {error.code}"
    if isinstance(error, OSError) and error.strerror:
        return f"{kind}: {error.strerror}"
    return kind


def _message(record: logging.LogRecord) -> str:
    record = copy.copy(record)
    record.msg = _redacted(record.msg)
    if isinstance(record.args, tuple):
        record.args = tuple(map(_redacted, record.args))
    message = record.getMessage()
    if record.name == "asyncio":  # It goes on to quote tasks, their arguments and their results.
        return re.split(r"[(<\n]", message, maxsplit=1)[0]
    return message


def _redacted(value: object) -> object:
    if isinstance(value, BaseException) and not isinstance(value, _SAFE_MESSAGES):
        return describe(value)
    return value


def _trace(error: BaseException, seen: set[int]) -> Iterator[str]:
    if id(error) in seen:
        return
    seen.add(id(error))
    cause = error.__cause__ if error.__suppress_context__ else error.__context__
    members = error.exceptions if isinstance(error, BaseExceptionGroup) else ()
    for earlier in (*members, *([cause] if cause else [])):
        yield from _trace(earlier, seen)
        yield "which led to:"
    if type(error).__name__ == "_RemoteTraceback":  # A worker's frames arrive as text.
        yield from _WORKER_FRAME.findall(str(error))
    yield from "".join(traceback.format_tb(error.__traceback__)).splitlines()
    yield describe(error)


def _log_unhandled(error: BaseException | None) -> None:
    log.error("An error was not handled", exc_info=error)
