"""Draws what is one tap away from a table: its seats, house rules, history and fair-deal hash."""

from bot.tables.public import AnyPublicTable, Status
from bot.ui import news
from bot.ui.controls import control_id
from bot.ui.house_rules import changed_rules, timer_label
from bot.ui.language import _
from bot.ui.presenter import AnyPresenter
from bot.ui.screen import Button, Screen, buttons, screen
from bot.ui.screens.result import places_lines
from bot.ui.screens.table import rules_button
from bot.ui.stage import Stage
from bot.ui.text import dotted, heading, small


def draw_more(
    table: AnyPublicTable, presenter: AnyPresenter, stage: Stage, is_seated: bool = False
) -> Screen:
    display = None if table.board is None else presenter.display(table.board, stage)
    if display and table.status is Status.FINISHED:
        seats = places_lines(table, stage, display)
    else:
        seats = "\n".join(f"`{seat}` {name}" for seat, name in enumerate(stage.names, 1))
    history = small(*news.latest(presenter, stage))
    leave = Button(_("Leave"), control_id("leave", table.id))
    end = Button(_("Vote to end"), control_id("end", table.id))
    is_playing = is_seated and table.status is Status.PLAYING
    return screen(
        heading(_("{game}, table {table}", game=_(presenter.title), table=table.id)),
        seats,
        small(dotted(*changed_rules(presenter, table.rules), timer_label(table.timer))),
        display.more if display else "",
        _("**Lately**") if history else "",
        history,
        _("**Fair deal**"),
        small(
            _("Hash `{hash}`", hash=table.commitment),
            _("Seed `{seed}`", seed=table.seed)
            if table.seed
            else _("After the game, `/replay` exports the proof that no card changed."),
        ),
        buttons(
            None if table.seed else rules_button(table),
            leave if is_playing else None,
            end if is_playing and not table.is_private else None,
        ),
        accent=presenter.accent,
    )
