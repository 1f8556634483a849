"""Filters a table for drawing. Every screen is made from what these two functions let through."""

from dataclasses import replace
from typing import Any

from bot.engine.chance import commitment
from bot.engine.game import Wait
from bot.tables.agenda import Task, could_auto_play, lobby_deadline
from bot.tables.draft import OWN_EVENTS
from bot.tables.latecomers import to_take_over
from bot.tables.leaving import leaders_wanted, votes_wanted
from bot.tables.public import AnyPublicTable, PublicTable, SeatTable, Status
from bot.tables.settlement import pot, settle
from bot.tables.table import AnyTable


def public(table: AnyTable) -> AnyPublicTable:
    finished = table.status is Status.FINISHED
    deadline = lobby_deadline(table)
    expiring = table.status is Status.LOBBY and table.warned_of == deadline.at
    reminded = table.clock and table.reminded == table.clock.moment.turn
    return PublicTable(
        id=table.id,
        guild=table.guild,
        channel=table.channel,
        game_key=table.game_key,
        rules=table.rules,
        timer=table.timer,
        hints=table.hints,
        hints_allowed=table.hints_allowed,
        status=table.status,
        closing=table.closing,
        host=table.host,
        seats=table.seats,
        active_at=table.active_at,
        staked=table.staked,
        paused=table.paused,
        commitment=commitment(table.seed),
        seed=table.seed if finished and not table.terms.shared_deal else None,
        board=None if table.state is None else table.game.board(table.state),
        clock=table.clock,
        recent=tuple(event for event in table.recent if event.kind not in OWN_EVENTS),
        votes_wanted=votes_wanted(table) if table.votes else 0,
        leaders_wanted=leaders_wanted(table) if table.votes else (),
        places=table.places,
        outcomes=settle(table) if finished else (),
        ended_by=table.ended_by,
        removed=table.removed,
        pot=pot(table),
        silent=table.silent,
        unseated=table.unseated,
        expires=deadline.at if expiring else None,
        drops_host=expiring and deadline.task is Task.DROP_HOST,
        wallet_stake=table.wallet_stake,
        wallets=table.wallets,
        held=table.held,
        terms=table.terms,
        called=table.called,
        to_take_over=to_take_over(table),
        slow=table.slow,
        in_window=_awaited(table, Wait.WINDOW),
        running_out=_awaited(table, Wait.TURN) if reminded else (),
        moves=table.moves if table.is_private else 0,
    )


def for_seat(
    table: AnyTable, seat: int, known: AnyPublicTable | None = None
) -> SeatTable[Any, Any]:
    """Returns what one seat knows. `known` is `public(table)`, if the caller has it already."""
    view = None if table.state is None else table.game.view(table.state, seat)
    recent = tuple(one for one in table.recent if one.kind not in OWN_EVENTS or one.seat == seat)
    known = known or public(table)
    mine = known if recent == known.recent else replace(known, recent=recent)
    return SeatTable(mine, seat, view, seat not in table.short, could_auto_play(table, seat))


def _awaited(table: AnyTable, wait: Wait) -> tuple[int, ...]:
    prompts = table.prompts if table.slow else ()
    return tuple(one.seat for one in prompts if one.wait is wait and table.seats[one.seat].is_here)
