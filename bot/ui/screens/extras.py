"""Defines what a feature may add to the screens of a table that it has opened."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from bot.tables.public import AnyPublicTable, Status
from bot.ui.language import _
from bot.ui.presenter import AnyPresenter
from bot.ui.screen import Block
from bot.ui.screens.result import ways_on
from bot.ui.screens.table import more_button


@dataclass(frozen=True, slots=True)
class Extras:
    """Holds words and blocks for one reader, in their language."""

    name: str = ""
    """What a list of somebody's tables calls this one, in place of its channel."""
    caption: str | None = None
    """For a panel's last line, in place of the channel."""
    coaching: str = ""
    """For a panel, in place of the news."""
    no_moves: bool = False
    """The panel offers no move, though the rules would allow one."""
    ending: tuple[Block, ...] | None = None
    """What goes under an ended table, in place of the usual buttons."""
    invitation: str = ""
    """For somebody who is refused a seat."""
    leave_question: str = ""
    refusals: Mapping[str, str] = field(default_factory=dict)
    """Words in place of the usual ones, by reason."""


NO_EXTRAS = Extras()


def private_extras(table: AnyPublicTable, presenter: AnyPresenter) -> Extras:
    """Returns what a private table's panel has in place of a channel and a board."""
    rows = ways_on(table, presenter, more_button(table))
    return Extras(
        name=_("against computers"),
        caption="",
        ending=tuple(rows) if table.status is Status.FINISHED else (),
        leave_question=_("**Leave this game?** It ends here, and counts for nothing."),
    )
