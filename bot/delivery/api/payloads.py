"""Turns screens into Discord's Components V2, and notes into plain messages."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from io import BytesIO
from itertools import groupby
from math import ceil
from typing import Any, assert_never

import discord
from discord import ui

from bot.delivery.api.internals import FlatView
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

    def emoji(self, card: Card | None) -> discord.PartialEmoji | None:
        return None if card is None else self.emojis.get(card)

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
        return {"view": FlatView(view), "files": files}
    pinged = [discord.Object(user) for user in content.pings]
    roles = [discord.Object(content.role)] if content.role else False
    mentions = discord.AllowedMentions(everyone=False, roles=roles, users=pinged or False)
    return {"content": markup.tappable(content.text), "allowed_mentions": mentions}


def to_edit(content: Screen | Note, markup: Markup, is_plain: bool = False) -> dict[str, Any]:
    """Returns an edit's arguments. A plain message can become a layout, but not the reverse."""
    mentions = discord.AllowedMentions.none()
    if isinstance(content, Note) and is_plain:
        return {"content": markup.tappable(content.text), "allowed_mentions": mentions}
    view, files = lay_out(
        content if isinstance(content, Screen) else Screen((content.text,)), markup
    )
    flat = FlatView(view)
    return {"content": None, "view": flat, "attachments": files, "allowed_mentions": mentions}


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


def lay_out(screen: Screen, markup: Markup = NO_MARKUP) -> tuple[ui.LayoutView, list[discord.File]]:
    files: list[discord.File] = []
    items: list[ui.Item[Any]] = []
    blocks = (block.text if isinstance(block, Aside) else block for block in screen.blocks)
    for is_text, run in groupby(blocks, key=lambda block: isinstance(block, str)):
        if is_text:
            items.append(ui.TextDisplay(markup.tappable("\n".join(map(str, run)))))
        else:
            items += (
                item
                for one in run
                if not isinstance(one, str)
                for item in _items_for(one, files, markup)
            )

    view = ui.LayoutView(timeout=None)
    view.add_item(ui.Container(*items, accent_colour=screen.accent))
    # Views only draw: discord.py keeps no stopped view, and the router takes every tap.
    view.stop()
    return view, files


def _items_for(
    block: Picture | Buttons | Chooser, files: list[discord.File], markup: Markup
) -> Iterator[ui.Item[Any]]:
    match block:
        case Picture(scene, alt, two_colours, language):
            png, alt = (
                BytesIO(render(scene, two_colours=two_colours, language=language)),
                alt[:_ALT_TEXT],
            )
            files.append(file := discord.File(png, f"picture{len(files)}.png", description=alt))
            yield ui.MediaGallery(discord.MediaGalleryItem(file, description=alt))
        case Buttons(items):
            for row in _rows([_button(item, markup) for item in items]):
                yield ui.ActionRow(*row)
        case Menu():
            yield ui.ActionRow(_menu(block, markup))
        case ChannelMenu(control, placeholder, chosen, most):
            yield ui.ActionRow(
                ui.ChannelSelect(
                    custom_id=control,
                    placeholder=placeholder,
                    channel_types=_TABLE_CHANNELS,
                    default_values=[discord.Object(channel) for channel in chosen],
                    min_values=0,
                    max_values=most,
                    required=False,
                )
            )
        case RoleMenu(control, placeholder, role):
            yield ui.ActionRow(
                ui.RoleSelect(
                    custom_id=control,
                    placeholder=placeholder,
                    default_values=[discord.Object(role)] if role else [],
                    min_values=0,
                    required=False,
                )
            )
        case MemberMenu(control, placeholder):
            yield ui.ActionRow(ui.UserSelect(custom_id=control, placeholder=placeholder))
        case _:
            assert_never(block)


def _rows(items: Sequence[ui.Button[Any]]) -> Iterator[Sequence[ui.Button[Any]]]:
    """Splits buttons into even rows that a phone need not wrap: six are three and three."""
    letters = sum(len(item.label or "") + 3 * bool(item.emoji) + _BUTTON_PADDING for item in items)
    to_fit = min(ceil(letters / _PHONE_LETTERS), ceil(len(items) / _LEAST_IN_A_ROW))
    rows = max(to_fit, ceil(len(items) / _MOST_IN_A_ROW))
    for row in range(rows):
        yield items[ceil(row * len(items) / rows) : ceil((row + 1) * len(items) / rows)]


def _button(button: Button | Link, markup: Markup) -> ui.Button[Any]:
    if isinstance(button, Link):
        return ui.Button(label=button.label, url=button.url)
    emoji = markup.emoji(button.card)
    return ui.Button(
        label=(button.beside or None) if emoji else button.label,
        emoji=emoji,
        custom_id=button.id,
        style=discord.ButtonStyle(button.style.value),
        disabled=button.disabled,
    )


def _menu(menu: Menu, markup: Markup) -> ui.Select[Any]:
    return ui.Select(
        custom_id=menu.id,
        placeholder=menu.placeholder,
        min_values=menu.least,
        required=menu.least > 0,
        max_values=min(menu.most, len(menu.options)),
        options=[
            discord.SelectOption(
                label=one.label,
                value=one.value,
                default=one.chosen,
                description=one.description,
                emoji=markup.emoji(one.card),
            )
            for one in menu.options
        ],
    )
