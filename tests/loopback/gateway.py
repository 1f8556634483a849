"""The gateway: sessions, events, resuming, and the ways a connection breaks."""

import asyncio
import contextlib
import json
import math
import secrets
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field

from aiohttp import WSMsgType, web
from discord import Intents

from .changes import Changes
from .errors import Json
from .network import Network, reset

_HEARTBEAT, _IDENTIFY, _RESUME, _RECONNECT, _INVALID_SESSION, _HELLO, _ACK = 1, 2, 6, 7, 9, 10, 11
_REQUEST_MEMBERS = 8
_AUTHENTICATION_FAILED = 4004
_REPLAYABLE_EVENTS = 5000
_PRIVILEGED = Intents(members=True, presences=True, message_content=True)


class Connection:
    """One socket. Frames leave in order, each after the network's delay."""

    def __init__(self, request: web.BaseRequest, network: Network) -> None:
        self.request = request
        self.socket = web.WebSocketResponse(compress=False)
        self.session: Session | None = None
        self.silent = False
        self._network = network
        self._outbox: asyncio.Queue[tuple[float, str | int]] = asyncio.Queue()

    def send(self, frame: str | int) -> None:
        """Queue a text frame, or a close code."""
        if not self.silent:
            self._outbox.put_nowait((time.monotonic() + self._network.latency / 2, frame))

    def send_op(self, op: int, data: object = None) -> None:
        self.send(json.dumps({"op": op, "d": data}))

    async def deliver(self) -> None:
        with contextlib.suppress(ConnectionError):
            while True:
                due, frame = await self._outbox.get()
                if (wait := due - time.monotonic()) > 0:
                    await asyncio.sleep(wait)
                if isinstance(frame, int):
                    await self.socket.close(code=frame)
                else:
                    await self.socket.send_str(frame)


@dataclass(eq=False)
class Session:
    """One IDENTIFY. It outlives its connection and keeps events for a RESUME."""

    shard: int
    shard_count: int
    intents: Intents
    connection: Connection | None = field(repr=False)
    id: str = field(default_factory=lambda: secrets.token_hex(16))
    sequence: int = 0
    sent: deque[str] = field(default_factory=lambda: deque(maxlen=_REPLAYABLE_EVENTS), repr=False)

    def serves(self, guild_id: int | None) -> bool:
        return ((guild_id or 0) >> 22) % self.shard_count == self.shard

    def dispatch(self, event: str, data: Json) -> None:
        self.sequence += 1
        frame = json.dumps({"op": 0, "t": event, "s": self.sequence, "d": data})
        self.sent.append(frame)
        if self.connection:
            self.connection.send(frame)


