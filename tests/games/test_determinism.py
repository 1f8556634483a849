import os
import subprocess
import sys

PLAY = """
from bot.cli.match import computer, play_match
from bot.engine.game import Level
from bot.games import GAMES

for game in GAMES.values():
    def hard(view, random):
        print(move := computer(game, Level.HARD)(view, random))
        return move

    rules = game.rules_type(**{**game.presets["quick"], **game.for_a_break})
    list(play_match(game, rules, [hard] * 3, 1, seed=0))
"""


def test_hard_makes_the_same_moves_in_every_process():
    """The daily deal rests on it."""
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", PLAY], env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in "12"
    )
    assert first == second and first.count(b"Move(") > 30
