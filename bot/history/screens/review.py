"""Draws a review: one mistake a page, in the position as its player saw it."""

from dataclasses import replace
from typing import Any

from bot.history.review import Review
from bot.tables.public import AnyPublicTable, Presence
from bot.ui.controls import control_id
from bot.ui.language import N_, _, counted
from bot.ui.pictures.scenes import HandScene, PanelScene
from bot.ui.presenter import AnyPresenter, describe_groups
from bot.ui.screen import BLUE, Button, Picture, Screen, buttons, screen
from bot.ui.screens.table import table_in_words, table_scene
from bot.ui.stage import Stage
from bot.ui.text import dotted, heading, small


def draw_review(
    table: AnyPublicTable, presenter: AnyPresenter, review: Review, page: int
) -> Screen:
    name = _("Table {table}", table=table.id)
    if not review.judged and review.whole:
        words = _("This game's record has no choice of yours to judge.")
        return screen(words, small(name), accent=presenter.accent)
    scope = small(dotted(name, _scope(review)))
    if not review.mistakes:
        words = _("I found no move that clearly cost you. Smaller slips can escape me.")
        return screen(heading(_("No clear mistake")), words, scope, accent=presenter.accent)

    pages = len(review.mistakes)
    page = max(0, min(page, pages - 1))
    decision, appraisal = review.mistakes[page]

    def turn_to(label: str, other: int) -> Button:
        return Button(label, control_id("review", table.id, other), disabled=not 0 <= other < pages)

    back, on = turn_to(_("Back"), page - 1), replace(turn_to(_("Next"), page + 1), style=BLUE)
    title, worth = N_("Mistake {number} of {total}"), presenter.gain(round(100 * appraisal.loss))
    if appraisal.is_guess:
        title = N_("Another way, {number} of {total}")
        worth = _("That is a hard computer's move. Yours may have been as good.")
    return screen(
        heading(_(title, number=page + 1, total=pages)),
        _position(table, presenter, decision.view),
        presenter.recall(decision.move),
        f"💡 {presenter.advise(appraisal.better)}",
        worth,
        scope,
        buttons(back, on) if pages > 1 else None,
        accent=presenter.accent,
    )


def _scope(review: Review) -> str:
    if review.whole:
        return counted("{count} decision judged", "{count} decisions judged", review.judged)
    return counted(
        "Only your last {count} decision was judged",
        "Only your last {count} decisions were judged",
        review.judged,
    )


def _position(table: AnyPublicTable, presenter: AnyPresenter, view: Any) -> Picture:
    """Returns an earlier position, without the news and the absences of the game's end."""
    seats = tuple(replace(seat, presence=Presence.HERE) for seat in table.seats)
    stage = replace(Stage.of(table), seats=seats, recent=(), running=True, timer=0, pot=0)
    display, groups = presenter.display(view.board, stage), presenter.open_hand(view)
    held = _("Your hand: {cards}", cards=describe_groups(groups))
    scene = PanelScene(table_scene(presenter, display, stage), HandScene(groups))
    return Picture(scene, f"{table_in_words(presenter, display, stage)}\n{held}")
