"""The JSON in which Discord describes what it stores."""

from datetime import UTC, datetime

from discord.utils import snowflake_time

from .errors import Json
from .model import EPHEMERAL, Attachment, Channel, Emoji, Guild, Message, User

_LONG_AGO = "2020-01-01T00:00:00+00:00"
_TEXT_CHANNEL, _DM, _VOICE_CHANNEL, _PUBLIC_THREAD, _PRIVATE_THREAD = 0, 1, 2, 11, 12


def user(who: User) -> Json:
    return {
        "id": str(who.id),
        "username": who.name if who.bot else f"user{who.id}",
        "global_name": None if who.bot else who.name,
        "discriminator": "0",
        "avatar": None,
        "bot": who.bot,
    }


def member(who: User, of: Guild) -> Json:
    return {
        "user": user(who),
        "roles": [str(of.bot_role_id)] if who.bot else [],
        "joined_at": _LONG_AGO,
        "nick": of.nicknames.get(who),
        "flags": 0,
    }


def acting_member(who: User, of: Guild) -> Json:
    """A member as an interaction carries it, with their permissions."""
    return member(who, of) | {"permissions": str(who.permissions.value)}


def thread_member(who: User, of: Channel) -> Json:
    return {"id": str(of.id), "user_id": str(who.id), "join_timestamp": _LONG_AGO, "flags": 0}


def emoji(which: Emoji, uploader: User) -> Json:
    return {
        "id": str(which.id),
        "name": which.name,
        "roles": [],
        "user": user(uploader),
        "require_colons": True,
        "managed": False,
        "animated": False,
        "available": True,
    }


def application(bot: User, owner: User) -> Json:
    return {
        "id": str(bot.id),
        "name": bot.name,
        "description": "",
        "icon": None,
        "bot_public": False,
        "bot_require_code_grant": False,
        "owner": user(owner),
        "verify_key": "",
        "flags": 0,
    }


def bot_role(of: Guild) -> Json:
    permissions = str(of.bot_permissions.value)
    return {"id": str(of.bot_role_id), "name": "Bot", "position": 1, "permissions": permissions}


def guild(which: Guild, bot: User, owner: User) -> Json:
    """A GUILD_CREATE. It lists hidden channels, but no thread that is hidden or archived."""
    places = which.channels.values()
    threads = [place for place in places if place.parent and place.admits_bot]
    return {
        "id": str(which.id),
        "name": which.name,
        "owner_id": str(owner.id),
        "member_count": 2,
        "system_channel_id": which.system_channel and str(which.system_channel.id),
        "roles": [{"id": str(which.id), "name": "@everyone", "permissions": "0"}, bot_role(which)],
        "members": [member(bot, which)],
        "channels": [channel(place) for place in places if not place.parent],
        "threads": [channel(thread) for thread in threads if not thread.archived],
    }


def channel(which: Channel) -> Json:
    if which.recipient:
        return {"id": str(which.id), "type": _DM, "recipients": [user(which.recipient)]}
    assert which.guild
    common = {"id": str(which.id), "guild_id": str(which.guild.id), "name": which.name}
    if which.parent:
        bot = next((one for one in which.members if one.bot), None)
        joined = {"member": thread_member(bot, which)} if bot else {}
        return (
            common
            | joined
            | {
                "type": _PRIVATE_THREAD if which.private else _PUBLIC_THREAD,
                "parent_id": str(which.parent.id),
                "owner_id": "0",
                "message_count": len(which.by_id),
                "member_count": 1,
                "thread_metadata": {
                    "archived": which.archived,
                    "locked": which.locked,
                    "auto_archive_duration": 1440,
                    "archive_timestamp": _LONG_AGO,
                },
            }
        )
    denial = {"id": str(which.guild.bot_role_id), "type": 0, "deny": str(which.denied)}
    voice = {"type": _VOICE_CHANNEL, "bitrate": 64000, "user_limit": 0}
    return (
        common
        | (voice if which.voice else {"type": _TEXT_CHANNEL})
        | {
            "position": 0,
            "permission_overwrites": [denial] if which.denied else [],
        }
    )


def attachment(which: Attachment) -> Json:
    return {
        "id": str(which.id),
        "filename": which.filename,
        "description": which.description,
        "size": which.size,
        "url": which.url,
        "proxy_url": which.url,
    }


def message(which: Message) -> Json:
    edited = datetime.fromtimestamp(which.written_at, UTC).isoformat() if which.edits else None
    payload = {
        "id": str(which.id),
        "channel_id": str(which.channel.id),
        "type": 0,
        "author": user(which.author),
        # Other people's words need the message content intent.
        "content": which.content if which.author.bot or which.channel.recipient else "",
        "flags": which.flags | (EPHEMERAL if which.only_for else 0),
        "components": which.components,
        "embeds": which.embeds,
        "attachments": [attachment(each) for each in which.attachments],
        "mentions": [],
        "mention_roles": [],
        "timestamp": snowflake_time(which.id).isoformat(),
        "edited_timestamp": edited,
    }
    if which.nonce:
        payload["nonce"] = which.nonce
    if which.interaction:
        payload["interaction_metadata"] = which.interaction
        payload["webhook_id"] = payload["application_id"] = str(which.author.id)
    return payload


def resolved(values: list[object], place: Channel, viewer: User) -> Json:
    """The details of the users and channels that were picked as options or from a menu."""
    users = [value for value in values if isinstance(value, User)]
    channels = [value for value in values if isinstance(value, Channel)]
    permissions = {"permissions": str(viewer.permissions.value)}
    members = [who for who in users if place.guild and who not in place.guild.gone]
    found = {
        "users": {str(who.id): user(who) for who in users},
        "members": {str(who.id): acting_member(who, place.guild) for who in members},
        "channels": {str(which.id): channel(which) | permissions for which in channels},
    }
    return {"resolved": found} if users or channels else {}
