"""Plays computers against each other, to measure how strong they are."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import sqrt
from random import Random
from typing import Any, TypeAlias

from bot.engine.chance import Chance
from bot.engine.game import AnyGame, HouseRules, Level, Lineup, Move

Player: TypeAlias = Callable[[Any, Random], Move]
"""Answers a prompt from a seat's view."""

_Z_95 = 1.96


@dataclass(frozen=True, slots=True)
class Result:
    places: tuple[int, ...]
    """Each player's place, in the order in which the players were given."""
    moves: int


@dataclass(frozen=True, slots=True)
class Share:
    """Counts games out of a total, and prints as a percentage with its interval."""

    count: int
    games: int

    @property
    def interval(self) -> tuple[float, float]:
        """Returns Wilson's 95% interval, which holds near 0 and 1 too."""
        games, count = self.games, self.count
        middle = count + _Z_95**2 / 2
        spread = _Z_95 * sqrt(count * (games - count) / games + _Z_95**2 / 4)
        total = games + _Z_95**2
        return max(0, (middle - spread) / total), min(1, (middle + spread) / total)

    def __str__(self) -> str:
        low, high = self.interval
        return f"{self.count / self.games:.1%} ({low:.1%} to {high:.1%})"


@dataclass(frozen=True, slots=True)
class Standing:
    """Holds one player's record. A shared place counts for everyone who shares it."""

    first: Share
    last: Share


def computer(game: AnyGame, level: Level) -> Player:
    """Returns a player that chooses as a computer of this level does."""
    return lambda view, random: game.choose(view, level, random).move


def play_match(
    game: AnyGame,
    rules: HouseRules,
    players: Sequence[Player],
    games: int,
    seed: int,
    until_won: bool = False,
) -> Iterator[Result]:
    """Yields each game's result, playing every deal once for each rotation of the seats.

    Rotating cancels a deal's luck. With `until_won` a game stops once its winner is known, and the
    other places mean little.
    """
    seats = len(players)
    lineup = Lineup(seats, dealer=0, computers=tuple(range(seats)))
    for number in range(games):
        deal, shift = divmod(number, seats)
        chance = Chance.mix(str(seed), str(deal))
        randoms = [Random(f"{seed}/{number}/{seat}") for seat in range(seats)]
        state, _ = game.deal(rules, lineup, chance)
        moves = 0
        while (places := game.places(state)) is None:
            seat = game.prompts(state, timer=0)[0].seat
            move = players[seat - shift](game.view(state, seat), randoms[seat])
            state, _ = game.apply(state, seat, move, chance)
            moves += 1
            if until_won and _is_won(game, state, seats):
                state = game.conclude(state)
        yield Result(places[shift:] + places[:shift], moves)


def standings(results: Iterable[Result]) -> list[Standing]:
    """Returns how often each player came first and last."""
    games = [result.places for result in results]
    return [
        Standing(
            first=Share(sum(places[player] == 1 for places in games), len(games)),
            last=Share(sum(places[player] == max(places) for places in games), len(games)),
        )
        for player in range(len(games[0]))
    ]


def _is_won(game: AnyGame, state: Any, seats: int) -> bool:
    """Returns whether somebody has won a game that the others are still playing."""
    still_in = game.still_in(state)
    if len(still_in) == seats or game.places(state):
        return False
    places = game.places(game.conclude(state)) or ()
    return all(places[seat] > 1 for seat in still_in)
