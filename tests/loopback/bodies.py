"""Checks a message body against Discord's limits and writes it into a message."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from .errors import ApiError, Json, require, require_length
from .model import (
    BUTTON,
    COMPONENTS_V2,
    CONTAINER,
    GALLERY,
    LOADING,
    MENUS,
    ROW,
    SECTION,
    STRING_MENU,
    TEXT,
    Attachment,
    Message,
    snowflake,
    walk,
)

_FILE, _SEPARATOR = 13, 14
_BLOCKS = {ROW, SECTION, TEXT, GALLERY, _FILE, _SEPARATOR}
_MENTION = re.compile(r"<@!?(\d+)>|<@&(\d+)>|@everyone|@here")


@dataclass(frozen=True)
class Upload:
    filename: str
    url: str
    size: int
    data: bytes | None = field(repr=False)


@dataclass(frozen=True)
class Body:
    """A request's JSON, and its files by their index."""

    json: Json
    uploads: dict[int, Upload] = field(default_factory=dict)


def write(message: Message, body: Body) -> None:
    """Apply the fields that the body names: all of them or, when it is refused, none."""
    given = body.json
    content = given.get("content", message.content) or ""
    embeds = given.get("embeds", message.embeds) or []
    components = given.get("components", message.components) or []
    # The V2 flag cannot be taken off.
    flags = (message.flags | given.get("flags", 0) & COMPONENTS_V2) & ~LOADING
    attachments = _attachments(message, body)
    parts = list(walk(components))

    require_length(content, "content", 0, 2000)
    require_length(embeds, "embeds", 0, 10)
    require_length(given.get("nonce"), "nonce", 0, 25)
    if flags & COMPONENTS_V2:
        require(not (content or embeds), "content", "Components V2 takes no content or embeds.")
        require_length(parts, "components", 0, 40)
        characters = sum(len(part["content"]) for part in parts if part["type"] == TEXT)
        require(characters <= 4000, "components", "Text may be 4000 characters in all.")
        _require_types(components, _BLOCKS | {CONTAINER})
    else:
        require_length(components, "components", 0, 5)
        _require_types(components, {ROW})
    _check_parts(parts)
    if not (content or embeds or components or attachments):
        raise ApiError(50006)
    _link_media(parts, attachments)
    _number(parts)

    message.content, message.embeds, message.flags = content, embeds, flags
    message.components, message.attachments = components, attachments


def pings(text: str, allowed: Json | None) -> frozenset[int | str]:
    """Whom a new message notifies: ids of users and roles, and "everyone"."""
    if allowed is None:
        allowed = {"parse": ["users", "roles", "everyone"]}
    notified: set[int | str] = set()
    for user, role in _MENTION.findall(text):
        kind = "users" if user else "roles" if role else "everyone"
        target = int(user or role) if user or role else "everyone"
        if kind in allowed.get("parse", ()) or str(target) in map(str, allowed.get(kind, ())):
            notified.add(target)
    return frozenset(notified)


def check_modal(modal: Json) -> None:
    require_length(modal.get("custom_id"), "custom_id", 1, 100)
    require_length(modal.get("title"), "title", 1, 45)
    require_length(modal.get("components"), "components", 1, 5)
    for part in walk(modal["components"]):
        require_length(part.get("label"), "label", 0, 45)


def check_choices(choices: list[Json]) -> None:
    require_length(choices, "choices", 0, 25)
    for choice in choices:
        require_length(choice["name"], "choices.name", 1, 100)
        require_length(str(choice["value"]), "choices.value", 0, 100)


def _attachments(message: Message, body: Body) -> list[Attachment]:
    """`attachments` lists all that stays; without it, uploads are added to what is there."""
    listed = body.json.get("attachments")
    entries = {int(entry["id"]): entry for entry in listed or ()}
    result = [old for old in message.attachments if listed is None or old.id in entries]
    for index, file in body.uploads.items():
        alt = entries.get(index, {}).get("description")
        require_length(alt, "attachments.description", 0, 1024)
        result.append(Attachment(snowflake(), file.filename, file.url, file.size, alt, file.data))
    require_length(result, "attachments", 0, 10)
    return result


def _require_types(components: list[Json], allowed: set[int]) -> None:
    fits = all(component["type"] in allowed for component in components)
    require(fits, "components.type", "This type of component is not allowed here.")


def _check_parts(parts: list[Json]) -> None:
    custom_ids = [part["custom_id"] for part in parts if "custom_id" in part]
    require(len(set(custom_ids)) == len(custom_ids), "custom_id", "Must be unique.")
    for custom_id in custom_ids:
        require_length(custom_id, "custom_id", 1, 100)
    for part in parts:
        kind, children = part["type"], part.get("components", [])
        if kind == ROW:
            require_length(children, "row.components", 1, 5)
            _require_types(children, {BUTTON, *MENUS} if len(children) == 1 else {BUTTON})
        elif kind == BUTTON:
            require_length(part.get("label"), "label", 0 if part.get("emoji") else 1, 80)
        elif kind in MENUS:
            _check_menu(part)
        elif kind == TEXT:
            require_length(part["content"], "text.content", 1, 4000)
        elif kind == SECTION:
            require_length(children, "section.components", 1, 3)
            _require_types(children, {TEXT})
            require(part.get("accessory"), "accessory", "This field is required.")
        elif kind == GALLERY:
            require_length(part["items"], "items", 1, 10)
            for item in part["items"]:
                require_length(item.get("description"), "items.description", 0, 1024)
        elif kind == CONTAINER:
            require_length(children, "container.components", 1, 40)
            _require_types(children, _BLOCKS)


def _check_menu(menu: Json) -> None:
    require_length(menu.get("placeholder"), "placeholder", 0, 150)
    least, most = menu.get("min_values", 1), menu.get("max_values", 1)
    require(0 <= least <= most and 1 <= most <= 25, "max_values", "Must be min_values to 25.")
    if menu["type"] != STRING_MENU:
        return
    options = menu.get("options", [])
    require_length(options, "options", most, 25)
    values = {option["value"] for option in options}
    require(len(values) == len(options), "options.value", "Must be unique.")
    for option in options:
        require_length(option["label"], "options.label", 1, 100)
        require_length(option["value"], "options.value", 1, 100)
        require_length(option.get("description"), "options.description", 0, 100)


def _media(parts: list[Json]) -> Iterator[Json]:
    for part in parts:
        for holder in part.get("items", [part]):
            if media := holder.get("media") or holder.get("file"):
                yield media


def _link_media(parts: list[Json], attachments: list[Attachment]) -> None:
    """Turn attachment:// names into addresses, as Discord does before it shows a message."""
    by_name = {attachment.filename: attachment for attachment in attachments}
    links = [
        (media, media["url"].rpartition("/")[2])
        for media in _media(parts)
        if media["url"].startswith("attachment://") or "attachment_id" in media
    ]
    for _, name in links:
        require(name in by_name, "media.url", f"The attachment {name} was not found.")
    for media, name in links:
        media.update(url=by_name[name].url, attachment_id=str(by_name[name].id))


def _number(parts: list[Json]) -> None:
    taken = {part.get("id") for part in parts}
    free = (number for number in range(1, 2 * len(parts) + 1) if number not in taken)
    for part in parts:
        if not part.get("id"):
            part["id"] = next(free)
