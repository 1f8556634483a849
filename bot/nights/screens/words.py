"""Holds what every screen of a night shares: its players' names, its controls and a few lines."""

from collections.abc import Iterable, Sequence

from bot.nights.night import Night, Player, Round
from bot.nights.seasons import Tally
from bot.ui.controls import Control, control_id
from bot.ui.language import _, counted, number
from bot.ui.names import cut, in_markdown, readable, told_apart
from bot.ui.pictures.text import is_legible
from bot.ui.screen import GREY, Button, Style
from bot.ui.text import NAME_LENGTH, listed

ACCENT = 0x7B5CD6


class Names:
    def __init__(
        self, people: Iterable[Player | Tally], anonymous: bool = False, longest: int = NAME_LENGTH
    ) -> None:
        """Tells people apart. `anonymous` is for a server whose AutoMod blocks somebody's name."""
        self.anonymous = anonymous
        everyone = {one.user: one for one in people}
        self._handles = {user: "" if anonymous else one.handle for user, one in everyone.items()}
        names = [
            ("" if anonymous else cut(readable(one.name, one.handle), longest))
            or _("Player {number}", number=number)
            for number, one in enumerate(everyone.values(), 1)
        ]
        labels = told_apart(names, list(self._handles.values()))
        self.labels = dict(zip(everyone, labels, strict=True))

    def __call__(self, user: int) -> str:
        """Returns a name, escaped for markdown."""
        return in_markdown(self.labels[user])

    def pictured(self, user: int) -> str:
        label = self.labels[user]
        return label if is_legible(label) else self._handles[user] or label

    def title_for_picture(self, night: Night) -> str:
        return night.title if is_legible(night.title) and not self.anonymous else _("Game night")

    def some(self, users: Sequence[int], most: int) -> str:
        if len(users) <= most:
            return listed([self(user) for user in users])
        rest = counted("{count} other", "{count} others", len(users) - most + 1)
        return listed([*map(self, users[: most - 1]), rest])


def control_number(night: Night) -> int:
    """Returns what a night's controls name: below zero, so that it is no table's number."""
    return -night.id


def night_named(control: Control) -> int:
    return -control.table


def night_button(
    label: str, action: str, night: Night, style: Style = GREY, argument: object = ""
) -> Button:
    return Button(label, control_id(action, control_number(night), argument), style)


def points_in_words(points: int) -> str:
    return counted("{count} point", "{count} points", points)


def players_in_words(players: int) -> str:
    return counted("{count} player", "{count} players", players)


def round_in_words(round_: Round) -> str:
    if round_.is_final:
        return _("The final") if round_.of > 1 else _("One round")
    return _("Round {number} of {rounds}", number=round_.number, rounds=round_.of)


def gain_in_words(points: int) -> str:
    return f"+{number(points)}" if points else number(0)


def title_of(night: Night, anonymous: bool = False) -> str:
    """Returns a night's title, escaped for markdown."""
    return in_markdown(night.title) if night.title and not anonymous else _("Game night")


def how_points_work() -> str:
    return _(
        "Beat the others in each game to win the round at your table. Winning a round is worth 10 "
        "points, and the final 20."
    )
