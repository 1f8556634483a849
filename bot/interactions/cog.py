"""Lets cogs take slash commands and controls. Both arrive as a `Request`."""

import inspect
from collections.abc import Awaitable, Callable, Coroutine, Iterable, Iterator
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeAlias, TypeVar, cast

import discord
from discord import app_commands
from discord.ext import commands

from bot.engine.refusal import Refusal
from bot.interactions.request import Request
from bot.interactions.services import Services
from bot.ui.controls import Control
from bot.ui.screens.guide import Topic

Handler: TypeAlias = Callable[[Request, Control], Awaitable[None]]

P = ParamSpec("P")
CogT = TypeVar("CogT", bound="BaseCog")
MethodT = TypeVar("MethodT", bound=Callable[[Any, Request, Control], Awaitable[None]])

in_servers = app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
_ACTION = "__control_action__"
_TAKEN = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class BaseCog(commands.Cog):
    """A subclass is a dataclass of the parts that it uses, which `bot.app` hands it."""

    def controls(self) -> Iterator[tuple[str, Handler]]:
        for name, function in inspect.getmembers(type(self), inspect.isfunction):
            if action := getattr(function, _ACTION, None):
                yield action, getattr(self, name)


def served(
    method: Callable[Concatenate[CogT, Request, P], Awaitable[None]],
) -> Callable[Concatenate[CogT, discord.Interaction, P], Coroutine[Any, Any, None]]:
    """Makes a slash command's callback of a method that takes a request and may refuse it."""

    @wraps(method)
    async def callback(
        cog: CogT, interaction: discord.Interaction, /, *args: P.args, **kwargs: P.kwargs
    ) -> None:
        services = Services.of(interaction)
        if not services.throttle.is_repeat(interaction.id):
            request = Request(services, interaction)
            await request.serve(lambda: method(cog, request, *args, **kwargs))

    return callback


def listed_under(topic: Topic) -> dict[str, Topic]:
    """Returns the `extras` of a command that `/help` names."""
    return {"topic": topic}


def control(action: str) -> Callable[[MethodT], MethodT]:
    """Has the router bring a method every control whose id names this action."""

    def mark(method: MethodT) -> MethodT:
        setattr(method, _ACTION, action)
        return method

    return mark


class Router:
    """Takes every tap and filled form, also on a control that its message no longer has."""

    def __init__(self, services: Services, cogs: Iterable[BaseCog]) -> None:
        self._services = services
        self._handlers = {action: handler for cog in cogs for action, handler in cog.controls()}

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in _TAKEN and not self._services.throttle.is_repeat(interaction.id):
            request = Request(self._services, interaction)
            await request.serve(lambda: self._route(request))

    async def _route(self, request: Request) -> None:
        control = Control.parse(cast(dict[str, Any], request.interaction.data)["custom_id"])
        if control is None or control.action not in self._handlers:
            raise Refusal("unknown_control")
        await self._handlers[control.action](request, control)
