"""What the bot needs in a channel, and what a user needs for an admin's work."""

import discord

from bot.engine.refusal import Refusal
from bot.ui.language import N_, _

NEEDED = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
)
_NAMES = {
    "read_messages": N_("View Channel"),
    "send_messages": N_("Send Messages"),
    "send_messages_in_threads": N_("Send Messages in Threads"),
    "embed_links": N_("Embed Links"),
    "attach_files": N_("Attach Files"),
    "read_message_history": N_("Read Message History"),
}


def invite_link(application: int) -> str:
    return discord.utils.oauth_url(application, permissions=NEEDED)


def missing(held: discord.Permissions, in_thread: bool) -> list[str]:
    """The names, as Discord's settings give them, of what a table would lack."""
    spare = "send_messages" if in_thread else "send_messages_in_threads"
    return [
        _(_NAMES[name])
        for name, needed in NEEDED
        if needed and name != spare and not (getattr(held, name) or held.administrator)
    ]


def is_shut_out(channel: object) -> bool:
    """A board can no longer be kept in this channel. What is not known counts as fine."""
    if isinstance(channel, discord.Thread):
        if channel.locked or channel.parent is None:
            return channel.locked
        channel = channel.parent
    if not isinstance(channel, discord.abc.GuildChannel) or not channel.guild.me:
        return False
    return not channel.permissions_for(channel.guild.me).view_channel


def is_admin(interaction: discord.Interaction) -> bool:
    held = interaction.permissions
    return bool(interaction.guild_id) and (held.administrator or held.manage_guild)


def is_moderator(interaction: discord.Interaction) -> bool:
    return is_admin(interaction) or interaction.permissions.manage_messages


def require_admin(interaction: discord.Interaction) -> None:
    """A server can open any command to anyone, so Discord's own check is not enough."""
    if not is_admin(interaction):
        raise Refusal("admins_only")
