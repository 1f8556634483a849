"""Handles what differs at a private table, where nobody else waits or has anything to lose."""

from dataclasses import replace

from bot.engine.game import Move
from bot.engine.refusal import Refusal
from bot.tables.draft import Draft
from bot.tables.public import Closing

OWNER = 0
"""The seat of a private table's one person."""


def check_move(draft: Draft, seat: int, move: Move) -> None:
    """Raises `Refusal` for a move that comes too late, or that is not in the table's script."""
    table = draft.table
    if table.terms.closes_at and draft.now >= table.terms.closes_at:
        raise Refusal("table_over")
    if table.script and table.script[table.moves] != (seat, _in_order(move)):
        table.game.apply(table.state, seat, move, table.chance)  # The rules object first.
        raise Refusal("off_script" if table.script[table.moves][0] == seat else "watch_first")


def leave(draft: Draft, seat: int, confirmed: bool) -> None:
    table = draft.table
    if not table.script and (bowing_out := table.game.bow_out(table.state, seat)):
        return draft.move(seat, bowing_out)
    if not (confirmed or table.script):
        raise Refusal("confirm_leave")
    draft.set(ended_by=(seat,))
    return draft.close(Closing.VOTE)


def _in_order(move: Move) -> Move:
    return replace(move, cards=tuple(sorted(move.cards)))
