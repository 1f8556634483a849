"""Which tables a command could mean."""

import discord

from bot.tables.registry import TableRegistry
from bot.tables.table import AnyTable


def tables_meant(registry: TableRegistry, interaction: discord.Interaction) -> list[AnyTable]:
    """The channel's, or in a DM all of the user's.

    Somebody who was sent to a table from a channel means the latest such table, both in that
    channel and in its threads. Somebody with no seat here means their private tables, but for
    other servers' daily deals.
    """
    user, channel = interaction.user.id, interaction.channel_id or 0
    seating = registry.all_of(user)
    sent_from = {table.home: table for table in seating if table.home}
    if not interaction.guild_id:
        return [table for table in seating if not table.home or sent_from[table.home] is table]
    here = registry.in_channel(channel)
    if here and not here.home and here.seat_of(user) is not None:
        return [here]
    if sent := sent_from.get(home_of(interaction)):
        return [sent]
    own = [one for one in seating if one.private and one.guild in (0, interaction.guild_id)]
    return [here] if here and (here.seat_of(user) is not None or not own) else own


def home_of(interaction: discord.Interaction) -> int:
    """Its channel, or for a thread the channel that the thread is in."""
    place = interaction.channel
    return place.parent_id if isinstance(place, discord.Thread) else interaction.channel_id or 0
