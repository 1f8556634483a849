"""The one way out: every screen is drawn from what these two functions let through."""

from typing import Any

from bot.engine.chance import commitment
from bot.tables import chips
from bot.tables.leaving import leaders_wanted, votes_wanted
from bot.tables.public import AnyPublicTable, PublicTable, SeatTable, Status
from bot.tables.table import AnyTable


def public(table: AnyTable) -> AnyPublicTable:
    finished = table.status is Status.FINISHED
    shares = chips.winnings(table) if finished else {}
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
        seed=table.seed if finished else None,
        board=None if table.state is None else table.game.board(table.state),
        clock=table.clock,
        recent=table.recent,
        votes_wanted=votes_wanted(table) if table.votes else 0,
        leaders_wanted=leaders_wanted(table) if table.votes else (),
        leavers=table.leavers,
        places=table.places,
        winnings=tuple(shares.get(seat, 0) for seat in range(len(table.places))),
    )


def for_seat(table: AnyTable, seat: int) -> SeatTable[Any, Any]:
    view = None if table.state is None else table.game.view(table.state, seat)
    return SeatTable(public(table), seat, view)
