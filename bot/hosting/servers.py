"""Leaves the servers that strangers have added the bot to."""

import asyncio
import logging
from collections.abc import Sequence
from typing import Literal

import discord
from discord.ext import commands

from bot.delivery.api.errors import UNKNOWN_MEMBER, Undelivered
from bot.delivery.api.transport import calling_discord
from bot.durations import DAY
from bot.interactions.permissions import owners_of
from bot.interactions.services import Services
from bot.storage.errors import StorageError
from bot.storage.guilds import Admission, Admissions
from bot.ui.language import _, speaking
from bot.ui.screen import Note

log = logging.getLogger(__name__)

FIRST_RETRY_SECONDS = 5
_LONGEST_RETRY = 3600
_NO_SUCH_MEMBER = (UNKNOWN_MEMBER, 10013)


class ServerGuard(commands.Cog):
    """Checks each server at the start, when the bot joins it, and daily."""

    def __init__(self, services: Services, allowed: frozenset[int] | Literal["any"]) -> None:
        self._services, self._client, self._alarms = services, services.client, services.alarms
        self._allowed, self._admissions = allowed, Admissions(services.database)
        self._checked: set[int] = set()
        self._left: set[int] = set()
        self._checking = asyncio.Lock()
        services.hooks.may_stay.append(self._may_stay)
        self._retry_in = FIRST_RETRY_SECONDS

    @commands.Cog.listener("on_ready")
    async def check_all(self) -> None:
        self._alarms.set("all servers", self._alarms.now() + DAY, self.check_all)
        self._checked.clear()
        self._check_after(0)

    @commands.Cog.listener("on_guild_available")
    async def on_guild(self, guild: discord.Guild) -> None:
        self._checked.discard(guild.id)
        if self._client.is_ready():
            self._check_after(0)

    async def _may_stay(self, guild: int) -> bool:
        await self._client.wait_until_ready()  # Or a late shard's servers would look new.
        self._checked.discard(guild)
        self._left.discard(guild)
        await self._check()
        return guild not in self._left

    def _check_after(self, seconds: float) -> None:
        self._alarms.set("servers", self._alarms.now() + seconds, self._check)

    async def _check(self) -> None:
        async with self._checking:
            try:
                await self._admissions.keep_if_upgraded(guild.id for guild in self._client.guilds)
                await self._check_unknown()
            except* (Undelivered, StorageError) as failures:
                words = "A server could not be checked, so the bot stays and will ask again: %s"
                log.warning(words, failures.exceptions[0])
                self._check_after(self._retry_in)
                self._retry_in = min(2 * self._retry_in, _LONGEST_RETRY)
            else:
                self._retry_in = FIRST_RETRY_SECONDS

    async def _check_unknown(self) -> None:
        """Raises the failures together at the end, so that one server holds up no other."""
        if self._allowed == "any":
            return
        known = self._checked | self._allowed
        unknown = [one for one in self._client.guilds if not (one.id in known or one.unavailable)]
        if not unknown:
            return
        async with calling_discord():  # Asked anew, since Public Bot can be turned on at any time.
            application = await self._client.application_info()
        failures = []
        for guild in unknown:
            self._checked.add(guild.id)
            try:
                if application.bot_public:
                    await self._leave_if_foreign(guild, owners_of(application))
            except (Undelivered, StorageError) as error:
                self._checked.discard(guild.id)
                failures.append(error)
        if failures:
            raise ExceptionGroup("Some servers could not be checked.", failures)

    async def _leave_if_foreign(self, guild: discord.Guild, owners: Sequence[int]) -> None:
        admission = await self._admissions.of(guild.id)
        if admission is Admission.KEPT or await _has_any(guild, owners):
            return
        self._left.add(guild.id)
        if admission is not Admission.TOLD:
            await self._admissions.set(guild.id, Admission.TOLD)
            await self._say_why(guild)
        async with calling_discord():
            await guild.leave()
        await self._admissions.set(guild.id, None)
        log.warning(
            "Left server %d, which the bot's owner is not in. To allow it, add that id to "
            "CARDNIGHT_SERVERS and invite the bot again",
            guild.id,
        )

    async def _say_why(self, guild: discord.Guild) -> None:
        """Posts in the first channel where it may. A server cannot keep the bot by refusing."""
        with speaking(self._services.languages.of_server(guild.id)):
            note = Note(
                _(
                    "This Card Night is private, so I am leaving. Its owner can allow this server "
                    "by joining it, or by adding {server} to CARDNIGHT_SERVERS.",
                    server=guild.id,
                )
            )
        places = filter(None, (guild.system_channel, *guild.text_channels))
        open_ones = (
            one for one in places if guild.me and one.permissions_for(guild.me).send_messages
        )
        if channel := next(open_ones, None):
            nonce = str(hash((guild.id, self._alarms.now())))
            try:
                await self._services.api.send(channel.id, note, nonce)
            except Undelivered as error:
                log.info("Server %d could not be told why the bot leaves: %s", guild.id, error)


async def _has_any(guild: discord.Guild, users: Sequence[int]) -> bool:
    """Says whether any of them is a member. Raises `Undelivered` if Discord cannot say."""
    doubt = None
    for user in users:
        try:
            async with calling_discord():
                await guild.fetch_member(user)
        except Undelivered as error:
            if error.code not in _NO_SUCH_MEMBER:
                doubt = error
        else:
            return True
    if doubt:
        raise doubt
    return False
