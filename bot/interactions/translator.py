"""Translates the names and descriptions of commands for each Discord client."""

from collections.abc import Callable

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location

from bot.ui.language import ENGLISH, _, language_for, pgettext, speaking

CONTEXTS = {
    Location.command_name: "command name",
    Location.group_name: "command name",
    Location.parameter_name: "option name",
    Location.choice_name: "choice",
}
"""Names are not marked in the source: `make catalogue` takes them from the commands themselves."""


def choice(words: Callable[[], str], value: str) -> app_commands.Choice[str]:
    """Makes a choice whose name is put together from other messages, in each language."""
    with speaking(ENGLISH):
        return app_commands.Choice(name=app_commands.locale_str(words(), words=words), value=value)


class CatalogueTranslator(app_commands.Translator):
    def __init__(self) -> None:
        self._languages = {locale: language_for(locale) for locale in discord.Locale}

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        if (language := self._languages[locale]) == ENGLISH:
            return None
        with speaking(language):
            if words := string.extras.get("words"):
                return str(words())
            if kind := CONTEXTS.get(context.location):
                return pgettext(kind, string.message)
            return _(string.message)
