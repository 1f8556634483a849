"""The latest events in words: the table's own, and through its presenter the game's."""

from bot.engine.game import Event
from bot.ui.presenter import AnyPresenter
from bot.ui.stage import Stage
from bot.ui.text import ordinal, small

_TABLE_EVENTS = {
    "dealt": "{name} dealt.",
    "out": "{name} is out, in {place} place.",
    "timed_out": "{name} ran out of time, so a computer made the move.",
    "away": "{name} is away; a computer plays for them.",
    "back": "{name} is back.",
    "left": "{name} left the game.",
    "stood_up": "{name} left the table.",
    "voted": "{name} voted to end the game.",
    "concluded": "Only computers were left, so the game ended here.",
}


def narrate(event: Event, presenter: AnyPresenter, stage: Stage) -> str:
    if words := _TABLE_EVENTS.get(event.kind):
        return words.format(name=stage.name(event.seat), place=ordinal(event.amount))
    return presenter.narrate(event, stage)


def latest(presenter: AnyPresenter, stage: Stage, most: int) -> list[str]:
    return [narrate(event, presenter, stage) for event in stage.recent[-most:]]


def quoted(presenter: AnyPresenter, stage: Stage, most: int, told: int = 0) -> str:
    """Set off from the text round it, and without the last `told`, which that text tells."""
    lines = latest(presenter, stage, most)
    return "\n".join(f"> {small(line)}" for line in lines[: len(lines) - told])
