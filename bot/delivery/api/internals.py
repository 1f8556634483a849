"""Holds every use of discord.py beyond its public interface. Check them all when upgrading it."""

from typing import Any, TypedDict

import discord
import yarl
from discord import ui
from discord.gateway import DiscordWebSocket

_DISCORDS_OWN_API = discord.http.Route.BASE


class Logins(TypedDict):
    """Counts the day's logins, as Discord's `session_start_limit` does."""

    total: int
    remaining: int
    reset_after: int
    """In milliseconds."""


def use_api(address: str | None) -> None:
    """Sends every request of this process to an address, or with None to Discord's own."""
    discord.http.Route.BASE = address or _DISCORDS_OWN_API


def api_address() -> str:
    return discord.http.Route.BASE


def silence_voice_warnings() -> None:
    """Keeps discord.py from asking for the voice libraries, which the bot has no use for."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


async def find_gateway(client: discord.Client) -> tuple[int, Logins]:
    """Asks the API for its gateway and uses that. Returns the shards and the logins left."""
    shards, gateway, logins = await client.http.get_bot_gateway()
    # discord.py goes back to this address for every new session, whatever the API said.
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(gateway)
    return shards, logins


class FirstAnswer(int):
    """A message's id that an address spells `@original`, the documented name of a first answer."""

    def __format__(self, spec: str) -> str:
        return "@original"


class RawView(ui.LayoutView):
    """Sends components that are written out already. It only draws: the router takes every tap."""

    def __init__(self, components: list[dict[str, Any]]) -> None:
        super().__init__(timeout=None)
        self.stop()
        self._payload = components

    def to_components(self) -> list[dict[str, Any]]:
        return self._payload

    def has_components_v2(self) -> bool:
        return True
