"""Translates into the reader's language: English is in the source, any other in a catalogue.

Whoever draws for a reader says whose language it is with `speaking`, so no function needs it as
an argument. Each message is a whole sentence or label, with named placeholders.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from gettext import GNUTranslations, NullTranslations
from importlib.resources import files
from io import BytesIO
from typing import TypeAlias

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.numbers import format_decimal, format_percent

ENGLISH = "en"


def compiled(catalogue: Catalog) -> NullTranslations:
    write_mo(binary := BytesIO(), catalogue)
    return GNUTranslations(BytesIO(binary.getvalue()))


CATALOGUES = {ENGLISH: NullTranslations()} | {
    file.name.removesuffix(".po"): compiled(read_po(BytesIO(file.read_bytes())))
    for file in sorted(files("bot.ui").joinpath("catalogues").iterdir(), key=str)
    if file.name.endswith(".po")
}
ServerLanguage: TypeAlias = Callable[[int], str]
"""Gives the language of what a server's channels see."""
_spoken = ContextVar("language", default=ENGLISH)


def language_for(locale: object) -> str:
    """Returns the language that we have for one of Discord's locales, such as `en-GB`."""
    language = str(locale).partition("-")[0]
    return language if language in CATALOGUES else ENGLISH


def spoken() -> str:
    """Returns the current reader's language."""
    return _spoken.get()


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Sets the reader's language within a `with` block."""
    before = _spoken.set(language)
    try:
        yield
    finally:
        _spoken.reset(before)


def speak(language: str) -> None:
    """Sets the reader's language for the rest of this task."""
    _spoken.set(language)


def _(message: str, /, **facts: object) -> str:
    """Translates a message, and fills in its placeholders."""
    words = CATALOGUES[spoken()].gettext(message)
    return words.format_map(facts) if facts else words


def counted(one: str, many: str, count: int, /, **facts: object) -> str:
    """Translates a message whose form depends on a number, which it names as `{count}`."""
    return CATALOGUES[spoken()].ngettext(one, many, count).format(count=number(count), **facts)


def pgettext(context: str, message: str, /, **facts: object) -> str:
    """Translates a message that is too short to be understood without its context."""
    return CATALOGUES[spoken()].pgettext(context, message).format_map(facts)


def N_(message: str) -> str:
    """Marks a constant for the catalogue. It goes through `_` when it is shown."""
    return message


def number(value: int) -> str:
    """Returns a number with the reader's thousands separators."""
    return _number(value, spoken())


@lru_cache(maxsize=4096)
def _number(value: int, language: str) -> str:
    return format_decimal(value, locale=language)


def percent(share: float) -> str:
    return format_percent(share, locale=spoken())
