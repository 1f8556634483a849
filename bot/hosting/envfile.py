"""Reads `.env` as people really save it, and names the line of a mistake."""

import io
import re
from collections.abc import Collection
from difflib import get_close_matches
from pathlib import Path

from dotenv.parser import parse_stream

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


def read_env_file(path: Path, names: Collection[str]) -> dict[str, str]:
    """Returns the values that the file gives to these names. It passes over other programs'."""
    values = {}
    for key, value, (written, line), is_broken in parse_stream(io.StringIO(_text(path))):
        blank_lines = written.removesuffix(written.lstrip()).count("\n")
        place = f"{path}, line {line + blank_lines}"
        if key is None or value is None:
            if key or is_broken:
                _refuse_if_ours(written, names, place)
        elif (name := key.upper()) not in names:
            _refuse_if_misspelt(name, names, place)
        elif UNREADABLE in value:
            raise SettingsError(f"{place}: {name} is not readable. Save the file as UTF-8.")
        elif value.strip():
            values[name] = value
    return values


def _text(path: Path) -> str:
    """Reads the file, and undoes what word processors and shells' syntax have added."""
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


def _refuse_if_ours(line: str, names: Collection[str], place: str) -> None:
    """Refuses a broken line that holds a setting, without quoting it: it may hold the token."""
    for name in names:
        if name in line.upper():
            raise SettingsError(f"{place}: write it as {name}=value, with no unmatched quote.")
    if _BARE_TOKEN.search(line):
        raise SettingsError(f"{place}: put DISCORD_TOKEN= before the token, on the same line.")


def _refuse_if_misspelt(name: str, names: Collection[str], place: str) -> None:
    likeness = 0 if name.startswith("CARDNIGHT") else 0.9
    for meant in get_close_matches(name, names, n=1, cutoff=likeness):
        raise SettingsError(f"{place}: there is no such setting. Did you mean {meant}?")
