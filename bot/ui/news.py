"""Puts events into words: the table's own here, and the game's through its presenter."""

from bot.engine.game import Event
from bot.ui.language import N_, _
from bot.ui.presenter import AnyPresenter
from bot.ui.stage import Stage
from bot.ui.text import ordinal

_TABLE_EVENTS = {
    "dealt": N_("{name} dealt."),
    "out": N_("{name} is out, in {place} place."),
    "timed_out": N_("{name} ran out of time, so a computer made the move."),
    "away": N_("{name} is away; a computer plays for them."),
    "back": N_("{name} is back."),
    "left": N_("{name} left the game."),
    "stalled": N_("{name} held up the game for too long, and so has left it."),
    "departed": N_("{name} is no longer on this server, and so has left the game."),
    "removed": N_("A moderator took {name} out of the game."),
    "stand_in_out": N_("The computer in {name}'s seat is out, and takes no place."),
    "auto_played": N_("{name} had no choice, so the move made itself."),
    "only_move": N_("You had no choice, so the move made itself."),
    "quiet_move": N_("⚡ Your only move made itself."),
    "hints_allowed": N_("{name} allowed hints for everyone."),
    "stakes_returned": N_("An admin returned the stakes. Wallets are out of this game."),
    "took_over": N_("{name} took over a computer's seat."),
    "handed_back": N_("{name} plays that seat again."),
    "stood_up": N_("{name} left the table."),
    "voted": N_("{name} voted to end the game."),
    "concluded": N_("Only computers were left, so the game ended here."),
}


def narrate(event: Event, presenter: AnyPresenter, stage: Stage) -> str:
    """Returns one event as a sentence."""
    if words := _TABLE_EVENTS.get(event.kind):
        return _(words, name=stage.name(event.seat), place=ordinal(event.amount))
    return presenter.narrate(event, stage)


def latest(presenter: AnyPresenter, stage: Stage, most: int) -> list[str]:
    """Returns a sentence for each of the latest events, oldest first."""
    return [narrate(event, presenter, stage) for event in stage.recent[-most:]]
