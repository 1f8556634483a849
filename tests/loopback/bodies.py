"""Checks a message body against Discord's limits and writes it into a message."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass, field

from .components import BLOCKS, check, located, require_types
from .errors import ApiError, Json, require, require_length
from .model import (
    COMPONENTS_V2,
    CONTAINER,
    LOADING,
    ROW,
    TEXT,
    Attachment,
    Message,
    snowflake,
    walk,
)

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


def write(message: Message, body: Body, emojis: Container[int]) -> None:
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
        require_types(components, BLOCKS | {CONTAINER})
    else:
        require_length(components, "components", 0, 5)
        require_types(components, {ROW})
    check(components, emojis)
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


def check_modal(modal: Json, emojis: Container[int]) -> None:
    require_length(modal.get("custom_id"), "custom_id", 1, 100)
    require_length(modal.get("title"), "title", 1, 45)
    require_length(modal.get("components"), "components", 1, 5)
    for path, part in located(modal["components"]):
        require_length(part.get("label"), f"{path}.label", 0, 45)
    # A row is the older way to hold a text input, which no message may.
    check([part for part in modal["components"] if part["type"] != ROW], emojis)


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
