"""A table's chips.

No command moves chips. What a table should hold follows from its state, and the transfers of a
step are the difference, so there is no way out of a table that could forget a refund.
"""

from collections import Counter

from bot.storage.ledger import Transfer, Why
from bot.tables.public import Status
from bot.tables.table import AnyTable


def pot(table: AnyTable) -> int:
    return sum(_paid(table, seat) for seat in range(len(table.seats)))


def winnings(table: AnyTable) -> dict[int, int]:
    """Each winning seat's share of the pot, odd chips to the earlier seats."""
    winners = [seat for seat, place in enumerate(table.places) if place == 1]
    share, odd = divmod(pot(table), len(winners))
    return {seat: share + (order < odd) for order, seat in enumerate(winners)}


def transfers(before: AnyTable | None, after: AnyTable) -> tuple[Transfer, ...]:
    held, owed = _holdings(before), _holdings(after)
    paying = Why.FEE if before and before.status is Status.PLAYING else Why.STAKE
    if before and _nameless(after) > _nameless(before):
        # Chips given up by leaving must not pass through the wallet on their way to the bank.
        return tuple(Transfer(Why.FORGOTTEN, *holding) for holding in (held - owed).items())
    moved = [Transfer(Why.REFUND, user, amount) for user, amount in (held - owed).items()]
    moved += [Transfer(paying, user, amount) for user, amount in (owed - held).items()]
    if after.status is Status.FINISHED and after.staked:
        shares = winnings(after).items()
        moved += [Transfer(Why.POT, after.seats[seat].user, share) for seat, share in shares]
    return tuple(moved)


def _holdings(table: AnyTable | None) -> Counter[int | None]:
    holdings: Counter[int | None] = Counter()
    if table and table.staked and table.status is not Status.CLOSED:
        for number, seat in enumerate(table.seats):
            holdings[seat.user] += _paid(table, number)
    return holdings


def _nameless(table: AnyTable) -> int:
    """How many seats belonged to people who have since been forgotten."""
    return sum(seat.is_forgotten for seat in table.seats)


def _paid(table: AnyTable, seat: int) -> int:
    if table.state is None:
        return table.game.stake(table.rules)
    return table.game.paid(table.state, seat)
