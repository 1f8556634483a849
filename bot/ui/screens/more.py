"""What is one tap away from a table: its seats, house rules, history and fair-deal hash."""

from bot.tables.public import AnyPublicTable, Status
from bot.ui import news
from bot.ui.house_rules import departures, timer_label
from bot.ui.language import _
from bot.ui.presenter import AnyPresenter
from bot.ui.screen import Screen, screen
from bot.ui.screens.result import places_lines
from bot.ui.stage import Stage
from bot.ui.text import dotted, heading, small


def draw_more(table: AnyPublicTable, presenter: AnyPresenter, stage: Stage) -> Screen:
    display = None if table.board is None else presenter.display(table.board, stage)
    if display and table.status is Status.FINISHED:
        seats = places_lines(table, stage, display)
    else:
        seats = dotted(*(f"**{seat}** {name}" for seat, name in enumerate(stage.names, 1)))
    history = small(*news.latest(presenter, stage, len(stage.recent)))
    return screen(
        heading(_("{game}, table {table}", game=_(presenter.title), table=table.id)),
        seats,
        small(dotted(*departures(presenter, table.rules), timer_label(table.timer))),
        display.more if display else "",
        _("**Lately**") if history else "",
        history,
        _("**How to play**"),
        small(*presenter.lesson(table.rules, table.timer).points),
        _("**Fair deal**"),
        small(
            _("Hash `{hash}`", hash=table.commitment),
            _("Seed `{seed}`", seed=table.seed)
            if table.seed
            else _("It fixes every card. After the game, `/replay` exports the proof."),
        ),
        accent=presenter.accent,
    )
