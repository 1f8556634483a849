"""Posts messages that nobody has tapped for and that are never edited, each of them once."""

import hashlib
import logging
from collections.abc import Callable
from dataclasses import dataclass

from bot.delivery.api.calls import DiscordApi, Handle
from bot.delivery.api.errors import Trouble, Undelivered
from bot.delivery.api.payloads import Markup
from bot.delivery.ladder import Ladder, Place
from bot.ui.language import ServerLanguage, speaking
from bot.ui.screen import Note, Screen

log = logging.getLogger(__name__)

RETRY_SECONDS = 60


@dataclass
class Announcer:
    api: DiscordApi
    ladder: Ladder
    language: ServerLanguage

    async def post(
        self, guild: int, channel: int, occasion: str, draw: Callable[[bool], Screen | Note]
    ) -> bool:
        """Posts a message unless it is there. False if it should be tried again.

        The caller stores that it is done. Should it be killed first, it asks again, and the
        message is known by its words or its first button. `draw(True)` leaves out users' text.
        """
        for nameless in (False, True):
            try:
                with speaking(self.language(guild)):
                    await self._post(Place(guild, channel), occasion, draw(nameless))
            except Undelivered as error:
                log.warning("Server %d did not get its %s: %s", guild, occasion, error)
                if error.trouble is not Trouble.REJECTED:
                    return error.trouble is not Trouble.TRANSIENT
            else:
                break
        return True

    async def _post(self, place: Place, occasion: str, content: Screen | Note) -> None:
        nonce = hashlib.sha256(f"{place} {occasion}".encode()).hexdigest()[:25]

        async def send(form: Screen | Note, markup: Markup) -> Handle:
            return await self.api.send(place.channel, form, nonce, markup)

        if not await self.api.has_posted(place.channel, content):
            await self.ladder.deliver(content, place, send)
