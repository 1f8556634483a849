"""The routes that tell who is in a guild or a thread, and that join a thread."""

from . import payloads
from .bot_routes import reachable
from .errors import ApiError, Json
from .model import Channel, User
from .request import Request, Route
from .world import World


class MemberRoutes:
    def __init__(self, world: World) -> None:
        self._world = world

    def routes(self) -> list[Route]:
        in_thread = "/channels/{channel}/thread-members/{user}"
        return [
            Route("GET", "/guilds/{guild}/members/{user}", self._get_member),
            Route("GET", in_thread, self._get_thread_member),
            Route("PUT", in_thread, self._add_to_thread),
            Route("DELETE", "/channels/{channel}/thread-members/@me", self._leave_thread),
        ]

    def _get_member(self, request: Request) -> Json:
        guild = self._world.guilds.get(int(request.ids["guild"]))
        if not guild or not guild.has_bot:
            raise ApiError(10004)
        if not guild.available:
            raise ApiError(status=503)
        user = self._user(request)
        if user in guild.gone:
            raise ApiError(10007)
        return payloads.member(user, guild)

    def _get_thread_member(self, request: Request) -> Json:
        thread, user = _thread(request), self._user(request)
        if user not in thread.members:
            raise ApiError(10007)
        return payloads.thread_member(user, thread)

    def _add_to_thread(self, request: Request) -> None:
        thread, user = _active_thread(request), self._user(request)
        if not (user.bot or thread.bot_permissions.send_messages_in_threads):
            raise ApiError(50013)
        self._world.add_to_thread(thread, user)

    def _leave_thread(self, request: Request) -> None:
        self._world.remove_from_thread(_active_thread(request), self._world.bot)

    def _user(self, request: Request) -> User:
        wanted, bot = request.ids["user"], self._world.bot
        user = bot if wanted in ("@me", str(bot.id)) else self._world.users.get(int(wanted))
        if not user:
            raise ApiError(10013)
        return user


def _thread(request: Request) -> Channel:
    thread = reachable(request)
    if not thread.parent:
        raise ApiError(50024)
    return thread


def _active_thread(request: Request) -> Channel:
    thread = _thread(request)
    if thread.archived:
        raise ApiError(50083)
    return thread
