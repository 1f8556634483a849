"""`cardnight simulate`: has computers play each other."""

import json
import time
from collections.abc import Mapping, Sequence
from typing import Annotated, TypeVar

import typer
from rich.console import Console
from rich.progress import track
from rich.table import Table

from bot.cli import Failure
from bot.cli.match import Standing, computer, play_match, standings
from bot.engine.game import AnyGame, Level
from bot.games import GAMES
from bot.ui.text import player_counts

T = TypeVar("T")


def simulate(
    name: Annotated[str, typer.Argument(metavar="GAME", help=f"One of {', '.join(GAMES)}.")],
    players: Annotated[str, typer.Option(help="A level for each seat, as in hard,easy.")],
    games: Annotated[int, typer.Option(help="How many games to play.")] = 100,
    seed: Annotated[int, typer.Option(help="The same seed gives the same games.")] = 0,
    preset: Annotated[str, typer.Option(help="The house rules to play by.")] = "standard",
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON.")] = False,
) -> None:
    """Let computers play each other, on paired deals with the seats rotating."""
    game = _one_of(GAMES, name, "game")
    rules = game.rules_type(**_one_of(game.presets, preset, f"preset of {game.key}"))
    levels = _levels(game, players)
    if games < 1:
        raise Failure("--games must be at least 1.")

    started = time.perf_counter()
    match = play_match(game, rules, [computer(game, level) for level in levels], games, seed)
    stderr = Console(stderr=True)
    quiet = not stderr.is_terminal
    results = list(track(match, "Playing", games, console=stderr, transient=True, disable=quiet))
    seconds = time.perf_counter() - started

    moves = sum(result.moves for result in results)
    records = list(zip(levels, standings(results), strict=True))
    if as_json:
        totals = {"games": games, "moves": moves, "seconds": round(seconds, 3)}
        typer.echo(json.dumps({**totals, "players": [_as_json(*record) for record in records]}))
    else:
        Console().print(_table(records))
        typer.echo(f"Games: {games:,}. Moves: {moves:,}. Seconds: {seconds:.1f}.")


def _one_of(choices: Mapping[str, T], name: str, kind: str) -> T:
    try:
        return choices[name.strip().lower()]
    except KeyError:
        raise Failure(f"{name!r} is not a {kind}. Choose from {', '.join(choices)}.") from None


def _levels(game: AnyGame, players: str) -> list[Level]:
    by_name = {level.value: level for level in Level}
    levels = [_one_of(by_name, name, "level") for name in players.split(",")]
    if len(levels) not in game.seats:
        raise Failure(f"{game.key} takes {player_counts(game.seats)}, not {len(levels)}.")
    return levels


def _as_json(level: Level, standing: Standing) -> dict[str, object]:
    return {
        "level": level,
        "first": standing.first.count,
        "last": standing.last.count,
        "first_interval": [round(bound, 4) for bound in standing.first.interval],
        "last_interval": [round(bound, 4) for bound in standing.last.interval],
    }


def _table(records: Sequence[tuple[Level, Standing]]) -> Table:
    table = Table("Player", "First (95% interval)", "Last (95% interval)", box=None, pad_edge=False)
    for level, standing in records:
        table.add_row(level, str(standing.first), str(standing.last))
    return table
