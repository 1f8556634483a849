"""Puts the feature together, and registers it with the rest of the bot."""

from collections.abc import Iterator

from bot.interactions.services import Services
from bot.nights import seasons, store
from bot.nights.messages import NightMessages, NightTableMessages
from bot.nights.night import NIGHT, Night
from bot.nights.organiser import Organiser
from bot.nights.registry import NightRegistry
from bot.nights.sample import sample_nights
from bot.nights.screens.night import draw_night
from bot.nights.screens.refusals import REFUSALS
from bot.nights.screens.words import control_number
from bot.nights.venue import DiscordVenue
from bot.ui.refusals import WORDING
from bot.ui.screen import Screen

WORDING |= REFUSALS


class Nights:
    def __init__(self, services: Services) -> None:
        database, alarms, tables = services.database, services.alarms, services.registry
        self._keeper, self._presenters = services.keeper, services.presenters
        self._language, self._now = services.languages.of_server, alarms.now
        self._message_store = store.NightMessageStore(database)
        self.seasons = seasons.Seasons(database)
        self.registry = NightRegistry(database, tables, alarms.now)
        venue = DiscordVenue(services.client, services.api, self._language)
        self.organiser = Organiser(self.registry, tables, services.guilds, alarms, venue)

        self.registry.watchers.append(self._publish)
        database.register(store.OWNED, seasons.OWNED)
        services.publisher.kinds[NIGHT] = NightTableMessages
        services.members.followers.append(self.registry)
        services.personal_data.forgetters.append(self.registry.forget)
        services.hooks.opening.append(self._load)
        services.hooks.samples.append(self._samples)

    def messages_of(self, night: Night) -> NightMessages:
        if isinstance(kept := self._keeper.get(control_number(night)), NightMessages):
            return kept
        store = self._message_store
        return NightMessages(night, self._presenters, self.registry, store, self._language)

    async def _load(self) -> None:
        await self.registry.load()
        sets = [self.messages_of(night) for night in self.registry]
        self._keeper.restore(sets, await self._message_store.all())
        for messages in sets:
            if not messages.night.is_open:
                messages.mark_news()

    def _publish(self, night: Night) -> None:
        messages = self.messages_of(night)
        messages.update(night)
        self._keeper.show(messages)

    def _samples(self) -> Iterator[tuple[str, Screen]]:
        stages = sample_nights(next(iter(self._presenters)), 0, 0, self._now())
        for name, night in zip(("planned night", "night", "champion"), stages, strict=True):
            yield name, draw_night(night, self._presenters)
