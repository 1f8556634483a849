"""`python -m benchmarks.reference GAME HABIT`: hard and a slow player, against two of a habit.

Both get the same deals, in every seat. The margin of their difference is over deals.
"""

from importlib import import_module
from math import sqrt
from statistics import fmean, stdev

import typer

from benchmarks.habits.matches import POOLS, wins
from bot.cli.match import Share, computer
from bot.engine.game import Level
from bot.games import GAMES

SEATS = 3


def difference(ours: list[bool], theirs: list[bool]) -> str:
    starts = range(0, len(ours), SEATS)
    gaps = [100 * (fmean(ours[at : at + SEATS]) - fmean(theirs[at : at + SEATS])) for at in starts]
    return f"{fmean(gaps):+.1f} ± {1.96 * stdev(gaps) / sqrt(len(gaps)):.1f} points"


def main(game: str, habit: str, games: int = 2400, seed: int = 2027) -> None:
    slow = import_module(f"benchmarks.reference.{game}").play
    won = []
    for name, player in (("hard", computer(GAMES[game], Level.HARD)), ("the reference", slow)):
        won.append(wins(game, [player, *[POOLS[game][habit]] * (SEATS - 1)], games, seed))
        print(f"{name} is first in {Share(sum(won[-1]), games)} of {games}", flush=True)
    print(f"hard against the reference: {difference(*won)}")


if __name__ == "__main__":
    typer.run(main)
