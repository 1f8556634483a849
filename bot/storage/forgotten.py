"""Notes who has asked to be forgotten, by a hash, so that a restore can forget them again.

The notes are rows of `facts`, which a backup of any format has. A restore carries them into the
copy, and the bot erases those people when it next starts.
"""

import asyncio
import hashlib
import re
import sqlite3
from collections.abc import Collection, Iterator, Mapping
from contextlib import closing

from bot.storage.database import Database
from bot.storage.personal import all_owned

_ASKED, _DUE = "forgotten ", "forget_again "
_MARK_DIGITS = 10
"""Many possible ids share a mark of 40 bits, but two players are very unlikely to."""
_ID = re.compile(r"\d{15,20}")


async def note_request(database: Database, user: int, now: float) -> None:
    await database.remember(_ASKED + _mark(user), now)


def read_requests(connection: sqlite3.Connection) -> dict[str, float]:
    """Returns each mark, with when its person last asked."""
    rows = connection.execute("SELECT name, value FROM facts WHERE name GLOB ?", (f"{_ASKED}*",))
    return {name.removeprefix(_ASKED): asked_at for name, asked_at in rows}


def carry_requests(requests: Mapping[str, float], copy: sqlite3.Connection) -> int:
    """Adds to a backup the requests to be forgotten that came after it, and counts them.

    Somebody who asked before that, and then played again, keeps what the copy has.
    """
    known = read_requests(copy)
    later = {mark: at for mark, at in requests.items() if at > known.get(mark, 0)}
    rows = [(kind + mark, at) for mark, at in later.items() for kind in (_ASKED, _DUE)]
    with copy:
        copy.executemany("INSERT OR REPLACE INTO facts VALUES (?, ?)", rows)
    return len(later)


async def due_again(database: Database) -> set[int]:
    """Finds the people whom a restore has brought back."""
    rows = await database.run("SELECT name FROM facts WHERE name GLOB ?", f"{_DUE}*")
    marks = {name.removeprefix(_DUE) for (name,) in rows}
    return await asyncio.to_thread(_find, database, marks) if marks else set()


async def note_done(database: Database) -> None:
    await database.run("DELETE FROM facts WHERE name GLOB ?", f"{_DUE}*")


def _find(database: Database, marks: Collection[str]) -> set[int]:
    return {user for user in _stored_ids(database) if _mark(user) in marks}


def _stored_ids(database: Database) -> Iterator[int]:
    """Yields whatever could be a user's id, in every table that may hold one."""
    address = f"{database.path.resolve().as_uri()}?mode=ro"
    with closing(sqlite3.connect(address, uri=True)) as connection:
        connection.text_factory = bytes  # A damaged snapshot may not be UTF-8.
        for owned in all_owned(database):
            queries = [f"SELECT DISTINCT user FROM {table}" for table in owned.by_user]
            queries += [f"SELECT * FROM {table}" for table in owned.mentions]
            for query in queries:
                for row in connection.execute(query):
                    yield from map(int, _ID.findall(repr(row)))


def _mark(user: int) -> str:
    return hashlib.sha256(f"forgotten {user}".encode()).hexdigest()[:_MARK_DIGITS]
