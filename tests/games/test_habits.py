import pytest

from benchmarks.habits.matches import POOLS
from bot.cli.match import computer, play_match
from bot.engine.game import Level
from bot.games import GAMES


@pytest.mark.parametrize("key", GAMES)
def test_stopping_at_the_winner_finds_the_same_winners(key):
    game = GAMES[key]
    match = (game, game.rules_type(), [computer(game, Level.NORMAL)] * 4, 8, 0)
    whole, cut = list(play_match(*match)), list(play_match(*match, until_won=True))
    for one, other in zip(whole, cut, strict=True):
        assert [place == 1 for place in one.places] == [place == 1 for place in other.places]
    assert key == "burnout" or sum(one.moves for one in cut) < sum(one.moves for one in whole)


@pytest.mark.parametrize("key", POOLS)
def test_every_habit_plays_a_legal_game(key):
    game = GAMES[key]
    for habit in POOLS[key].values():
        players = [habit, *[computer(game, Level.NORMAL)] * 2]
        (result,) = play_match(game, game.rules_type(), players, 1, 0, until_won=True)
        assert 1 in result.places
