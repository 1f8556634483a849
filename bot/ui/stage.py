"""What a presenter draws with: the players' names, the deadlines, and controls for moves."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Self

from bot.engine.cards import Cards, card_name
from bot.engine.game import Event, Events, Move
from bot.tables.agenda import countdown, forced_seconds
from bot.tables.public import AnyPublicTable, Clock, Presence, Seat, Status
from bot.ui.controls import Control, spell, spell_move
from bot.ui.language import N_, _
from bot.ui.names import COMPUTER_SIGN, in_markdown, readable, told_apart
from bot.ui.pictures.text import is_legible, seat_name
from bot.ui.screen import GREY, Button, Style
from bot.ui.text import span, when

_SHORT_NAME = 10


@dataclass(frozen=True, slots=True)
class Stage:
    """One table's names, clock and latest events, with helpers that make its controls."""

    table: int
    seats: tuple[Seat, ...]
    names: tuple[str, ...]
    """The players' names, escaped for markdown."""
    labels: tuple[str, ...]
    """The same names, for pictures and menus."""
    timer: int
    clock: Clock | None
    recent: Events
    running: bool
    """The game is on and not paused."""
    pot: int
    untimed: bool
    """Nothing has a deadline, not even a window: a private table with no timer."""
    staked: bool = False
    """Chips come out of wallets."""
    winners: tuple[int, ...] = ()
    finished_for: tuple[int, ...] = ()
    """At a finished game: the seats whose owners were away when their place was settled."""
    can_pay: bool = True
    """On a panel: its owner's wallet covers what the game invites them to pay."""

    @classmethod
    def of(cls, table: AnyPublicTable, anonymous: bool = False) -> Self:
        """Makes a table's stage. `anonymous` is for a server whose AutoMod blocks a name."""
        labels = _told_apart(
            tuple(_label(seat, number, anonymous) for number, seat in enumerate(table.seats, 1)),
            tuple("" if anonymous else seat.handle for seat in table.seats),
        )
        return cls(
            table.id,
            table.seats,
            tuple(map(_in_markdown, labels, (seat.is_computer for seat in table.seats))),
            labels,
            table.timer,
            table.clock,
            table.recent,
            table.status is Status.PLAYING and not table.paused,
            pot=table.pot,
            untimed=bool(table.is_private and not table.timer),
            staked=table.staked,
            winners=tuple(seat for seat, place in enumerate(table.places) if place == 1),
            finished_for=tuple(seat for seat, one in enumerate(table.outcomes) if one.away),
        )

    @property
    def moment(self) -> int:
        return self.clock.moment.id if self.clock else 0

    def name(self, seat: int | None) -> str:
        return "" if seat is None else self.names[seat]

    def stayed(self, seat: int) -> bool:
        """Returns whether the seat's owner saw the game out, so that its play was their own."""
        return self.seats[seat].presence is not Presence.LEFT and seat not in self.finished_for

    def answered_in_person(self, seat: int) -> bool:
        """Returns whether a seat that has answered did so itself, not by silence or a stand-in."""
        defaulted = self.clock is not None and seat in self.clock.defaulted
        return not defaulted and self.seats[seat].presence is not Presence.LEFT

    def pictured(self, seat: int) -> str:
        """Returns a seat's name for a picture: the username, if the font cannot draw the name."""
        label = self.labels[seat]
        return seat_name(label if is_legible(label) else self.seats[seat].handle or label, seat + 1)

    def short_name(self, seat: int) -> str:
        """Returns a seat's name cut short, so that it leaves room in a caption."""
        name = self.pictured(seat)
        return name if len(name) <= _SHORT_NAME else f"{name[: _SHORT_NAME - 1].rstrip()}…"

    def ends(self, seconds: float) -> str:
        """Returns a countdown to the end of a wait of this length."""
        if not (self.clock and self.running):
            # Translators: stands in for {when}, which is otherwise a countdown: “in 20 seconds”.
            return _("after the pause")
        return when(countdown(self.clock, seconds))

    def deadline(self, message: str, seconds: float) -> str:
        """Translates a message about a wait, with its end as `{when}` and length as `{time}`.

        A countdown freezes on phones, so it never comes alone.
        """
        if self.untimed or not self.running:
            return ""
        return _(message, when=self.ends(seconds), time=span(seconds))

    def turn_deadline(self, seat: int, forced: bool = False) -> str:
        """Returns the line that says when a seat's turn ends, or "" if it is not timed."""
        if not (self.timer and self.seats[seat].is_here):
            return ""
        if forced:
            # Translators: a forced move makes itself. {when} is “in 5 seconds”, and {time} “10 s”.
            return self.deadline(N_("Automatic {when} ({time})"), forced_seconds(self.timer))
        return self.deadline(N_("Ends {when} · {time} a turn"), self.timer)

    def unseen(
        self, kinds: Container[str], moves: Container[str], out: Sequence[int]
    ) -> Event | None:
        """Returns the latest event of these kinds, until every person still in has moved since."""
        movers: set[int | None] = set()
        for event in reversed(self.recent):
            if event.kind in kinds:
                people = {at for at, seat in enumerate(self.seats) if seat.is_here}
                return None if movers and movers >= people.difference(out) else event
            if event.kind in moves:
                movers.add(event.seat)
        return None

    def move(self, label: str, move: Move, style: Style = GREY, *, lasting: bool = False) -> Button:
        """Returns a panel's button. It goes stale when the game moves on, unless `lasting`."""
        return Button(label, self.control("move", spell_move(move), lasting), style)

    def card_move(
        self, move: Move, style: Style = GREY, label: str = "", beside: str = ""
    ) -> Button:
        """Returns a button that shows the move's first card, and any words `beside` it."""
        card, control = move.cards[0], self.control("move", spell_move(move))
        return Button(label or card_name(card), control, style, card=card, beside=beside)

    def public_move(self, label: str, move: Move, style: Style = GREY) -> Button:
        """Returns a button for the board, which makes the move for whoever taps it."""
        return Button(label, self.control("answer", spell_move(move)), style)

    def pick(
        self,
        cards: Cards | None,
        place: object = "",
        *,
        lasting: bool = False,
        chapter: int | None = None,
    ) -> str:
        """Returns the id of a control that picks these cards and any chosen in it; None clears.

        `place` only keeps the ids of one message apart.
        """
        if cards is None:
            return self.control("unpick", "", lasting=True)
        within = "" if chapter is None else f".{chapter}"
        return self.control("pick", f"{spell(cards)}.{place}{within}", lasting)

    def control(self, action: str, argument: str = "", lasting: bool = False) -> str:
        return str(Control(action, self.table, None if lasting else self.moment, argument))


def _label(seat: Seat, number: int, anonymous: bool) -> str:
    if seat.is_forgotten:
        return _("Former player")
    name = "" if anonymous and not seat.is_computer else _readable(seat.name, seat.handle)
    return name or _("Player {number}", number=number)


@lru_cache(maxsize=8192)
def _in_markdown(label: str, computer: bool) -> str:
    return in_markdown(label) + (f" {COMPUTER_SIGN}" if computer else "")


_readable = lru_cache(maxsize=8192)(readable)
_told_apart = lru_cache(maxsize=2048)(told_apart)
