"""Finds the tables that a command could mean."""

import discord

from bot.tables.registry import TableRegistry
from bot.tables.table import AnyTable


def candidate_tables(registry: TableRegistry, interaction: discord.Interaction) -> list[AnyTable]:
    """Returns the channel's table, or in a DM all of the user's.

    Somebody at a table with a parent channel means their latest such table, both in that channel
    and in its threads. Somebody with no seat here means their private tables, but for those that
    belong to other servers.
    """
    user, theirs = interaction.user.id, registry.all_of(interaction.user.id)
    latest_under = {one.terms.parent_channel: one for one in theirs if one.terms.parent_channel}
    if not interaction.guild_id:
        return [one for one in theirs if latest_under.get(one.terms.parent_channel, one) is one]
    here = registry.in_channel(interaction.channel_id or 0)
    seated_here = here is not None and here.seat_of(user) is not None
    if here and seated_here and not here.terms.parent_channel:
        return [here]
    if latest := latest_under.get(parent_channel_of(interaction)):
        return [latest]
    private = [one for one in theirs if one.is_private and one.guild in (0, interaction.guild_id)]
    return [here] if here and (seated_here or not private) else private


def parent_channel_of(interaction: discord.Interaction) -> int:
    """Returns an interaction's channel, or for a thread the channel that the thread is in."""
    place = interaction.channel
    return place.parent_id if isinstance(place, discord.Thread) else interaction.channel_id or 0
