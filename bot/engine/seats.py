"""Arithmetic on the seats round a table."""

from collections.abc import Container, Sequence
from typing import Any, TypeVar

from bot.engine.cards import Cards

T = TypeVar("T")


def put(values: tuple[T, ...], seat: int, value: T) -> tuple[T, ...]:
    """Returns the values with one seat's replaced."""
    changed = list(values)
    changed[seat] = value
    return tuple(changed)


def next_in(seat: int, seats: int, out: Container[int]) -> int:
    """Returns the first seat after this one that is still in."""
    for step in range(1, seats + 1):
        if (candidate := (seat + step) % seats) not in out:
            return candidate
    raise ValueError("every seat is out")


def round_from(seat: int, seats: int, out: Container[int] = ()) -> tuple[int, ...]:
    """Returns the seats still in, in the order of play, beginning here."""
    return tuple(one for one in (*range(seat, seats), *range(seat)) if one not in out)


def places_by(keys: Sequence[Any]) -> tuple[int, ...]:
    """Returns each seat's place, from 1, lowest key first. Equal keys share a place."""
    return tuple(1 + sum(other < key for other in keys) for key in keys)


def places_by_shedding(out: tuple[int, ...], hands: Sequence[Cards]) -> tuple[int, ...]:
    """Returns places in the order of going out, and then by fewest cards."""
    return places_by(
        [(0, out.index(seat)) if seat in out else (1, len(hand)) for seat, hand in enumerate(hands)]
    )


def enough_out(out: Sequence[int], seats: int, first_out: bool, given_up: Container[int]) -> bool:
    """Returns whether a shedding game is over. A seat that was given up cannot be first out."""
    return len(out) >= seats - 1 or (first_out and any(seat not in given_up for seat in out))


def deal_hands(cards: Cards, seats: int, size: int) -> tuple[tuple[Cards, ...], Cards]:
    """Returns sorted hands off the front of a shuffled pack, and the stock that is left."""
    hands = tuple(tuple(sorted(cards[seat * size : (seat + 1) * size])) for seat in range(seats))
    return hands, cards[seats * size :]
