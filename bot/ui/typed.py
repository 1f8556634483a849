"""Typed moves: finding the table that is meant, making the move, and suggesting one."""

from collections.abc import Sequence
from contextlib import suppress

import discord
from discord import app_commands

from bot.engine.game import Move
from bot.engine.notation import MAX_LENGTH, read, read_rank
from bot.engine.refusal import Refusal
from bot.tables.commands import Type
from bot.tables.step import step
from bot.tables.table import AnyTable, Status
from bot.ui.controls import control_id
from bot.ui.house import House
from bot.ui.presenter import Typed
from bot.ui.screen import BLUE, MENU_OPTIONS, Button, Buttons, screen
from bot.ui.stage import Stage
from bot.ui.text import tidy
from bot.ui.visit import Visit


async def make_move(visit: Visit, typed: Typed) -> None:
    tables = visit.candidates()
    if len(tables) > 1:
        tried = [(table, _try(visit, table, typed)) for table in tables]
        takers = [(table, move) for table, move in tried if isinstance(move, Move)]
        if len(takers) > 1:
            return await _ask(
                visit, [Stage.of(one).move(_label(visit, one), move, BLUE) for one, move in takers]
            )
        if takers:
            tables = [takers[0][0]]
        elif len({str(refusal) for _, refusal in tried}) > 1:
            raise Refusal("no_table_takes", channels=[table.channel for table in tables])

    table = await (visit.at(tables[0].id) if tables else visit.table_here())
    move = _parse(visit, table, typed)
    seat = seat_in_game(table, visit.user)
    table = await visit.submit(Type(visit.user, move, visit.sent))
    visit.house.publisher.show_of(table).picks.pop(visit.user, None)
    receipt = visit.presenter(table).receipt(move, table.game.view(table.state, seat))
    return await visit.confirm(receipt)


async def one_table(visit: Visit, action: str, tables: Sequence[AnyTable]) -> AnyTable | None:
    """The table that is meant; None once the user has been asked, by buttons with this action."""
    if len(tables) > 1:
        await _ask(
            visit, [Button(_label(visit, one), control_id(action, one.id)) for one in tables]
        )
        return None
    return await (visit.at(tables[0].id) if tables else visit.table_here())


def seat_in_game(table: AnyTable, user: int) -> int:
    seat = table.seat_of(user)
    if table.status is Status.LOBBY:
        raise Refusal("not_seated" if seat is None else "not_dealt")
    if seat is None:
        raise Refusal("outsider")
    return seat


def suggestions(
    house: House, interaction: discord.Interaction, option: str, typed: Typed
) -> list[app_commands.Choice[str]]:
    user = interaction.user.id
    text = (typed.claim if option == "claim" else typed.cards) or ""
    found: dict[str, str] = {}
    for table in house.hall.seating(user):
        if table.channel == interaction.channel_id or not interaction.guild_id:
            with suppress(Refusal):
                view = table.game.view(table.state, seat_in_game(table, user))
                for label, value in house.presenters[table.game_key].suggest(option, typed, view):
                    found.setdefault(value, label)
    return [
        app_commands.Choice(name=label, value=value)
        for value, label in found.items()
        if _matches(text[:MAX_LENGTH], label, value)
    ][:MENU_OPTIONS]


def _matches(text: str, label: str, value: str) -> bool:
    """What has been typed so far is the start of this suggestion, in any spelling."""
    start = "".join(text.casefold().split())
    if any("".join(one.casefold().split()).startswith(start) for one in (label, value)):
        return True
    with suppress(Refusal):
        return read_rank(text) == read_rank(value)
    with suppress(Refusal):
        offered = read(value)
        return all(
            any(one.rank == card.rank and one.suit in (None, card.suit) for card in offered)
            for one in read(text)
        )
    return False


def _parse(visit: Visit, table: AnyTable, typed: Typed) -> Move:
    view = table.game.view(table.state, seat_in_game(table, visit.user))
    return visit.presenter(table).parse(typed, view)


def _try(visit: Visit, table: AnyTable, typed: Typed) -> Move | Refusal:
    try:
        move = _parse(visit, table, typed)
        step(table, Type(visit.user, move, visit.sent), visit.house.alarms.now())
    except Refusal as refusal:
        return refusal
    return move


def _label(visit: Visit, table: AnyTable) -> str:
    channel = visit.house.client.get_channel(table.channel)
    name = tidy(getattr(channel, "name", ""))
    return f"{visit.presenter(table).title} · {f'#{name}' if name else f'table {table.id}'}"


async def _ask(visit: Visit, choices: Sequence[Button]) -> None:
    await visit.reply.private(screen("Which table do you mean?", Buttons(tuple(choices))))
