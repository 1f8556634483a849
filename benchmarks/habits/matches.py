"""Habits against hard: the search for the best reply, and its measurement."""

from collections import Counter
from collections.abc import Iterator, Mapping
from math import ceil

from benchmarks.habits import burnout, leader, valepaska
from bot.cli.match import Player, Share, computer, play_match
from bot.engine.game import Level
from bot.games import GAMES

POOLS: Mapping[str, Mapping[str, Player]] = {
    "leader": leader.POOL,
    "valepaska": valepaska.POOL,
    "burnout": burnout.POOL,
}
_HEATS = 1_000_000
"""The seeds of a search begin here, so that no measurement meets its deals."""


def among_hards(key: str, habit: str, seats: int, games: int, seed: int) -> Share:
    """How often a habit is first."""
    hard = computer(GAMES[key], Level.HARD)
    return _firsts(key, [POOLS[key][habit], *[hard] * (seats - 1)], games, seed)


def hard_among(key: str, habit: str, seats: int, games: int, seed: int) -> Share:
    """How often hard is first, when all the others have the habit."""
    hard = computer(GAMES[key], Level.HARD)
    return _firsts(key, [hard, *[POOLS[key][habit]] * (seats - 1)], games, seed)


def ranked(key: str, games: int) -> Iterator[tuple[str, Share]]:
    """Yields every habit with hard's share against two of it. The hardest to beat comes last.

    Each heat is twice as long as the last, on new deals, and only its best third go on. A winner's
    share is flattered by the luck that made it the winner.
    """
    left, won, played = list(POOLS[key]), Counter[str](), 0
    while left:
        for habit in left:
            won[habit] += hard_among(key, habit, 3, games, _HEATS + played).count
        played, games = played + games, 2 * games
        left.sort(key=won.__getitem__, reverse=True)
        kept = ceil(len(left) / 3) if len(left) > 3 else 0
        while len(left) > kept:
            habit = left.pop(0)
            yield habit, Share(won[habit], played)


def wins(key: str, players: list[Player], games: int, seed: int) -> list[bool]:
    """Says of each game whether the first of the players won it."""
    game = GAMES[key]
    results = play_match(game, game.rules_type(), players, games, seed, until_won=True)
    return [result.places[0] == 1 for result in results]


def _firsts(key: str, players: list[Player], games: int, seed: int) -> Share:
    return Share(sum(wins(key, players, games, seed)), games)
