"""The loopback Discord: a world, served on a free port."""

import secrets
from typing import Self

from aiohttp import web

from .bot_routes import BotRoutes
from .commands import Commands
from .emoji_routes import EmojiRoutes
from .faults import Faults
from .interactions import Interactions
from .limits import Limits
from .member_routes import MemberRoutes
from .model import Channel
from .network import API_PATH, GATEWAY_PATH, HOST, Network
from .people import Person
from .rest import Rest
from .token_routes import TokenRoutes
from .traffic import Traffic
from .world import World


class Loopback(World):
    def __init__(
        self,
        *,
        shards: int = 1,
        latency: float = 0.0,
        rate_limits: bool = True,
        record: bool = True,
    ) -> None:
        token = f"loopback.{secrets.token_hex(3)}.{secrets.token_hex(16)}"
        super().__init__(Network(token, latency), shards=shards, record=record)
        self.commands = Commands(self.bot.id)
        self.interactions = Interactions(self)
        self.limits = Limits(enabled=rate_limits)
        self.faults = Faults()
        self.traffic = Traffic(record=record)
        routes = TokenRoutes(self, self.interactions).routes()
        self._bot_routes = BotRoutes(self, self.commands)
        routes += self._bot_routes.routes()
        routes += MemberRoutes(self).routes() + EmojiRoutes(self).routes()
        self._rest = Rest(self, routes, self.limits, self.faults, self.traffic, self._locate)
        self._crashes: list[Exception] = []

    async def __aenter__(self) -> Self:
        server = web.Server(self._serve, access_log=None)
        self._runner = web.ServerRunner(server, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, HOST, 0, backlog=4096).start()
        self.network.port = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *_: object) -> None:
        self.gateway.drop()
        await self._runner.cleanup()
        if self._crashes:
            raise ExceptionGroup("The loopback Discord could not serve a call.", self._crashes)

    @property
    def api_url(self) -> str:
        return self.network.url("http", API_PATH)

    @property
    def gateway_url(self) -> str:
        return self.network.url("ws", GATEWAY_PATH)

    @property
    def token(self) -> str:
        return self.network.token

    def add_person(self, name: str, *, admin: bool = False, dms_open: bool = True) -> Person:
        """Add someone who is a member of every guild."""
        person = Person(name, self, self.commands, self.interactions)
        person.admin, person.dms_open = admin, dms_open
        self.users[person.id] = person
        self.channels[person.dm.id] = person.dm
        return person

    def forget_nonces(self) -> None:
        """As Discord does after a few minutes."""
        self._bot_routes.nonces.clear()

    def _locate(self, ids: dict[str, str]) -> Channel | None:
        if interaction := self.interactions.by_token.get(ids.get("token", "")):
            return interaction.channel
        return self.channels.get(int(ids.get("channel", 0)))

    async def _serve(self, request: web.BaseRequest) -> web.StreamResponse:
        try:
            if request.path.rstrip("/") == GATEWAY_PATH:
                return await self.gateway.serve(request)
            return await self._rest.serve(request)
        except ConnectionError:
            return web.Response(status=400)  # The bot died while sending.
        except Exception as error:
            # A bot would shrug this off as one more 5xx, so it is raised again at the end.
            self._crashes.append(error)
            return web.Response(status=501)
