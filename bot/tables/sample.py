"""Makes a table of any game that is never stored, for trying its screens."""

from collections.abc import Iterator

from bot.engine.game import AnyGame, Level
from bot.tables.commands import AddComputer, Command, Join, Leave, Start
from bot.tables.step import step
from bot.tables.table import AnyTable, Table

SAMPLE_USER = 1


def sample_tables(game: AnyGame, guild: int, channel: int, now: float) -> Iterator[AnyTable]:
    """Yields a lobby, a deal and an end. No table has their number, so their buttons do nothing."""
    rules, user = game.rules_type(), SAMPLE_USER
    table: AnyTable = Table(
        0, guild, channel, game.key, game.revision, rules, 60, "sample", user, now, now
    )
    seating: list[Command] = [Join(user, "")]
    seating += [AddComputer(user, Level.NORMAL)] * (game.seats[-1] - 1)
    for commands in (seating, [Start(user, "sample")], [Leave(user, confirmed=True)]):
        for command in commands:
            table = step(table, command, now).table
        yield table
