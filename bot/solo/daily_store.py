"""Stores daily deals, and everybody's one attempt at them. A day is a date's ordinal."""

import hashlib
from collections.abc import Callable
from dataclasses import astuple, dataclass, field
from datetime import date
from typing import Any

from bot.engine.refusal import Refusal
from bot.storage.database import Database, OwnedData, Session

_ATTEMPTS = "SELECT * FROM daily_attempts"
_SCORED = """
    INDEXED BY daily_standings WHERE guild = ?1 AND game = ?2 AND day = ?3 AND score > 0
    AND NOT EXISTS (SELECT 1 FROM departed WHERE guild = ?1 AND user = daily_attempts.user)
"""


@dataclass(frozen=True, slots=True)
class Deal:
    guild: int
    game: str
    day: int
    ends_at: float = 0
    seed: str = field(default="", repr=False)
    ranks: bool = True
    """False once an upgrade has changed the computers that its first players met."""


@dataclass(frozen=True, slots=True)
class Attempt:
    user: int
    guild: int
    game: str
    day: int
    table: int
    name: str
    score: int | None = None
    """None in play, and 0 for a game that was not played out."""
    place: int = 0
    streak: int = 0
    """The days in a row on which its player played a deal out, up to this one."""
    ranked: bool = True


@dataclass(frozen=True, slots=True)
class DayTable:
    """How one deal has gone for a server, and for one of its members."""

    deal: Deal
    best: tuple[Attempt, ...]
    finishers: int
    mine: Attempt | None
    position: int
    """Theirs among the finishers, from 1."""
    before: Attempt | None
    """The latest attempt that they played out on an earlier day, at any game."""


class Dailies:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def current(self, guild: int, game: str, now: float) -> Deal | None:
        async with self._database.session() as session:
            latest = await _latest(session, guild, game)
        return latest if now < latest.ends_at else None

    async def renew(
        self, guild: int, game: str, now: float, day: int, end_of: Callable[[int], float], seed: str
    ) -> Deal:
        """Begins a deal, unless one is on. No change of time zone cuts or repeats a day."""
        async with self._database.session() as session:
            deal = await _latest(session, guild, game)
            if now >= deal.ends_at:
                day = max(day, deal.day + 1)
                deal = Deal(guild, game, day, end_of(day), seed)
                await session.run(
                    "REPLACE INTO daily_deals VALUES (?, ?, ?, ?, ?, ?)", *astuple(deal)
                )
        return deal

    async def day_table(self, deal: Deal, user: int, most: int) -> DayTable:
        which = deal.guild, deal.game, deal.day
        async with self._database.session() as session:
            best = await session.run(
                f"{_ATTEMPTS} {_SCORED} AND ranked ORDER BY score DESC, table_id LIMIT ?4",
                *which,
                most,
            )
            own = f"{_ATTEMPTS} WHERE guild = ? AND game = ? AND day = ? AND user = ?"
            mine = _first(await session.run(own, *which, user))
            earlier = await session.run(
                f"{_ATTEMPTS} INDEXED BY daily_streaks"
                " WHERE guild = ? AND user = ? AND day < ? AND score > 0 ORDER BY day DESC LIMIT 1",
                deal.guild,
                user,
                deal.day,
            )
            ((finishers, ahead),) = await session.run(
                f"SELECT count(*), total(ranked AND score > ?4) FROM daily_attempts {_SCORED}",
                *which,
                mine and mine.score,
            )
        top = tuple(Attempt(*row) for row in best)
        return DayTable(deal, top, finishers, mine, int(ahead) + 1, _first(earlier))

    async def servers_with_a_post(self) -> list[int]:
        return [guild for (guild,) in await self._database.run("SELECT guild FROM daily_posts")]

    async def ask_for_posts(self, guild: int, day: int) -> None:
        await self._database.run(
            "INSERT INTO daily_posts VALUES (?1, ?2, 0) ON CONFLICT DO UPDATE SET asked_on = ?2",
            guild,
            day,
        )

    async def posts_of(self, guild: int) -> tuple[int, int]:
        """Returns the day on which a server asked for a morning post, and that of its latest."""
        sql = "SELECT asked_on, posted_on FROM daily_posts WHERE guild = ?"
        rows: list[tuple[int, int]] = await self._database.run(sql, guild)
        return next(iter(rows), (0, 0))

    async def note_post(self, guild: int, day: int) -> None:
        await self._database.run("UPDATE daily_posts SET posted_on = ? WHERE guild = ?", day, guild)

    async def habits(self, user: int) -> list[tuple[int, str]]:
        """Lists each server and game at which a user has had a deal, the latest first."""
        return await self._database.run(
            "SELECT guild, game FROM daily_habits WHERE user = ? ORDER BY table_id DESC", user
        )


