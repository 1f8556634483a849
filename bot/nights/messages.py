"""Keeps a night's message as a board is kept, with its calls."""

from collections.abc import Collection, Mapping

from bot.delivery.message_set import MessageSet, Reports
from bot.delivery.table_messages import TableMessages
from bot.nights.night import Night, Phase
from bot.nights.screens.champion import night_calls
from bot.nights.screens.night import draw_night
from bot.nights.screens.words import control_number
from bot.storage.messages import MessageStore
from bot.tables.public import Status
from bot.tables.table import AnyTable
from bot.ui.controls import control_id
from bot.ui.language import ServerLanguage, _, speaking
from bot.ui.presenter import AnyPresenter
from bot.ui.screen import Link, Note, Screen, buttons
from bot.ui.screens.extras import Extras
from bot.ui.screens.table import replay_button, review_button
from bot.ui.text import channel_link, mention

_POSTED_ANEW = (Phase.ON, Phase.OVER, Phase.SKIPPED)
"""News that an edit far up the channel would hide."""


class NightMessages(MessageSet):
    def __init__(
        self,
        night: Night,
        presenters: Mapping[str, AnyPresenter],
        reports: Reports,
        store: MessageStore,
        language: ServerLanguage,
    ) -> None:
        super().__init__(reports, store, language)
        self.night, self._presenters = night, presenters

    def update(self, night: Night) -> None:
        before, self.night = self.night, night
        if night.phase is not before.phase:
            self.mark_news()

    def mark_news(self) -> None:
        if self.night.phase in _POSTED_ANEW:
            self.board.drop_token()
            self.board.repost = True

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

    @property
    def wake_control(self) -> str:
        return control_id("night_hand", self.control_number)

    def needs_board(self) -> bool:
        return self.night.phase is not Phase.CANCELLED

    def stays_in_sight(self) -> bool:
        return self.night.is_running

    def players(self) -> Collection[int]:
        return ()

    def tables(self) -> Collection[AnyTable]:
        return ()

    def awaited(self) -> Collection[int]:
        return ()

    def calls(self) -> Mapping[int, Note]:
        with speaking(self.language_of(0)):
            return night_calls(self.night)

    def draw_board(self, nameless: bool) -> Screen:
        return draw_night(self.night, self._presenters, nameless)

    def draw_panel(self, user: int, following: bool, nameless: bool) -> Screen:
        return self.draw_board(nameless)


class NightTableMessages(TableMessages):
    def extras(self, user: int) -> Extras:
        table = self.public
        home = f"https://discord.com/channels/{table.guild}/{table.terms.parent_channel}"
        ways_on = (
            Link(_("Standings"), home),
            replay_button(table),
            review_button(table, self.presenter),
        )
        return Extras(
            ending=(buttons(*ways_on),) if table.status is Status.FINISHED else None,
            invitation=_("This is a game night's table. `/night join` gets you dealt in."),
        )

    def calls(self) -> Mapping[int, Note]:
        if self.table.status is not Status.PLAYING:
            return super().calls()
        users = tuple(seat.user for seat in self.table.seats if seat.user)
        with speaking(self.language_of(0)):
            words = _(
                "{names} Your game of {game} is dealt in {channel}.",
                names=" ".join(map(mention, users)),
                game=_(self.presenter.title),
                channel=channel_link(self.table.channel),
            )
        return {**super().calls(), 0: Note(words, users)}
