"""`.env`, as people really save it."""

import io
import logging
import re
from collections.abc import Collection, Iterator
from difflib import get_close_matches
from pathlib import Path

from dotenv import dotenv_values

from bot.hosting.errors import SettingsError
from bot.plaintext import UNREADABLE, decode

_LARGEST = 1 << 20
_PLAIN = str.maketrans(
    {
        **dict.fromkeys("“”„", '"'),
        **dict.fromkeys("‘’", "'"),
        **dict.fromkeys("\u200b\u200e\u200f\u2060"),
        "\N{NO-BREAK SPACE}": " ",
        "\\": "/",  # Windows takes either, and in quotes C:\new would hold a line break.
    }
)
_SHELL_WORDS = re.compile(r"^[ \t]*(?:set[ \t]+|\$env:)", re.IGNORECASE | re.MULTILINE)
_BARE_TOKEN = re.compile(r"[\w-]{20,}\.[\w-]{5,}\.[\w-]{20,}")
_COMMENT = re.compile(r"\s*(?:export\s+)?#")
_ENTRY = re.compile(r"""^[^=#\n]*=[^\S\n]*(?:"[^"]*"|'[^']*').*|.+""", re.MULTILINE)
"""A line, or several where a quoted value runs on."""

# It would warn of other programs' lines, and call each of them line 1.
logging.getLogger("dotenv").setLevel(logging.ERROR)


def read_env_file(path: Path, names: Collection[str]) -> dict[str, str]:
    """The values that the file gives to these names. Other programs' lines are passed over."""
    values = {}
    for line, written in _entries(_text(path)):
        place = f"{path}, line {line}"
        parsed = dotenv_values(stream=io.StringIO(written), interpolate=False)
        key, value = next(iter(parsed.items()), ("", None))
        name = key.upper()
        if value is None:
            _refuse_if_meant(written, names, place)
        elif name not in names:
            _refuse_if_misspelt(name, names, place)
        elif UNREADABLE in value:
            raise SettingsError(f"{place}: {name} is not readable. Save the file as UTF-8.")
        elif value.strip():
            values[name] = value
    return values


def _entries(text: str) -> Iterator[tuple[int, str]]:
    """One at a time, so that a mistake has a line number and an empty value undoes nothing."""
    line, counted_to = 1, 0
    for entry in _ENTRY.finditer(text):
        line += text.count("\n", counted_to, entry.start())
        counted_to = entry.start()
        if not _COMMENT.match(entry[0]):
            yield line, entry[0]


def _text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(_LARGEST + 1)
    except FileNotFoundError:
        return ""
    except OSError as error:
        if path.is_dir():  # A common name for a virtual environment.
            return ""
        raise SettingsError(f"Cannot read {path}: {error.strerror}.") from None
    if len(data) > _LARGEST:
        raise SettingsError(f"{path} is too large to be a file of settings.")
    if data.startswith(b"{\\rtf"):
        raise SettingsError(f"{path} was saved as rich text. Save it as plain text.")
    return _SHELL_WORDS.sub("", "\n".join(decode(data).translate(_PLAIN).splitlines()))


def _refuse_if_meant(line: str, names: Collection[str], place: str) -> None:
    """A line that is not NAME=value is never quoted: it may hold the token."""
    for name in names:
        if name in line.upper():
            raise SettingsError(f"{place}: write it as {name}=value, with no unmatched quote.")
    if _BARE_TOKEN.search(line):
        raise SettingsError(f"{place}: put DISCORD_TOKEN= before the token, on the same line.")


def _refuse_if_misspelt(name: str, names: Collection[str], place: str) -> None:
    likeness = 0 if name.startswith("CARDNIGHT") else 0.9
    for meant in get_close_matches(name, names, n=1, cutoff=likeness):
        raise SettingsError(f"{place}: there is no such setting. Did you mean {meant}?")
