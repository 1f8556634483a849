"""Opens a private table, at which one person plays computers."""

from collections.abc import Sequence

from bot.engine.game import AnyGame, HouseRules, Level
from bot.engine.refusal import Refusal
from bot.interactions.request import Request
from bot.tables.opening import Opening
from bot.ui.language import _

USUAL_SEATS = 3


def private_opening(
    request: Request, game: AnyGame, rules: HouseRules, computers: Sequence[Level]
) -> Opening:
    """Describes an untimed game, dealt at once, that belongs to no server."""
    if more := game.seats_short(len(computers) + 1):
        raise Refusal("too_few_computers", least=len(computers) + more)
    return Opening(
        guild=0,
        channel=0,
        host=request.user,
        name=request.name,
        game=game,
        rules=rules,
        timer=0,
        wallets=False,
        computers=computers,
        salt=str(request.interaction.id),
        handle=request.username,
    )


def usual_computers(game: AnyGame) -> int:
    return min(game.seats, key=lambda seats: abs(seats - USUAL_SEATS)) - 1


async def open_private(request: Request, opening: Opening) -> None:
    """Answers with the panel of a new table, or of the one of its kind that was put down."""
    table, is_new = await request.services.registry.open_private(opening)
    await request.attend(table.id)
    notice = _("This game was still on. `/end` closes it, if you want a new one.")
    await request.send_panel("" if is_new or table.terms.feature else notice)
    await request.note_seated(table.game_key)