class Gateway:
    def __init__(
        self,
        network: Network,
        changes: Changes,
        shards: int,
        greet: Callable[[Session], None],
        find_members: Callable[[Json], Json | None],
    ) -> None:
        self.shards = shards
        self.heartbeat_interval = 41.25
        self.identifies: list[Session] = []
        self.resumes = 0
        self.refusals = 0
        self.member_requests = 0
        self.close_codes: list[int] = []
        self._network = network
        self._changes = changes
        self._greet = greet
        self._find_members = find_members
        self._sessions: dict[str, Session] = {}
        self._connections: set[Connection] = set()
        self._refuse_until = 0.0

    @property
    def connected(self) -> bool:
        """Whether every shard has a session on an open socket."""
        return self.connected_since(0)

    def connected_since(self, identifies: int) -> bool:
        """The same, counting no session among the first `identifies`."""
        live = [session for session in self.identifies[identifies:] if session.connection]
        return bool(live) and len({session.shard for session in live}) == live[-1].shard_count

    @property
    def privileged_intents(self) -> set[str]:
        """The privileged intents that any session has asked for."""
        asked = (session.intents & _PRIVILEGED for session in self.identifies)
        return {name for intents in asked for name, wanted in intents if wanted}

    def dispatch(self, event: str, data: Json, guild_id: int | None, intent: str = "") -> None:
        for session in self._sessions.values():
            if session.serves(guild_id) and (not intent or getattr(session.intents, intent)):
                session.dispatch(event, data)

    def ask_to_reconnect(self) -> None:
        """Send op 7. Events wait for the RESUME."""
        for connection in self._detach_all():
            connection.send_op(_RECONNECT)

    def invalidate(self) -> None:
        """Forget every session. Events are lost until the next IDENTIFY."""
        self._sessions.clear()
        for connection in self._detach_all():
            connection.send_op(_INVALID_SESSION, False)

    def close(self, code: int) -> None:
        """Close every socket with a code: 4000 invites a RESUME, 4004 is a revoked token."""
        for connection in self._detach_all():
            connection.send(code)

    def drop(self) -> None:
        """Cut every socket without a word. Events wait for the RESUME."""
        for connection in self._detach_all():
            reset(connection.request)

    def go_silent(self) -> None:
        """Leave every socket open but carry nothing on it. Events wait for the RESUME."""
        for connection in self._detach_all():
            connection.silent = True

    def refuse(self, seconds: float = math.inf) -> None:
        """Drop every socket and answer new ones with 503, for a time or until `accept`."""
        self._refuse_until = time.monotonic() + seconds
        self.drop()

    def accept(self) -> None:
        self._refuse_until = 0.0

    async def serve(self, request: web.BaseRequest) -> web.StreamResponse:
        if time.monotonic() < self._refuse_until:
            self.refusals += 1
            self._changes.notify()
            return web.Response(status=503)
        connection = Connection(request, self._network)
        await connection.socket.prepare(request)
        self._connections.add(connection)
        delivery = asyncio.create_task(connection.deliver())
        connection.send_op(_HELLO, {"heartbeat_interval": self.heartbeat_interval * 1000})
        try:
            while (frame := await connection.socket.receive()).type is WSMsgType.TEXT:
                self._receive(connection, json.loads(frame.data))
                self._changes.notify()
            if frame.type is WSMsgType.CLOSE:
                self.close_codes.append(frame.data)
                if connection.session and frame.data in (1000, 1001):
                    self._sessions.pop(connection.session.id, None)
        finally:
            delivery.cancel()
            self._connections.discard(connection)
            self._detach(connection)
        return connection.socket

    def _receive(self, connection: Connection, frame: Json) -> None:
        op, data = frame["op"], frame["d"]
        if connection.silent:
            return
        if op == _HEARTBEAT:
            connection.send_op(_ACK)
        elif op in (_IDENTIFY, _RESUME) and data["token"] != self._network.token:
            connection.send(_AUTHENTICATION_FAILED)
        elif op == _IDENTIFY:
            self._identify(connection, data)
        elif op == _RESUME:
            self._resume(connection, data)
        elif op == _REQUEST_MEMBERS and connection.session:
            self.member_requests += 1
            if chunk := self._find_members(data):
                connection.session.dispatch("GUILD_MEMBERS_CHUNK", chunk)

    def _identify(self, connection: Connection, data: Json) -> None:
        shard, shard_count = data.get("shard", (0, 1))
        for old in list(self._sessions.values()):
            if old.shard == shard and not old.connection:
                del self._sessions[old.id]
                old.sent.clear()
        session = Session(shard, shard_count, Intents(data["intents"]), connection)
        connection.session = self._sessions[session.id] = session
        self.identifies.append(session)
        self._greet(session)

    def _resume(self, connection: Connection, data: Json) -> None:
        session = self._sessions.get(data["session_id"])
        if not session or (missed := session.sequence - data["seq"]) > len(session.sent):
            connection.send_op(_INVALID_SESSION, False)
            return
        if session.connection:
            self._detach(session.connection)
        connection.session, session.connection = session, connection
        for frame in list(session.sent)[len(session.sent) - missed :]:
            connection.send(frame)
        session.dispatch("RESUMED", {})
        self.resumes += 1

    def _detach(self, connection: Connection) -> None:
        if connection.session:
            connection.session.connection = None
            connection.session = None
        self._changes.notify()

    def _detach_all(self) -> set[Connection]:
        for connection in self._connections:
            self._detach(connection)
        return self._connections
