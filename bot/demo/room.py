"""A simulated server with one channel and one person in it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
import simcord
from simcord.backend.models import Message

from bot.app import CardNight, create_bot
from bot.delivery.message import Kind
from bot.delivery.payloads import lay_out
from bot.hosting.settings import Settings
from bot.storage.preferences import Preferences
from bot.ui.screen import GREEN, Block, Button, Screen, buttons, screen
from bot.ui.text import listed, small

START = "demo:"
"""Begins the id of a button that starts a game."""

_COMPUTERS = 2
_SETTLE_SECONDS = 120


class Room:
    def __init__(self, env: simcord.Env, bot: CardNight, name: str) -> None:
        self.env, self.services = env, bot.services
        env.backend.bot_user.name = "Card Night"
        self.guild = env.create_guild("Demo")
        self.channel = self.guild.create_text_channel(
            "cards", topic="Type / for a command, and send it with the arrow. /end stops a game."
        )
        admin = self.guild.create_role("Admin", permissions=discord.Permissions(manage_guild=True))
        self.player = self.guild.add_member(env.create_user(name), roles=[admin])
        self._guide = env.create_user("Demo", bot=True)
        self._menu: int | None = None
        self._menu_is_buried = True

    @property
    def messages(self) -> dict[int, Message]:
        return self.env.backend.messages.get(self.channel.id, {})

    @property
    def panel(self) -> int | None:
        """The message that the player is playing from."""
        return self._message(Kind.PANEL, self.player.id)

    async def start(self, game: str) -> simcord.InteractionResult:
        """Type the command that the menu stands for."""
        if self.services.registry.in_channel(self.channel.id):
            await self.player.slash(self.channel, "end")
        quick = (
            {"preset": "quick"} if "quick" in self.services.presenters[game].game.presets else {}
        )
        return await self.player.slash(self.channel, game, computers=_COMPUTERS, timer=0, **quick)

    def dismiss_replies(self, sparing: int | None) -> None:
        """Private replies push the panel out of view, and the page has no way to dismiss them."""
        if board := self._message(Kind.BOARD):
            spared = (self.panel, sparing)
            for message in list(self.messages.values()):
                if message.is_ephemeral and message.id > board and message.id not in spared:
                    self.env.backend.delete_message(self.channel.id, message.id)

    async def tidy(self) -> None:
        """Whenever no table is open, the menu of games is put up again below the last one."""
        if self.services.registry.in_channel(self.channel.id):
            self._menu_is_buried = True
        elif self._menu_is_buried:
            self._menu_is_buried = False
            self._post_menu()
            await self.env.settle()

    def _message(self, kind: Kind, user: int = 0) -> int | None:
        table = self.services.registry.in_channel(self.channel.id)
        handle = table and self.services.publisher.messages_of(table).message(kind, user).handle
        return handle.message if handle else None

    def _post_menu(self) -> None:
        backend, first = self.env.backend, self._menu is None
        if self._menu is not None and self._menu in self.messages:
            backend.delete_message(self.channel.id, self._menu)
        view, _ = lay_out(self._welcome() if first else self._another())
        self._menu = backend.create_message(
            self.channel.id,
            self._guide.id,
            components=[item.to_component_dict() for item in view.children],
            flags=discord.MessageFlags(components_v2=True).value,
        ).id

    def _welcome(self) -> Screen:
        games: list[Block] = []
        commands = [f"`/{key}`" for key in self.services.presenters]
        for key, presenter in self.services.presenters.items():
            games += (f"### {presenter.title}\n{presenter.blurb}", buttons(self._button(key)))
        return screen(
            "## Card Night\nPick a quick game against two computers.",
            *games,
            small(
                f"Or type {listed(commands, 'or')} for a lobby with house rules.",
                "This is the real bot, on SimCord's pretend Discord. `/help` lists its commands.",
            ),
        )

    def _another(self) -> Screen:
        return screen("Another game?", buttons(*map(self._button, self.services.presenters)))

    def _button(self, game: str) -> Button:
        return Button(f"Play {self.services.presenters[game].title}", START + game, GREEN)


@asynccontextmanager
async def open_room(name: str = "Guest") -> AsyncIterator[Room]:
    """Its database is thrown away afterwards."""
    with TemporaryDirectory(prefix="cardnight-demo-") as folder:
        # `model_construct` reads neither the environment nor `.env`.
        bot = create_bot(Settings.model_construct(database=Path(folder, "demo.db")))
        env = simcord.Env(bot, settle_timeout=_SETTLE_SECONDS)
        await env.start()
        try:
            room = Room(env, bot, name)
            await env.settle()
            # The page shows one channel: no DM would be seen, and a ping would move the panel.
            await bot.services.preferences.keep(
                room.player.id, Preferences(no_dms=True, no_pings=True)
            )
            yield room
        finally:
            await env.shutdown()
