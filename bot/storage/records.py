"""Stores stats and ratings, for each player, server and game."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from bot.storage.database import Database, OwnedData, Session
from bot.storage.ratings import Skill, rate

RECORD_COLUMNS = (
    "user, game, name, games, wins, losses, streak, biggest_pot, mu, sigma, rating, rated_games,"
    " feats"
)
_COUNT_HEAD_TO_HEAD = """
    INSERT INTO head_to_head SELECT one.user, one.guild, other.user, 1
    FROM results AS one JOIN results AS other USING (table_id)
    WHERE table_id = ? AND one.place < other.place
        AND one.rating IS NOT NULL AND other.rating IS NOT NULL
    ON CONFLICT DO UPDATE SET ahead = ahead + 1
"""


@dataclass(frozen=True, slots=True)
class Rival:
    """Somebody whom a player is rated against."""

    user: int | None
    place: int
    skill: Skill | None = None
    """Is set only for a forgotten player, who has no record to take it from."""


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
    rivals: tuple[Rival, ...]
    counted: bool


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
    rated_games: int = 0
    feats: Mapping[str, int] = field(default_factory=dict)

    @property
    def skill(self) -> Skill:
        return Skill() if self.mu is None or self.sigma is None else Skill(self.mu, self.sigma)


async def write_results(
    session: Session, table: int, guild: int, game: str, results: Sequence[Result]
) -> tuple[tuple[int, int, int], ...]:
    """Counts a finished game. Returns each rated user, with their rating before and after."""
    before = {one.user: await _record(session, guild, game, one.user) for one in results}
    records, rows, ratings = [], [], []
    for result in filter(lambda result: result.counted, results):
        user, record = result.user, _counted(before[result.user], result)
        rivals = [
            (before[one.user].skill if one.user else one.skill or Skill(), one.place)
            for one in result.rivals
            if one.user != user
        ]
        if rivals:
            skill = rate(record.skill, result.place, rivals)
            ratings.append((user, record.skill.rating, skill.rating))
            record = _rated(record, skill)
        records.append((guild, *_row(record)))
        rating = record.rating if rivals else None
        rows.append((user, guild, game, record.games, table, result.place, rating))
    await session.run_many(
        f"INSERT OR REPLACE INTO records (guild, {RECORD_COLUMNS}) VALUES (?{', ?' * 13})", records
    )
    await session.run_many("INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?)", rows)
    if len(ratings) > 1:
        await session.run(_COUNT_HEAD_TO_HEAD, table)
    await session.run_many(
        "INSERT INTO uncounted VALUES (?, ?)",
        ((result.user, table) for result in results if not result.counted),
    )
    return tuple(ratings)


class Records:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, guild: int, user: int) -> list[Record]:
        rows = await self._database.run(
            f"SELECT {RECORD_COLUMNS} FROM records WHERE user = ? AND guild = ?", user, guild
        )
        return [record_from(row) for row in rows]

    async def has_played(self, user: int) -> bool:
        """Says whether somebody has finished a game that counted, in any server."""
        return bool(await self._database.run("SELECT 1 FROM records WHERE user = ? LIMIT 1", user))

    async def note_departure(self, guild: int, user: int) -> None:
        await self._database.write_batched(
            ("INSERT OR IGNORE INTO departed VALUES (?, ?)", guild, user)
        )

    async def note_member(self, guild: int, user: int, name: str) -> None:
        """Notes that somebody is a member under this name. It changes no row if that is known."""
        rename = "UPDATE records SET name = ?3 WHERE user = ?2 AND guild = ?1 AND name != ?3"
        await self._database.write_batched(
            ("DELETE FROM departed WHERE guild = ? AND user = ?", guild, user),
            (rename, guild, user, name),
        )


async def _record(session: Session, guild: int, game: str, user: int) -> Record:
    rows = await session.run(
        f"SELECT {RECORD_COLUMNS} FROM records WHERE user = ? AND guild = ? AND game = ?",
        user,
        guild,
        game,
    )
    return record_from(rows[0]) if rows else Record(user, game)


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


def _rated(record: Record, skill: Skill) -> Record:
    games = record.rated_games + 1
    return replace(record, mu=skill.mu, sigma=skill.sigma, rating=skill.rating, rated_games=games)


def _row(record: Record) -> list[Any]:
    *plain, feats = (getattr(record, column) for column in RECORD_COLUMNS.split(", "))
    return [*plain, json.dumps(feats)]


def record_from(row: Sequence[Any]) -> Record:
    *plain, feats = row
    return replace(Record(*plain), feats=json.loads(feats))


async def _export(session: Session, user: int) -> dict[str, Any]:
    records = await session.run(f"SELECT guild, {RECORD_COLUMNS} FROM records WHERE user = ?", user)
    departed = await session.run("SELECT guild FROM departed WHERE user = ?", user)
    return {
        "records": [
            asdict(record_from(row)) | {"user": str(user), "server": str(guild)}
            for guild, *row in records
        ],
        "servers_left": [str(guild) for (guild,) in departed],
        "head_to_head": await session.named(
            "SELECT CAST(guild AS TEXT) AS server, count(*) AS rivals, sum(ahead) AS times_ahead"
            " FROM head_to_head WHERE user = ? GROUP BY guild",
            user,
        ),
    }


async def _forget_as_rival(session: Session, user: int, now: float) -> None:
    await session.run("DELETE FROM head_to_head WHERE rival = ?", user)


OWNED = OwnedData(
    _export,
    by_user=("results", "records", "uncounted", "departed", "head_to_head"),
    by_guild=("records", "departed", "head_to_head"),
    mentions={"head_to_head": "user = ?1 OR rival = ?1"},
    before_forget=_forget_as_rival,
)
