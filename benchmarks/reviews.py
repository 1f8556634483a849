"""Whether a review's mistakes are real.

One computer plays two normal ones, and its every move is appraised. From each mistake the game is
then played on by normal computers, with the cards as they really lay, after either move.
"""

from collections.abc import Iterator
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import Any

from benchmarks.measure import Row
from bot.cli.match import Share
from bot.engine.chance import Chance
from bot.engine.game import AnyGame, Level, Lineup, Move
from bot.games import GAMES

SEATS = 3
JUDGED = 0
SEED = 2026
GAMES_PLAYED = 30
PLAY_OUTS = 4
MOST_BLAMED = 0.1
"""The share of hard's own games in which luck may make a mistake appear."""


def played(
    game: AnyGame, state: Any, level: Level, chance: Chance, random: Random
) -> Iterator[tuple[Any, Move | None]]:
    """Each position of the judged seat with its move, and then the end."""
    while prompts := game.prompts(state, timer=0):
        seat = prompts[0].seat
        view = game.view(state, seat)
        move = game.choose(view, level if seat == JUDGED else Level.NORMAL, random).move
        if seat == JUDGED:
            yield state, move
        state, _ = game.apply(state, seat, move, chance)
    yield state, None


def outcome(game: AnyGame, state: Any, move: Move, chance: Chance, seed: float) -> float:
    """In the unit of the game's appraisals: a win where there is a pot, and otherwise places."""
    state, _ = game.apply(state, JUDGED, move, chance)
    *_, (end, _) = played(game, state, Level.NORMAL, chance, Random(seed))
    place = (game.places(end) or ())[JUDGED]
    return place == 1 if game.paid(end, JUDGED) else -place


def mistakes(game: AnyGame, level: Level, number: int) -> tuple[int, list[tuple[float, float]]]:
    """How many decisions one game had, and what each mistake was said to cost and did cost."""
    chance, random = Chance.mix(str(SEED), str(number)), Random(f"{SEED}/{number}")
    lineup = Lineup(SEATS, number % SEATS, tuple(range(SEATS)))
    dealt, _ = game.deal(game.rules_type(), lineup, chance)
    judged, costs = 0, []
    for state, move in played(game, dealt, level, chance, random):
        appraisal = move and game.appraise(game.view(state, JUDGED), move, random)
        judged += bool(appraisal)
        if move and appraisal and appraisal.is_mistake:
            gains = (
                outcome(game, state, appraisal.better.move, chance, luck)
                - outcome(game, state, move, chance, luck)
                for luck in [random.random() for _ in range(PLAY_OUTS)]
            )
            costs.append((appraisal.loss, fmean(gains)))
    return judged, costs


def row(key: str, level: Level) -> Row:
    games = [mistakes(GAMES[key], level, number) for number in range(GAMES_PLAYED)]
    costs = [cost for _, found in games for cost in found]
    blamed = Share(sum(bool(found) for _, found in games), len(games))
    what = f"{key}, {len(games)} games of {level}"
    figure = f"{len(costs)} mistakes in {sum(judged for judged, _ in games)} decisions"
    figure += f", in {blamed.count} games"
    if level is Level.HARD:
        holds = blamed.count <= MOST_BLAMED * blamed.games
        return Row(what, figure, f"in at most {MOST_BLAMED:.0%} of games", holds)
    if len(costs) > 1:
        said, real = zip(*costs, strict=True)
        margin = 1.96 * stdev(real) / sqrt(len(real))
        figure += f"; said to cost {fmean(said):.3f}, and cost {fmean(real):.3f} ± {margin:.3f}"
    return Row(what, figure)


def rows() -> Iterator[Row]:
    return (row(key, level) for key in GAMES for level in Level)
