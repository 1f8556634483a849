"""Hard against the best replies that `benchmarks.habits search` found, and what it costs."""

import time
from collections.abc import Iterator
from random import Random
from statistics import median
from typing import Any

from benchmarks.habits.matches import POOLS, among_hards, hard_among
from benchmarks.measure import Row
from bot.cli.match import computer, play_match, standings
from bot.engine.game import AnyGame, Level, Move
from bot.games import GAMES

BEST_REPLIES = {
    "leader": "spare",
    "valepaska": "honest/tallying",
    "burnout": "pairs/always-back",
}
GAMES_PLAYED, SEED = 90, 2026
MOST_FIRSTS = 0.38
LEAST_FIRSTS = {"leader": 0.55, "valepaska": 0.45, "burnout": 0.352}
"""In Burnout the slow player itself is short of 38%, so the mark is two points under its 37.2%."""
MOST_SECONDS = 0.2


def thinking_times(game: AnyGame) -> list[float]:
    """The CPU seconds of each decision, with hard in every seat of the fewest and of the most."""
    times = []

    def timed(view: Any, random: Random) -> Move:
        began = time.process_time()
        move = game.choose(view, Level.HARD, random).move
        times.append(time.process_time() - began)
        return move

    for seats in (min(game.seats), max(game.seats)):
        list(play_match(game, game.rules_type(), [timed] * seats, 3, SEED))
    return times


def doubter_rows() -> Iterator[Row]:
    """One who always doubts, and then two normal computers in the order of play."""
    game = GAMES["valepaska"]
    players = [POOLS[game.key]["normal/always"], *[computer(game, Level.NORMAL)] * 2]
    for name, options in (("standard", {}), ("truthful_leads", {"truthful_leads": True})):
        _, second, third = standings(
            play_match(game, game.rules_type(**options), players, 900, SEED)
        )
        figure = f"the next seat is first in {second.first}, the third in {third.first}"
        yield Row(f"valepaska, {name}: after one who always doubts", figure)


def rows() -> Iterator[Row]:
    yield from doubter_rows()
    for key, habit in BEST_REPLIES.items():
        # So few games can show that hard has grown weak, but not that it is strong.
        share = among_hards(key, habit, 3, GAMES_PLAYED, SEED)
        what, target = f"{key}: {habit} is first among two hards", f"not above {MOST_FIRSTS:.0%}"
        yield Row(what, str(share), target, share.interval[0] <= MOST_FIRSTS)
        share = hard_among(key, habit, 3, GAMES_PLAYED, SEED)
        what, least = f"{key}: hard is first among two of {habit}", LEAST_FIRSTS[key]
        yield Row(what, str(share), f"not below {least:.0%}", share.interval[1] >= least)

        times = thinking_times(GAMES[key])
        figure = f"median {median(times) * 1e3:.1f} ms, longest {max(times) * 1e3:.0f} ms"
        what, target = f"{key}: {len(times):,} decisions", f"at most {MOST_SECONDS * 1e3:.0f} ms"
        yield Row(what, figure, target, max(times) <= MOST_SECONDS)
