"""Stats and ratings, for each player, server and game."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from openskill.models import PlackettLuce

from bot.storage.database import Database, Session

FIRST_RATING = 1000
_POINTS_A_SKILL = 25
_COLUMNS = "user, game, name, games, wins, losses, streak, biggest_pot, mu, sigma, rating, feats"
_RANKED = "FROM records WHERE guild = ? AND game = ? AND rating IS NOT NULL"


@dataclass(frozen=True, slots=True)
class Result:
    """How a finished game went for one person."""

    user: int
    name: str
    place: int
    won: bool
    lost: bool
    pot: int
    feats: Mapping[str, int]


@dataclass(frozen=True, slots=True)
class Record:
    user: int
    game: str
    name: str = ""
    games: int = 0
    wins: int = 0
    losses: int = 0
    streak: int = 0
    """Wins in a row, up to now."""
    biggest_pot: int = 0
    mu: float | None = None
    sigma: float | None = None
    rating: int | None = None
    """None until a game with another person."""
    feats: Mapping[str, int] = field(default_factory=dict)


async def write_results(
    session: Session, table: int, guild: int, game: str, results: Sequence[Result]
) -> None:
    records = [_counted(await _record(session, guild, game, one.user), one) for one in results]
    rated = len(results) > 1
    if rated:
        records = _rated(records, [result.place for result in results])
    await session.run_many(
        f"INSERT OR REPLACE INTO records (guild, {_COLUMNS}) VALUES (?{', ?' * 12})",
        ((guild, *_row(record)) for record in records),
    )
    await session.run_many(
        "INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?)",
        (
            (one.user, guild, game, one.games, table, result.place, one.rating if rated else None)
            for one, result in zip(records, results, strict=True)
        ),
    )


class Records:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, guild: int, user: int) -> list[Record]:
        rows = await self._database.run(
            f"SELECT {_COLUMNS} FROM records WHERE user = ? AND guild = ?", user, guild
        )
        return [_from_row(row) for row in rows]

    async def course(self, guild: int, game: str, user: int, most: int) -> tuple[int, ...]:
        """A player's latest ratings, oldest first."""
        rows = await self._database.run(
            "SELECT rating FROM results INDEXED BY rating_courses"
            " WHERE user = ? AND guild = ? AND game = ? AND rating IS NOT NULL"
            " ORDER BY number DESC LIMIT ?",
            *(user, guild, game, most),
        )
        return (FIRST_RATING, *(rating for (rating,) in reversed(rows)))[-most:]

    async def ranked(self, guild: int, game: str, skip: int, most: int) -> list[Record]:
        rows = await self._database.run(
            f"SELECT {_COLUMNS} {_RANKED} ORDER BY rating DESC, user LIMIT ? OFFSET ?",
            *(guild, game, most, skip),
        )
        return [_from_row(row) for row in rows]

    async def count_ranked(self, guild: int, game: str) -> int:
        ((count,),) = await self._database.run(f"SELECT count(*) {_RANKED}", guild, game)
        return int(count)

    async def position(self, guild: int, record: Record) -> int:
        """Where a rated player stands, from 1."""
        ((ahead,),) = await self._database.run(
            f"SELECT count(*) {_RANKED} AND rating >= ? AND (rating > ? OR user < ?)",
            *(guild, record.game, record.rating, record.rating, record.user),
        )
        return int(ahead) + 1


async def _record(session: Session, guild: int, game: str, user: int) -> Record:
    rows = await session.run(
        f"SELECT {_COLUMNS} FROM records WHERE user = ? AND guild = ? AND game = ?",
        *(user, guild, game),
    )
    return _from_row(rows[0]) if rows else Record(user, game)


def _counted(record: Record, result: Result) -> Record:
    return replace(
        record,
        name=result.name,
        games=record.games + 1,
        wins=record.wins + result.won,
        losses=record.losses + result.lost,
        streak=record.streak + 1 if result.won else 0,
        biggest_pot=max(record.biggest_pot, result.pot),
        feats=Counter(record.feats) + Counter(result.feats),
    )


def _rated(records: list[Record], places: list[int]) -> list[Record]:
    """A rating is the skill that a player has almost surely shown, so it starts low and firms."""
    model = PlackettLuce()
    teams = [[model.rating(mu=record.mu, sigma=record.sigma)] for record in records]
    return [
        replace(
            record,
            mu=skill.mu,
            sigma=skill.sigma,
            rating=round(FIRST_RATING + _POINTS_A_SKILL * skill.ordinal()),
        )
        for record, (skill,) in zip(
            records, model.rate(teams, ranks=list(map(float, places))), strict=True
        )
    ]


def _row(record: Record) -> list[Any]:
    *plain, feats = (getattr(record, column) for column in _COLUMNS.split(", "))
    return [*plain, json.dumps(feats)]


def _from_row(row: Sequence[Any]) -> Record:
    return replace(Record(*row[:-1]), feats=json.loads(row[-1]))
