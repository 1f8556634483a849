"""Checks a tree of components. A refusal gives the path to the field, as Discord's do."""

import unicodedata
from collections.abc import Container, Iterator

from .errors import Json, require, require_length
from .model import BUTTON, CONTAINER, GALLERY, MENUS, ROW, SECTION, STRING_MENU, TEXT

_FILE, _SEPARATOR, _FILE_UPLOAD, _CHECKBOXES = 13, 14, 19, 22
BLOCKS = {ROW, SECTION, TEXT, GALLERY, _FILE, _SEPARATOR}
_AS_EMOJI = "\N{VARIATION SELECTOR-16}"


def located(components: list[Json], parent: str = "") -> Iterator[tuple[str, Json]]:
    """Every component of a tree, with its path."""
    for index, component in enumerate(components):
        path = f"{parent}components.{index}"
        yield path, component
        yield from located(component.get("components") or [], f"{path}.")
        for name in ("accessory", "component"):
            if child := component.get(name):
                yield f"{path}.{name}", child


def emojis_on(components: list[Json]) -> Iterator[tuple[str, Json]]:
    """The emoji of every button and menu option that has one, with its path."""
    for path, part in located(components):
        options = enumerate(part.get("options", ()))
        for place, holder in [(path, part), *((f"{path}.options.{n}", one) for n, one in options)]:
            if emoji := holder.get("emoji"):
                yield f"{place}.emoji", emoji


def require_types(components: list[Json], allowed: set[int], parent: str = "") -> None:
    for index, component in enumerate(components):
        fits = component["type"] in allowed
        require(fits, f"{parent}components.{index}.type", "This type is not allowed here.")


def check(components: list[Json], emojis: Container[int]) -> None:
    """`emojis` has the ids of the application's emojis."""
    custom_ids = set()
    for path, part in located(components):
        if (custom_id := part.get("custom_id")) is not None:
            require_length(custom_id, f"{path}.custom_id", 1, 100)
            require(custom_id not in custom_ids, f"{path}.custom_id", "Must be unique.")
            custom_ids.add(custom_id)
        _check_part(path, part)
        if part["type"] in {*MENUS, _FILE_UPLOAD, _CHECKBOXES}:
            fits = part.get("min_values") != 0 or part.get("required") is False
            require(fits, f"{path}.min_values", "Must be at least 1 unless required is false.")
    for path, emoji in emojis_on(components):
        if emoji.get("id"):
            require(int(emoji["id"]) in emojis, f"{path}.id", "Invalid emoji")
        else:
            require(_looks_like_emoji(emoji.get("name") or ""), f"{path}.name", "Invalid emoji")


def _check_part(path: str, part: Json) -> None:
    kind, children = part["type"], part.get("components", [])
    if kind == ROW:
        require_length(children, f"{path}.components", 1, 5)
        require_types(children, {BUTTON, *MENUS} if len(children) == 1 else {BUTTON}, f"{path}.")
    elif kind == BUTTON:
        require_length(part.get("label"), f"{path}.label", 0 if part.get("emoji") else 1, 80)
    elif kind in MENUS:
        _check_menu(path, part)
    elif kind == TEXT:
        require_length(part["content"], f"{path}.content", 1, 4000)
    elif kind == SECTION:
        require_length(children, f"{path}.components", 1, 3)
        require_types(children, {TEXT}, f"{path}.")
        require(part.get("accessory"), f"{path}.accessory", "This field is required.")
    elif kind == GALLERY:
        require_length(part["items"], f"{path}.items", 1, 10)
        for index, item in enumerate(part["items"]):
            require_length(item.get("description"), f"{path}.items.{index}.description", 0, 1024)
    elif kind == CONTAINER:
        require_length(children, f"{path}.components", 1, 40)
        require_types(children, BLOCKS, f"{path}.")


def _check_menu(path: str, menu: Json) -> None:
    require_length(menu.get("placeholder"), f"{path}.placeholder", 0, 150)
    least, most = menu.get("min_values", 1), menu.get("max_values", 1)
    in_range = 0 <= least <= most and 1 <= most <= 25
    require(in_range, f"{path}.max_values", "Must be min_values to 25.")
    if menu["type"] != STRING_MENU:
        return
    options = menu.get("options", [])
    require_length(options, f"{path}.options", most, 25)
    values = set()
    for index, option in enumerate(options):
        place = f"{path}.options.{index}"
        require_length(option["label"], f"{place}.label", 1, 100)
        require_length(option["value"], f"{place}.value", 1, 100)
        require_length(option.get("description"), f"{place}.description", 0, 100)
        require(option["value"] not in values, f"{place}.value", "Must be unique.")
        values.add(option["value"])


def _looks_like_emoji(name: str) -> bool:
    """Python has no list of emojis. This refuses words, ✓ and the playing cards but for 🃏."""
    if name[1:2] == _AS_EMOJI:
        return not name[0].isalpha() or not name[0].isascii()
    is_symbol = bool(name) and unicodedata.category(name[0]) == "So"
    return is_symbol and (unicodedata.east_asian_width(name[0]) == "W" or "🇦" <= name[0] <= "🇿")
