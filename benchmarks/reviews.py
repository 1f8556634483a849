"""Whether a review's mistakes are real, and cost what it says.

One computer plays two normal ones, and its every move is appraised. From each mistake, normal
computers then play on by the real rules after either move, with every hand and the pile as they
really lay. Only a stock that nobody has seen is shuffled anew each time. Margins are 95%, and
take each game as one sample.
"""

from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field, replace
from functools import partial
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import Any

from benchmarks.measure import Row
from bot.engine.chance import Chance
from bot.engine.game import AnyGame, Level, Lineup, Move
from bot.games import GAMES
from bot.history.review import FEWEST_CHOICES

SEATS = 3
JUDGED = 0
SEED = 2027
GAMES_PLAYED = 100
PLAY_OUTS = {"leader": 24, "valepaska": 10, "burnout": 24}
AGREEMENT = 1.5
MOST_BLAMED = 0.1
"""The share of hard's own games in which luck may make a mistake appear."""


@dataclass(slots=True)
class Reviewed:
    sound: int = 0
    said: list[float] = field(default_factory=list)
    lost: list[float] = field(default_factory=list)


def outcome(game: AnyGame, state: Any, move: Move, luck: float) -> float:
    """Plays on from a move, and says how the seat did in the unit of the game's appraisals."""
    random, chance, seat = Random(luck), Chance.mix(str(SEED), str(luck)), JUDGED
    if getattr(state, "turned", False) is not True:
        state = replace(state, stock=tuple(random.sample(state.stock, len(state.stock))))
    while True:
        state, _ = game.apply(state, seat, move, chance)
        shown: dict[int, int] = {
            one.seat: one.layout.penalty for one in getattr(state, "shown", ())
        }
        if shown:
            return fmean(points for at, points in shown.items() if at != JUDGED) - shown[JUDGED]
        if game.places(state) or JUDGED not in game.still_in(state):
            return -(game.places(game.conclude(state)) or ())[JUDGED]
        seat = game.prompts(state, timer=0)[0].seat
        move = game.choose(game.view(state, seat), Level.NORMAL, random).move


def reviewed(key: str, level: Level, number: int) -> Reviewed:
    game, found = GAMES[key], Reviewed()
    chance, random = Chance.mix(str(SEED), str(number)), Random(f"{SEED}/{number}")
    lineup = Lineup(SEATS, number % SEATS, tuple(range(SEATS)))
    state, _ = game.deal(game.rules_type(), lineup, chance)
    while JUDGED in game.still_in(state) and (prompts := game.prompts(state, timer=0)):
        view = game.view(state, seat := prompts[0].seat)
        move = game.choose(view, level if seat == JUDGED else Level.NORMAL, random).move
        if seat == JUDGED and (appraisal := game.appraise(view, move, random)):
            found.sound += appraisal.is_sound
            if appraisal.is_mistake:
                better, after = appraisal.better.move, partial(outcome, game, state)
                lucks = [random.random() for _ in range(PLAY_OUTS[key])]
                found.said.append(appraisal.loss)
                found.lost.append(fmean(after(better, one) - after(move, one) for one in lucks))
        state, _ = game.apply(state, seat, move, chance)
    return found


def row(key: str, level: Level, games: list[Reviewed]) -> Row:
    mistakes, sound = sum(len(one.said) for one in games), sum(one.sound for one in games)
    blamed = sum(bool(one.said) for one in games)
    too_few = sum(one.sound + len(one.said) < FEWEST_CHOICES for one in games)
    what = f"{key}, {len(games)} games of {level}"
    figure = f"{sound / (sound + mistakes):.0%} sound ({too_few} games too short to say)"
    figure += f"; {mistakes} mistakes in {blamed} games"
    if level is Level.HARD:
        holds = blamed <= MOST_BLAMED * len(games)
        return Row(what, figure, f"in at most {MOST_BLAMED:.0%} of games", holds)
    said = sum(sum(one.said) for one in games) / mistakes
    lost = sum(sum(one.lost) for one in games) / mistakes
    spread = stdev(sum(one.lost) - lost * len(one.lost) for one in games)
    margin = 1.96 * spread * sqrt(len(games)) / mistakes
    figure += f"; said to cost {said:.2f}, and cost {lost:.2f} ± {margin:.2f}"
    holds = lost > margin and 1 / AGREEMENT <= said / lost <= AGREEMENT
    return Row(what, figure, f"within {AGREEMENT} times, and above zero", holds)


def rows() -> Iterator[Row]:
    with ProcessPoolExecutor() as pool:
        for key in GAMES:
            for level in Level:
                games = pool.map(partial(reviewed, key, level), range(GAMES_PLAYED))
                yield row(key, level, list(games))
