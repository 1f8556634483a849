"""A night's message, which is kept as a board is, and its calls."""

from collections.abc import Awaitable, Callable, Iterable, Mapping
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import partial

from bot.alarms import Alarms
from bot.delivery.answers_first import AnswersFirst
from bot.delivery.api import Handle
from bot.delivery.keeper import Keeper
from bot.delivery.ladder import TableScreen
from bot.delivery.message import Kind, TrackedMessage
from bot.delivery.messages import Messages
from bot.delivery.sync import MessageSync
from bot.nights.night import Night, Phase
from bot.nights.registry import NightRegistry
from bot.storage.messages import Posted
from bot.storage.preferences import Preferences, PreferenceStore
from bot.ui.language import ServerLanguage, speaking
from bot.ui.night_words import control_number
from bot.ui.presenter import AnyPresenter
from bot.ui.screen import Note, Screen
from bot.ui.screens.champion import night_calls
from bot.ui.screens.night import draw_night

_USUAL = Preferences()
_POSTED_ANEW = (Phase.ON, Phase.OVER, Phase.SKIPPED)
"""News that an edit far up the channel would hide."""


class NightMessages(Messages):
    def __init__(
        self, night: Night, presenters: Mapping[str, AnyPresenter], server_language: ServerLanguage
    ) -> None:
        super().__init__()
        self.night, self._presenters = night, presenters
        self._server_language = server_language
        self._drawn: dict[str, Screen] = {}

    @property
    def language(self) -> str:
        return self._server_language(self.night.guild)

    @property
    def subject(self) -> Night:
        return self.night

    @property
    def label(self) -> str:
        return f"Night {self.night.id}"

    @property
    def identity(self) -> str:
        return f"{self.label} {self.night.starts_at}"

    @property
    def control_number(self) -> int:
        return control_number(self.night)

    def update(self, night: Night) -> None:
        if night.phase is not self.night.phase:
            self.night = night
            self.mark_news()
        self.night, self._drawn = night, {}

    def mark_news(self) -> None:
        if self.night.phase in _POSTED_ANEW:
            self.board.drop_token()
            self.board.set_repost(True)

    def standing(self) -> list[TrackedMessage]:
        return [self.board, *(self.message(Kind.CALL, number) for number in self._calls())]

    def wanted(self, message: TrackedMessage, now: float) -> Screen | Note | None:
        if message.kind is Kind.BOARD:
            unseen = self.night.phase is Phase.CANCELLED and not message.handle
            return None if unseen else self.screen()
        if (call := self._calls().get(message.user)) is None:
            return None
        willing = (one for one in call.pings if not self.preferences.get(one, _USUAL).no_pings)
        return replace(call, others=tuple(willing))

    def screen(self) -> Screen:
        if self.language not in self._drawn:
            self._drawn[self.language] = self._draw()
        return self._drawn[self.language]

    def to_send(
        self, message: TrackedMessage, screen: Screen, hurried: bool, following: bool = True
    ) -> Screen:
        nameless = partial(self._draw, True)
        return TableScreen(screen.blocks, screen.accent, nameless=nameless, language=self.language)

    def readers(self, message: TrackedMessage) -> tuple[int, ...]:
        call = self._calls().get(message.user) if message.kind is Kind.CALL else None
        return call.pings if call else ()

    def _draw(self, anonymous: bool = False) -> Screen:
        with speaking(self.language):
            return draw_night(self.night, self._presenters, anonymous)

    def _calls(self) -> dict[int, Note]:
        with speaking(self.language):
            return night_calls(self.night)


class NightPublisher(Keeper[Night, NightMessages]):
    def __init__(
        self,
        nights: NightRegistry,
        sync: MessageSync,
        alarms: Alarms,
        answers_first: AnswersFirst,
        preferences: PreferenceStore,
        presenters: Mapping[str, AnyPresenter],
        in_outage: Callable[[int], bool],
        server_language: ServerLanguage,
    ) -> None:
        super().__init__(nights, sync, alarms, answers_first, preferences, in_outage)
        self._presenters, self._server_language = presenters, server_language
        nights.watchers.append(self.publish)

    def restore(self, nights: Iterable[Night], posted: Iterable[Posted]) -> None:
        """Take up the messages of the last run. Nothing is sent until a night is rechecked."""
        for night in nights:
            self._kept[night.id] = self.messages_of(night)
            self._kept[night.id].board.restored(None)
        for one in posted:
            if one.message and (messages := self._kept.get(one.table)):
                messages.message(Kind(one.kind), one.user).restored(
                    Handle(one.channel, one.message)
                )
        for messages in self:
            if not messages.night.is_open:
                messages.mark_news()

    def publish(self, night: Night) -> None:
        messages = self._kept[night.id] = self.messages_of(night)
        messages.update(night)
        self.refresh(messages)

    def holding(self, channel: int) -> AbstractContextManager[None]:
        return self.hold(channel, Kind.BOARD)

    async def answer(
        self, night: Night, deliver: Callable[[Screen], Awaitable[Handle | None]]
    ) -> bool:
        """Draw the night as the answer to an interaction, whose message it becomes."""
        messages = self.messages_of(night)
        return await self._answer(messages, messages.board, messages.screen(), deliver)

    def messages_of(self, night: Night, /) -> NightMessages:
        return self._kept.get(night.id) or NightMessages(
            night, self._presenters, self._server_language
        )
