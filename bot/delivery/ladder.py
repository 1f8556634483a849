"""One ladder for every message: as drawn, then ever plainer, until Discord takes it."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple, TypeVar

from bot.delivery.failures import Trouble, Undelivered
from bot.delivery.markup import NO_MARKUP, Markup
from bot.delivery.refusal_memory import RefusalMemory
from bot.storage.preferences import Preferences
from bot.ui.language import speaking, spoken
from bot.ui.plain import as_plain_text
from bot.ui.presenter import AnyPresenter
from bot.ui.screen import Buttons, Menu, Note, Picture, Screen

log = logging.getLogger(__name__)

T = TypeVar("T")

TEXT_ONLY = Preferences(text_only=True)


class Part(StrEnum):
    """What a message can do without, in the order in which it is given up."""

    EMOJIS = "emojis"
    PICTURES = "pictures"
    LAYOUT = "layout"
    NAMES = "names"


_SUSPECTS = {
    Trouble.UPLOAD_REFUSED: (Part.PICTURES,),
    Trouble.NOT_ALLOWED: (Part.PICTURES,),
    Trouble.REFUSED: (Part.EMOJIS, Part.PICTURES, Part.LAYOUT),
    Trouble.REJECTED: tuple(Part),
}


class Place(NamedTuple):
    owner: int
    """A server, or for a DM its user."""
    channel: int


@dataclass(frozen=True, slots=True)
class TableScreen(Screen):
    """A screen, with what it takes to draw it more plainly."""

    presenter: AnyPresenter | None = field(default=None, compare=False)
    nameless: Callable[[], Screen] | None = field(default=None, compare=False)
    unwanted: frozenset[Part] = frozenset()
    """By its reader."""
    language: str = field(default_factory=spoken)


def is_about_the_message(error: Undelivered) -> bool:
    """Another form of it might have been taken."""
    return error.trouble in _SUSPECTS


class Ladder:
    def __init__(self, memory: RefusalMemory) -> None:
        self.memory = memory
        self._markup = NO_MARKUP

    @property
    def markup(self) -> Markup:
        return self._markup

    def use(self, markup: Markup) -> None:
        self._markup = markup

    def left_out(self, place: Place) -> dict[Part, Undelivered]:
        """What messages here go without for now, and why."""
        holds = self.memory.holds
        return {
            part: refused.error
            for part in Part
            if (refused := holds((part, place.owner)) or holds((part, place)))
        }

    def start_afresh(self, place: Place) -> None:
        for part in Part:
            self.memory.forget((part, place.owner))
            self.memory.forget((part, place))

    async def deliver(
        self,
        content: Screen | Note,
        place: Place,
        send: Callable[[Screen | Note, Markup], Awaitable[T]],
    ) -> T:
        """Raises `Undelivered` once no plainer form could help."""
        if isinstance(content, Note):
            return await send(content, self._markup)
        known = set(self.left_out(place))
        known |= content.unwanted if isinstance(content, TableScreen) else set()
        guesses: dict[Part, Undelivered] = {}
        while True:
            without = known | guesses.keys()
            try:
                sent = await send(*self._form(content, without))
            except Undelivered as error:
                suspects = _SUSPECTS.get(error.trouble, ())
                left = (one for one in suspects if self._has(content, one, without))
                if (part := next(left, None)) is None:
                    raise
                log.warning("Discord refused a message: %s. Leaving out its %s", error, part)
                if len(suspects) == 1:
                    self._remember(part, place, error)
                # Without the names, all that was given up in vain is worth another try.
                guesses = {part: error} if part is Part.NAMES else guesses | {part: error}
            else:
                for part, cause in guesses.items():
                    self._remember(part, place, cause)
                return sent

    def _remember(self, part: Part, place: Place, error: Undelivered) -> None:
        """One table's words, or one channel's permissions, say nothing of the whole server."""
        local = part in (Part.LAYOUT, Part.NAMES) or error.trouble is Trouble.NOT_ALLOWED
        self.memory.note((part, place if local else place.owner), error)

    def _form(self, screen: Screen, without: set[Part]) -> tuple[Screen | Note, Markup]:
        if not without:
            return screen, self._markup
        drawn = screen if isinstance(screen, TableScreen) else TableScreen(screen.blocks)
        if Part.NAMES in without and drawn.nameless:
            screen = drawn.nameless()
        if without & {Part.PICTURES, Part.LAYOUT}:
            screen = screen.suiting(TEXT_ONLY)
        if Part.LAYOUT in without:
            with speaking(drawn.language):
                return Note(as_plain_text(screen, drawn.presenter)), NO_MARKUP
        return screen, replace(self._markup, emojis={}) if Part.EMOJIS in without else self._markup

    def _has(self, screen: Screen, part: Part, without: set[Part]) -> bool:
        """Leaving this out too would change what is sent."""
        if part in without or (Part.LAYOUT in without and part is not Part.NAMES):
            return False
        match part:
            case Part.EMOJIS:
                rows = (block.items for block in screen.blocks if isinstance(block, Buttons))
                menus = (block.options for block in screen.blocks if isinstance(block, Menu))
                cards = (getattr(one, "card", None) for row in (*rows, *menus) for one in row)
                return any(map(self._markup.emoji, cards))
            case Part.PICTURES:
                return any(isinstance(block, Picture) for block in screen.blocks)
            case Part.LAYOUT:
                return True
            case Part.NAMES:
                return isinstance(screen, TableScreen) and screen.nameless is not None
