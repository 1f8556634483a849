"""What Discord stores: users, guilds, channels and messages."""

from __future__ import annotations

import itertools
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import TypeVar

from discord import Permissions
from discord.utils import DISCORD_EPOCH

from .changes import PATIENCE, Changes
from .errors import Json

T = TypeVar("T")

EPHEMERAL, LOADING, COMPONENTS_V2 = 1 << 6, 1 << 7, 1 << 15
ROW, BUTTON, STRING_MENU, TEXT_INPUT, SECTION, TEXT, GALLERY, CONTAINER = 1, 2, 3, 4, 9, 10, 12, 17
MENUS = frozenset({STRING_MENU, 5, 6, 7, 8})

INVITED_WITH = Permissions(274878024704)
MEMBER = INVITED_WITH | Permissions(use_application_commands=True)

_serial = itertools.count()


def snowflake() -> int:
    """A new id, which carries the real time."""
    return (int(time.time() * 1000) - DISCORD_EPOCH) << 22 | next(_serial) % (1 << 22)


def walk(components: list[Json]) -> Iterator[Json]:
    """Every component of a tree, in reading order."""
    for component in components:
        yield component
        if children := component.get("components"):
            yield from walk(children)
        if child := component.get("accessory") or component.get("component"):
            yield child


@dataclass(eq=False)
class User:
    name: str
    admin: bool = False
    bot: bool = False
    dms_open: bool = True
    id: int = field(default_factory=snowflake)

    def __post_init__(self) -> None:
        self.dm = Channel(f"DM with {self.name}", recipient=self)

    @property
    def permissions(self) -> Permissions:
        return Permissions.all() if self.admin else MEMBER


@dataclass(eq=False)
class Guild:
    name: str
    id: int
    has_bot: bool = True
    available: bool = True
    denied: int = 0
    granted: int = 0
    gone: set[User] = field(default_factory=set, repr=False)
    nicknames: dict[User, str | None] = field(default_factory=dict, repr=False)
    channels: dict[int, Channel] = field(default_factory=dict, repr=False)
    system_channel: Channel | None = field(default=None, repr=False)
    bot_role_id: int = field(default_factory=snowflake, repr=False)

    @property
    def bot_permissions(self) -> Permissions:
        return Permissions((INVITED_WITH.value | self.granted) & ~self.denied)


@dataclass(eq=False)
class Channel:
    """A text or voice channel, a thread (it has a parent) or a DM (it has a recipient)."""

    name: str
    guild: Guild | None = field(default=None, repr=False)
    parent: Channel | None = field(default=None, repr=False)
    recipient: User | None = field(default=None, repr=False)
    id: int = field(default_factory=snowflake)
    denied: int = 0
    voice: bool = False
    private: bool = False
    members: set[User] = field(default_factory=set, repr=False)
    locked: bool = False
    archived: bool = False
    deleted: bool = False
    by_id: dict[int, Message] = field(default_factory=dict, repr=False)
    changes: Changes = field(default_factory=Changes, repr=False)

    @property
    def messages(self) -> list[Message]:
        """The messages that are not ephemeral, oldest first."""
        return [message for message in self.by_id.values() if not message.only_for]

    def seen_by(self, user: User) -> list[Message]:
        return [message for message in self.by_id.values() if message.visible_to(user)]

    async def until(self, predicate: Callable[[], T | None], seconds: float = PATIENCE) -> T:
        """Wait for the predicate, trying it only when a message here changes."""
        return await self.changes.until(predicate, seconds)

    @property
    def bot_permissions(self) -> Permissions:
        """As an interaction reports them: they do not tell whether the bot is admitted."""
        if not self.guild:
            return INVITED_WITH
        left = Permissions(self.guild.bot_permissions.value & ~(self.parent or self).denied)
        return left if left.view_channel and self.guild.has_bot else Permissions.none()

    @property
    def admits_bot(self) -> bool:
        rights = self.bot_permissions
        if self.private and not (rights.manage_threads or any(one.bot for one in self.members)):
            return False
        return rights.view_channel and (rights.connect or not self.voice)

    def admits(self, user: User) -> bool:
        if not self.guild:
            return user is self.recipient
        invited = not self.private or user.admin or user in self.members
        return invited and not self.deleted and user not in self.guild.gone


@dataclass(frozen=True)
class Emoji:
    name: str
    image: bytes = field(repr=False)
    id: int = field(default_factory=snowflake)


@dataclass(frozen=True)
class Attachment:
    id: int
    filename: str
    url: str
    size: int
    description: str | None
    data: bytes | None = field(repr=False)


@dataclass(frozen=True)
class Control:
    """A button or a menu. A menu's label is its placeholder; its options map value to label."""

    type: int
    custom_id: str
    label: str
    disabled: bool
    options: dict[str, str]

    @classmethod
    def of(cls, component: Json) -> Control:
        return cls(
            type=component["type"],
            custom_id=component["custom_id"],
            label=component.get("label") or component.get("placeholder") or "",
            disabled=component.get("disabled", False),
            options={option["value"]: option["label"] for option in component.get("options", ())},
        )


@dataclass(eq=False, repr=False)
class Message:
    """A live message. Edits replace its fields whole, so a shallow copy is a snapshot."""

    channel: Channel
    author: User
    only_for: User | None = None
    content: str = ""
    flags: int = 0
    components: list[Json] = field(default_factory=list)
    embeds: list[Json] = field(default_factory=list)
    attachments: list[Attachment] = field(default_factory=list)
    pings: frozenset[int | str] = frozenset()
    nonce: str | None = None
    interaction: Json | None = None
    edits: int = 0
    deleted: bool = False
    written_at: float = field(default_factory=time.time)
    id: int = field(default_factory=snowflake)

    def __repr__(self) -> str:
        return f"<Message in {self.channel.name!r}: {self.text!r}>"

    def visible_to(self, user: User) -> bool:
        return (self.only_for or self.channel.recipient or user) is user

    @property
    def loading(self) -> bool:
        """Whether it still reads "thinking…"."""
        return bool(self.flags & LOADING)

    @property
    def text(self) -> str:
        """The content, or the text displays joined by line breaks."""
        displays = (part["content"] for part in walk(self.components) if part["type"] == TEXT)
        return self.content or "\n".join(displays)

    @property
    def controls(self) -> list[Control]:
        return [Control.of(part) for part in walk(self.components) if "custom_id" in part]

    @property
    def buttons(self) -> list[Control]:
        return [control for control in self.controls if control.type == BUTTON]

    @property
    def menus(self) -> list[Control]:
        return [control for control in self.controls if control.type in MENUS]
