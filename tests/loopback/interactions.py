"""An interaction from its sending to its answer, and how long its token lives."""

import asyncio
import secrets
import time
from collections.abc import Generator
from enum import IntEnum
from typing import Any, Self

from . import payloads
from .changes import PATIENCE
from .errors import Json
from .model import Channel, Message, User, snowflake
from .world import World


class Kind(IntEnum):
    COMMAND = 2
    COMPONENT = 3
    AUTOCOMPLETE = 4
    MODAL_SUBMIT = 5


class Answer(IntEnum):
    MESSAGE = 4
    THINKING = 5
    DEFERRED_UPDATE = 6
    UPDATE = 7
    CHOICES = 8
    MODAL = 9


class Interaction:
    """Something a person did. Awaiting it returns it, once it is answered or missed."""

    def __init__(
        self,
        world: World,
        kind: Kind,
        user: User,
        channel: Channel,
        data: Json,
        source: Message | None,
    ) -> None:
        self.id = snowflake()
        self.token = secrets.token_hex(16)
        self.kind, self.user, self.channel, self.data = kind, user, channel, data
        self.source = source
        self.sent_at = time.monotonic()
        self.expired = False
        self.missed = False
        self.answer: Answer | None = None
        self.latency: float | None = None
        self.original: Message | None = None
        self.said = ""
        self.messages: list[Message] = []
        self.choices: list[Json] = []
        self.modal: Json | None = None
        self._world = world
        self._settled = asyncio.Event()
        self._deadline: asyncio.TimerHandle | None = None

    def __repr__(self) -> str:
        outcome = self.answer.name if self.answer else "missed" if self.missed else "waiting"
        return f"<Interaction {self.data} by {self.user.name}: {outcome} {self.messages}>"

    def __await__(self) -> Generator[Any, None, Self]:
        yield from self._settled.wait().__await__()
        return self

    async def reply(self, seconds: float = PATIENCE) -> Message:
        """The first message that the bot creates in answer, once it is past "thinking…"."""
        await self
        if self.missed:
            raise TimeoutError(f"{self} was not answered in time.")
        return await self.channel.until(
            lambda: next((each for each in self.messages if not each.loading), None), seconds
        )

    def send(self) -> None:
        """Hand it to the gateway. A second call repeats the same id."""
        guild = self.channel.guild
        if not guild or (guild.has_bot and guild.available):
            guild_id = guild.id if guild else None
            self._world.gateway.dispatch("INTERACTION_CREATE", self._payload(), guild_id)

    def miss_after(self, seconds: float) -> None:
        self._deadline = asyncio.get_running_loop().call_later(seconds, self.settle, None)

    def settle(self, answer: Answer | None) -> None:
        if self._deadline:
            self._deadline.cancel()
        self.answer, self.missed = answer, answer is None
        self.latency = time.monotonic() - self.sent_at if answer else None
        self.said = self.original.text if answer in (Answer.MESSAGE, Answer.UPDATE) else ""
        self._settled.set()
        self._world.changes.notify()

    def _payload(self) -> Json:
        guild = self.channel.guild
        payload = {
            "id": str(self.id),
            "application_id": str(self._world.bot.id),
            "type": self.kind,
            "token": self.token,
            "version": 1,
            "data": self.data,
            "channel_id": str(self.channel.id),
            "channel": payloads.channel(self.channel),
            "app_permissions": str(self.channel.bot_permissions.value),
            "attachment_size_limit": 10 * 1024 * 1024,
            "authorizing_integration_owners": {"0": str(guild.id if guild else 0)},
            "context": 0 if guild else 1,
            "locale": "en-US",
        }
        if guild:
            payload["guild_id"] = str(guild.id)
            payload["guild"] = {"id": str(guild.id), "locale": "en-US", "features": []}
            payload["member"] = payloads.acting_member(self.user, guild)
        else:
            payload["user"] = payloads.user(self.user)
        if self.source:
            payload["message"] = payloads.message(self.source)
        return payload


class Interactions:
    """Every interaction so far, by its token."""

    def __init__(self, world: World) -> None:
        self.answer_within = 3.0
        self.token_lifetime = 15 * 60.0
        self.by_token: dict[str, Interaction] = {}
        self._world = world

    @property
    def missed(self) -> list[Interaction]:
        return [interaction for interaction in self.by_token.values() if interaction.missed]

    def begin(
        self, kind: Kind, user: User, channel: Channel, data: Json, source: Message | None = None
    ) -> Interaction:
        if not channel.admits(user):
            raise LookupError(f"{user.name} cannot see {channel.name}.")
        if kind is not Kind.AUTOCOMPLETE:
            self._world.reopen(channel)
        interaction = Interaction(self._world, kind, user, channel, data, source)
        self.by_token[interaction.token] = interaction
        interaction.miss_after(self.answer_within)
        interaction.send()
        return interaction

    def expire_tokens(self) -> None:
        """End the life of every token given out so far."""
        for interaction in self.by_token.values():
            interaction.expired = True

    def give_up(self) -> None:
        """Count as missed whatever is still waiting for an answer."""
        for interaction in self.by_token.values():
            if not (interaction.answer or interaction.missed):
                interaction.settle(None)

    def is_live(self, interaction: Interaction) -> bool:
        age = time.monotonic() - interaction.sent_at
        return not interaction.expired and age < self.token_lifetime
