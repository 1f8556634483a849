"""Draws a review: a summary, the best move, and each mistake as a puzzle and then its answer."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from bot.engine.game import Move
from bot.history.review import Decision, Review
from bot.tables.public import AnyPublicTable, Presence
from bot.ui.button_rows import in_rows
from bot.ui.controls import Control, Picks, control_id
from bot.ui.language import _, counted, percent
from bot.ui.pictures.scenes import Group, HandScene, PanelScene
from bot.ui.presenter import AnyPresenter, describe_groups
from bot.ui.screen import (
    BLUE,
    GREY,
    Block,
    Button,
    Buttons,
    Menu,
    Picture,
    Screen,
    Style,
    buttons,
    screen,
)
from bot.ui.screens.table import table_in_words, table_scene
from bot.ui.stage import Stage
from bot.ui.text import dotted, heading, small


@dataclass(frozen=True, slots=True)
class ReviewPages:
    """The screens of one player's review. A `page` is a mistake's place, from 0."""

    table: AnyPublicTable
    presenter: AnyPresenter
    review: Review

    def summary(self) -> Screen:
        review, name = self.review, _("Table {table}", table=self.table.id)
        title = _("Too little to judge")
        share = _("This game had too few real choices to say how many were sound.")
        if review.has_share:
            title = _("No clear mistake")
            share = counted(
                "🎯 **{share}** sound: {sound} of your {count} real choice.",
                "🎯 **{share}** sound: {sound} of your {count} real choices.",
                review.choices,
                sound=review.sound,
                share=percent(review.sound / review.choices),
            )
        if mistakes := len(review.mistakes):
            title = counted("{count} clear mistake", "{count} clear mistakes", mistakes)
        best = review.best and self.presenter.advise(review.best[1].better)
        return self._screen(
            heading(title),
            share,
            small(_("Forced moves and close calls are left out.")),
            "**{}**\n{}".format(_("⭐ Your best move"), best) if best else "",
            small(dotted(name, "" if review.whole else _("Only the end of the game was judged"))),
            buttons(
                self._button(_("Find a better move"), "review", 0, BLUE) if mistakes else None,
                self._button(_("See my best move"), "review_best") if best else None,
            ),
        )

    def best(self) -> Screen:
        if self.review.best is None:
            return self.summary()
        decision, appraisal = self.review.best
        return self._screen(
            heading(_("⭐ Your best move")),
            self._position(decision.view),
            self.presenter.advise(appraisal.better),
            buttons(self._button(_("Back"), "review_summary")),
        )

    def puzzle(self, page: int, picks: Picks | None = None, missed: bool = False) -> Screen:
        """Draws the position before a mistake, with the controls that its player had."""
        decision, _appraisal = self.review.mistakes[page]
        hand = self.presenter.hand(decision.view, self._stage, picks)
        controls = list(self._as_answers(hand.controls, decision))
        give_up = self._button(_("Show answer"), "review_answer", decision.number)
        return self._screen(
            heading(_("❌ Try another move") if missed else _("Find a better move")),
            self._position(decision.view, hand.groups),
            hand.headline.lstrip("# "),
            small(dotted(self._numbered(page), self.presenter.recall(decision.move))),
            *in_rows(controls, buttons(None if hand.picking else give_up)),
        )

    def answer(self, page: int, given: Move | None = None) -> Screen:
        """Draws hard's move, after the answer that was `given` and accepted, if any."""
        decision, appraisal = self.review.mistakes[page]
        more = page + 1 < len(self.review.mistakes)
        title = _("✅ That works too. Mine is below") if given else self._numbered(page)
        return self._screen(
            heading(_("✅ Yes, that is better") if given == appraisal.better.move else title),
            self._position(decision.view),
            self.presenter.recall(decision.move),
            f"💡 {self.presenter.advise(appraisal.better)}",
            self.presenter.gain(round(100 * appraisal.loss)),
            buttons(
                self._button(_("Back"), "review_summary"),
                self._button(_("Next"), "review", page + 1, BLUE) if more else None,
            ),
        )

    @property
    def _stage(self) -> Stage:
        """Returns the table in play, without the news and the absences of the game's end."""
        seats = tuple(replace(seat, presence=Presence.HERE) for seat in self.table.seats)
        stage = Stage.of(self.table)
        return replace(stage, seats=seats, recent=(), running=True, untimed=True, timer=0, pot=0)

    def _position(self, view: Any, groups: tuple[Group, ...] = ()) -> Picture:
        presenter, stage = self.presenter, self._stage
        display, groups = presenter.display(view.board, stage), groups or presenter.open_hand(view)
        held = _("Your hand: {cards}", cards=describe_groups(groups))
        scene = PanelScene(table_scene(presenter, display, stage), HandScene(groups))
        return Picture(scene, f"{table_in_words(presenter, display, stage)}\n{held}")

    def _as_answers(self, controls: tuple[Block, ...], decision: Decision) -> Iterator[Block]:
        """Turns a panel's controls into a puzzle's. Those that outlast a turn make no move."""

        def turned(control: str) -> str:
            said = Control.parse(control)
            if not said or (said.moment is None and said.action != "unpick"):
                return ""
            argument = f"{decision.number}:{said.action}:{said.argument}"
            return control_id("review_try", self.table.id, argument)

        for block in controls:
            if isinstance(block, Buttons):
                ours = (one for one in block.items if isinstance(one, Button) and turned(one.id))
                yield buttons(*(replace(one, id=turned(one.id)) for one in ours))
            elif isinstance(block, Menu) and turned(block.id):
                yield replace(block, id=turned(block.id))

    def _numbered(self, page: int) -> str:
        return _("Mistake {number} of {total}", number=page + 1, total=len(self.review.mistakes))

    def _button(
        self, label: str, action: str, argument: object = "", style: Style = GREY
    ) -> Button:
        return Button(label, control_id(action, self.table.id, argument), style)

    def _screen(self, *blocks: Block | None) -> Screen:
        return screen(*blocks, accent=self.presenter.accent)
