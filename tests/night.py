"""An evening on a simulated Discord, with the real bot and a real database file.

Players act only on what their messages show, as people do.
"""

import re
from contextlib import asynccontextmanager

import discord
import simcord
from simcord.components import walk_components

from bot.app import create_bot
from bot.engine.cards import card_name
from bot.hosting.settings import Settings
from bot.ui.controls import Control
from bot.ui.pictures.emoji import EMOJI_CARDS, emoji_name

NAMES = ("Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus")
TEXT, BUTTON, MENU, GALLERY = 10, 2, 3, 12
COMMAND = re.compile(r"</([a-z_ ]+):\d+>")
EMOJIS = {emoji_name(card): card_name(card) for card in EMOJI_CARDS}


def _read_aloud(button):
    card = EMOJIS.get((button.get("emoji") or {}).get("name"))
    return button | {"label": " ".join(filter(None, (button.get("label"), card)))}


class Seen:
    """A message as it is now."""

    def __init__(self, night, channel, message_id):
        self.night, self.channel, self.id = night, channel, message_id

    @property
    def stored(self):
        return self.night.env.backend.get_message(self.channel, self.id)

    @property
    def handle(self):
        return simcord.ResponseMessage(self.night.env, self.stored)

    @property
    def private(self):
        return self.handle.ephemeral

    def parts(self, *types):
        """A card's emoji is read as its name, after the rest of the label."""
        found = (part for part in walk_components(self.stored.components) if part["type"] in types)
        return [_read_aloud(part) if part["type"] == BUTTON else part for part in found]

    @property
    def text(self):
        pieces = [self.stored.content, *(part["content"] for part in self.parts(TEXT))]
        return COMMAND.sub(r"`/\1`", "\n".join(filter(None, pieces)))

    @property
    def alt(self):
        """What its pictures show, in the words of their alt text."""
        return "\n".join(
            item["description"] for one in self.parts(GALLERY) for item in one["items"]
        )

    @property
    def labels(self):
        return [part["label"] for part in self.parts(BUTTON) if not part.get("disabled")]

    @property
    def hand(self):
        """The cards of the only code block."""
        (block,) = re.findall(r"```\n(.*?)\n```", self.text, re.DOTALL)
        return [] if block == "no cards" else block.replace("|", "").split()

    def controls(self, action):
        """The buttons and menus that have this action."""
        parsed = (
            (part, Control.parse(part.get("custom_id", ""))) for part in self.parts(2, 3, 5, 6, 8)
        )
        return [part for part, control in parsed if control and control.action == action]

    def __repr__(self):
        return f"<{self.text!r} {self.labels}>"


class Player:
    def __init__(self, night, member):
        self.night, self.member, self.id, self.name = night, member, member.id, member.name
        self.taps = 0

    async def slash(self, command, /, where=None, **options):
        """Returns the answer. `where` is a channel, or "dm"."""
        if where == "dm":
            result = await self.member.user.slash(command, **options)
        else:
            result = await self.member.slash(where or self.night.channel, command, **options)
        return self._answer(result)

    async def suggest(self, command, option, typed="", **filled):
        choices = await self.member.autocomplete(
            self.night.channel, command, option, typed, **filled
        )
        return [choice["value"] for choice in choices]

    async def tap(self, message, label):
        self.taps += 1
        buttons = {one["label"]: one for one in reversed(message.parts(BUTTON))}
        assert label in buttons, message
        tapped = self._actor(message).click(message.handle, custom_id=buttons[label]["custom_id"])
        return self._answer(await tapped, message)

    async def choose(self, message, menu, *values):
        """`menu` is a component, from `Seen.controls`."""
        self.taps += 1
        chosen = self._actor(message).select(message.handle, values, custom_id=menu["custom_id"])
        return self._answer(await chosen, message)

    async def fill(self, message, label, **fields):
        """Taps a button that opens a form, and sends that."""
        (button,) = (one for one in message.parts(BUTTON) if one["label"] == label)
        form = await self.member.click(message.handle, custom_id=button["custom_id"])
        return self._answer(await self.member.submit_modal(form, fields), message)

    async def tap_old(self, message, custom_id):
        """Tap a button as a phone does that has not caught up with an edit."""
        data = {"custom_id": custom_id, "component_type": BUTTON}
        result = await simcord.actors._component_interaction(
            self._actor(message), message.stored, data
        )
        return self._answer(result, message)

    @property
    def dms(self):
        channel = self.night.env.backend.dm_channels.get(self.id)
        return self.night.messages(channel) if channel else []

    @property
    def private_messages(self):
        """What only this player sees in the table's channel."""
        return [
            seen
            for message in self.night.channel.history(viewer=self.member)
            if (seen := Seen(self.night, self.night.channel.id, message.id)).private
        ]

    @property
    def panel(self):
        """The newest panel: in the DM if there is one, and otherwise in the channel."""
        return self.dms[-1] if self.dms else self.channel_panel

    @property
    def channel_panel(self):
        panels = (
            seen for seen in self.private_messages if re.search("```|^-# .* in <#", seen.text)
        )
        return list(panels)[-1]

    def close_dms(self):
        path = f"/channels/{self.member.user.dm_channel.id}/messages"
        self.night.env.inject_error("POST", path, status=403, code=50007, times=None)

    def _actor(self, message):
        in_guild = self.night.env.backend.get_channel(message.channel).guild_id
        return self.member if in_guild else self.member.user

    def _answer(self, result, tapped=None):
        assert result.acknowledged, "an interaction was met with silence"
        response = result.response
        answer = Seen(self.night, response.channel_id, response.id) if response else tapped
        answer.followups = [Seen(self.night, one.channel_id, one.id) for one in result.followups]
        return answer


