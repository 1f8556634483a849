"""Checks a host's set-up. The checks change nothing, and can be made while the bot runs."""

import asyncio
import os
import time
from pathlib import Path

import discord

from bot.delivery.api import internals
from bot.hosting.errors import LoginError
from bot.hosting.health import is_healthy
from bot.hosting.login import log_in
from bot.hosting.settings import Settings
from bot.interactions.permissions import invite_link
from bot.storage.backup import check, daily_copies
from bot.storage.database import Database
from bot.storage.errors import StorageError
from bot.storage.schema import MIGRATIONS
from bot.storage.summary import summarise


def check_database(database: Path, backups: Path | None) -> list[str]:
    """Checks that the database is usable, and returns lines to print. Raises StorageError."""
    database = database.absolute()
    folder = next(parent for parent in database.parents if os.access(parent, os.F_OK))
    if not folder.is_dir() or not os.access(folder, os.W_OK | os.X_OK):
        raise StorageError(f"Cannot write to {folder}, where the database belongs.")
    if not database.exists():
        return [f"Database: {database} will be made at the first start.", *_check_folder(backups)]
    if not os.access(database, os.R_OK | os.W_OK):
        raise StorageError(f"This user may not read and write {database}.")
    version = check(database)
    upgrade = ", and will be upgraded" if version < len(MIGRATIONS) else ""
    copies = daily_copies(database, backups)
    return [
        f"Database: {database} is sound{upgrade}.",
        f"Bot: {'connected to Discord' if is_healthy(database) else 'not connected'}.",
        *(_summary(database) if version else ()),
        f"Last good backup: {copies[-1] if copies else 'none yet'}",
        *_check_folder(backups),
    ]


def _check_folder(backups: Path | None) -> list[str]:
    if backups is None or (os.access(backups, os.W_OK | os.X_OK) and backups.is_dir()):
        return []
    return [f"CARDNIGHT_BACKUPS: cannot write to {backups}, so backups go beside the database."]


def _summary(database: Path) -> list[str]:
    servers, games, refusals = asyncio.run(summarise(Database(database), time.time()))
    by_code = ", ".join(f"{code} × {times}" for code, times in refusals.items())
    return [
        f"Servers: {servers}",
        f"Games in the last 7 days: {games}",
        f"Refusals in the last 7 days, by Discord's code: {by_code or 'none'}",
    ]


def application_problems(application: discord.AppInfo) -> list[str]:
    """Names the settings in the Developer Portal that keep the bot from working."""
    problems = []
    if application.interactions_endpoint_url:
        problems.append(
            "Discord sends this bot's commands elsewhere. In the Developer Portal, under General "
            "Information, clear Interactions Endpoint URL."
        )
    if application.bot_require_code_grant:
        problems.append(
            "The invite link cannot work. In the Developer Portal, under Bot, turn off Requires "
            "OAuth2 Code Grant."
        )
    return problems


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
    if problems := application_problems(application):
        raise LoginError(" Also: ".join(problems))
    if not application.bot_public:
        servers = "off, so only you can invite it"
    elif settings.servers == "any":
        servers = "on and CARDNIGHT_SERVERS is any, so it stays wherever anyone invites it"
    else:
        servers = (
            "on, and it leaves a new server unless you are in it or CARDNIGHT_SERVERS names it"
        )
    return [
        f"Token: accepted, for {client.user}.",
        f"Public Bot is {servers}.",
        f"Invite link: {invite_link(application.id)}",
    ]
