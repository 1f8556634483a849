"""Converts tables to and from what storage keeps."""

import json
from dataclasses import replace
from functools import cache
from typing import Any, cast

from pydantic import BaseModel, TypeAdapter

from bot.engine.game import AnyGame, Move
from bot.games import GAMES, game_of
from bot.storage.records import Result, Rival
from bot.storage.tables import Change, Stored
from bot.tables import chips
from bot.tables.public import Status
from bot.tables.settlement import settle
from bot.tables.step import Step
from bot.tables.table import FORGOTTEN, AnyTable, Table

_MOVE = TypeAdapter(Move)
_COVERED = "covered"
_CHOSEN = "chosen"


class _Revision(BaseModel):
    revision: int


@cache
def _adapter(game: AnyGame) -> TypeAdapter[AnyTable]:
    return TypeAdapter(cast(Any, Table)[game.rules_type, game.state_type])


def load(stored: Stored) -> AnyTable:
    """Reads a stored table. Raises `ValueError` or `KeyError` if it is none of this program's."""
    game = GAMES[stored.game]
    if game.earlier:  # Its state may have had another shape.
        game = game_of(game.key, _Revision.model_validate_json(stored.snapshot).revision)
    table = _adapter(game).validate_json(stored.snapshot)
    if table.id != stored.id or table.game is not game:
        raise ValueError("another table, or another game")
    return _with_forgotten_named(table, FORGOTTEN)


def load_move(stored: str) -> Move:
    return _MOVE.validate_json(stored)


def was_covered(stored: str) -> bool:
    """Says whether a computer made a stored move for a person."""
    return _COVERED in json.loads(stored)


def was_chosen(stored: str) -> bool:
    """Says whether a person made this move, not a computer or a timer. Older records do not say."""
    return _CHOSEN in json.loads(stored)


def change(before: AnyTable | None, step: Step, now: float) -> Change:
    table = step.table
    first = table.moves - len(step.moves)
    # A script follows from no seed and counts for nothing, so it goes as a closed table does.
    status = Status.CLOSED if table.script and not table.is_open else table.status
    return Change(
        table.id,
        table.guild,
        table.channel,
        table.game_key,
        status,
        _adapter(table.game).dump_json(_with_forgotten_named(table, "")).decode(),
        now,
        moves=tuple(
            (number, seat, _dump_move(move, number in step.chosen, number in step.covered))
            for number, (seat, move) in enumerate(step.moves, first)
        ),
        transfers=chips.transfers(before, table),
        results=_results(table) if status is Status.FINISHED else (),
    )


def scrub(snapshot: dict[str, Any], user: int) -> None:
    """Takes a user out of an ended table's snapshot."""
    for seat in snapshot["seats"]:
        if seat["user"] == user:
            seat.update(user=None, name="", handle="")
    snapshot.update(votes=[], rematch_order=[], held=[], auto_play=[], unseated=[])
    snapshot.update(called=[], latecomers=[], earlier_wins=[])
    snapshot["ratings"] = [one for one in snapshot.get("ratings", ()) if one[0] != user]
    if snapshot["host"] == user:
        snapshot["host"] = None


def _dump_move(move: Move, chosen: bool, covered: bool) -> str:
    fields = _MOVE.dump_python(move, mode="json", exclude_defaults=True)
    marks = {_CHOSEN: 1} if chosen else {_COVERED: 1} if covered else {}
    return json.dumps(fields | marks, separators=(",", ":"))


def _with_forgotten_named(table: AnyTable, name: str) -> AnyTable:
    if not any(seat.is_forgotten for seat in table.seats):
        return table
    seats = (replace(seat, name=name) if seat.is_forgotten else seat for seat in table.seats)
    return replace(table, seats=tuple(seats))


def _results(table: AnyTable) -> tuple[Result, ...]:
    seats, skills = table.seats, dict(table.former_skills)
    return tuple(
        Result(
            seat.user,
            seat.name,
            outcome.place,
            won=outcome.won,
            lost=outcome.lost,
            pot=outcome.winnings if table.staked else 0,
            feats=table.game.feats(table.state, number),
            rivals=tuple(
                Rival(seats[one].user, table.places[one], skills.get(one)) for one in outcome.rivals
            ),
            counted=outcome.counted and not (seat.is_borrowed or table.is_private),
        )
        for number, (seat, outcome) in enumerate(zip(seats, settle(table), strict=True))
        if seat.user is not None
    )
