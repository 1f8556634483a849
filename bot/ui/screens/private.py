"""What a private table's panel has in place of a channel and a board."""

from bot.engine.refusal import Refusal
from bot.tables.public import AnyPublicTable, Purpose, Status
from bot.ui.button_rows import in_rows
from bot.ui.controls import control_id
from bot.ui.language import _, counted, number
from bot.ui.night_words import moment
from bot.ui.presenter import AnyPresenter, Cue
from bot.ui.refusals import SIGN
from bot.ui.screen import BLUE, GREEN, Block, Button, buttons
from bot.ui.screens.review import review_button
from bot.ui.text import dotted


def caption(table: AnyPublicTable, presenter: AnyPresenter) -> str:
    """For the panel's last line."""
    if table.private and table.private.until:
        # Translators: {when} is a clock time.
        return _("Daily deal, open until {when}", when=moment(table.private.until, "t"))
    steps = [at for at, cue in enumerate(_cues(table, presenter)) if not cue.seat]
    step = sum(at <= table.moves for at in steps)
    return _("Lesson, step {step} of {steps}", step=step, steps=len(steps)) if steps else ""


def cue_of(table: AnyPublicTable, presenter: AnyPresenter) -> Cue | None:
    """Where a lesson stands."""
    return next(iter(_cues(table, presenter)[table.moves :]), None)


def coaching(table: AnyPublicTable, presenter: AnyPresenter) -> str:
    cue = cue_of(table, presenter)
    return f"🎓 {_(cue.says)}" if cue and cue.says else ""


def correction(refusal: Refusal, table: AnyPublicTable, presenter: AnyPresenter) -> str:
    """A lesson's own answer to a move that it has no use for."""
    cue = cue_of(table, presenter) if refusal.reason == "off_script" else None
    return f"{SIGN} {_(cue.otherwise)}" if cue and cue.otherwise else ""


def ending(table: AnyPublicTable, presenter: AnyPresenter) -> tuple[Block, ...]:
    """What an ended table has come to, and the ways on from it."""
    game, finished = table.game_key, table.status is Status.FINISHED
    if table.private is None or (table.private.purpose is Purpose.GAME and not finished):
        return ()
    more = Button(_("More"), control_id("more", table.id))
    match table.private.purpose:
        case Purpose.GAME:
            again = Button(_("Rematch"), control_id("rematch", table.id), GREEN)
            replay = Button(_("Replay"), control_id("replay", table.id))
            ways_on = buttons(again, replay, review_button(table, presenter))
            return tuple(in_rows([ways_on], buttons(more)))
        case Purpose.DAILY:
            # Translators: the ranking of today's scores, not a card table.
            standings = Button(_("Today's table"), daily_id(table.guild, game), BLUE)
            if not finished:
                return (buttons(standings),)
            share = share_button(table.guild, game, table.private.day)
            return f"**{score_line(table.score, table.private.streak)}**", buttons(standings, share)
        case Purpose.LESSON:
            moral = f"🎓 {_(presenter.course.moral)}" if presenter.course and finished else ""
            play = Button(_("Play against computers"), control_id("practise", 0, game), GREEN)
            return moral, buttons(play)


def score_line(score: int, streak: int) -> str:
    return dotted(
        _("Score: {score}", score=number(score)),
        counted("🔥 {count} day in a row", "🔥 {count} days in a row", streak),
    )


def daily_id(guild: int, game: str) -> str:
    return control_id("daily_table", 0, f"{guild}.{game}")


def share_button(guild: int, game: str, day: int) -> Button:
    # Translators: a button that posts the player's score in the channel.
    return Button(_("Share"), control_id("daily_share", 0, f"{guild}.{game}.{day}"), GREEN)


def _cues(table: AnyPublicTable, presenter: AnyPresenter) -> tuple[Cue, ...]:
    learning = table.private and table.private.purpose is Purpose.LESSON
    return presenter.course.cues if learning and presenter.course else ()
