"""`cardnight verify`: checks an exported game and prints its result."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli import Failure
from bot.plaintext import one_line


def verify(file: Annotated[Path, typer.Argument(help="A game exported from /replay.")]) -> None:
    """Check an exported game against its commitment, and play it again."""
    from bot.tables import verify as checks
    from bot.tables.reading import LARGEST_FILE, Unreadable, read_export

    try:
        with file.open("rb") as opened:
            record = read_export(opened.read(LARGEST_FILE + 1))
        checks.verify(record)
    except OSError as error:
        raise Failure(f"Cannot read {file}: {error.strerror}.") from None
    except Unreadable as error:
        raise Failure(f"{file} is not an exported game. {error}") from None
    except checks.Mismatch as error:
        raise Failure(f"{file} does not verify. {error}") from None

    by_lot = record.dealer == checks.dealer_by_lot(record)
    lines = [
        f"Verified: {record.game}, table {record.table}, {len(record.moves)} moves.",
        f"Fair-deal hash: {record.commitment}",
        "The deal was fair if the lobby showed that same hash.",
        f"Seat {record.dealer + 1} dealt, {'by lot' if by_lot else 'not by lot, as in a rematch'}.",
    ]
    for seat, player in sorted(enumerate(record.players, 1), key=lambda pair: pair[1].place):
        level = f", {player.computer} computer" if player.computer else ""
        lines.append(f"Place {player.place}: seat {seat}{level}, {player.name}")
    typer.echo("\n".join(map(one_line, lines)))
