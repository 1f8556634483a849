"""Draws, for somebody with no seat here, what they can do instead and a panel to watch from."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from bot.engine.game import BoardT
from bot.tables.public import AnyPublicTable, PublicTable, Status
from bot.ui import news
from bot.ui.controls import control_id
from bot.ui.language import _, counted
from bot.ui.presenter import AnyPresenter, Presenter
from bot.ui.screen import BLUE, GREEN, Aside, Button, Picture, Screen, buttons, screen
from bot.ui.screens.board import draw_board
from bot.ui.screens.table import rules_button, table_in_words, table_scene
from bot.ui.stage import Stage
from bot.ui.text import channel_link, dotted, heading, small, when

MOST_LISTED = 10


def seat_offers(table: AnyPublicTable, may_take_over: bool) -> Iterator[Button]:
    for seat in table.to_take_over if may_take_over else ():
        label = _("Play for {name}", name=table.seats[seat].name)
        yield Button(label, control_id("take_over", table.id, seat), GREEN)
    if not table.terms.closed_seats:
        yield Button(_("Call me next game"), control_id("call_me", table.id))


def thread_button(table: int, spelled: str, stake: int) -> Button:
    """Returns the button that opens a thread. `stake` is what a tap takes out of a wallet."""
    paying = counted("Open in a thread · {count} chip", "Open in a thread · {count} chips", stake)
    return Button(
        paying if stake else _("Open in a thread"), control_id("thread", table, spelled), BLUE
    )


def other_tables(tables: Sequence[AnyPublicTable], presenters: Mapping[str, AnyPresenter]) -> str:
    """Lists a channel's other tables, first those with a seat to be had."""

    def free(table: AnyPublicTable) -> int:
        most = presenters[table.game_key].game.seats[-1]
        return most - len(table.seats) - len(table.held) if table.status is Status.LOBBY else 0

    def line(table: AnyPublicTable) -> str:
        seats = _("full") if table.status is Status.LOBBY else _("playing")
        if free(table):
            seats = counted("{count} free seat", "{count} free seats", free(table))
        elif computers := len(table.to_take_over):
            seats = counted(
                "{count} computer to play for", "{count} computers to play for", computers
            )
        return dotted(channel_link(table.channel), _(presenters[table.game_key].title), seats)

    listed = sorted(tables, key=lambda table: (not free(table), not table.to_take_over))
    more = len(listed) - MOST_LISTED
    lines = [*map(line, listed[:MOST_LISTED])]
    if more > 0:
        lines.append(small(counted("{count} more table", "{count} more tables", more)))
    return "\n".join([_("**Other tables in this channel**"), *lines]) if lines else ""


def draw_watching(
    table: PublicTable[BoardT],
    presenter: Presenter[Any, Any, BoardT],
    stage: Stage,
    following: bool,
) -> Screen:
    """Draws what the board shows, on a panel that is kept up to date as a waiting one is."""
    if table.status is not Status.PLAYING or table.board is None or table.clock is None:
        blocks = draw_board(table, presenter, stage).blocks
        return screen(*(one for one in blocks if isinstance(one, str | Picture)))
    display = presenter.display(table.board, stage)
    if not following:
        stood = _("The table as it stood {when}", when=when(table.clock.began))
        display = replace(display, headline=heading(_("Watching")), deadline=stood, on_turn=None)
    scene, alt = table_scene(presenter, display, stage), table_in_words(presenter, display, stage)
    return screen(
        Aside(display.headline),
        Picture(scene, alt, aside=True),
        Aside(small(news.line(presenter, display, stage, following))),
        Aside(small(display.deadline)),
        buttons(Button(_("Refresh"), control_id("refresh", table.id)), rules_button(table)),
    )
