"""Plays a game again, from its set-up and its moves."""

import logging
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from bot.engine.chance import Chance
from bot.engine.game import REMOVE, RESIGN, AnyGame, Event, Events, HouseRules, Lineup, Move
from bot.engine.refusal import Refusal
from bot.storage.tables import Stored, TableStore
from bot.tables import codec
from bot.tables.settlement import pot, renumber_places
from bot.tables.table import AnyTable

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Frame:
    """The game after the deal or after one move."""

    state: Any
    events: Events
    seat: int | None = None
    move: Move | None = None
    given_up: tuple[int, ...] = ()
    """The seats that have lost their owners so far."""
    covered: bool = False
    """A computer made the move for somebody who was late or away."""


@dataclass(frozen=True, slots=True)
class FinishedGame:
    table: AnyTable
    moves: tuple[tuple[int, Move], ...]
    chosen: frozenset[int] = frozenset()
    """The numbers of the moves that people made themselves."""
    covered: frozenset[int] = frozenset()
    """The numbers of those that a computer made for somebody who was late or away."""

    def frames(self) -> Iterator[Frame]:
        table = self.table
        return frames(table.game, table.rules, table.lineup, table.chance, self.moves, self.covered)

    def pot_at(self, frame: Frame) -> int:
        """Returns the chips that were being played for at one frame."""
        table = self.table
        removed = tuple(seat for seat in table.removed if seat in frame.given_up)
        left_early = tuple(seat for seat in table.left_early if seat in frame.given_up)
        return pot(replace(table, state=frame.state, removed=removed, left_early=left_early))


def frames(
    game: AnyGame,
    rules: HouseRules,
    lineup: Lineup,
    chance: Chance,
    moves: Iterable[tuple[int, Move]],
    covered: Container[int] = (),
) -> Iterator[Frame]:
    state, events = game.deal(rules, lineup, chance)
    yield Frame(state, events)
    given_up: tuple[int, ...] = ()
    for number, (seat, move) in enumerate(moves):
        still_in = game.still_in(state)
        state, events = game.advance(state, seat, move, chance)
        if move in (RESIGN, REMOVE):
            given_up += (seat,)
            events = (Event("left" if move == RESIGN else "removed", seat), *events)
        events = renumber_places(events, given_up, still_in)
        yield Frame(state, events, seat, move, given_up, number in covered)


async def finished_table(
    store: TableStore, table_id: int, guild: int | None, user: int = 0
) -> AnyTable:
    """Loads an old table: in its own server, or in a DM or if it is private, for its players."""
    stored = await store.finished(table_id)
    table = readable(stored) if stored else None
    if table and (table.is_private or guild == 0):
        table = table if any(seat.user == user for seat in table.seats) else None
    elif table and table.guild != guild:
        table = None
    if table is None:
        raise Refusal("no_such_game")
    return table


async def finished_game(
    store: TableStore, table_id: int, guild: int | None, user: int = 0, now: float = 0
) -> FinishedGame:
    """Loads an old table with its moves. Nothing else gives those out, as they show hands."""
    table = await finished_table(store, table_id, guild, user)
    if table.terms.is_sealed(now):
        raise Refusal("sealed", until=table.terms.closes_at)
    moves = await store.moves(table_id)
    return FinishedGame(
        table,
        tuple((seat, codec.load_move(move)) for seat, move in moves),
        frozenset(number for number, (_, move) in enumerate(moves) if codec.was_chosen(move)),
        frozenset(number for number, (_, move) in enumerate(moves) if codec.was_covered(move)),
    )


async def ended_since(store: TableStore, guild: int, first: int) -> list[AnyTable]:
    """Loads a server's ended tables from one number on, as far as they are kept."""
    return list(filter(None, map(readable, await store.ended_since(guild, first))))


def readable(stored: Stored) -> AnyTable | None:
    try:
        return codec.load(stored)
    except (ValueError, KeyError) as error:
        log.warning("Finished table %d is unreadable (%s)", stored.id, type(error).__name__)
        return None
