"""Lists the moments at which the core calls the features, which it knows nothing else of."""

from collections.abc import Awaitable, Callable, Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import TYPE_CHECKING, Protocol

import discord

from bot.ui.pictures.scenes import Honour
from bot.ui.screen import Screen
from bot.ui.screens.admin import Listing
from bot.ui.screens.home import Door

if TYPE_CHECKING:
    from bot.interactions.request import Request


class Intent(Enum):
    """Says what a request that no table has taken was for."""

    JOIN = auto()
    LEAVE = auto()
    HAND = auto()
    OTHER = auto()


class Series(Protocol):
    """Lets `/admin end` reach a feature's numbered series of tables."""

    def channels_in(self, guild: int) -> Mapping[int, int]:
        """Returns the channel of each of a server's series, by number."""

    def running_in(self, channel: int) -> int | None: ...

    async def end(self, request: "Request", number: int) -> None:
        """Ends one and logs that, or asks whether they mean it. Either answers the request."""


@dataclass
class Hooks:
    opening: list[Callable[[], Awaitable[None]]] = field(default_factory=list)
    """At the start, once the tables are loaded."""
    closing: list[Callable[[], None]] = field(default_factory=list)
    seated: list[Callable[["Request", str], Awaitable[None]]] = field(default_factory=list)
    """When somebody has sat down at a game, with its key."""
    no_table: list[Callable[["Request", Intent], Awaitable[bool]]] = field(default_factory=list)
    """When there is no table to take a request. One may answer it, and say so, or refuse it."""
    samples: list[Callable[[], Iterable[tuple[str, Screen]]]] = field(default_factory=list)
    """For `/admin check`: each gives one screen of every kind that a feature has, by name."""
    doors: list[Callable[[int, discord.User | discord.Member | None], Door]] = field(
        default_factory=list
    )
    """For the home screen, by server and reader. A DM's server is 0, a welcome's reader None."""
    honours: list[Callable[[int, int], Awaitable[Iterable[Honour]]]] = field(default_factory=list)
    """For a player's page, by server and user."""
    may_stay: list[Callable[[int], Awaitable[bool]]] = field(default_factory=list)
    """Before a server that has added the bot is welcomed."""
    listings: list[Callable[[int], Awaitable[Listing]]] = field(default_factory=list)
    """For `/admin tables`, by server."""
    series: Series | None = None
    teach: Callable[["Request", str], Awaitable[None]] | None = None
    """Opens the lesson of the game with this key."""
