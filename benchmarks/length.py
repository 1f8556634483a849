"""The last fifth of a very long game against its second, by when its piles have filled.

A move is stepped, encoded for the disk and seen by the mover. A snapshot is all that start-up reads
of a table and all that stays in memory.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from random import Random
from statistics import mean
from typing import Any, TypeAlias

from benchmarks.measure import FLAT, Comparison, Row, race
from benchmarks.random_moves import RANDOM_MOVE
from bot.games import GAMES
from bot.storage.tables import Stored
from bot.tables import codec
from bot.tables.commands import Join, Start, Tap
from bot.tables.step import Step, step
from bot.tables.table import AnyTable, Table

Turn: TypeAlias = tuple[AnyTable, Tap]

DRAWN_OUT: dict[str, dict[str, Any]] = {
    "leader": {"decks": 2},
    "valepaska": {},
    "burnout": {"limit": 501, "stake": 0},
}
GAMES_TRIED = 20
MOST_MOVES = 3000
USERS = (1, 2, 3, 4)


def random_game(key: str, seed: int) -> list[Turn]:
    game, random = GAMES[key], Random(seed)
    rules = game.rules_type(**DRAWN_OUT[key])
    table: AnyTable = Table(1, 1, 1, key, game.revision, rules, 60, str(seed), USERS[0], 0, 0)
    for user in USERS:
        table = step(table, Join(user, f"Player {user}"), 0).table
    table = step(table, Start(USERS[0], salt="salt"), 0).table
    turns: list[Turn] = []
    while table.is_open and len(turns) < MOST_MOVES:
        seat = table.prompts[0].seat
        tap = Tap(USERS[seat], RANDOM_MOVE[key](game.view(table.state, seat), random), None)
        turns.append((table, tap))
        table = step(table, tap, 0).table
    return turns


def make_moves(turns: Sequence[Turn]) -> int:
    for table, tap in turns:
        stepped = step(table, tap, 0)
        codec.change(table, stepped, 0)
        table.game.view(stepped.table.state, USERS.index(tap.user))
    return len(turns)


def snapshots(turns: Sequence[Turn]) -> list[Stored]:
    changes = (codec.change(table, Step(table), 0) for table, _ in turns)
    return [Stored(one.table, one.game, one.snapshot.encode(), one.at) for one in changes]


def load(stored: Sequence[Stored]) -> int:
    return len([codec.load(one) for one in stored])


def rows() -> Iterator[Row]:
    for key in GAMES:
        turns = max((random_game(key, seed) for seed in range(GAMES_TRIED)), key=len)
        fifth, what = len(turns) // 5, f"{key.title()}, {len(turns):,} moves long"
        late, early = turns[-fifth:], turns[fifth : 2 * fifth]
        moving = race(partial(make_moves, late), partial(make_moves, early))
        yield moving.row(f"{what}, a move", "µs", 1e6, FLAT)

        stored = snapshots(late), snapshots(early)
        loading = race(*(partial(load, side) for side in stored))
        yield loading.row(f"{what}, loading", "µs", 1e6, FLAT)
        sizes = Comparison(*([mean(len(one.snapshot) for one in side)] for side in stored))
        yield sizes.row(f"{what}, a snapshot", "KB", 1e-3, FLAT)
