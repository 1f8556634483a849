"""Draws one screen of each kind, for `/admin check` to send."""

from collections.abc import Iterator, Mapping, Sequence

from bot.storage.guilds import GuildSettings
from bot.storage.ledger import ALLOWANCE, Statement
from bot.storage.preferences import Preferences
from bot.tables.public import SeatTable
from bot.ui.presenter import AnyPresenter
from bot.ui.screen import Screen
from bot.ui.screens import admin, guide
from bot.ui.screens.board import draw_board
from bot.ui.screens.chips import draw_statement
from bot.ui.screens.home import draw_home
from bot.ui.screens.lobby import draw_form
from bot.ui.screens.panel import draw_panel
from bot.ui.screens.rules import draw_lesson
from bot.ui.stage import Stage


def game_samples(
    presenter: AnyPresenter, stages: Sequence[SeatTable[object, object]]
) -> Iterator[tuple[str, Screen]]:
    """Yields a game's screens. `stages` are one seat's table in the lobby, in play and ended."""
    for name, mine in zip(("lobby", "board", "result"), stages, strict=True):
        yield name, draw_board(mine.public, presenter, Stage.of(mine.public))
    lobby, playing = stages[0].public, stages[1]
    yield "panel", draw_panel(playing, presenter, Stage.of(playing.public))
    yield "house rules", draw_form(lobby, presenter)
    yield "rules", draw_lesson(presenter, lobby.rules, lobby.timer)


def shared_samples(presenters: Mapping[str, AnyPresenter]) -> Iterator[tuple[str, Screen]]:
    yield "home", draw_home(list(presenters.values()), [])
    yield "commands", guide.draw_commands(list(presenters.values()), {guide.Topic.MOVES: ["play"]})
    yield "preferences", guide.draw_preferences(Preferences())
    yield "settings", admin.draw_settings(GuildSettings(), presenters)
    yield "chips", draw_statement(Statement(ALLOWANCE, 0, ()))
