"""Adds buttons for what would work to the refusals of a taken channel, or an empty one."""

from dataclasses import replace

import discord

from bot.engine.game import Level
from bot.engine.refusal import Refusal
from bot.interactions.services import Services
from bot.tables.latecomers import has_seen_a_hand
from bot.tables.opening import Opening
from bot.tables.public import Status
from bot.tables.table import AnyTable
from bot.tables.views import public
from bot.ui import house_rules
from bot.ui.presenter import AnyPresenter
from bot.ui.refusals import LEAD_HOME
from bot.ui.screen import Block, Button, buttons
from bot.ui.screens.home import home_button
from bot.ui.screens.latecomers import other_tables, seat_offers, thread_button
from bot.ui.screens.lobby import join_button
from bot.ui.screens.table import watch_button

_NO_SEAT = (
    "outsider",
    "already_dealt",
    "table_full",
    "seats_held",
    "no_computer_there",
    "seen_a_hand",
)
_LONGEST_ENCODED = 70
"""What is left of a custom id."""


def offers(
    services: Services,
    interaction: discord.Interaction,
    refusal: Refusal,
    table: AnyTable | None,
    wanted: Opening | None,
) -> list[Block]:
    """Returns the buttons for a refusal. `wanted` is the table that the user tried to open."""
    user = interaction.user.id
    if refusal.reason in LEAD_HOME:
        return [buttons(home_button())]
    if refusal.reason == "table_here":
        table = services.registry.in_channel(interaction.channel_id or 0)
    elif refusal.reason not in _NO_SEAT or not table or table.seat_of(user) is not None:
        return []
    if not (table and table.is_open and interaction.guild_id):
        return []
    known, choices = public(table), list[Button]()
    invitation = ""
    if table.seat_of(user) is None:
        invitation = services.publisher.extras(table, user).invitation
        newcomer = not has_seen_a_hand(table, user)
        if refusal.reason == "table_here" and table.status is Status.LOBBY:
            choices.append(join_button(known))
        choices += seat_offers(known, newcomer)
        choices += [watch_button(known)] * (newcomer and table.status is Status.PLAYING)
    if wanted or not table.terms.closed_seats:
        game = services.presenters[table.game_key].game
        same = Opening(0, 0, user, "", game, table.rules, table.timer, table.wallets, table.hints)
        wanted = wanted or same
        stake = 0 if wanted.computers or not wanted.wallets else wanted.game.stake(wanted.rules)
        choices.insert(0, thread_button(table.id, encode_opening(wanted), stake))
    return [invitation, tables_nearby(interaction), buttons(*choices)]


def tables_nearby(interaction: discord.Interaction) -> str:
    """Lists the other tables of this channel and of its public threads."""
    services = Services.of(interaction)

    def channel_of(place: int) -> int:
        thread = services.client.get_channel(place)
        is_open_to_all = isinstance(thread, discord.Thread) and not thread.is_private()
        return getattr(thread, "parent_id", place) if is_open_to_all else place

    here = interaction.channel_id or 0
    channel = getattr(interaction.channel, "parent_id", here)
    tables = services.registry.in_guild(interaction.guild_id or 0)
    others = [
        public(one) for one in tables if one.channel != here and channel_of(one.channel) == channel
    ]
    return other_tables(others, services.presenters)


def encode_opening(opening: Opening) -> str:
    """Encodes an opening for a button: `leader.60.2.hard.0.1.`, then each house rule."""
    level = opening.computers[0] if opening.computers else Level.NORMAL
    table = (opening.timer, len(opening.computers), level, opening.hints, opening.wallets)
    values = (opening.game.key, *table, *opening.rules.model_dump().values())
    encoded = ".".join(str(int(one) if isinstance(one, bool) else one) for one in values)
    if len(encoded) > _LONGEST_ENCODED:
        return encoded[:_LONGEST_ENCODED].rpartition(".")[0]
    return encoded


def decode_opening(encoded: str, presenter: AnyPresenter, opening: Opening) -> Opening:
    timer, computers, level, hints, wallets, *values = encoded.split(".")[1:]
    given = zip(presenter.game.rules_type.model_fields, values, strict=False)
    rules = {name: None if value == str(None) else value for name, value in given}
    return replace(
        opening,
        rules=house_rules.combine(presenter, rules, None, {}),
        timer=int(timer),
        computers=[Level(level)] * int(computers),
        hints=hints == "1",
        wallets=opening.wallets and wallets == "1",
    )
