"""Draws the public board. Of the game it sees only the `Board`."""

from typing import Any

from bot.engine.game import BoardT
from bot.tables.public import AnyPublicTable, PublicTable, Status
from bot.ui import news, results
from bot.ui.controls import control_id
from bot.ui.language import N_, _, counted
from bot.ui.presenter import AnyPresenter, Display, Presenter
from bot.ui.screen import BLUE, Aside, Button, Picture, Screen, buttons, screen
from bot.ui.screens.extras import NO_EXTRAS, Extras
from bot.ui.screens.home import home_button
from bot.ui.screens.lobby import draw_lobby
from bot.ui.screens.result import draw_result, ways_on
from bot.ui.screens.table import (
    hand_over_buttons,
    more_button,
    rules_button,
    stalling_deadline,
    table_in_words,
    table_scene,
    watch_button,
)
from bot.ui.stage import Stage
from bot.ui.text import heading, listed, small

PAUSED = N_("⏸️ Paused until somebody is back")


def draw_board(
    table: PublicTable[BoardT],
    presenter: Presenter[Any, Any, BoardT],
    stage: Stage,
    extras: Extras = NO_EXTRAS,
    display: Display | None = None,
) -> Screen:
    if table.status is Status.LOBBY:
        return draw_lobby(table, presenter, stage)
    if table.status is Status.CLOSED:
        return draw_closed(table, presenter, extras)
    assert table.board is not None
    display = display or presenter.display(table.board, stage)
    if table.status is Status.FINISHED:
        rows = extras.ending or ways_on(table, presenter, more_button(table))
        return screen(
            *draw_result(table, presenter, stage, display), *rows, accent=presenter.accent
        )

    if table.paused:
        headline = heading(_(PAUSED))
        remark = small(_("Everyone is away. Any player can tap a button to go on."))
    else:
        headline = display.headline
        remark = _votes_line(table, stage) or small(news.line(presenter, display, stage, True))
    return screen(
        headline,
        Picture(table_scene(presenter, display, stage), table_in_words(presenter, display, stage)),
        display.detail,
        Aside(display.aside),
        remark,
        small(display.deadline or stalling_deadline(table, stage)),
        buttons(*display.buttons),
        hand_over_buttons(table, stage),
        buttons(
            Button(_("My hand"), control_id("hand", table.id), BLUE),
            watch_button(table),
            rules_button(table),
            more_button(table),
        ),
        accent=presenter.accent,
    )


def draw_closed(table: AnyPublicTable, presenter: AnyPresenter, extras: Extras) -> Screen:
    why = results.ending(table, Stage.of(table))
    small_print = small(*results.small_print(table))
    ending = extras.ending or (buttons(home_button()),)
    return screen(heading(_(presenter.title)), why, small_print, *ending)


def _votes_line(table: AnyPublicTable, stage: Stage) -> str:
    if not table.votes_wanted:
        return ""
    if not table.leaders_wanted:
        return counted(
            "🗳️ {count} more vote with `/end` would end the game.",
            "🗳️ {count} more votes with `/end` would end the game.",
            table.votes_wanted,
        )
    return counted(
        "🗳️ {count} more vote with `/end` would end the game, including {names}.",
        "🗳️ {count} more votes with `/end` would end the game, including {names}.",
        table.votes_wanted,
        names=listed([stage.name(seat) for seat in table.leaders_wanted]),
    )
