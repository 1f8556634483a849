"""The hard Valepaska player against opponents with one fixed habit.

Each plays as the normal computer does, but for that habit. Run it from the root of the checkout:

    python -m benchmarks.valepaska_opponents --games 600 --seed 1
"""

from random import Random

import typer

from bot.cli.match import Player, computer, play_match, standings
from bot.engine.game import Level, Move
from bot.games import GAMES
from bot.games.valepaska import casual
from bot.games.valepaska.state import BELIEVE, DOUBT, Rules, View

GAME = GAMES["valepaska"]
normal = computer(GAME, Level.NORMAL)


def always_doubts(view: View, random: Random) -> Move:
    move = normal(view, random)
    return DOUBT if move == BELIEVE else move


def never_doubts(view: View, random: Random) -> Move:
    move = normal(view, random)
    return BELIEVE if move == DOUBT else move


def never_lies(view: View, random: Random) -> Move:
    """Unless no rank in the hand may be claimed."""
    move = normal(view, random)
    return casual.play(view, random, padding=0) if move.verb == "play" else move


OPPONENTS: dict[str, Player] = {
    "always doubt": always_doubts,
    "never doubt": never_doubts,
    "never lie": never_lies,
}


def main(games: int = 600, seed: int = 0) -> None:
    for habit, opponent in OPPONENTS.items():
        players = [computer(GAME, Level.HARD), opponent, opponent]
        hard, *_ = standings(play_match(GAME, Rules(), players, games, seed))
        print(f"Against two who {habit}, hard is first in {hard.first} and last in {hard.last}.")


if __name__ == "__main__":
    typer.run(main)
