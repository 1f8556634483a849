"""Counting places at a table that people may leave. Play, replays and `verify` all count here."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from bot.engine.game import Event, Events
from bot.engine.seats import places_by


def final_places(
    places: tuple[int, ...],
    leavers: Sequence[int],
    removed: Collection[int],
    unfinished: Collection[int],
) -> tuple[int, ...]:
    """A game's places, in which the unfinished share one and those who went come after the rest.

    The first to leave is last of all.
    """

    def key(seat: int) -> tuple[int, int]:
        if seat in leavers:
            return 2, -leavers.index(seat)
        if seat in removed:
            return 1, 0
        return 0, min(places[one] for one in (unfinished if seat in unfinished else (seat,)))

    return places_by([key(seat) for seat in range(len(places))])


def recounted(events: Events, given_up: Collection[int], still_in: Collection[int]) -> Events:
    """A move's events, in which a stand-in that goes out takes nobody's place.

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
