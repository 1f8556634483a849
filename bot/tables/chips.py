"""Works out which chips move when a table changes.

No command moves chips. What a table should hold follows from its state, and the transfers of a
step are the difference, so there is no way out of a table that could forget a refund.
"""

from collections import Counter

from bot.storage.ledger import Transfer, Why
from bot.tables.public import Status
from bot.tables.settlement import settle
from bot.tables.table import AnyTable


def transfers(before: AnyTable | None, after: AnyTable) -> tuple[Transfer, ...]:
    """Returns the transfers that take a table's chips from one state to the next."""
    held, owed = _holdings(before), _holdings(after)
    paying = Why.FEE if before and before.status is Status.PLAYING else Why.STAKE
    if before and _forgotten_seats(after) > _forgotten_seats(before):
        # Chips given up by leaving must not pass through the wallet on their way to the bank.
        return tuple(Transfer(Why.FORGOTTEN, *holding) for holding in (held - owed).items())

    forfeited: Counter[int | None] = Counter()
    if before and before.staked and not after.staked:
        for seat in before.leavers:
            forfeited[before.seats[seat].user] += before.paid(seat)
    moved = [Transfer(Why.REFUND, *holding) for holding in (held - owed - forfeited).items()]
    moved += [Transfer(paying, *holding) for holding in (owed - held).items()]
    moved.append(Transfer(Why.POT, None, forfeited.total()))
    if after.status is Status.FINISHED and after.staked:
        moved += _payouts(after, owed.total())
    return tuple(transfer for transfer in moved if transfer.amount)


def _payouts(table: AnyTable, held: int) -> list[Transfer]:
    paid = []
    for number, (seat, outcome) in enumerate(zip(table.seats, settle(table), strict=True)):
        if number not in table.removed:  # A removed player was refunded on removal.
            paid.append(Transfer(Why.REFUND, seat.user, outcome.refund))
            paid.append(Transfer(Why.POT, seat.user, outcome.winnings))
    return [*paid, Transfer(Why.POT, None, held - sum(transfer.amount for transfer in paid))]


def _holdings(table: AnyTable | None) -> Counter[int | None]:
    """Returns what the table should hold of each user's chips."""
    holdings: Counter[int | None] = Counter()
    if table and table.staked and table.status is not Status.CLOSED:
        for number, seat in enumerate(table.seats):
            if number not in table.removed:
                holdings[seat.user] += table.paid(number)
    return holdings


def _forgotten_seats(table: AnyTable) -> int:
    """Counts the seats that belonged to people who have since been forgotten."""
    return sum(seat.is_forgotten for seat in table.seats)
