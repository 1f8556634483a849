"""The routes that the bot's own token opens."""

import time
from typing import Any, cast

from . import payloads
from .commands import Commands
from .errors import ApiError, Json, require, require_length
from .model import Channel, Message
from .network import GATEWAY_PATH
from .request import Request, Route
from .world import World

_NONCE_LIFETIME = 180.0
_DAILY_LOGINS = 1000
_PUBLIC_THREAD = 11


def reachable(request: Request) -> Channel:
    """The channel that the path names, if the bot's own token opens it."""
    channel = request.place
    if not channel or channel.deleted:
        raise ApiError(10003)
    if channel.guild and not channel.guild.available:
        raise ApiError(status=503)
    if not channel.admits_bot:
        raise ApiError(50001)
    return channel


def require_editable(channel: Channel) -> None:
    if channel.archived:
        raise ApiError(50083)
    if channel.locked:
        raise ApiError(160005)


class BotRoutes:
    def __init__(self, world: World, commands: Commands) -> None:
        self._world = world
        self._commands = commands
        self.nonces: dict[tuple[int, str], tuple[float, Message]] = {}

    def routes(self) -> list[Route]:
        return [
            Route("PATCH", "/channels/{channel}/messages/{message}", self._edit),
            Route("POST", "/channels/{channel}/messages", self._send),
            Route("DELETE", "/channels/{channel}/messages/{message}", self._delete),
            Route("GET", "/channels/{channel}/messages/{message}", self._get_message),
            Route("GET", "/channels/{channel}/messages", self._history),
            Route("GET", "/channels/{channel}", self._get_channel),
            Route("PATCH", "/channels/{channel}", self._archive_thread),
            Route("POST", "/channels/{channel}/threads", self._open_thread),
            Route("POST", "/users/@me/channels", self._open_dm),
            Route("DELETE", "/users/@me/guilds/{guild}", self._leave_guild),
            Route("GET", "/users/@me", self._get_me),
            Route("GET", "/oauth2/applications/@me", self._get_application),
            Route("GET", "/gateway/bot", self._get_gateway),
            Route("GET", "/applications/{application}/commands", self._get_commands),
            Route("PUT", "/applications/{application}/commands", self._put_commands),
        ]

    def _get_me(self, _: Request) -> Json:
        return payloads.user(self._world.bot)

    def _get_application(self, _: Request) -> Json:
        return payloads.application(self._world.bot, self._world.owner) | self._world.application

    def _leave_guild(self, request: Request) -> None:
        guild = self._world.guilds.get(int(request.ids["guild"]))
        if not guild or not guild.has_bot:
            raise ApiError(10004)
        self._world.remove_bot(guild)

    def _get_gateway(self, _: Request) -> Json:
        gateway = self._world.gateway
        return {
            "url": self._world.network.url("ws", GATEWAY_PATH),
            "shards": gateway.shards,
            "session_start_limit": {
                "total": _DAILY_LOGINS,
                "remaining": _DAILY_LOGINS - len(gateway.identifies),
                "reset_after": 86_400_000,
                "max_concurrency": 1,
            },
        }

    def _get_commands(self, _: Request) -> list[Json]:
        return list(self._commands.by_name.values())

    def _put_commands(self, request: Request) -> list[Json]:
        self._commands.overwrite(cast(Any, request.body.json))
        return self._get_commands(request)

    def _open_dm(self, request: Request) -> Json:
        """This works for closed DMs too: only sending reveals them."""
        user = self._world.users.get(int(request.body.json["recipient_id"]))
        if not user:
            raise ApiError(10013)
        return payloads.channel(user.dm)

    def _open_thread(self, request: Request) -> Json:
        """Public threads only. A guild must be granted `create_public_threads` first."""
        parent, given = reachable(request), request.body.json
        if parent.parent or parent.voice or not parent.guild:
            raise ApiError(50024)
        require_length(given.get("name"), "name", 1, 100)
        if given.get("type") != _PUBLIC_THREAD:
            raise NotImplementedError("The loopback Discord lets the bot make no private thread.")
        if not parent.bot_permissions.create_public_threads:
            raise ApiError(50013)
        return payloads.channel(self._world.add_thread(parent, given["name"]))

    def _archive_thread(self, request: Request) -> Json:
        thread = reachable(request)
        if not thread.parent or set(request.body.json) != {"archived"}:
            raise NotImplementedError("The loopback Discord lets the bot only archive a thread.")
        self._world.update_thread(thread, archived=request.body.json["archived"])
        return payloads.channel(thread)

    def _get_channel(self, request: Request) -> Json:
        return payloads.channel(reachable(request))

    def _history(self, request: Request) -> list[Json]:
        channel, query = reachable(request), request.query
        limit = int(query.get("limit", 50))
        require(1 <= limit <= 100, "limit", "Must be between 1 and 100.")
        if "around" in query:
            raise NotImplementedError("The loopback Discord has no history around a message.")
        if not channel.bot_permissions.read_message_history:
            return []
        after, before = int(query.get("after", 0)), int(query.get("before", 1 << 64))
        found = [message for message in channel.messages if after < message.id < before]
        page = found[:limit] if "after" in query else found[-limit:]
        return [payloads.message(message) for message in reversed(page)]

    def _get_message(self, request: Request) -> Json:
        message = self._message(request)
        if not message.channel.bot_permissions.read_message_history:
            raise ApiError(50001)
        return payloads.message(message)

    def _send(self, request: Request) -> Json:
        channel, given = reachable(request), request.body.json
        self._require_sendable(channel)
        _require_rights_to_body(channel, request)
        nonce = given.get("nonce")
        if nonce and given.get("enforce_nonce"):
            sent_at, first = self.nonces.get((channel.id, nonce), (0.0, None))
            if first and time.monotonic() - sent_at < _NONCE_LIFETIME:
                if first.deleted:
                    raise ApiError(10008)
                return payloads.message(first)
        message = Message(channel, self._world.bot, nonce=nonce)
        self._world.create_message(message, request.body)
        if nonce:
            self.nonces[channel.id, nonce] = time.monotonic(), message
        return payloads.message(message)

    def _edit(self, request: Request) -> Json:
        message = self._message(request)
        if message.author is not self._world.bot:
            raise ApiError(50005)
        require_editable(message.channel)
        _require_rights_to_body(message.channel, request)
        return payloads.message(self._world.edit_message(message, request.body))

    def _delete(self, request: Request) -> None:
        message = self._message(request)
        if message.author is not self._world.bot:
            raise ApiError(50013)
        self._world.delete_message(message)

    def _message(self, request: Request) -> Message:
        message = reachable(request).by_id.get(int(request.ids["message"]))
        if not message or message.only_for:
            raise ApiError(10008)
        return message

    def _require_sendable(self, channel: Channel) -> None:
        if channel.recipient and not channel.recipient.dms_open:
            raise ApiError(50007)
        guilds = [guild for guild in self._world.guilds.values() if guild.has_bot]
        if channel.recipient and all(channel.recipient in guild.gone for guild in guilds):
            raise ApiError(50278)
        if channel.locked:
            raise ApiError(160005)
        rights = channel.bot_permissions
        if not (rights.send_messages_in_threads if channel.parent else rights.send_messages):
            raise ApiError(50013)


def _require_rights_to_body(channel: Channel, request: Request) -> None:
    if request.body.uploads and not channel.bot_permissions.attach_files:
        raise ApiError(50013)
    if request.body.json.get("embeds") and not channel.bot_permissions.embed_links:
        raise ApiError(50013)
