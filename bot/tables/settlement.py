"""Works out what a game comes to for each seat, however it ended: place, chips and rating.

Play, replays and `verify` all count places here. Nobody can make a loss vanish, or get something
for nothing.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from bot.engine.game import Event, Events
from bot.engine.seats import places_by
from bot.tables.public import Closing, Fate, Outcome
from bot.tables.table import AnyTable

_NOT_BY_THE_PLAYERS = (Closing.MODERATOR, Closing.FAULT)


def settle(table: AnyTable) -> tuple[Outcome, ...]:
    """Returns each seat's outcome at a table that has its places. The bank keeps spare chips."""
    places, void = table.places, _is_void(table)
    seats = range(len(places))
    fates = [_fate(table, seat) for seat in seats]
    people = [seat for seat in seats if not table.seats[seat].level and seat not in table.removed]
    shares = {} if void else _shares(table)
    ratings = {user: (before, after) for user, before, after in table.ratings}

    def is_counted(seat: int) -> bool:
        if seat in table.given_up:
            return seat in table.leavers
        # A game that is void still leaves a place to whoever had beaten those who were in it.
        return not void or places[seat] < places[table.unfinished[0]]

    def rivals(seat: int) -> tuple[int, ...]:
        """Returns the seats that this one is rated against."""
        if seat not in people:
            return ()
        ahead = tuple(one for one in people if places[one] < places[seat])
        if void or seat in table.left_early:
            return ahead if seat in table.leavers else ()
        if seat in table.settled_away:  # What a computer wins for them is not theirs.
            return ahead
        return tuple(one for one in people if one != seat and one not in table.left_early)

    def outcome(seat: int) -> Outcome:
        counted, left = is_counted(seat), seat in table.leavers
        return Outcome(
            places[seat],
            fates[seat],
            counted,
            won=counted and places[seat] == 1,
            lost=counted and places[seat] > 1 and (left or places[seat] == max(places)),
            winnings=shares.get(seat, 0),
            refund=table.paid(seat) if seat in table.removed or (void and not left) else 0,
            rivals=rivals(seat),
            rating=ratings.get(table.seats[seat].user or 0),
            away=seat in table.settled_away and seat in people,
        )

    return tuple(map(outcome, seats))


def has_result(table: AnyTable) -> bool:
    """Returns whether any person's result counts, at a table that has its places."""
    outcomes = zip(table.seats, settle(table), strict=True)
    return any(outcome.counted for seat, outcome in outcomes if not seat.level)


def pot(table: AnyTable) -> int:
    """Returns the chips that are played for: not those of anyone removed, or who left early."""
    outside = table.removed + table.left_early
    return sum(table.paid(seat) for seat in range(len(table.seats)) if seat not in outside)


def _is_void(table: AnyTable) -> bool:
    """Returns whether a moderator or a fault ended the game, or it ended with nothing settled."""
    if not table.unfinished:
        return False
    unsettled = len(table.unfinished + table.removed + table.left_early)
    return table.closing in _NOT_BY_THE_PLAYERS or unsettled == len(table.seats)


def _fate(table: AnyTable, seat: int) -> Fate:
    if seat in table.leavers:
        return Fate.LEFT_EARLY if seat in table.left_early else Fate.LEFT
    if seat in table.removed:
        return Fate.REMOVED
    if seat in table.unfinished:
        return Fate.UNFINISHED if table.closing else Fate.WALKOVER
    return Fate.PLAYED


def _shares(table: AnyTable) -> dict[int, int]:
    if table.unfinished:
        return _split(pot(table), {seat: table.paid(seat) for seat in table.unfinished})
    return _split(pot(table), {seat: 1 for seat, place in enumerate(table.places) if place == 1})


def _split(chips: int, weights: Mapping[int, int]) -> dict[int, int]:
    """Divides chips by weight. Odd chips go to the earlier seats."""
    total = sum(weights.values()) or 1
    shares = {seat: chips * weight // total for seat, weight in sorted(weights.items())}
    odd = chips - sum(shares.values())
    return {seat: share + (order < odd) for order, (seat, share) in enumerate(shares.items())}


def final_places(
    places: tuple[int, ...],
    leavers: Sequence[int],
    removed: Collection[int],
    unfinished: Collection[int],
) -> tuple[int, ...]:
    """Returns a game's places, in which the unfinished share one and leavers come last.

    The first to leave is last of all.
    """

    def key(seat: int) -> tuple[int, int]:
        if seat in leavers:
            return 2, -leavers.index(seat)
        if seat in removed:
            return 1, 0
        return 0, min(places[one] for one in (unfinished if seat in unfinished else (seat,)))

    return places_by([key(seat) for seat in range(len(places))])


def renumber_places(events: Events, given_up: Collection[int], still_in: Collection[int]) -> Events:
    """Returns a move's events, changed so that a stand-in who goes out takes nobody's place.

    `still_in` is from before the move.
    """

    def each() -> Iterator[Event]:
        stand_ins_out = sum(seat not in still_in for seat in given_up)
        for event in events:
            if event.kind != "out":
                yield event
            elif event.seat in given_up:
                stand_ins_out += 1
                yield Event("stand_in_out", event.seat)
            else:
                yield replace(event, amount=event.amount - stand_ins_out)

    return tuple(each()) if given_up else events
