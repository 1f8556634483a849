"""How long a game takes on a simulated clock, with and without the preference `auto_play`."""

from collections.abc import Iterator
from random import Random
from statistics import median

from benchmarks.measure import Row
from bot.engine.game import Level
from bot.games import GAMES
from bot.tables.agenda import next_duty
from bot.tables.commands import Join, Lapse, Start, Tap
from bot.tables.step import step
from bot.tables.table import AnyTable, Table

USERS = (1, 2, 3, 4)
DECISION_SECONDS = 5
GAMES_PLAYED = 200
MOST_MINUTES = 5.5


def minutes(seed: int, auto_play: bool) -> float:
    """A game of standard Follow the Leader, among people who choose as a normal computer does."""
    game, random, now = GAMES["leader"], Random(seed), 0.0
    table: AnyTable = Table(
        1, 1, 1, game.key, game.revision, game.rules_type(), 60, str(seed), 1, 0, 0
    )
    for user in USERS:
        table = step(table, Join(user, f"Player {user}", auto_play=auto_play), now).table
    table = step(table, Start(USERS[0], "salt"), now).table
    while duty := next_duty(table):
        if duty.at < now + DECISION_SECONDS:
            now = duty.at
            table = step(table, Lapse(), now).table
        else:
            now += DECISION_SECONDS
            move = game.choose(game.view(table.state, duty.seat), Level.NORMAL, random).move
            table = step(table, Tap(USERS[duty.seat], move, None), now).table
    return now / 60


def rows() -> Iterator[Row]:
    by_hand, automatic = (
        median(minutes(seed, auto_play) for seed in range(GAMES_PLAYED))
        for auto_play in (False, True)
    )
    what = f"Leader, {len(USERS)} people at {DECISION_SECONDS} s a decision, median game"
    yield Row(what, f"{by_hand:.1f} min")
    target = f"at most {MOST_MINUTES} min"
    yield Row(f"{what}, with auto_play", f"{automatic:.1f} min", target, automatic <= MOST_MINUTES)
