"""Opening a private table: a game against computers, a daily deal or a lesson."""

from collections.abc import Sequence
from contextlib import suppress

from bot.engine.game import AnyGame, HouseRules, Level
from bot.engine.refusal import Refusal
from bot.interactions.request import Request
from bot.storage.errors import StorageError
from bot.tables.opening import Opening
from bot.tables.public import Private, Purpose
from bot.ui.controls import control_id
from bot.ui.language import _
from bot.ui.screen import BLUE, Button, buttons, screen

USUAL_SEATS = 3


def private_opening(
    request: Request, game: AnyGame, rules: HouseRules, computers: Sequence[Level]
) -> Opening:
    """An untimed game, dealt at once, that belongs to no server."""
    if more := game.seats_short(len(computers) + 1):
        raise Refusal("too_few_computers", least=len(computers) + more)
    return Opening(
        *(0, 0, request.user, request.name, game, rules),
        timer=0,
        wallets=False,
        computers=computers,
        salt=str(request.interaction.id),
        handle=request.username,
        private=Private(),
    )


def usual_computers(game: AnyGame) -> int:
    return min(game.seats, key=lambda seats: abs(seats - USUAL_SEATS)) - 1


async def open_private(request: Request, opening: Opening) -> None:
    """Answer with the panel of a new table, or of the one of its kind that was put down."""
    table, is_new = await request.services.registry.open_private(opening)
    await request.at(table.id)
    wanted_another = table.purpose is Purpose.GAME and not is_new
    notice = _("This game was still on. `/end` closes it, if you want a new one.")
    await request.send_panel(notice * wanted_another)
    await offer_lesson(request)


async def offer_lesson(request: Request) -> None:
    """To somebody who has just sat down at a game that is new to them, and never again."""
    assert request.table is not None
    presenter, key = request.presenter(request.table), request.table.game_key
    with suppress(StorageError):  # They are seated, and must not be told that nothing was saved.
        is_new = presenter.course and await request.services.introductions.is_first(
            request.user, key
        )
        if is_new and request.table.purpose is not Purpose.LESSON:
            words = _("New to this game? A private lesson takes two minutes.")
            learn = Button(_("Teach me"), control_id("learn", 0, key), BLUE)
            await request.reply.private(screen(words, buttons(learn)))