async def write_attempt(session: Session, attempt: Attempt) -> None:
    """Stores an attempt. Raises `Refusal` for a second one at the same deal."""
    if attempt.score is None:
        which = attempt.guild, attempt.game, attempt.day
        if await session.run(
            "SELECT 1 FROM daily_attempts WHERE guild = ?1 AND game = ?2 AND day = ?3 AND user = ?4"
            " UNION ALL"
            " SELECT 1 FROM daily_marks WHERE guild = ?1 AND game = ?2 AND day = ?3 AND mark = ?5",
            *which,
            attempt.user,
            _mark(*which, attempt.user),
        ):
            raise Refusal("daily_played")
        await session.run(
            "INSERT OR REPLACE INTO daily_habits VALUES (?, ?, ?, ?)",
            attempt.user,
            attempt.guild,
            attempt.game,
            attempt.table,
        )
    await session.run(
        f"INSERT INTO daily_attempts VALUES (?{', ?' * 8}, NOT EXISTS ("
        "SELECT 1 FROM daily_deals WHERE guild = ?2 AND game = ?3 AND day = ?4 AND NOT ranks"
        ")) ON CONFLICT DO UPDATE SET name = ?6, score = ?7, place = ?8, streak = ?9",
        *astuple(attempt)[:-1],
    )


async def _mark_attempts(session: Session, user: int, now: float) -> None:
    """Leaves a mark for each of a user's attempts at a deal that is on, before they are erased."""
    rows = await session.run(
        "SELECT guild, game, day, ends_at FROM daily_attempts JOIN daily_deals"
        " USING (guild, game, day) WHERE user = ? AND ends_at > ?",
        user,
        now,
    )
    await session.run_many(
        "INSERT OR IGNORE INTO daily_marks VALUES (?, ?, ?, ?, ?)",
        ((guild, game, day, _mark(guild, game, day, user), end) for guild, game, day, end in rows),
    )


async def _drop_old_marks(session: Session, now: float) -> None:
    await session.run("DELETE FROM daily_marks WHERE ends_at <= ?", now)


async def _export(session: Session, user: int) -> dict[str, Any]:
    """Lists how each deal went for a user, and nothing else of it."""
    attempts = (Attempt(*row) for row in await session.run(f"{_ATTEMPTS} WHERE user = ?", user))
    deals = [
        {
            "server": str(one.guild),
            "game": one.game,
            "day": date.fromordinal(one.day).isoformat(),
            "table": one.table,
            "name": one.name,
            "score": one.score,
            "place": one.place or None,
            "streak": one.streak,
        }
        for one in attempts
    ]
    return {"daily_deals": deals}


def _first(rows: list[Any]) -> Attempt | None:
    return Attempt(*rows[0]) if rows else None


async def _latest(session: Session, guild: int, game: str) -> Deal:
    rows = await session.run("SELECT * FROM daily_deals WHERE guild = ? AND game = ?", guild, game)
    return Deal(*rows[0]) if rows else Deal(guild, game, 0)


def _mark(guild: int, game: str, day: int, user: int) -> bytes:
    return hashlib.sha256(f"{guild} {game} {day} {user}".encode()).digest()[:2]


OWNED = OwnedData(
    _export,
    by_user=("daily_attempts", "daily_habits"),
    by_guild=(
        "daily_deals",
        "daily_attempts",
        "daily_habits",
        "daily_marks",
        "daily_pauses",
        "daily_posts",
    ),
    before_forget=_mark_attempts,
    drop_expired=_drop_old_marks,
)
