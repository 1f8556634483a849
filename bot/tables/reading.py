"""Reads an exported game from a file that anybody may have written."""

import json
from typing import Any

from pydantic import ValidationError

from bot.engine.cards import SUIT_SIGNS
from bot.plaintext import decode
from bot.tables.export import FORMAT, Export

LARGEST_FILE = 16 << 20
_LONGEST_QUOTE = 40


class Unreadable(Exception):
    """The file holds no exported game. The message says why."""


def read_export(data: bytes) -> Export:
    if len(data) > LARGEST_FILE:
        raise Unreadable(f"It is over {LARGEST_FILE >> 20} MB, which no game is.")
    fields, text = _parse(decode(data))
    if not isinstance(fields, dict) or "format" not in fields:
        raise Unreadable("It has no format number. Get the file from /replay, with Export.")
    if isinstance(fields["format"], int) and fields["format"] > FORMAT:
        raise Unreadable("It is in a newer format. Upgrade Card Night.")
    try:
        record = Export.model_validate_json(text, strict=True)
    except ValidationError as error:
        raise Unreadable(first_mistake(error)) from None
    dealt = "".join(card for player in record.players for card in player.dealt)
    if dealt and not any(sign in dealt for sign in SUIT_SIGNS):
        raise Unreadable(
            "Its suit signs were lost when it was saved in another encoding. Download it again."
        )
    return record


def first_mistake(error: ValidationError) -> str:
    mistake = error.errors(include_url=False, include_input=False)[0]
    steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in mistake["loc"])
    place = "".join(step[:_LONGEST_QUOTE] for step in steps).removeprefix(".")
    return f"At {place or 'the top'}: {mistake['msg']}."


def _parse(text: str) -> tuple[Any, str]:
    """Returns the parsed value, and the same written again as plain JSON."""
    if not text.strip():
        raise Unreadable("It is empty.")
    try:
        value = json.loads(text, object_pairs_hook=_without_repeats, parse_float=_number)
        return value, json.dumps(value)
    except json.JSONDecodeError as error:
        raise Unreadable(
            f"It is not JSON (line {error.lineno}, column {error.colno}: {error.msg})."
        ) from None
    except RecursionError:
        raise Unreadable("It is nested too deeply.") from None
    except ValueError:
        raise Unreadable("It holds a number that is too long.") from None


def _number(text: str) -> float:
    """Reads 1.0 as 1, since some programs save whole numbers so."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Refuses a repeated key, of which a person could read one value and the check another."""
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if key in fields:
            raise Unreadable(f"It gives {key[:_LONGEST_QUOTE]!r} twice.")
        fields[key] = value
    return fields
