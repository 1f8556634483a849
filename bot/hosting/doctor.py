"""Checks a host's set-up. The checks change nothing, and can be made while the bot runs."""

import os
from pathlib import Path

import discord

from bot.delivery.api import internals
from bot.hosting.errors import LoginError
from bot.hosting.health import is_healthy
from bot.hosting.login import log_in
from bot.hosting.settings import Settings
from bot.interactions.permissions import invite_link
from bot.storage.backup import check, daily_copies
from bot.storage.errors import StorageError
from bot.storage.schema import MIGRATIONS


def check_database(database: Path) -> list[str]:
    """Checks that the database is usable, and returns lines to print. Raises StorageError."""
    database = database.absolute()
    folder = next(parent for parent in database.parents if os.access(parent, os.F_OK))
    if not folder.is_dir() or not os.access(folder, os.W_OK | os.X_OK):
        raise StorageError(f"Cannot write to {folder}, where the database belongs.")
    if not database.exists():
        return [f"Database: {database} will be made at the first start."]
    if not os.access(database, os.R_OK | os.W_OK):
        raise StorageError(f"This user may not read and write {database}.")
    outdated = check(database) < len(MIGRATIONS)
    copies = daily_copies(database)
    return [
        f"Database: {database} is sound{', and will be upgraded' if outdated else ''}.",
        f"Latest daily backup: {copies[-1] if copies else 'none yet'}",
        f"Bot: {'connected to Discord' if is_healthy(database) else 'not connected'}.",
    ]


async def check_token(settings: Settings) -> list[str]:
    """Checks the token and its application, and returns lines to print. Raises LoginError.

    It opens no gateway session, so it costs none of the day's logins.
    """
    internals.use_api(settings.api_url)
    internals.silence_voice_warnings()
    async with discord.Client(intents=discord.Intents.none()) as client:
        await log_in(client, settings)
        application = client.application
    assert application is not None
    if application.interactions_endpoint_url:
        raise LoginError(
            "Discord sends this bot's commands elsewhere. In the Developer Portal, under General "
            "Information, clear Interactions Endpoint URL."
        )
    if application.bot_require_code_grant:
        raise LoginError(
            "The invite link cannot work. In the Developer Portal, under Bot, turn off Requires "
            "OAuth2 Code Grant."
        )
    inviters = "on, so anyone" if application.bot_public else "off, so only you"
    return [
        f"Token: accepted, for {client.user}.",
        f"Public Bot is {inviters} can invite it.",
        f"Invite link: {invite_link(application.id)}",
    ]
