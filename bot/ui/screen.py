"""Defines what a message shows, as plain values that can be compared."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import cached_property, partial
from typing import TypeAlias

from bot.engine.cards import Card
from bot.storage.preferences import Preferences
from bot.ui.language import spoken
from bot.ui.pictures.scenes import HandScene, Scene
from bot.ui.text import marked_up


class Style(IntEnum):
    """A button's colour, by Discord's number for it."""

    BLUE = 1
    GREY = 2
    GREEN = 3
    RED = 4


BLUE, GREY, GREEN, RED = Style
MENU_OPTIONS = 25
_BLANK = HandScene(())


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    id: str
    style: Style = GREY
    disabled: bool = False
    card: Card | None = None
    """Shown as an emoji where there is one. The label is then `beside`."""
    beside: str = ""
    """What the label says that the card does not."""


@dataclass(frozen=True, slots=True)
class Link:
    label: str
    url: str


@dataclass(frozen=True, slots=True)
class Buttons:
    """Any number of buttons, which wrap into rows."""

    items: tuple[Button | Link, ...]

    def __bool__(self) -> bool:
        return bool(self.items)


@dataclass(frozen=True, slots=True)
class Option:
    label: str
    value: str
    chosen: bool = False
    description: str | None = None
    card: Card | None = None
    """Shown as an emoji before the label, where there is one."""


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
    most: int = MENU_OPTIONS


@dataclass(frozen=True, slots=True)
class RoleMenu:
    """Lets one role be chosen, or none."""

    id: str
    placeholder: str
    chosen: int | None


@dataclass(frozen=True, slots=True)
class MemberMenu:
    id: str
    placeholder: str


@dataclass(frozen=True, slots=True)
class Field:
    name: str
    label: str
    longest: int
    value: str = ""
    placeholder: str = ""


@dataclass(frozen=True, slots=True)
class Form:
    """Asks for lines of text in a pop-up. Any may be left empty."""

    id: str
    title: str
    fields: tuple[Field, ...]


@dataclass(frozen=True, slots=True)
class Picture:
    scene: Scene
    alt: str
    two_colours: bool = False
    language: str = field(default_factory=spoken)
    aside: bool = False
    """What it shows goes along with any edit, but is not worth an edit of its own."""
    words: str | None = None
    """What stands in for it where there are no pictures, if that is not the alt text."""


@dataclass(frozen=True, slots=True)
class Aside:
    """Text that goes along with any edit, but is not worth an edit of its own."""

    text: str

    def __bool__(self) -> bool:
        return bool(self.text)


Chooser: TypeAlias = Menu | ChannelMenu | RoleMenu | MemberMenu
Block: TypeAlias = str | Aside | Picture | Buttons | Chooser


@dataclass(frozen=True)
class Screen:
    blocks: tuple[Block, ...]
    accent: int | None = None

    @cached_property
    def without_asides(self) -> "Screen":
        """Returns what is worth an edit: two screens that agree in this need none."""
        blocks = (
            Picture(_BLANK, "", one.two_colours, one.language, aside=True)
            if isinstance(one, Picture) and one.aside
            else one
            for one in self.blocks
            if not isinstance(one, Aside)
        )
        return Screen(tuple(blocks), self.accent)

    def suiting(self, preferences: Preferences) -> "Screen":
        if not (preferences.text_only or preferences.two_colours):
            return self
        redraw = _in_words if preferences.text_only else partial(replace, two_colours=True)
        blocks = (redraw(one) if isinstance(one, Picture) else one for one in self.blocks)
        return screen(*blocks, accent=self.accent)


def _in_words(picture: Picture) -> str | Aside:
    words = marked_up(picture.alt if picture.words is None else picture.words)
    return Aside(words) if picture.aside else words


@dataclass(frozen=True, slots=True)
class Note:
    """A plain message, which shows in a phone's notification as a layout does not."""

    text: str
    pings: tuple[int, ...] = ()
    occasion: int = 0
    """Tells apart two notes with the same words."""
    role: int | None = None
    """A role to ping as well."""


def screen(*blocks: Block | None, accent: int | None = None) -> Screen:
    """Makes a screen of the blocks that have anything in them."""
    return Screen(tuple(filter(None, blocks)), accent)


def buttons(*items: Button | Link | None) -> Buttons:
    return Buttons(tuple(filter(None, items)))


def menu_of(control: str, placeholder: str, choices: Iterable[tuple[str, str]], now: str) -> Menu:
    """Makes a menu of labels and values, which shows the value that holds now."""
    options = tuple(Option(label, value, value == now) for label, value in choices)
    return Menu(control, placeholder, options)
