"""Coaches somebody through a first game, and offers that to whoever is new to one."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from bot.engine.game import Level
from bot.engine.refusal import Refusal
from bot.interactions.private import open_private, private_opening
from bot.interactions.request import Request
from bot.storage.database import Database, OwnedData, Session
from bot.storage.errors import StorageError
from bot.tables.opening import Opening
from bot.tables.public import AnyPublicTable, Status, Terms
from bot.ui.controls import control_id
from bot.ui.language import _
from bot.ui.presenter import AnyPresenter, Course
from bot.ui.screen import BLUE, GREEN, Button, Screen, buttons, screen
from bot.ui.screens.extras import Extras
from bot.ui.screens.guide import rules_buttons
from bot.ui.screens.home import home_button

LESSON = "lesson"


async def open_lesson(request: Request, presenter: AnyPresenter) -> None:
    if (course := presenter.course) is None:
        raise Refusal("no_lesson")
    computers = [Level.EASY] * max(cue.seat for cue in course.cues)
    opening = private_opening(request, presenter.game, course.rules, computers)
    await open_private(request, as_lesson(opening, course))


def as_lesson(opening: Opening, course: Course) -> Opening:
    """Turns a private game into one that follows a course."""
    return replace(
        opening,
        terms=Terms(LESSON, no_hints=True),
        seed=course.seed,
        salt=LESSON,
        position=course.position,
        script=tuple((cue.seat, cue.move) for cue in course.cues),
    )


def lesson_extras(table: AnyPublicTable, course: Course) -> Extras:
    steps = [at for at, cue in enumerate(course.cues) if not cue.seat]
    step = sum(at <= table.moves for at in steps)
    moral = f"🎓 {_(course.moral)}" if table.status is Status.FINISHED else ""
    play = Button(_("Play against computers"), control_id("practise", 0, table.game_key), GREEN)
    extras = Extras(
        name=_("lesson"),
        caption=_("Lesson, step {step} of {steps}", step=step, steps=len(steps)),
        ending=(moral, buttons(play)),
    )
    if table.moves >= len(course.cues):
        return extras
    cue = course.cues[table.moves]
    return replace(
        extras,
        coaching=f"🎓 {_(cue.says)}" if cue.says else "",
        no_moves=bool(cue.seat),
        refusals={"off_script": _(cue.otherwise)} if cue.otherwise else {},
    )


async def offer_lesson(database: Database, request: Request, game: str) -> None:
    """Offers a game's lesson once, and never to somebody who has a record at it in any server."""
    if not request.services.presenters[game].course:
        return
    with suppress(StorageError):  # They are seated, and must not be told that nothing was saved.
        is_new = await database.run(
            "INSERT OR IGNORE INTO introductions SELECT ?1, ?2 WHERE NOT EXISTS"
            " (SELECT 1 FROM records WHERE user = ?1 AND game = ?2) RETURNING 1",
            request.user,
            game,
        )
        if is_new and not (request.table and request.table.terms.feature == LESSON):
            words = _("New to this game? A private lesson takes two minutes.")
            learn = Button(_("Teach me"), control_id("learn", 0, game), BLUE)
            await request.reply.private(screen(words, buttons(learn)))


async def _export(session: Session, user: int) -> dict[str, Any]:
    rows = await session.run("SELECT game FROM introductions WHERE user = ?", user)
    return {"lessons_offered": [game for (game,) in rows]}


OWNED = OwnedData(_export, by_user=("introductions",))


def draw_lessons(presenters: Sequence[AnyPresenter]) -> Screen:
    taught = (one for one in presenters if one.course)
    return screen(
        _("**Learn by playing.** It takes two minutes, and only you see it."),
        buttons(
            *(Button(_(one.title), control_id("learn", 0, one.game.key), GREEN) for one in taught)
        ),
        _("Or read the rules:"),
        rules_buttons(presenters),
        buttons(home_button()),
    )