class Night:
    def __init__(self, env, settings):
        self.env, self.settings = env, settings
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("cards")
        self.players = [self.add_player(name) for name in NAMES]
        self.ann, self.bob, self.cat, self.dan = self.players[:4]
        self.admin = self.add_player("Admin", discord.Permissions(manage_guild=True))

    def add_player(self, name, permissions=None):
        roles = [self.guild.create_role(name, permissions=permissions)] if permissions else []
        return Player(self, self.guild.add_member(self.env.create_user(name), roles=roles))

    @property
    def bot(self):
        return self.env.bot

    @property
    def services(self):
        return self.env.bot.services

    @property
    def table(self):
        """The bot's own state, for what a test must know and no player can."""
        return self.services.registry.in_channel(self.channel.id)

    def messages(self, channel=None):
        """What everyone in a channel sees."""
        channel = channel or self.channel.id
        stored = self.env.backend.messages.get(channel, {})
        return [seen for one in stored if not (seen := Seen(self, channel, one)).private]

    @property
    def board(self):
        return [seen for seen in self.messages() if seen.stored.components][-1]

    @property
    def over(self):
        return bool(self.board.controls("rematch"))

    async def open(self, game, people, **options):
        """A lobby with this many people in it, the first as host."""
        host, *guests = players = self.players[:people]
        assert not (answer := await host.slash(game, **options)).private, answer
        for guest in guests:
            assert (answer := await guest.slash("join")).text.startswith("✅"), answer
        return players

    async def deal(self, game, people, **options):
        players = await self.open(game, people, **options)
        if self.table.state is None:
            assert (answer := await players[0].slash("start")).text.startswith("✅"), answer
        return players

    async def submit(self, table, command):
        """Skip Discord. What follows counts as the bot's work, so `settle` waits for it."""
        with self.env._bot_scope():
            return await self.services.registry.submit(table, command)

    @property
    def now(self):
        with self.env._bot_scope():
            return self.services.alarms.now()

    async def wait(self, seconds):
        """A hair longer, so that rounding cannot leave a deadline just out of reach."""
        await self.env.advance_time(seconds + 1e-4)

    async def restart(self, down_for=0):
        if down_for:
            await self.env.bot.services.close()
            await self.wait(down_for)
        await self.env.restart_bot(create_bot(self.settings))

    def on_turn(self):
        """The first person whom the table is waiting for."""
        seats = (self.table.seats[prompt.seat] for prompt in self.table.prompts)
        users = [seat.user for seat in seats if seat.is_person]
        return next((one for user in users for one in self.players if one.id == user), None)


@asynccontextmanager
async def night_in(folder):
    settings = Settings(database=folder / "cardnight.db", api_url=None, _env_file=None)
    # Not `simcord.run`, which must end in the task that began it, as a fixture does not.
    env = simcord.Env(create_bot(settings), settle_timeout=60)
    await env.start()
    try:
        night = Night(env, settings)
        await env.settle()
        yield night
    finally:
        await env.shutdown()
    env.raise_errors()
