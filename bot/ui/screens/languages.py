"""Draws the choice of a language, for a person or for a server."""

from babel import Locale

from bot.ui.language import CATALOGUES, _
from bot.ui.screen import Block, menu_of
from bot.ui.text import small

AUTOMATIC = "auto"


def language_name(language: str) -> str:
    """Names a language in that language, so that whoever needs it can find it."""
    return str(Locale(language).language_name).capitalize()


def as_in_discord() -> str:
    return _("Language: as in Discord")


def language_menu(control: str, chosen: str | None) -> tuple[Block, ...]:
    named = ((language_name(one), one) for one in CATALOGUES)
    return (
        menu_of(
            control, _("Language"), [(as_in_discord(), AUTOMATIC), *named], chosen or AUTOMATIC
        ),
        small(_("Translations are model-made, and not yet read by a native speaker.")),
    )


def read_language(value: str) -> str | None:
    return value if value in CATALOGUES else None
