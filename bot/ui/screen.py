"""What a message shows, as plain values that can be compared."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import TypeAlias

from bot.storage.preferences import Preferences
from bot.ui.language import spoken
from bot.ui.pictures.scenes import Scene


class Style(IntEnum):
    """A button's colour, by Discord's number for it."""

    BLUE = 1
    GREY = 2
    GREEN = 3
    RED = 4


BLUE, GREY, GREEN, RED = Style
MENU_OPTIONS = 25


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    id: str
    style: Style = GREY
    disabled: bool = False


@dataclass(frozen=True, slots=True)
class Link:
    label: str
    url: str


@dataclass(frozen=True, slots=True)
class Buttons:
    """Any number: they wrap into rows."""

    items: tuple[Button | Link, ...]


@dataclass(frozen=True, slots=True)
class Option:
    label: str
    value: str
    chosen: bool = False
    description: str | None = None


@dataclass(frozen=True, slots=True)
class Menu:
    id: str
    placeholder: str
    options: tuple[Option, ...]
    least: int = 1
    most: int = 1


@dataclass(frozen=True, slots=True)
class ChannelMenu:
    id: str
    placeholder: str
    chosen: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Picture:
    scene: Scene
    alt: str
    two_colours: bool = False
    language: str = field(default_factory=spoken)


@dataclass(frozen=True, slots=True)
class Aside:
    """Text that goes along with any edit, but is not worth an edit of its own."""

    text: str


Block: TypeAlias = str | Aside | Picture | Buttons | Menu | ChannelMenu


@dataclass(frozen=True, slots=True)
class Screen:
    blocks: tuple[Block, ...]
    accent: int | None = None

    @property
    def essence(self) -> "Screen":
        """Two screens with the same essence need no edit between them."""
        return Screen(tuple(one for one in self.blocks if not isinstance(one, Aside)), self.accent)

    def suiting(self, preferences: Preferences) -> "Screen":
        if not (preferences.text_only or preferences.two_colours):
            return self
        blocks = (
            replace(block, two_colours=True) if isinstance(block, Picture) else block
            for block in self.blocks
            if not (preferences.text_only and isinstance(block, Picture))
        )
        return Screen(tuple(blocks), self.accent)


@dataclass(frozen=True, slots=True)
class Note:
    """A plain message, which shows in a phone's notification as a layout does not."""

    text: str
    ping: int | None = None
    occasion: int = 0
    """Tells apart two notes with the same words."""


def screen(*blocks: Block | None, accent: int | None = None) -> Screen:
    """A screen of the blocks that have anything in them."""
    empty = (None, "", Aside(""), Buttons(()))
    return Screen(tuple(one for one in blocks if one is not None and one not in empty), accent)


def buttons(*items: Button | Link | None) -> Buttons:
    return Buttons(tuple(filter(None, items)))


def menu_of(control: str, placeholder: str, choices: Iterable[tuple[str, str]], now: str) -> Menu:
    """A menu of labels and values, showing the value that holds now."""
    options = tuple(Option(label, value, value == now) for label, value in choices)
    return Menu(control, placeholder, options)
