"""The state of Discord, the changes to it, and the events that announce them."""

import copy
import time
from collections.abc import Callable, Iterable
from typing import TypeVar

from discord import Permissions

from . import bodies, payloads
from .bodies import Body
from .changes import PATIENCE, Changes
from .errors import Json
from .gateway import Gateway, Session
from .model import Channel, Emoji, Guild, Message, User, snowflake
from .network import GATEWAY_PATH, Network

T = TypeVar("T")


class World:
    def __init__(self, network: Network, *, shards: int, record: bool) -> None:
        self.network = network
        self.record = record
        self.changes = Changes()
        self.gateway = Gateway(network, self.changes, shards, self._greet, self._find_members)
        self.bot = User("Card Night", bot=True)
        self.owner = User("Owner", admin=True)
        self.application: Json = {}
        self.users: dict[int, User] = {}
        self.guilds: dict[int, Guild] = {}
        self.channels: dict[int, Channel] = {}
        self.emojis: dict[int, Emoji] = {}
        self.versions: list[Message] = []
        self.watchers: list[Callable[[Message], None]] = []

    async def until(self, predicate: Callable[[], T | None], seconds: float = PATIENCE) -> T:
        """Return the predicate's first true value, trying it whenever anything happens."""
        return await self.changes.until(predicate, seconds)

    # Guilds

    def add_guild(self, name: str = "Guild") -> Guild:
        """Add a guild that has the bot. Guilds go to the shards in turn."""
        fresh = snowflake()
        too_late_by = ((fresh >> 22) - len(self.guilds)) % self.gateway.shards
        guild = Guild(name, fresh - (too_late_by << 22))
        self.guilds[guild.id] = guild
        self.invite_bot(guild)
        return guild

    def invite_bot(self, guild: Guild) -> None:
        guild.has_bot = True
        self._announce("GUILD_CREATE", payloads.guild(guild, self.bot, self.owner), guild)

    def remove_bot(self, guild: Guild) -> None:
        self._announce("GUILD_DELETE", {"id": str(guild.id)}, guild)
        guild.has_bot = False

    def begin_outage(self, guild: Guild) -> None:
        self._announce("GUILD_DELETE", {"id": str(guild.id), "unavailable": True}, guild)
        guild.available = False

    def end_outage(self, guild: Guild) -> None:
        guild.available = True
        self._announce("GUILD_CREATE", self._available(guild), guild)

    def grant(self, guild: Guild, *permissions: str) -> None:
        """Set which permissions the bot's role has beyond those that it was invited with."""
        guild.granted = Permissions(**dict.fromkeys(permissions, True)).value
        self._announce_role(guild)

    def add_emoji(self, name: str, image: bytes = b"") -> Emoji:
        emoji = Emoji(name, image)
        self.emojis[emoji.id] = emoji
        return emoji

    # Members. Events under the "members" intent are privileged, so the bot never gets them.

    def leave(self, guild: Guild, user: User) -> None:
        guild.gone.add(user)
        self._announce("GUILD_MEMBER_REMOVE", _about(user, guild), guild, "members")

    def ban(self, guild: Guild, user: User) -> None:
        rights = guild.bot_permissions
        if rights.ban_members or rights.view_audit_log:
            self._announce("GUILD_BAN_ADD", _about(user, guild), guild, "moderation")
        self.leave(guild, user)

    def set_nickname(self, guild: Guild, user: User, nickname: str | None) -> None:
        guild.nicknames[user] = nickname
        data = payloads.member(user, guild) | _about(user, guild)
        self._announce("GUILD_MEMBER_UPDATE", data, guild, "guilds" if user.bot else "members")

    # Channels and threads

    def add_channel(self, guild: Guild, name: str = "cards", *, voice: bool = False) -> Channel:
        return self._add(Channel(name, guild, voice=voice))

    def add_thread(
        self, parent: Channel, name: str = "table", *, private_to: Iterable[User] = ()
    ) -> Channel:
        members = set(private_to)
        return self._add(
            Channel(name, parent.guild, parent, private=bool(members), members=members)
        )

    def add_to_thread(self, thread: Channel, user: User) -> None:
        thread.members.add(user)
        if user.bot:
            self._announce_channel("CREATE", thread)
            self._announce_members(thread, added_members=[payloads.thread_member(user, thread)])

    def remove_from_thread(self, thread: Channel, user: User) -> None:
        thread.members.discard(user)
        if user.bot:
            self._announce_members(thread, removed_member_ids=[str(user.id)])

    def delete_channel(self, channel: Channel) -> None:
        """Delete a thread, or a channel with its threads."""
        assert channel.guild, "A DM cannot be deleted."
        self._announce_channel("DELETE", channel)
        for place in list(channel.guild.channels.values()):
            if channel in (place, place.parent):
                del self.channels[place.id], channel.guild.channels[place.id]
                place.deleted = True
                for message in place.by_id.values():
                    message.deleted = True
                place.by_id.clear()
                place.changes.notify()

    def update_thread(
        self, thread: Channel, *, locked: bool = False, archived: bool = False
    ) -> None:
        """Lock or archive a thread. With neither, it is open again."""
        assert thread.parent, "Only a thread can be locked or archived."
        thread.locked, thread.archived = locked, archived
        self._announce_channel("UPDATE", thread)

    def deny(self, place: Guild | Channel, *permissions: str) -> None:
        """Set which permissions the bot lacks, through its role or a channel's overwrite."""
        assert isinstance(place, Guild) or not place.parent, "A thread follows its parent."
        place.denied = Permissions(**dict.fromkeys(permissions, True)).value
        if isinstance(place, Guild):
            self._announce_role(place)
        else:
            self._announce_channel("UPDATE", place)

    def reopen(self, channel: Channel) -> None:
        """Activity reopens an archived thread, unless it is locked."""
        if channel.archived and not channel.locked:
            self.update_thread(channel)

    # Messages

    def post(self, channel: Channel, **body: object) -> Message:
        """Put a message of the bot's in a channel without the bot."""
        return self.create_message(Message(channel, self.bot), Body(body))

    def create_message(self, message: Message, body: Body | None) -> Message:
        """Show a new message. Only one that reads "thinking…" has no body."""
        if body:
            bodies.write(message, body, self.emojis)
            message.pings = bodies.pings(message.text, body.json.get("allowed_mentions"))
        if not message.only_for:
            self.reopen(message.channel)
        message.channel.by_id[message.id] = message
        self._written("MESSAGE_CREATE", message)
        return message

    def edit_message(self, message: Message, body: Body) -> Message:
        bodies.write(message, body, self.emojis)
        message.edits += 1
        message.written_at = time.time()
        self._written("MESSAGE_UPDATE", message)
        return message

    def delete_message(self, message: Message) -> None:
        """Delete a message, or dismiss an ephemeral one."""
        del message.channel.by_id[message.id]
        message.deleted = True
        self._announce_message("MESSAGE_DELETE", message)

    # Events

    def _greet(self, session: Session) -> None:
        guilds = [each for each in self.guilds.values() if each.has_bot and session.serves(each.id)]
        ready = {
            "v": 10,
            "user": payloads.user(self.bot),
            "application": {"id": str(self.bot.id), "flags": 0},
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
            "session_id": session.id,
            "resume_gateway_url": self.network.url("ws", GATEWAY_PATH),
            "shard": [session.shard, session.shard_count],
        }
        session.dispatch("READY", ready)
        for guild in guilds:
            if guild.available and session.intents.guilds:
                session.dispatch("GUILD_CREATE", self._available(guild))

    def _find_members(self, asked: Json) -> Json | None:
        """By id. Nothing answers for a guild that is out of reach."""
        guild = self.guilds.get(int(asked["guild_id"]))
        if not guild or not (guild.has_bot and guild.available):
            return None
        wanted = set(map(int, asked["user_ids"]))
        found = [one for one in (self.bot, *self.users.values()) if one.id in wanted]
        return {
            "guild_id": str(guild.id),
            "members": [payloads.member(one, guild) for one in found if one not in guild.gone],
            "chunk_index": 0,
            "chunk_count": 1,
            "nonce": asked.get("nonce"),
        }

    def _available(self, guild: Guild) -> Json:
        # Only the presence of this field tells a guild that is back from one just joined.
        return payloads.guild(guild, self.bot, self.owner) | {"unavailable": False}

    def _add(self, channel: Channel) -> Channel:
        assert channel.guild
        self.channels[channel.id] = channel.guild.channels[channel.id] = channel
        self._announce_channel("CREATE", channel, new=True)
        return channel

    def _written(self, event: str, message: Message) -> None:
        if self.record:
            self.versions.append(copy.copy(message))
        for watcher in self.watchers:
            watcher(message)
        self._announce_message(event, message)

    def _announce(self, event: str, data: Json, guild: Guild, intent: str = "guilds") -> None:
        if guild.has_bot and guild.available:
            self.gateway.dispatch(event, data, guild.id, intent)
        self.changes.notify()

    def _announce_role(self, guild: Guild) -> None:
        update = {"guild_id": str(guild.id), "role": payloads.bot_role(guild)}
        self._announce("GUILD_ROLE_UPDATE", update, guild)

    def _announce_members(self, thread: Channel, **change: object) -> None:
        assert thread.guild
        address = {"id": str(thread.id), "guild_id": str(thread.guild.id)}
        data = address | {"member_count": len(thread.members)} | change
        self._announce("THREAD_MEMBERS_UPDATE", data, thread.guild)

    def _announce_channel(self, change: str, channel: Channel, *, new: bool = False) -> None:
        assert channel.guild
        if not channel.parent:
            self._announce(f"CHANNEL_{change}", payloads.channel(channel), channel.guild)
        elif channel.admits_bot:
            data = payloads.channel(channel) | {"newly_created": new}
            self._announce(f"THREAD_{change}", data, channel.guild)

    def _announce_message(self, event: str, message: Message) -> None:
        channel = message.channel
        channel.changes.notify()
        self.changes.notify()
        if message.only_for or not channel.admits_bot:
            return
        address = {"id": str(message.id), "channel_id": str(channel.id)}
        data = address if message.deleted else payloads.message(message)
        if guild := channel.guild:
            self._announce(event, data | {"guild_id": str(guild.id)}, guild, "guild_messages")
        else:
            self.gateway.dispatch(event, data, None, "dm_messages")


def _about(user: User, guild: Guild) -> Json:
    return {"guild_id": str(guild.id), "user": payloads.user(user)}
