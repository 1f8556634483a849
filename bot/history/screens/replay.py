"""Draws a finished game, a step at a time, with every hand open."""

from collections.abc import Sequence
from dataclasses import replace

from bot.tables.replay import FinishedGame, Frame
from bot.tables.views import public
from bot.ui import news
from bot.ui.controls import control_id
from bot.ui.language import N_, _, pgettext
from bot.ui.pictures.scenes import SheetScene, Strip, StripsScene
from bot.ui.presenter import AnyPresenter, describe
from bot.ui.screen import BLUE, Button, Picture, Screen, buttons, screen
from bot.ui.screens.result import podium
from bot.ui.stage import Stage
from bot.ui.text import small


def draw_replay(game: FinishedGame, presenter: AnyPresenter, step: int) -> Screen:
    table, frames = game.table, _steps(game, presenter)
    step = max(0, min(step, len(frames) - 1))
    frame, stage = frames[step], replace(Stage.of(public(table)), running=False)
    views = [table.game.view(frame.state, seat) for seat in range(len(table.seats))]
    strips = tuple(
        Strip(stage.labels[seat], presenter.open_hand(view), presenter.open_score(view), seat + 1)
        for seat, view in enumerate(views)
    )
    last = len(frames) - 1

    def go(label: str, place: str, target: int | None) -> Button:
        """Makes a button to a step. `place` only keeps the ids of one message apart."""
        usable = target is not None and target != step and 0 <= target <= last
        control = control_id("replay", table.id, f"{target if usable else step}.{place}")
        return Button(label, control, disabled=not usable)

    # Translators: ten steps back in a replay; “On 10” is ten forward.
    back, on = (N_("Back 10"), N_("On 10"))
    earlier: int | None = max(0, step - 10)
    later: int | None = min(last, step + 10)
    if presenter.chapter_buttons:
        (back, on), marks = presenter.chapter_buttons, _chapter_ends(frames, presenter)
        earlier = max((mark for mark in marks if mark < step), default=None)
        later = min((mark for mark in marks if mark > step), default=None)
    stand_ins = (*frame.given_up, frame.seat) if frame.covered else frame.given_up
    told = [news.narrate(one, presenter, stage, one.seat in stand_ins) for one in frame.events]
    if not told and frame.seat is not None and frame.move:
        told = [presenter.recount(frame.seat, frame.move, news.with_stand_ins(stage, stand_ins))]
    places = None
    if step == last:
        known = public(table)
        # The step's own picture has the last cards.
        bare = replace(presenter.display(known.board, stage), strips=(), finale=())
        places = podium(known, presenter, stage, bare)
    return screen(
        "### " + _("Replay: {game}", game=_(presenter.title)),
        small(
            _(
                "Table {table} · step {step} of {steps}",
                table=table.id,
                step=step + 1,
                steps=last + 1,
            )
        ),
        " ".join(told),
        presenter.disclose(frame.state, game.pot_at(frame)),
        Picture(_scene(strips, stage), describe(strips)),
        _("The game is over.") if places else None,
        places,
        buttons(
            go(pgettext("step of a replay", "Start"), "first", 0),
            go(pgettext("step of a replay", "Back"), "back", step - 1),
            replace(go(pgettext("step of a replay", "Next"), "next", step + 1), style=BLUE),
            go(pgettext("step of a replay", "End"), "last", last),
        ),
        buttons(
            go(_(back), "earlier", earlier),
            go(_(on), "later", later),
            Button(_("Export"), control_id("export", table.id)),
        ),
        accent=presenter.accent,
    )


def _scene(strips: Sequence[Strip], stage: Stage) -> SheetScene | StripsScene:
    """Describes the picture. Hands with scores are small, so that six fit on a phone."""
    named = tuple(replace(strip, title=stage.pictured(seat)) for seat, strip in enumerate(strips))
    return SheetScene(named, len(named)) if any(one.note for one in named) else StripsScene(named)


def _steps(game: FinishedGame, presenter: AnyPresenter) -> list[Frame]:
    """Lists the deal, each move that was told of or changed a hand or a score, and the end."""
    rules, seats = game.table.game, range(len(game.table.seats))
    frames = list(game.frames())
    shown = [
        ([rules.view(frame.state, seat).hand for seat in seats], presenter.disclose(frame.state, 0))
        for frame in frames
    ]
    return [
        frame
        for at, frame in enumerate(frames)
        if at in (0, len(frames) - 1) or frame.events or shown[at] != shown[at - 1]
    ]


def _chapter_ends(frames: Sequence[Frame], presenter: AnyPresenter) -> list[int]:
    """Returns the first step at which each chapter's outcome is on show."""
    ended = [presenter.ends_chapter(frame.state) for frame in frames]
    return [at for at in range(1, len(frames)) if ended[at] and not ended[at - 1]]
