"""Draws what the board and the panels share: the table's picture, words and buttons."""

from dataclasses import replace

from bot.tables.agenda import GAME_IDLE
from bot.tables.public import AnyPublicTable, Presence
from bot.ui.controls import control_id
from bot.ui.language import N_, _, counted
from bot.ui.pictures.scenes import BoardScene, Chair, SheetScene
from bot.ui.presenter import AnyPresenter, Display, describe
from bot.ui.screen import Button, Buttons, buttons
from bot.ui.stage import Stage
from bot.ui.text import dotted

# Translators: under a name in a picture: about 8 letters. “left” is “has left the game”.
_ABSENCES = {Presence.AWAY: N_("away"), Presence.LEFT: N_("left")}


def table_scene(presenter: AnyPresenter, display: Display, stage: Stage) -> BoardScene | SheetScene:
    title = _(presenter.title)
    if display.strips:
        return sheet_of(display, stage, title)
    chairs = tuple(_chair(display, stage, seat) for seat in range(len(display.sizes)))
    return BoardScene(chairs, display.spots, title, display.caption)


def sheet_of(display: Display, stage: Stage, title: str = "") -> SheetScene:
    strips = tuple(
        replace(strip, title=stage.pictured(strip.seat - 1)) if strip.seat else strip
        for strip in display.strips
    )
    return SheetScene(strips, len(stage.seats), title, display.caption)


def table_in_words(presenter: AnyPresenter, display: Display, stage: Stage) -> str:
    """Returns all that `table_scene` shows, as plain text."""
    facts = display.facts.replace("`", "").replace("*", "")
    seats = (_seat_in_words(display, stage, seat) for seat in range(len(display.sizes)))
    players = describe(display.strips) or dotted(*seats)
    return f"{dotted(_(presenter.title), display.caption, facts)}\n{players}"


def stalling_deadline(table: AnyPublicTable, stage: Stage) -> str:
    """Warns whoever holds up an untimed turn, who would otherwise lose with no deadline shown."""
    if len(table.silent) != 1:
        return ""
    return stage.deadline(N_("No move in {time} counts as leaving: {when}"), GAME_IDLE)


def rules_button(table: AnyPublicTable) -> Button:
    return Button(_("Rules"), control_id("rules", table.id))


def more_button(table: AnyPublicTable) -> Button:
    # Translators: opens the table's details.
    return Button(_("More"), control_id("more", table.id))


def watch_button(table: AnyPublicTable) -> Button:
    return Button(_("Watch"), control_id("watch", table.id))


def replay_button(table: AnyPublicTable) -> Button:
    # Translators: steps through a finished game; it does not start another.
    return Button(_("Replay"), control_id("replay", table.id))


def review_button(table: AnyPublicTable, presenter: AnyPresenter) -> Button | None:
    # Translators: a button that shows a player's mistakes in a finished game.
    return Button(_("Review"), control_id("review", table.id)) if presenter.game.appraises else None


def hand_over_buttons(table: AnyPublicTable, stage: Stage, but: int | None = None) -> Buttons:
    """Returns a button for each seat that has long held up an untimed game."""
    return buttons(
        *(
            Button(
                _("Computer plays for {name}", name=stage.labels[seat]),
                control_id("hand_over", table.id, seat),
            )
            for seat in table.silent
            if seat != but
        )
    )


def _chair(display: Display, stage: Stage, seat: int) -> Chair:
    alarm, absence = seat in display.on_last_card, _absence(stage, seat)
    score = display.scores[seat] if display.scores and not display.gauges else ""
    return Chair(
        stage.pictured(seat),
        display.sizes[seat],
        # Translators: under a name in a picture: about 11 letters.
        note=_("Last card!") if alarm else absence or score,
        on_turn=stage.running and seat == display.on_turn,
        out=seat in display.out,
        alarm=alarm,
        gauge=display.gauges[seat] if display.gauges else None,
    )


def _seat_in_words(display: Display, stage: Stage, seat: int) -> str:
    size = display.sizes[seat]
    if seat in display.out:
        cards = _("out")
    elif seat in display.on_last_card:
        cards = _("last card")
    else:
        cards = "" if display.gauges else counted("{count} card", "{count} cards", size)
    score = display.scores[seat] if display.scores else ""
    turn = _("on turn") if stage.running and seat == display.on_turn else ""
    facts = ", ".join(filter(None, (score, cards, _absence(stage, seat), turn)))
    return f"{stage.labels[seat]}: {facts}"


def _absence(stage: Stage, seat: int) -> str:
    words = _ABSENCES.get(stage.seats[seat].presence)
    return _(words) if words else ""
