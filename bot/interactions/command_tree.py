"""Registers the slash commands with Discord, and keeps their ids."""

import hashlib
import json
import logging
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import discord
from discord import app_commands

from bot.delivery.api.errors import Trouble, Undelivered
from bot.delivery.api.transport import calling_discord
from bot.engine.refusal import Refusal
from bot.interactions.request import Request
from bot.interactions.services import Services
from bot.interactions.translator import CatalogueTranslator
from bot.storage.errors import StorageError
from bot.ui.language import speak

log = logging.getLogger(__name__)

_RETRY_SECONDS = 60
_RETRY_IF_REFUSED_SECONDS = 3600


class SpeakingTree(app_commands.CommandTree[Any]):
    """Suggestions are no `Request`, so they are given their reader's language here."""

    async def interaction_check(self, interaction: discord.Interaction[Any], /) -> bool:
        if interaction.type is discord.InteractionType.autocomplete:
            speak(await Services.of(interaction).languages.of_user(interaction))
        return True

    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        """Answers a command that never reached its cog, as when a client shows an older form."""
        log.warning("A command could not be run: %s", type(error).__name__)

        async def refuse() -> None:
            raise Refusal("unknown_command")

        is_command = interaction.type is discord.InteractionType.application_command
        if is_command and not interaction.response.is_done():
            await Request(Services.of(interaction), interaction).serve(refuse)


async def sync_commands(services: Services, tree: app_commands.CommandTree[Any]) -> None:
    """Sends the commands to Discord if they have changed. It allows few syncs a day."""
    await tree.set_translator(translator := CatalogueTranslator())
    described = [
        await command.get_translated_payload(tree, translator) for command in tree.get_commands()
    ]
    identity = json.dumps([services.client.application_id, described])
    digest = hashlib.sha256(identity.encode()).hexdigest()
    try:
        async with calling_discord():
            unchanged = digest == await services.database.recall("commands")
            known = await tree.fetch_commands() if unchanged else []
            if len(known) != len(described):
                known = await tree.sync()
                log.info("Synced %d slash commands", len(described))
    except Undelivered as error:
        log.warning("The slash commands could not be synced, for now: %s", error)
        wait = _RETRY_SECONDS if error.trouble is Trouble.TRANSIENT else _RETRY_IF_REFUSED_SECONDS
        again = partial(sync_commands, services, tree)
        services.alarms.set("sync", services.alarms.now() + wait, again)
        return
    services.ladder.markup = replace(services.ladder.markup, commands=dict(_ids(known)))
    # Without the note they are only synced once more.
    with suppress(StorageError):
        await services.database.remember("commands", digest)


def _ids(commands: Sequence[app_commands.AppCommand]) -> Iterator[tuple[str, int]]:
    """Gives the id by which each command can be mentioned. A group cannot be."""
    for command in commands:
        inner = [one for one in command.options if isinstance(one, app_commands.AppCommandGroup)]
        for name in [one.qualified_name for one in inner] or [command.name]:
            yield name, command.id
