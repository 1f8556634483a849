"""Decides which language a person reads, and which a server does."""

from collections.abc import Callable
from contextlib import suppress

import discord

from bot.storage.errors import StorageError
from bot.storage.guilds import GuildStore
from bot.storage.preferences import Preferences, PreferenceStore
from bot.ui.language import language_for


class Languages:
    def __init__(
        self, client: discord.Client, guilds: GuildStore, preferences: PreferenceStore
    ) -> None:
        self._client, self._guilds, self._preferences = client, guilds, preferences
        self.watchers: list[Callable[[int, Preferences], None]] = []
        """Told when somebody's Discord has changed its language."""

    def of_server(self, guild: int) -> str:
        """Returns its admins' choice, or else the language that a Community server has."""
        server = self._client.get_guild(guild)
        return language_for(self._guilds.language(guild) or (server and server.preferred_locale))

    async def of_user(self, interaction: discord.Interaction) -> str:
        """Returns their choice, or else their client's, which it notes for timers and DMs."""
        user, client, chosen = interaction.user.id, language_for(interaction.locale), None
        with suppress(StorageError):
            known = await self._preferences.of(user)
            chosen = known.language
            if known.client_language != client:
                known = await self._preferences.amend(user, client_language=client)
                for watcher in self.watchers:
                    watcher(user, known)
        return language_for(chosen or client)
