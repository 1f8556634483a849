"""Turns screens into Discord's Components V2, and notes into plain messages."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from io import BytesIO
from itertools import groupby
from math import ceil
from typing import Any, TypeAlias

import discord
from discord import ComponentType as Type
from discord import ui

from bot.delivery.api.internals import RawView
from bot.engine.cards import Card
from bot.ui.pictures import render
from bot.ui.screen import (
    Aside,
    Button,
    Buttons,
    ChannelMenu,
    Chooser,
    Form,
    Link,
    MemberMenu,
    Menu,
    Note,
    Picture,
    RoleMenu,
    Screen,
)

Component: TypeAlias = dict[str, Any]

_COMMAND = re.compile(r"(?<![`\\])`/([a-z_ ]+)`")
_MOST_IN_A_ROW = 5
_LEAST_IN_A_ROW = 3
"""Rows are components too, and a message has only forty."""
_PHONE_LETTERS = 32
_BUTTON_PADDING = 3
_ALT_TEXT = 1024
_TABLE_CHANNELS = [
    discord.ChannelType.text,
    discord.ChannelType.news,
    discord.ChannelType.voice,
    discord.ChannelType.forum,
]


@dataclass(frozen=True, slots=True)
class Markup:
    """Holds what only Discord can number: this application's card emojis, and its commands.

    Without them, a card's button has its label, and a command is plain code.
    """

    emojis: Mapping[Card, discord.PartialEmoji] = field(default_factory=dict)
    commands: Mapping[str, int] = field(default_factory=dict)

    def emoji(self, card: Card | None) -> Component | None:
        emoji = None if card is None else self.emojis.get(card)
        return {"id": emoji.id, "name": emoji.name} if emoji else None

    def tappable(self, text: str) -> str:
        """Turns each command that the text sets in code into one that can be tapped."""

        def mention(named: re.Match[str]) -> str:
            command = self.commands.get(named[1])
            return f"</{named[1]}:{command}>" if command else named[0]

        return _COMMAND.sub(mention, text) if "`/" in text else text


NO_MARKUP = Markup()


def to_post(content: Screen | Note, markup: Markup) -> dict[str, Any]:
    """Returns the arguments for any of discord.py's ways to send."""
    if isinstance(content, Screen):
        view, files = lay_out(content, markup)
        return {"view": view, "files": files}
    pinged = [discord.Object(user) for user in content.pings]
    roles = [discord.Object(content.role)] if content.role else False
    mentions = discord.AllowedMentions(everyone=False, roles=roles, users=pinged or False)
    return {"content": markup.tappable(content.text), "allowed_mentions": mentions}


def to_edit(content: Screen | Note, markup: Markup, is_plain: bool = False) -> dict[str, Any]:
    """Returns an edit's arguments. A plain message can become a layout, but not the reverse."""
    mentions = discord.AllowedMentions.none()
    if isinstance(content, Note) and is_plain:
        return {"content": markup.tappable(content.text), "allowed_mentions": mentions}
    screen = content if isinstance(content, Screen) else Screen((content.text,))
    view, files = lay_out(screen, markup)
    return {"content": None, "view": view, "attachments": files, "allowed_mentions": mentions}


def to_modal(form: Form) -> ui.Modal:
    modal = ui.Modal(title=form.title, custom_id=form.id, timeout=None)
    for one in form.fields:
        line: ui.TextInput[ui.Modal] = ui.TextInput(
            custom_id=one.name,
            default=one.value or None,
            placeholder=one.placeholder or None,
            max_length=one.longest,
            required=False,
        )
        modal.add_item(ui.Label(text=one.label, component=line))
    modal.stop()  # The router takes its answer, as it does every tap.
    return modal


