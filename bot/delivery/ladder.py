"""Sends a message as it is drawn, and then in ever plainer forms until Discord takes one."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import product
from typing import NamedTuple, TypeVar

from bot.delivery.api.errors import IN_A_ROW, UPLOADS_LIMITED, RefusalMemory, Trouble, Undelivered
from bot.delivery.api.payloads import NO_MARKUP, Markup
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
_FIELDS = {"emoji": Part.EMOJIS} | dict.fromkeys(("attachments", "files", "items"), Part.PICTURES)
"""Words in the path of a refused field. Only a gallery has `items`."""


class Place(NamedTuple):
    owner: int
    """A server, or for a DM its user."""
    channel: int


@dataclass(frozen=True, slots=True)
class Outgoing(Screen):
    """A screen, with what it takes to draw it more plainly."""

    presenter: AnyPresenter | None = field(default=None, compare=False)
    nameless: Callable[[], Screen] | None = field(default=None, compare=False)
    unwanted: frozenset[Part] = frozenset()
    """The parts that its reader has turned off."""
    language: str = field(default_factory=spoken)


def is_about_the_message(error: Undelivered) -> bool:
    """Says whether another form of the message might have been taken."""
    return error.trouble in _SUSPECTS


def _named_by(error: Undelivered) -> tuple[Part, ...]:
    """Returns the parts that an error's code or fields point to beyond doubt."""
    if len(suspects := _SUSPECTS.get(error.trouble, ())) < 2:
        return suspects
    words = (word for path in error.fields for word in path.split("."))
    return tuple(_FIELDS[word] for word in words if word in _FIELDS)


class Ladder:
    def __init__(self, memory: RefusalMemory) -> None:
        self.memory = memory
        self.markup = NO_MARKUP

    def left_out(self, place: Place) -> dict[Part, Undelivered]:
        """Returns what messages here go without for now, and why."""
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
        """Sends the best form that is taken. Raises `Undelivered` if no plainer one could help."""
        if isinstance(content, Note):
            return await send(content, self.markup)
        known = set(self.left_out(place))
        known |= content.unwanted if isinstance(content, Outgoing) else set()
        given_up: set[Part] = set()
        guess: tuple[Part, Undelivered, int] | None = None
        while True:
            without = known | given_up
            try:
                sent = await send(*self._form(content, without))
            except Undelivered as error:
                named = _named_by(error)
                suspects = (*named, *_SUSPECTS.get(error.trouble, ()))
                left = (one for one in suspects if self._has(content, one, without))
                if (part := next(left, None)) is None:
                    raise
                log.warning("Discord refused a message: %s. Leaving out its %s", error, part)
                if part in named:
                    self._blame(place, part, error, 1)
                # What goes last was in every form that was refused, and takes the blame for all.
                guess = None if part in named else (part, error, guess[2] + 1 if guess else 1)
                # Without the names, all that was given up in vain is worth another try.
                given_up = {part} if part is Part.NAMES else given_up | {part}
            else:
                self._note_taken(content, place, without)
                if guess:
                    self._blame(place, *guess)
                return sent

    def _blame(self, place: Place, part: Part, error: Undelivered, refusals: int) -> None:
        """Counts refusals against a part, in the channel or in the whole server.

        One table's words, or one channel's permissions, say nothing of the server.
        """
        not_allowed = error.trouble is Trouble.NOT_ALLOWED
        where = place if not_allowed or part in (Part.LAYOUT, Part.NAMES) else place.owner
        says_it_lasts = not_allowed or error.code == UPLOADS_LIMITED
        self.memory.note((part, where), error, IN_A_ROW if says_it_lasts else refusals)

    def _note_taken(self, screen: Screen, place: Place, without: set[Part]) -> None:
        """Clears the count against each part that Discord has just taken."""
        for part, where in product(Part, (place, place.owner)):
            if (part, where) in self.memory and self._has(screen, part, without):
                self.memory.forget((part, where))

    def _form(self, screen: Screen, without: set[Part]) -> tuple[Screen | Note, Markup]:
        if not without:
            return screen, self.markup
        drawn = screen if isinstance(screen, Outgoing) else Outgoing(screen.blocks)
        if Part.NAMES in without and drawn.nameless:
            screen = drawn.nameless()
        if without & {Part.PICTURES, Part.LAYOUT}:
            screen = screen.suiting(TEXT_ONLY)
        if Part.LAYOUT in without:
            with speaking(drawn.language):
                return Note(as_plain_text(screen, drawn.presenter)), NO_MARKUP
        return screen, replace(self.markup, emojis={}) if Part.EMOJIS in without else self.markup

    def _has(self, screen: Screen, part: Part, without: set[Part]) -> bool:
        """Says whether leaving this part out too would change what is sent."""
        if part in without or (Part.LAYOUT in without and part is not Part.NAMES):
            return False
        match part:
            case Part.EMOJIS:
                rows = (block.items for block in screen.blocks if isinstance(block, Buttons))
                menus = (block.options for block in screen.blocks if isinstance(block, Menu))
                cards = (getattr(one, "card", None) for row in (*rows, *menus) for one in row)
                return any(map(self.markup.emoji, cards))
            case Part.PICTURES:
                return any(isinstance(block, Picture) for block in screen.blocks)
            case Part.LAYOUT:
                return True
            case Part.NAMES:
                return isinstance(screen, Outgoing) and screen.nameless is not None
