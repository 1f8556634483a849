"""Turns a screen into text and the commands to type, for when Discord takes nothing else."""

from collections.abc import Iterator

from bot.ui.controls import Control, read_move
from bot.ui.language import _
from bot.ui.presenter import AnyPresenter
from bot.ui.screen import Aside, Button, Buttons, Menu, Screen

LONGEST_MESSAGE = 2000
COMMANDS = {
    **{name: f"/{name}" for name in ("join", "start", "computer", "leave", "rules", "hint")},
    **dict.fromkeys(("hand", "refresh"), "/hand"),
}
"""For each action of a control, the command that does the same. Features add theirs."""


def as_plain_text(screen: Screen, presenter: AnyPresenter | None) -> str:
    blocks = (block.text if isinstance(block, Aside) else block for block in screen.blocks)
    words = "\n".join(block for block in blocks if isinstance(block, str))
    typed = dict.fromkeys(filter(None, (_command(one, presenter) for one in _controls(screen))))
    commands = " ".join(f"`{command}`" for command in typed)
    ending = "\n" + _("Type: {commands}", commands=commands) if typed else ""
    return (words[: max(0, LONGEST_MESSAGE - len(ending))] + ending)[:LONGEST_MESSAGE]


def _controls(screen: Screen) -> Iterator[Control]:
    for block in screen.blocks:
        for one in block.items if isinstance(block, Buttons) else (block,):
            usable = isinstance(one, Menu) or (isinstance(one, Button) and not one.disabled)
            if usable and (control := Control.parse(getattr(one, "id", ""))):
                yield control


def _command(control: Control, presenter: AnyPresenter | None) -> str | None:
    if presenter and control.action in ("move", "answer"):
        return presenter.command_for(read_move(control.argument))
    if presenter and control.action == "pick":
        return presenter.picking_command
    if presenter and control.action == "rematch":
        return f"/{presenter.game.key}"
    return COMMANDS.get(control.action)
