"""Prints what seeded computers do at the start of each game, for comparing between processes."""

from random import Random

from bot.engine.chance import Chance
from bot.engine.game import Level, Lineup
from bot.games import GAMES

ANSWERS = 12

if __name__ == "__main__":
    for game in GAMES.values():
        chance = Chance.mix("answers", game.key)
        state, _ = game.deal(game.rules_type(**game.for_points), Lineup(3, 0, (1, 2)), chance)
        for seed in range(ANSWERS):
            seat = game.prompts(state, 0)[0].seat
            normal, hard = (
                game.choose(game.view(state, seat), level, Random(seed)).move
                for level in (Level.NORMAL, Level.HARD)
            )
            print(normal, hard)
            state, _ = game.apply(state, seat, hard, chance)
