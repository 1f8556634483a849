import json

import pytest
import typer
from typer.testing import CliRunner

from bot.cli import Failure
from bot.cli.match import Result, Share, computer, play_match, standings
from bot.cli.simulate import simulate
from bot.engine.game import Level
from bot.games import GAMES

app = typer.Typer()
app.command()(simulate)


def run(arguments, **options):
    return CliRunner().invoke(app, arguments.split(), **options)


def report(arguments):
    return json.loads(run(f"{arguments} --json").stdout) | {"seconds": None}


@pytest.mark.parametrize("game", GAMES)
def test_json_lists_the_players_in_the_order_given(game):
    printed = json.loads(run(f"{game} --players easy,normal,normal --games 3 --json").stdout)
    assert printed.keys() == {"games", "moves", "seconds", "players"}
    assert printed["games"] == 3 < printed["moves"]
    assert [player["level"] for player in printed["players"]] == ["easy", "normal", "normal"]
    for place in ("first", "last"):
        assert sum(player[place] for player in printed["players"]) >= 3


def test_wins_follow_the_player_round_the_seats():
    players = report("valepaska --players easy,normal,easy --games 12")["players"]
    assert players[1]["first"] >= 10


def test_the_seed_and_the_preset_decide_the_games():
    match = "leader --players easy,normal --games 4"
    assert report(f"{match} --seed 1") == report(f"{match} --seed 1") != report(f"{match} --seed 2")
    assert report(f"{match} --preset quick")["moves"] < report(match)["moves"]


def test_the_table_gives_intervals():
    result = run("leader --players easy,normal --games 4")
    assert "95% interval" in result.stdout
    assert result.stdout.count("% to ") == 4
    assert result.stderr == ""


def test_progress_goes_to_standard_error():
    result = run("leader --players easy,easy --games 2 --json", env={"FORCE_COLOR": "1"})
    assert "Playing" in result.stderr
    assert json.loads(result.stdout)["games"] == 2


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("poker --players easy,easy", "leader, valepaska, burnout"),
        ("leader --players easy,genius", "'genius' is not a level"),
        ("leader --players easy,,easy", "'' is not a level"),
        ("valepaska --players easy,easy", "3 to 5 players, not 2"),
        ("leader --players easy,easy --games 0", "at least 1"),
        ("leader --players easy,easy --preset finnish", "standard, quick"),
    ],
)
def test_mistakes(arguments, words):
    result = run(arguments)
    assert isinstance(result.exception, Failure)
    assert words in str(result.exception)


def test_everyone_plays_every_hand_of_a_deal():
    game, dealt = GAMES["leader"], [{}, {}, {}]

    def noting(hands):
        def player(view, random):
            hands.setdefault(view.seat, view.hand)
            return computer(game, Level.EASY)(view, random)

        return player

    list(play_match(game, game.rules_type(), [noting(hands) for hands in dealt], 3, seed=0))
    assert len(dealt[0]) == 3
    assert dealt[0] == dealt[1] == dealt[2]


def test_a_shared_place_counts_for_both():
    records = standings([Result((1, 2, 2), 0), Result((3, 1, 1), 0)])
    assert [(one.first.count, one.last.count) for one in records] == [(1, 1), (1, 1), (1, 1)]


@pytest.mark.parametrize(
    ("count", "games", "interval"), [(50, 100, (0.4038, 0.5962)), (0, 10, (0, 0.2775))]
)
def test_wilson_intervals(count, games, interval):
    assert Share(count, games).interval == pytest.approx(interval, abs=1e-4)
