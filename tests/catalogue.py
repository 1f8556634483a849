"""`make catalogue`: gathers every message for translators, and merges them into each catalogue."""

import asyncio
from copy import deepcopy
from functools import cache
from io import BytesIO
from pathlib import Path

import discord
from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po
from discord import app_commands

from bot.app import create_bot
from bot.hosting.settings import Settings
from bot.interactions.translator import CONTEXTS

ROOT = Path(__file__).parents[1]
TEMPLATE = ROOT / "bot/ui/catalogues/cardnight.pot"
KEYWORDS = {"_": None, "N_": None, "counted": (1, 2), "pgettext": ((1, "c"), 2)}
_HEADER = """# Model-made, and not yet read by a native speaker.
msgid ""
msgstr ""
"Language: {0.locale}\\n"
"Plural-Forms: {0.plural_forms}\\n"
"Content-Type: text/plain; charset=utf-8\\n"

"""


def commands_through(translator):
    """What a sync would send."""

    async def payloads():
        bot = create_bot(Settings(database=Path("unopened.db"), api_url=None, _env_file=None))
        await bot.add_cogs()
        commands = bot.tree.get_commands()
        return [await one.get_translated_payload(bot.tree, translator) for one in commands]

    return asyncio.run(payloads())


class _Gatherer(app_commands.Translator):
    def __init__(self, catalogue):
        self._catalogue = catalogue

    async def translate(self, string, locale, context):
        if locale is discord.Locale.finnish and "words" not in string.extras:
            kind = CONTEXTS.get(context.location)
            note = [] if kind else ["Describes a command or an option: 100 characters at most."]
            self._catalogue.add(string.message, context=kind, auto_comments=note)


@cache
def extracted():
    catalogue = Catalog(fuzzy=False)
    for folder in ("bot", "cogs"):
        found = extract_from_dir(ROOT / folder, keywords=KEYWORDS, comment_tags=["Translators:"])
        for file, line, message, comments, context in found:
            place = [(f"{folder}/{file}", line)]
            catalogue.add(message, locations=place, auto_comments=comments, context=context)
    commands_through(_Gatherer(catalogue))
    return catalogue


def messages(catalogue):
    return [message for message in catalogue if message.id]


def written(catalogue):
    """With no dates or line numbers, so that it changes only when the words do."""
    write_po(file := BytesIO(), catalogue, no_location=True, omit_header=True, sort_output=True)
    header = _HEADER.format(catalogue) if catalogue.locale else ""
    return header.encode() + file.getvalue()


def translations():
    """Each language's file."""
    return {path.stem: path for path in sorted(TEMPLATE.parent.glob("*.po"))}


def merged(language, text):
    """Today's messages, with the translations that `text` has of exactly those."""
    old, new = read_po(BytesIO(text), locale=language), Catalog(language, fuzzy=False)
    for message in map(deepcopy, messages(extracted())):
        known = old.get(message.id, message.context)
        if known and known.id == message.id and not known.fuzzy:
            message.string = known.string
        new[message.id] = message
    return new


if __name__ == "__main__":
    TEMPLATE.write_bytes(written(extracted()))
    for language, path in translations().items():
        path.write_bytes(written(merged(language, path.read_bytes())))