def lay_out(screen: Screen, markup: Markup = NO_MARKUP) -> tuple[RawView, list[discord.File]]:
    """Returns a screen's components, and its pictures.

    They are written as Discord documents them: discord.py's items cost a twentieth of a busy bot's
    time, and refer to each other, so that each picture would wait for the garbage collector.
    """
    files: list[discord.File] = []
    parts: list[Component] = []
    blocks = (block.text if isinstance(block, Aside) else block for block in screen.blocks)
    for is_text, run in groupby(blocks, key=lambda block: isinstance(block, str)):
        if is_text:
            text = markup.tappable("\n".join(map(str, run)))
            parts.append(_component(Type.text_display, content=text))
        else:
            for block in run:
                assert not isinstance(block, str)
                parts += _components_for(block, files, markup)
    container = _component(Type.container, components=parts, accent_color=screen.accent)
    return RawView([container]), files


def _component(kind: Type, **fields: object) -> Component:
    return {"type": kind.value, **_given(**fields)}


def _given(**fields: object) -> Component:
    return {name: value for name, value in fields.items() if value is not None}


def _components_for(
    block: Picture | Buttons | Chooser, files: list[discord.File], markup: Markup
) -> Iterator[Component]:
    if isinstance(block, Picture):
        png = render(block.scene, two_colours=block.two_colours, language=block.language)
        alt = block.alt[:_ALT_TEXT]
        file = discord.File(BytesIO(png), f"picture{len(files)}.png", description=alt)
        files.append(file)
        item = {"media": {"url": file.uri}, "description": alt}
        yield _component(Type.media_gallery, items=[item])
    elif isinstance(block, Buttons):
        for row in _rows([_button(item, markup) for item in block.items]):
            yield _component(Type.action_row, components=row)
    else:
        menu = _menu(block, markup) | _given(custom_id=block.id, placeholder=block.placeholder)
        yield _component(Type.action_row, components=[menu])


def _rows(items: list[Component]) -> Iterator[list[Component]]:
    """Splits buttons into even rows that a phone need not wrap: six are three and three."""
    letters = sum(
        len(one.get("label", "")) + 3 * ("emoji" in one) + _BUTTON_PADDING for one in items
    )
    to_fit = min(ceil(letters / _PHONE_LETTERS), ceil(len(items) / _LEAST_IN_A_ROW))
    rows = max(to_fit, ceil(len(items) / _MOST_IN_A_ROW))
    for row in range(rows):
        yield items[ceil(row * len(items) / rows) : ceil((row + 1) * len(items) / rows)]


def _button(button: Button | Link, markup: Markup) -> Component:
    if isinstance(button, Link):
        style = discord.ButtonStyle.link.value
        return _component(Type.button, style=style, label=button.label, url=button.url)
    emoji = markup.emoji(button.card)
    return _component(
        Type.button,
        style=button.style.value,
        label=(button.beside or None) if emoji else button.label,
        emoji=emoji,
        custom_id=button.id,
        disabled=button.disabled,
    )


def _menu(menu: Chooser, markup: Markup) -> Component:
    match menu:
        case Menu():
            options = [
                _given(
                    label=one.label,
                    value=one.value,
                    default=one.chosen,
                    description=one.description or None,
                    emoji=markup.emoji(one.card),
                )
                for one in menu.options
            ]
            most = min(menu.most, len(options))
            return _select(Type.string_select, menu.least, most, options=options)
        case ChannelMenu():
            chosen = [{"id": channel, "type": "channel"} for channel in menu.chosen]
            kinds = [kind.value for kind in _TABLE_CHANNELS]
            return _select(
                Type.channel_select, 0, menu.most, default_values=chosen, channel_types=kinds
            )
        case RoleMenu():
            chosen = [{"id": menu.chosen, "type": "role"}] if menu.chosen else []
            return _select(Type.role_select, 0, 1, default_values=chosen)
        case MemberMenu():
            return _select(Type.user_select, 1, 1)


def _select(kind: Type, least: int, most: int, **fields: object) -> Component:
    return _component(kind, min_values=least, max_values=most, required=least > 0, **fields)
