"""What is different at a private table: nobody else is waiting, or has anything to lose."""

from dataclasses import replace

from bot.engine.game import AnyGame, HouseRules, Move
from bot.engine.refusal import Refusal
from bot.tables.draft import Draft
from bot.tables.public import Closing, Purpose, Status
from bot.tables.table import AnyTable

OWNER = 0
"""The seat of a private table's one person."""
PLACE_POINTS = 100
_WIDEST_MARGIN = 49
"""So that no margin makes up for a place."""


def short_rules(game: AnyGame, preset: str = "quick") -> HouseRules:
    """Fair as a night's, and over in a few minutes."""
    chosen = {**game.presets.get(preset, {}), **game.for_points, **game.for_a_break}
    rules: HouseRules = game.rules_type(**chosen)
    return rules


def check_move(draft: Draft, seat: int, move: Move) -> None:
    """Raises `Refusal` for a move that comes too late, or that a lesson has no use for."""
    table = draft.table
    if table.private and table.private.until and draft.now >= table.private.until:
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


def score(table: AnyTable) -> int:
    """A daily deal's: points for each seat that its player was not behind, and a margin."""
    if table.purpose is not Purpose.DAILY or table.status is not Status.FINISHED:
        return 0
    burdens = [table.game.burden(table.state, seat) for seat in range(len(table.seats))]
    margin = sum(burden - burdens[OWNER] for burden in burdens)
    level_or_behind = sum(place >= table.places[OWNER] for place in table.places)
    return PLACE_POINTS * level_or_behind + max(-_WIDEST_MARGIN, min(_WIDEST_MARGIN, margin))


def _in_order(move: Move) -> Move:
    return replace(move, cards=tuple(sorted(move.cards)))
