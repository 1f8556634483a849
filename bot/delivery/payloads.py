"""Screens as Discord's Components V2."""

from collections.abc import Iterator, Sequence
from io import BytesIO
from itertools import groupby
from math import ceil
from typing import Any, assert_never

import discord
from discord import ui

from bot.ui.pictures import render
from bot.ui.screen import (
    MENU_OPTIONS,
    Aside,
    Button,
    Buttons,
    ChannelMenu,
    Link,
    Menu,
    Picture,
    Screen,
)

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


def lay_out(screen: Screen) -> tuple[ui.LayoutView, list[discord.File]]:
    files: list[discord.File] = []
    items: list[ui.Item[Any]] = []
    blocks = (block.text if isinstance(block, Aside) else block for block in screen.blocks)
    for is_text, run in groupby(blocks, key=lambda block: isinstance(block, str)):
        if is_text:
            items.append(ui.TextDisplay("\n".join(map(str, run))))
        else:
            items += (item for one in run if not isinstance(one, str) for item in _of(one, files))

    view = ui.LayoutView(timeout=None)
    view.add_item(ui.Container(*items, accent_colour=screen.accent))
    # Views only draw: discord.py keeps no stopped view, and the router takes every tap.
    view.stop()
    return view, files


def _of(
    block: Picture | Buttons | Menu | ChannelMenu, files: list[discord.File]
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
            for row in _rows(items):
                yield ui.ActionRow(*map(_button, row))
        case Menu():
            yield ui.ActionRow(_menu(block))
        case ChannelMenu(control, placeholder, chosen):
            yield ui.ActionRow(
                ui.ChannelSelect(
                    custom_id=control,
                    placeholder=placeholder,
                    channel_types=_TABLE_CHANNELS,
                    default_values=[discord.Object(channel) for channel in chosen],
                    min_values=0,
                    max_values=MENU_OPTIONS,
                )
            )
        case _:
            assert_never(block)


def _rows(items: Sequence[Button | Link]) -> Iterator[Sequence[Button | Link]]:
    """Even rows that a phone need not wrap: six buttons are three and three, not five and one."""
    letters = sum(len(item.label) + _BUTTON_PADDING for item in items)
    to_fit = min(ceil(letters / _PHONE_LETTERS), ceil(len(items) / _LEAST_IN_A_ROW))
    rows = max(to_fit, ceil(len(items) / _MOST_IN_A_ROW))
    for row in range(rows):
        yield items[ceil(row * len(items) / rows) : ceil((row + 1) * len(items) / rows)]


def _button(button: Button | Link) -> ui.Button[Any]:
    if isinstance(button, Link):
        return ui.Button(label=button.label, url=button.url)
    return ui.Button(
        label=button.label,
        custom_id=button.id,
        style=discord.ButtonStyle(button.style.value),
        disabled=button.disabled,
    )


def _menu(menu: Menu) -> ui.Select[Any]:
    return ui.Select(
        custom_id=menu.id,
        placeholder=menu.placeholder,
        min_values=menu.least,
        max_values=min(menu.most, len(menu.options)),
        options=[
            discord.SelectOption(
                label=one.label, value=one.value, default=one.chosen, description=one.description
            )
            for one in menu.options
        ],
    )
