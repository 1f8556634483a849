"""Draws a wallet's statement."""

from bot.storage.ledger import ALLOWANCE, Entry, Statement, Why
from bot.ui.language import N_, _, counted, number
from bot.ui.screen import Screen, screen
from bot.ui.text import dotted, small, when

_REASONS = {
    Why.TOP_UP: N_("top-up from the bank"),
    Why.STAKE: N_("stake"),
    Why.FEE: N_("fee"),
    Why.REFUND: N_("refund"),
    Why.POT: N_("pot"),
    Why.RESET: N_("reset by an admin"),
    Why.FORGOTTEN: N_("returned to the bank"),
}


def draw_statement(statement: Statement) -> Screen:
    held = statement.on_tables
    return screen(
        "### " + counted("{count} chip", "{count} chips", statement.balance),
        _("{chips} more on tables.", chips=number(held)) if held else None,
        "\n".join(map(_entry_line, statement.entries)),
        small(
            _(
                "Below {allowance}, you are topped up once a day; a new day begins {when}. "
                "Chips are for play: they can't be bought, sold or handed over.",
                allowance=number(ALLOWANCE),
                when=when(statement.next_top_up),
            )
        ),
    )


def _entry_line(entry: Entry) -> str:
    table = _("table {table}", table=entry.table) if entry.table else ""
    change = f"+{number(entry.change)}" if entry.change > 0 else number(entry.change)
    return dotted(f"`{change}` {_(_REASONS[entry.why])}", table, when(entry.at))
