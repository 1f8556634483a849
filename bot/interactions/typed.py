"""Serves typed moves: finds the table that is meant, makes the move, and suggests one."""

from collections.abc import Sequence
from contextlib import suppress

import discord
from discord import app_commands

from bot.engine.folding import fold
from bot.engine.game import Move
from bot.engine.notation import MAX_LENGTH, read, read_rank, read_suit
from bot.engine.refusal import Refusal
from bot.interactions.finding import candidate_tables
from bot.interactions.request import Request
from bot.interactions.services import Services
from bot.tables.commands import Type
from bot.tables.public import Status
from bot.tables.step import step
from bot.tables.table import AnyTable
from bot.tables.views import public
from bot.ui.controls import control_id
from bot.ui.language import _
from bot.ui.presenter import Typed
from bot.ui.screen import BLUE, MENU_OPTIONS, RED, Button, buttons, screen
from bot.ui.stage import Stage
from bot.ui.text import dotted, tidy

_ABOUT_THE_TYPING = ("unreadable", "unreadable_rank", "unreadable_suit", "two_readings", "too_long")
"""Any other refusal is about one table, which may not be the one that was meant."""


async def make_move(request: Request, typed: Typed) -> None:
    tables, typed = request.candidates(), without_notes(typed)
    if len(tables) > 1:
        tried = [(table, _try(request, table, typed)) for table in tables]
        takers = [(table, move) for table, move in tried if isinstance(move, Move)]
        if len(takers) > 1:
            choices = [
                Stage.of(public(one)).move(_label(request, one), move, BLUE) for one, move in takers
            ]
            cautions = (_caution(request, one, move) for one, move in takers)
            return await _ask(request, choices, *cautions)
        if takers:
            tables = [takers[0][0]]
        elif not all(str(refusal) in _ABOUT_THE_TYPING for _, refusal in tried):
            raise Refusal("no_table_takes", channels=[table.channel for table in tables])

    table = await (request.attend(tables[0].id) if tables else request.table_here())
    move = _parse(request, table, typed)
    seat = seat_in_game(table, request.user)
    if caution := _caution(request, table, move):
        go_on = Stage.of(public(table)).move(_("Do it anyway"), move, RED)
        back = Button(_("My hand"), control_id("refresh", table.id))
        return await request.pop_up(screen(caution, buttons(go_on, back)))
    table = await request.submit(Type(request.user, move, request.sent))
    request.services.publisher.pick(table, request.user, None)
    receipt = request.presenter(table).receipt(move, table.game.view(table.state, seat))
    return await request.confirm(receipt)


async def one_table(request: Request, action: str, tables: Sequence[AnyTable]) -> AnyTable | None:
    """Finds the table that is meant, or asks by buttons with this action and returns None."""
    if len(tables) > 1:
        await _ask(
            request, [Button(_label(request, one), control_id(action, one.id)) for one in tables]
        )
        return None
    return await (request.attend(tables[0].id) if tables else request.table_here())


def seat_in_game(table: AnyTable, user: int) -> int:
    seat = table.seat_of(user)
    if table.status is Status.LOBBY:
        raise Refusal("not_seated" if seat is None else "not_dealt")
    if seat is None:
        raise Refusal("outsider")
    return seat


def suggestions(
    interaction: discord.Interaction, option: str, typed: Typed
) -> list[app_commands.Choice[str]]:
    services, user, typed = Services.of(interaction), interaction.user.id, without_notes(typed)
    text = (typed.claim if option == "claim" else typed.cards) or ""
    found: dict[str, str] = {}
    for table in candidate_tables(services.registry, interaction):
        with suppress(Refusal):
            view = table.game.view(table.state, seat_in_game(table, user))
            for label, value in services.presenters[table.game_key].suggest(option, typed, view):
                found.setdefault(value, label)
    return [
        app_commands.Choice(name=label, value=value)
        for value, label in found.items()
        if _matches(text[:MAX_LENGTH], label, value)
    ][:MENU_OPTIONS]


def without_notes(typed: Typed) -> Typed:
    """Drops what follows a raised dot, as a phone may send a suggestion's label."""
    cards, claim = (text.partition(" · ")[0] for text in (typed.cards, typed.claim or ""))
    return Typed(typed.verb, cards, None if typed.claim is None else claim)


def _matches(text: str, label: str, value: str) -> bool:
    """Says whether what has been typed is the start of a suggestion, in any spelling."""
    start, *offers = ("".join(map(fold, one.split())) for one in (text, label, value))
    if any(offer.startswith(start) for offer in offers):
        return True
    with suppress(Refusal):
        return read_rank(text) == read_rank(value)
    with suppress(Refusal):
        offered = read(value)
        return all(
            any(one.rank == card.rank and one.suit in (None, card.suit) for card in offered)
            for one in read(text)
        )
    # Finns and Turks name the suit first.
    with suppress(Refusal):
        return {card.suit for card in read(value)} == {read_suit(text)}
    return False


def _parse(request: Request, table: AnyTable, typed: Typed) -> Move:
    seat = seat_in_game(table, request.user)
    if seat not in table.game.still_in(table.state):
        raise Refusal("already_out")
    view = table.game.view(table.state, seat)
    if typed.cards and not view.hand:
        raise Refusal("no_cards")
    return request.presenter(table).parse(typed, view)


def _caution(request: Request, table: AnyTable, move: Move) -> str:
    view = table.game.view(table.state, seat_in_game(table, request.user))
    caution = request.presenter(table).caution(move, view)
    return caution and f"⚠️ {caution}"


def _try(request: Request, table: AnyTable, typed: Typed) -> Move | Refusal:
    try:
        move = _parse(request, table, typed)
        step(table, Type(request.user, move, request.sent), request.now)
    except Refusal as refusal:
        return refusal
    return move


def _label(request: Request, table: AnyTable) -> str:
    channel = request.services.client.get_channel(table.channel)
    name = tidy(getattr(channel, "name", ""))
    place = f"#{name}" if name else _("table {table}", table=table.id)
    if own_name := request.extras(table).name:
        server = request.services.client.get_guild(table.guild)
        place = dotted(own_name, tidy(server.name) if server else "")
    return dotted(_(request.presenter(table).title), place)


async def _ask(request: Request, choices: Sequence[Button], *cautions: str) -> None:
    await request.reply.private(screen(_("Which table do you mean?"), *cautions, buttons(*choices)))
