"""Draws a game's rules, as one table plays them, on one phone screen."""

from bot.engine.game import HouseRules
from bot.ui.house_rules import timer_label
from bot.ui.language import _
from bot.ui.pictures.scenes import StripsScene
from bot.ui.presenter import AnyPresenter, describe
from bot.ui.screen import Picture, Screen, screen
from bot.ui.text import dotted, player_counts, small


def draw_lesson(presenter: AnyPresenter, rules: HouseRules, timer: int) -> Screen:
    lesson, seats = presenter.lesson(rules, timer), presenter.game.seats
    return screen(
        f"### {_(presenter.title)}",
        "\n".join(f"- {point}" for point in lesson.points if point),
        Picture(StripsScene(lesson.examples), describe(lesson.examples)),
        small(dotted(player_counts(seats), timer_label(timer))),
        accent=presenter.accent,
    )
