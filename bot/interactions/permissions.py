"""Checks what the bot needs in a channel, and what a user needs for an admin's work."""

import discord

from bot.delivery.api.errors import Trouble, Undelivered
from bot.delivery.api.transport import calling_discord
from bot.engine.refusal import Refusal
from bot.interactions.members import fetch_member
from bot.ui.language import N_, _

NEEDED = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
)
INVITED_WITH = NEEDED | discord.Permissions(create_public_threads=True, create_events=True)
"""Tables need neither of the two more, which a server that invited the bot earlier may lack."""
_NAMES = {
    # Translators: Discord's own names for permissions, here and below.
    "read_messages": N_("View Channel"),
    "send_messages": N_("Send Messages"),
    "send_messages_in_threads": N_("Send Messages in Threads"),
    "embed_links": N_("Embed Links"),
    "attach_files": N_("Attach Files"),
    "read_message_history": N_("Read Message History"),
    "create_public_threads": N_("Create Public Threads"),
    "connect": N_("Connect"),
}


def invite_link(application: int) -> str:
    return discord.utils.oauth_url(application, permissions=INVITED_WITH)


def missing(held: discord.Permissions, in_thread: bool, in_voice: bool = False) -> list[str]:
    """Names the permissions that a table would lack, as Discord's settings do."""
    spare = "send_messages" if in_thread else "send_messages_in_threads"
    return [
        _(_NAMES[name])
        for name, needed in NEEDED | discord.Permissions(connect=in_voice)
        if needed and name != spare and not (getattr(held, name) or held.administrator)
    ]


def is_shut_out(channel: object) -> bool:
    """Says whether a board can no longer be kept in a channel. In doubt, it can."""
    if isinstance(channel, discord.Thread):
        if channel.locked or channel.parent is None:
            return channel.locked
        channel = channel.parent
    if not isinstance(channel, discord.abc.GuildChannel) or not channel.guild.me:
        return False
    held = channel.permissions_for(channel.guild.me)
    return not held.view_channel or (_is_voice(channel) and not held.connect)


async def require_fit_channel(interaction: discord.Interaction) -> None:
    """Raises `Refusal` if a board could not be kept where this interaction was made."""
    channel, client = interaction.channel, interaction.client
    thread = channel if isinstance(channel, discord.Thread) else None
    if client.is_ready() and client.get_guild(interaction.guild_id or 0) is None:
        raise Refusal("not_installed")
    if names := missing(interaction.app_permissions, thread is not None, _is_voice(channel)):
        raise Refusal("missing_permissions", names=names)
    if thread and thread.locked:
        raise Refusal("thread_locked")
    if thread and thread.is_private() and not interaction.app_permissions.manage_threads:
        # Commands reach the bot here, with its usual permissions, even if it is no member.
        try:
            async with calling_discord():
                await thread.fetch_member(client.user.id if client.user else 0)
        except Undelivered as error:
            if error.trouble is not Trouble.TRANSIENT:  # Otherwise the board will find out.
                raise Refusal("not_in_thread") from None


async def member_who_may_play(channel: object, user: int) -> discord.Member | None:
    """Finds a user in a channel's server, if both they and the bot could play there."""
    is_thread = isinstance(channel, discord.Thread)
    if not isinstance(channel, discord.TextChannel | discord.Thread) or is_shut_out(channel):
        return None
    if isinstance(channel, discord.Thread) and channel.is_private():
        return None
    if missing(channel.permissions_for(channel.guild.me), is_thread):
        return None
    member = await fetch_member(channel.guild, user)
    held = channel.permissions_for(member) if member else discord.Permissions.none()
    return member if held.view_channel and held.use_application_commands else None


def require_fit_to_post(channel: object) -> None:
    """Raises `Refusal` unless this is a text channel in which the bot can post pictures."""
    if not isinstance(channel, discord.TextChannel):
        raise Refusal("text_channel_only")
    if names := missing(channel.permissions_for(channel.guild.me), in_thread=False):
        raise Refusal("missing_permissions", names=names)


def require_threads(interaction: discord.Interaction) -> None:
    """Raises `Refusal`, naming all that must be granted, if tables can't open in threads here.

    A thread has none of its own, but can have one beside it.
    """
    channel = interaction.channel
    parent = channel.parent if isinstance(channel, discord.Thread) else channel
    if not isinstance(parent, discord.TextChannel):
        raise Refusal("no_threads_here")
    held = interaction.app_permissions
    wanted = NEEDED | discord.Permissions(create_public_threads=True)
    if not held.administrator and (lacking := [name for name, on in wanted & ~held if on]):
        raise Refusal("no_threads", names=[_(_NAMES[name]) for name in lacking])


def may_plan_weekly(interaction: discord.Interaction) -> bool:
    held = interaction.permissions
    return is_admin(interaction) or held.create_events or held.manage_events


def _is_voice(channel: object) -> bool:
    """Says whether it is a voice channel, whose chat needs the right to connect."""
    return isinstance(channel, discord.VoiceChannel | discord.StageChannel)


def is_admin(interaction: discord.Interaction) -> bool:
    held = interaction.permissions
    return bool(interaction.guild_id) and (held.administrator or held.manage_guild)


def is_moderator(interaction: discord.Interaction) -> bool:
    return is_admin(interaction) or interaction.permissions.manage_messages


def owners_of(application: discord.AppInfo | None) -> list[int]:
    """Lists an application's owner, or else the members of its team who have accepted."""
    if application is None:
        return []
    if application.team is None:
        return [application.owner.id]
    accepted = discord.TeamMembershipState.accepted
    return [one.id for one in application.team.members if one.membership_state is accepted]


def is_owner(interaction: discord.Interaction) -> bool:
    return interaction.user.id in owners_of(interaction.client.application)


def require_admin(interaction: discord.Interaction) -> None:
    """Refuses all but admins. A server can open any command to anyone."""
    if not is_admin(interaction):
        raise Refusal("admins_only")
