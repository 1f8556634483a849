"""Defines what a feature may add to the screens of a table that it has opened."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from bot.tables.public import AnyPublicTable, Status
from bot.ui.button_rows import in_rows
from bot.ui.controls import control_id
from bot.ui.language import _
from bot.ui.presenter import AnyPresenter
from bot.ui.screen import GREEN, Block, Button, buttons
from bot.ui.screens.table import more_button, replay_button, review_button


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
    again = Button(_("Rematch"), control_id("rematch", table.id), GREEN)
    ways_on = buttons(again, replay_button(table), review_button(table, presenter))
    rows = in_rows([ways_on], buttons(more_button(table)))
    return Extras(
        name=_("against computers"),
        caption="",
        ending=tuple(rows) if table.status is Status.FINISHED else (),
        leave_question=_("**Leave this game?** It ends here, and counts for nothing."),
    )
