"""Reads a line such as `/leader computers:2` or `/play 7c`, as Discord's own box does."""

import re
from collections.abc import Mapping
from typing import Any, TypeAlias

from discord import AppCommandOptionType as Type

Declared: TypeAlias = Mapping[str, Any]
"""A command or an option, as it is registered with Discord."""

_NAMED = re.compile(r"(?:^|\s)([^\W\d]\w*)\s*:")
_YES_OR_NO = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class Mistyped(Exception):
    """A line cannot be read. The message says what would work."""


def read_line(
    line: str, commands: Mapping[str, Declared], mentions: Mapping[str, object]
) -> tuple[str, dict[str, Any]]:
    """Returns a command's name and options. `mentions` has people and channels, in lower case."""
    name, rest = _command(line.strip().removeprefix("/").split(), commands)
    declared = {option["name"]: option for option in commands[name].get("options") or ()}
    takes = f"`/{name}` takes {_quoted(declared) or 'no options'}."
    # Only the command's own names begin an option, so a value may hold a colon: `at:fri 20:00`.
    names = "|".join(map(re.escape, declared)) or "(?!)"
    unnamed, *pairs = re.split(rf"(?:^|\s)({names})\s*:", rest, flags=re.IGNORECASE)
    if _NAMED.search(unnamed):
        raise Mistyped(takes)
    given: dict[str, str] = {}
    for key, text in zip(map(str.lower, pairs[::2]), pairs[1::2], strict=True):
        if key in given:
            raise Mistyped(f"Give `{key}` only once.")
        given[key] = text.strip()
    if unnamed.strip():
        if not (first := next((key for key in declared if key not in given), None)):
            raise Mistyped(takes)
        given[first] = unnamed.strip()
    for key, option in declared.items():
        if (option.get("required") or key in given) and not given.get(key):
            raise Mistyped(f"`/{name}` needs something after `{key}:`.")
    return name, {key: _value(declared[key], text, mentions) for key, text in given.items()}


def _command(words: list[str], commands: Mapping[str, Declared]) -> tuple[str, str]:
    for length in range(1, len(words) + 1):
        if (name := " ".join(words[:length]).lower()) in commands:
            return name, " ".join(words[length:])
    group = words[0].lower() if words else ""
    if members := [f"/{name}" for name in commands if name.split()[0] == group]:
        raise Mistyped(f"Which one: {_quoted(members)}?")
    raise Mistyped("There is no such command here. Type `/` to see them all.")


def _value(option: Declared, text: str, mentions: Mapping[str, object]) -> object:
    name, kind = option["name"], Type(option["type"])
    known: Mapping[str, object]
    if choices := option.get("choices"):
        known = {str(one["value"]).lower(): one["value"] for one in choices}
        offered = _quoted(known)
        known = {one["name"].lower(): one["value"] for one in choices} | known
    elif kind is Type.boolean:
        known, offered = _YES_OR_NO, "`true`, `false`"
    elif kind in (Type.user, Type.channel):
        known, offered, text = mentions, _quoted(mentions), text.lstrip("@#")
    elif kind is Type.integer:
        return _number(option, text)
    else:
        return text
    if text.lower() not in known:
        raise Mistyped(f"`{name}` is one of {offered}.")
    return known[text.lower()]


def _number(option: Declared, text: str) -> int:
    name, least, most = option["name"], option.get("min_value"), option.get("max_value")
    if not re.fullmatch(r"-?\d{1,15}", text):
        raise Mistyped(f"`{name}` is a whole number.")
    if least is not None and int(text) < least:
        raise Mistyped(f"`{name}` is at least {least}.")
    if most is not None and int(text) > most:
        raise Mistyped(f"`{name}` is at most {most}.")
    return int(text)


def _quoted(words: Mapping[str, object] | list[str]) -> str:
    return ", ".join(f"`{word}`" for word in words)
