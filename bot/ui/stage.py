"""What a presenter draws with: the players' names, the deadlines, and controls for moves."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Self

from bot.engine.cards import Cards
from bot.engine.game import Events, Level, Move
from bot.tables.agenda import countdown, forced_seconds
from bot.tables.public import AnyPublicTable, Clock, Seat, Status
from bot.ui.controls import Control, spell, spell_move
from bot.ui.language import _
from bot.ui.names import in_markdown, readable, told_apart
from bot.ui.screen import GREY, Button, Style
from bot.ui.text import dotted, small, when


@dataclass(frozen=True, slots=True)
class Stage:
    table: int
    seats: tuple[Seat, ...]
    names: tuple[str, ...]
    """Ready for markdown."""
    labels: tuple[str, ...]
    """The same names, for pictures and menus."""
    timer: int
    clock: Clock | None
    recent: Events
    running: bool
    """The game is on and not paused."""
    staked: bool

    @classmethod
    def of(cls, table: AnyPublicTable, anonymous: bool = False) -> Self:
        """`anonymous` is for a server whose AutoMod blocks somebody's name."""
        labels = _told_apart(
            tuple(_label(seat, number, anonymous) for number, seat in enumerate(table.seats, 1)),
            tuple("" if anonymous else seat.handle for seat in table.seats),
        )
        return cls(
            table.id,
            table.seats,
            tuple(map(_in_markdown, labels, (seat.level for seat in table.seats))),
            labels,
            table.timer,
            table.clock,
            table.recent,
            table.status is Status.PLAYING and not table.paused,
            table.staked,
        )

    @property
    def moment(self) -> int:
        return self.clock.moment.id if self.clock else 0

    def name(self, seat: int | None) -> str:
        return "" if seat is None else self.names[seat]

    def ends(self, seconds: float) -> str:
        """A countdown to the end of a wait of this length."""
        if not (self.clock and self.running):
            return _("after the pause")
        return when(countdown(self.clock, seconds))

    def to_move(self, seat: int, task: str, forced: bool = False) -> str:
        """A board's lines for whose turn it is."""
        deadline = small(self._deadline(seat, forced, "Turn ends", "Automatic"))
        return f"**{self.name(seat)}** to {task}\n{deadline}".rstrip()

    def your_turn(self, seat: int, forced: bool = False) -> str:
        """A panel's heading."""
        return dotted("### Your turn", self._deadline(seat, forced, "ends", "auto"))

    def move(self, label: str, move: Move, style: Style = GREY, *, lasting: bool = False) -> Button:
        """A panel's button. It goes stale when the game moves on, unless it is `lasting`."""
        return Button(label, self.control("move", spell_move(move), lasting), style)

    def public_move(self, label: str, move: Move, style: Style = GREY) -> Button:
        """A button on the board, for whoever taps it."""
        return Button(label, self.control("answer", spell_move(move)), style)

    def pick(self, cards: Cards | None, place: object = "", *, lasting: bool = False) -> str:
        """The id of a control that chooses these cards and any picked in it; None chooses nothing.

        `place` only keeps the ids of one message apart.
        """
        if cards is None:
            return self.control("unpick", "", lasting=True)
        return self.control("pick", f"{spell(cards)}.{place}", lasting)

    def control(self, action: str, argument: str = "", lasting: bool = False) -> str:
        return str(Control(action, self.table, None if lasting else self.moment, argument))

    def _deadline(self, seat: int, forced: bool, turn_ends: str, moves_itself: str) -> str:
        if not (self.timer and self.running and self.seats[seat].is_here):
            return ""
        if forced:
            return f"{moves_itself} {self.ends(forced_seconds(self.timer))}"
        return f"{turn_ends} {self.ends(self.timer)}"


def _label(seat: Seat, number: int, anonymous: bool) -> str:
    if seat.is_forgotten:
        return _("Former player")
    name = "" if anonymous and not seat.level else _readable(seat.name, seat.handle)
    return name or _("Player {number}", number=number)


@lru_cache(maxsize=8192)
def _in_markdown(label: str, computer: Level | None) -> str:
    return in_markdown(label) + (" 🤖" if computer else "")


_readable = lru_cache(maxsize=8192)(readable)
_told_apart = lru_cache(maxsize=2048)(told_apart)
