"""Opens a table, which is what every game's own command comes down to."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any, TypeAlias

from discord import app_commands

from bot.delivery.api.errors import Trouble, Undelivered
from bot.delivery.tracked import Kind
from bot.engine.game import Level
from bot.engine.refusal import Refusal
from bot.interactions import permissions
from bot.interactions.finding import parent_channel_of
from bot.interactions.private import open_private, private_opening, usual_computers
from bot.interactions.request import Request
from bot.interactions.throttle import DOUBLE_TAP, TABLES, THREADS
from bot.interactions.translator import choice
from bot.storage.guilds import GuildSettings
from bot.tables.agenda import LONGEST_TIMER
from bot.tables.commands import Join
from bot.tables.lobby import COMPUTER_NAMES
from bot.tables.opening import Opening, set_up
from bot.tables.public import Status
from bot.tables.table import AnyTable
from bot.ui import house_rules
from bot.ui.language import N_, _
from bot.ui.presenter import AnyPresenter
from bot.ui.text import level_word

Timer: TypeAlias = app_commands.Range[int, 0, LONGEST_TIMER]
Computers: TypeAlias = app_commands.Range[int, 0, len(COMPUTER_NAMES)]

OPTIONS = {
    "preset": N_("A ready set of house rules"),
    "timer": N_("Seconds a turn; 0 for no timer"),
    "computers": N_("Play against this many computers; deals at once if that is enough players"),
    "level": N_("How well the computers play"),
    "hints": N_("Allow /hint with two or more people"),
}


def preset_choices(presenter: AnyPresenter) -> list[app_commands.Choice[str]]:
    def words(name: str) -> str:
        preset, minutes = house_rules.preset_name(presenter, name), presenter.minutes[name]
        return _("{preset} (about {minutes} min)", preset=preset, minutes=minutes)

    return [choice(partial(words, name), name) for name in presenter.minutes]


LEVELS = [choice(partial(level_word, level), level.value) for level in Level]


async def open_table(
    request: Request,
    presenter: AnyPresenter,
    given: Mapping[str, Any],
    preset: str | None = None,
    timer: int | None = None,
    computers: int = 0,
    level: str = Level.NORMAL.value,
    hints: bool = False,
) -> None:
    """Opens a table from a command's options. A house rule that was left out is None."""
    game = presenter.game
    if computers >= game.seats[-1]:
        raise Refusal("too_many_computers", most=game.seats[-1] - 1)
    chosen = {name: value for name, value in given.items() if value is not None}
    if not request.guild:
        levels = [Level(level)] * (computers or usual_computers(game))
        rules = house_rules.combine(presenter, {}, preset, chosen)
        opening = private_opening(request, game, rules, levels)
        return await open_private(request, replace(opening, timer=timer or 0))
    settings = await settings_here(request, presenter)
    opening = Opening(
        request.guild,
        request.channel,
        request.user,
        request.name,
        game,
        house_rules.combine(presenter, settings.rules.get(game.key, {}), preset, chosen),
        settings.timer if timer is None else timer,
        settings.chips,
        hints,
        [Level(level)] * computers,
        salt=str(request.interaction.id) if computers + 1 in game.seats else None,
        handle=request.username,
    )
    return await put_up(request, opening)


async def put_up(request: Request, opening: Opening) -> None:
    """Opens a table, and answers with its board."""
    request.wanted = opening
    with request.spending(TABLES), request.holding_board(request.channel):
        request.set_table(table := await request.services.registry.open(opening))
        await request.send_board()
    if table.status is Status.PLAYING:
        await request.send_panel()
    await request.note_seated(table.game_key)


async def sit_down(request: Request, table_id: int, name: str, stake: int | None) -> None:
    """Seats the user. `stake` is what the tapped message said that a seat would cost."""
    table = await request.attend(table_id)
    with request.services.publisher.hold(table, Kind.PANEL, request.user):
        await request.submit(Join(request.user, name, request.username, stake))
        await request.send_panel()
    await request.note_seated(table.game_key)


async def open_in_thread(request: Request, opening: Opening) -> AnyTable:
    """Opens a table in a new thread, after every check: a thread can't be taken back."""
    services, now = request.services, request.now
    permissions.require_threads(request.interaction)
    stake = set_up(0, opening, now, auto_play=False).wallet_stake
    if stake and not await services.wallets.can_pay(opening.guild, opening.host, stake, now):
        balance = (await services.wallets.statement(opening.guild, opening.host, 0, now)).balance
        raise Refusal("cannot_pay", user=opening.host, amount=stake, balance=balance)
    with request.spending(DOUBLE_TAP), services.registry.reserving(opening):
        thread = await _open_thread(request, opening)
    return await services.registry.open(replace(opening, channel=thread))


async def _open_thread(request: Request, opening: Opening) -> int:
    channel = getattr(request.interaction.channel, "parent_id", request.channel)
    with request.for_channel():  # No player's name, which AutoMod could block.
        title = _(request.services.presenters[opening.game.key].title)
    with request.spending(THREADS):
        try:
            return await request.services.api.open_thread(channel, title)
        except Undelivered as error:
            if error.wait:
                raise Refusal("thread_wait", at=request.now + error.wait) from None
            refusal = Refusal("thread_refused", cause=error.cause)
            if error.trouble is not Trouble.TRANSIENT:
                raise refusal from None
    raise refusal  # Discord may have made it all the same, so the budget stays charged.


async def settings_here(request: Request, presenter: AnyPresenter) -> GuildSettings:
    """Returns the server's settings. Raises `Refusal` if this game cannot open here."""
    await permissions.require_fit_channel(request.interaction)
    settings = await request.services.guilds.settings(request.guild)
    require_allowed(settings, presenter, parent_channel_of(request.interaction))
    return settings


def require_allowed(settings: GuildSettings, presenter: AnyPresenter, channel: int) -> None:
    """Raises `Refusal` unless a server allows a game in a channel, and so in its threads."""
    if presenter.game.key in settings.games_off:
        raise Refusal("game_off")
    if settings.channels and channel not in settings.channels:
        raise Refusal("wrong_channel", channels=settings.channels)
