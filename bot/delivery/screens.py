"""Draws one table for each of its readers, from nothing but what the table lets out."""

from collections.abc import Callable
from dataclasses import replace

from bot.delivery.ladder import TEXT_ONLY, Part, TableScreen
from bot.storage.preferences import Preferences
from bot.tables.latecomers import has_seen_a_hand
from bot.tables.public import AnyPublicTable
from bot.tables.table import AnyTable
from bot.tables.views import for_seat, public
from bot.ui.controls import Picks
from bot.ui.language import ServerLanguage, in_english, language_for, speaking, spoken
from bot.ui.presenter import AnyPresenter
from bot.ui.screen import Aside, Note, Screen
from bot.ui.screens.board import draw_board
from bot.ui.screens.calls import calls
from bot.ui.screens.latecomers import draw_watching
from bot.ui.screens.panel import draw_left, draw_panel
from bot.ui.stage import Stage

_DEFAULTS = Preferences()
_BOARD = 0
"""The reader that stands for the channel."""


class TableScreens:
    def __init__(
        self, table: AnyTable, presenter: AnyPresenter, server_language: ServerLanguage = in_english
    ) -> None:
        self.table, self.presenter = table, presenter
        self.preferences: dict[int, Preferences] = {}
        self.picks: dict[int, Picks] = {}
        self._server_language = server_language
        self._public: AnyPublicTable | None = None
        self._stages: dict[tuple[str, bool], Stage] = {}
        self._latest: dict[int, tuple[object, Screen]] = {}
        """One change asks for each screen several times. Each is kept with what it came from."""

    @property
    def public(self) -> AnyPublicTable:
        self._public = self._public or public(self.table)
        return self._public

    def update(self, table: AnyTable) -> None:
        self.table, self._public = table, None
        self._latest.clear()
        self._stages.clear()

    def pick(self, user: int, picks: Picks | None) -> None:
        self.picks.pop(user, None)
        if picks:
            self.picks[user] = picks

    def preferences_of(self, user: int) -> Preferences:
        return self.preferences.get(user, _DEFAULTS)

    def language_of(self, user: int) -> str:
        return (
            self.channel_language
            if user == _BOARD
            else language_for(self.preferences_of(user).reads)
        )

    @property
    def channel_language(self) -> str:
        return self._server_language(self.table.guild)

    def board(self, nameless: bool = False) -> Screen:
        def draw() -> Screen:
            return draw_board(self.public, self.presenter, self._stage(nameless))

        return self._kept(_BOARD, (nameless,), draw)

    def panel(
        self, user: int, board: int | None, following: bool, nameless: bool = False
    ) -> Screen:
        """`board` is the board's message. A panel that is not `following` waits for its turn."""
        picks, preferences = self.picks.get(user), self.preferences_of(user)

        def draw() -> Screen:
            seat, stage = self.table.seat_of(user), self._stage(nameless)
            if seat is not None:
                mine = for_seat(self.table, seat, self.public)
                panel = draw_panel(mine, self.presenter, stage, picks, board, following)
            elif self.table.state is None or has_seen_a_hand(self.table, user):
                panel = draw_left(self.public, self.presenter, user)
            else:
                panel = draw_watching(self.public, self.presenter, stage, following)
            return panel.suiting(preferences)

        return self._kept(user, (board, following, nameless, picks, preferences), draw)

    def calls(self) -> dict[int, Note]:
        with speaking(self.channel_language):
            return calls(self.public, self.presenter)

    def muted(self, note: Note) -> Note:
        """Without a ping for those who want none."""
        pings = [user for user in note.pings if not self.preferences_of(user).no_pings]
        return replace(note, ping=None, others=tuple(pings))

    def outgoing(
        self, user: int, drawn: Screen, nameless: Callable[[], Screen], notice: str, hurried: bool
    ) -> Screen:
        """In a hurry, the picture is left out of what the next move will replace anyway."""
        if hurried and self.table.is_open:
            drawn = drawn.suiting(TEXT_ONLY)
        blocks = (Aside(notice), *drawn.blocks) if notice else drawn.blocks
        unwanted = frozenset([Part.EMOJIS] if self.preferences_of(user).text_only else [])
        return TableScreen(
            blocks, drawn.accent, self.presenter, nameless, unwanted, self.language_of(user)
        )

    def _stage(self, nameless: bool) -> Stage:
        if (key := (spoken(), nameless)) not in self._stages:
            self._stages[key] = Stage.of(self.public, nameless)
        return self._stages[key]

    def _kept(self, user: int, sources: tuple[object, ...], draw: Callable[[], Screen]) -> Screen:
        language = self.language_of(user)
        sources, kept = (language, *sources), self._latest.get(user)
        if kept is None or kept[0] != sources:
            with speaking(language):
                kept = self._latest[user] = sources, draw()
        return kept[1]
