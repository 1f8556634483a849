"""The cards as this application's own emojis, which the bot uploads where they are missing."""

import logging
from dataclasses import replace

import discord

from bot.alarms import Alarms
from bot.delivery.api.errors import Trouble, Undelivered
from bot.delivery.api.transport import calling_discord
from bot.delivery.ladder import Ladder
from bot.ui.pictures.emoji import EMOJI_CARDS, emoji_name, emoji_png

log = logging.getLogger(__name__)

_RETRY_SECONDS = 60
_LOOK_AGAIN_SECONDS = 6 * 3600
"""Somebody may have deleted one in the Developer Portal, or made room for the rest."""


class CardEmojis:
    def __init__(self, client: discord.Client, ladder: Ladder, alarms: Alarms) -> None:
        self._client, self._ladder, self._alarms = client, ladder, alarms
        self.hindrance = Undelivered(Trouble.TRANSIENT, "still uploading")
        """Why there are none, while there are none."""

    async def keep_up(self) -> None:
        """Uploads the missing card emojis. Buttons use them once all exist, so no row is mixed."""
        wait = _LOOK_AGAIN_SECONDS
        try:
            async with calling_discord():
                await self._upload_missing()
        except Undelivered as error:
            log.warning("The cards' emojis are not all there yet, so buttons have text: %s", error)
            self.hindrance = error
            wait = _RETRY_SECONDS if error.trouble is Trouble.TRANSIENT else wait
        self._alarms.set("emojis", self._alarms.now() + wait, self.keep_up)

    async def _upload_missing(self) -> None:
        ids = {one.name: one.id for one in await self._client.fetch_application_emojis()}
        names = {card: emoji_name(card) for card in EMOJI_CARDS}
        for card, name in names.items():
            if name not in ids:
                self._ladder.markup = replace(self._ladder.markup, emojis={})
                made = await self._client.create_application_emoji(name=name, image=emoji_png(card))
                ids[name] = made.id
        emojis = {
            card: discord.PartialEmoji(name=name, id=ids[name]) for card, name in names.items()
        }
        self._ladder.markup = replace(self._ladder.markup, emojis=emojis)
