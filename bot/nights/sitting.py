"""All that a night knows of one of its tables."""

from dataclasses import dataclass, replace
from typing import Self

from bot.tables.public import Closing, Presence, Status
from bot.tables.settlement import settle
from bot.tables.table import AnyTable


@dataclass(frozen=True, slots=True)
class Sitter:
    """A person at the table. Computers count for nothing."""

    user: int | None
    """None once they have been forgotten."""
    holds_cards: bool = True
    away: bool = False
    """A computer plays for them, or did when their place was settled."""
    left: bool = False
    is_rival: bool = True
    """The others gain by beating them."""
    place: int | None = None
    """Once the game is over, unless it came to no result."""
    counted: bool = False
    highlights: tuple[tuple[str, int], ...] = ()


@dataclass(frozen=True, slots=True)
class Sitting:
    table: int
    thread: int
    game: str
    sitters: tuple[Sitter, ...]
    is_open: bool = True
    unreachable: bool = False
    has_moves: bool = False

    @property
    def holding(self) -> list[int]:
        return [one.user for one in self.sitters if one.user and one.holds_cards]

    @property
    def bound(self) -> list[int]:
        """Whoever gives a game up waits for its end, so that quitting brings the next no sooner."""
        return [one.user for one in self.sitters if one.user and (one.holds_cards or one.left)]

    def vanished(self) -> Self:
        """The table closed without a result, and has been cleared away."""
        sitters = tuple(replace(one, holds_cards=False) for one in self.sitters)
        return replace(self, sitters=sitters, is_open=False)


def sitting_at(table: AnyTable) -> Sitting:
    contenders = table.contenders if table.is_open else ()
    outcomes = settle(table) if table.status is Status.FINISHED else ()

    def sitter(number: int) -> Sitter:
        seat = table.seats[number]
        person = Sitter(
            seat.user,
            holds_cards=number in contenders,
            away=seat.presence is Presence.AWAY,
            left=number in table.given_up,
            is_rival=number not in table.removed + table.left_early,
        )
        if not outcomes:
            return person
        return replace(
            person,
            place=outcomes[number].place,
            counted=outcomes[number].counted,
            highlights=tuple(table.game.highlights(table.state, number).items()),
        )

    return Sitting(
        table.id,
        table.channel,
        table.game_key,
        tuple(sitter(number) for number, seat in enumerate(table.seats) if not seat.level),
        table.is_open,
        unreachable=table.closing is Closing.UNREACHABLE,
        has_moves=table.moves > (not table.is_open),  # Calling a game off is a move.
    )
