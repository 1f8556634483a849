"""`python -m benchmarks.habits search GAME`, and then `report GAME HABIT` on other deals."""

from typing import Annotated

import typer

from benchmarks.habits.matches import among_hards, hard_among, ranked

app = typer.Typer(add_completion=False)


@app.command()
def search(game: str, games: int = 12) -> None:
    """Find the habit against two of which hard does worst. It is printed last."""
    for habit, share in ranked(game, games):
        print(f"{habit}: hard is first in {share} of {share.games}", flush=True)


@app.command()
def report(
    game: str,
    habit: str,
    seats: Annotated[list[int] | None, typer.Option(help="By default 3, 4 and 5.")] = None,
    games: int = 300,
    seed: int = 2026,
) -> None:
    """Play one habit among hards, and one hard among that habit."""
    for count in seats or (3, 4, 5):
        for name, measure in ((habit, among_hards), ("hard", hard_among)):
            share = measure(game, habit, count, games, seed)
            print(f"{count} seats: one {name} is first in {share} of {games}", flush=True)


if __name__ == "__main__":
    app()
