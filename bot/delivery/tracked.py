"""Tracks what is known of one message on Discord."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import StrEnum

from bot.delivery.api.calls import Handle
from bot.ui.screen import Note, Screen

_LAST_EDIT_SECONDS = 15
_REWRITE_EVERY = 10
_HUNG_WRITE_LANDS_WITHIN = 100
"""Cloudflare, in front of Discord, gives a request up after this long."""


class Kind(StrEnum):
    BOARD = "board"
    DM = "dm"
    PANEL = "panel"
    """Private, in a channel: it lives only as long as a token does."""
    PING = "ping"
    NOTICE = "notice"
    """Tells a player that their hand could not be sent by DM."""
    CALL = "call"
    """Tells people, in the channel, of something that concerns them."""


@dataclass(slots=True)
class Contents:
    """Holds what a message is known to show."""

    without_asides: Screen | Note | None = None
    whole: Screen | Note | None = None
    written_at: float = float("-inf")
    following: bool = False
    """It is a panel, and counts on being redrawn as the table moves."""
    writers: int = 0
    crossed: bool = False
    """The latest writes overlapped, so nobody knows which landed last."""

    @contextmanager
    def writing(self) -> Iterator[None]:
        self.lose_track()
        self.crossed = self.writers > 0
        self.writers += 1
        try:
            yield
        finally:
            self.writers -= 1

    def wrote(self, content: Screen | Note, now: float, following: bool) -> None:
        if not self.crossed:
            self.without_asides = content.without_asides if isinstance(content, Screen) else content
            self.whole, self.written_at, self.following = content, now, following

    def lose_track(self) -> None:
        self.without_asides = self.whole = None


@dataclass(slots=True, eq=False)
class Job:
    """Says how a message's redrawing stands. Only the keeper writes to it."""

    dirty: bool = False
    busy: bool = False
    failures: int = 0
    dead: bool = False
    skips_pictures: bool = False
    """Many others were waiting when its turn came."""
    rests_until: float | None = None
    """Discord has refused it for good, and is not asked again before this."""

    @property
    def settled(self) -> bool:
        return not self.busy and (self.dead or not self.dirty)


@dataclass(eq=False)
class TrackedMessage:
    """A place for one message, such as a table's board, whichever message fills it."""

    kind: Kind
    user: int = 0
    channel: int = 0
    """0 for a DM that has yet to be opened."""
    handle: Handle | None = None
    previous: int = 0
    """The message that was here last."""
    to_delete: list[Handle] = field(default_factory=list)
    """Replaced messages that have yet to be deleted."""
    last_deleted: int = 0
    """The last of them that we set about deleting."""
    unsure: bool = False
    """The channel may not hold what we think, and has to be searched."""
    resending: bool = False
    """A send may have got through without our knowing."""
    spent_nonces: int = 0
    repost: bool = False
    tapped: bool = False
    """Somebody has used its controls, and not only asked to see it."""
    recorded: Handle | None = None
    """What the database says."""
    behind_since: float | None = None
    """Since when it may show something older than it should."""
    tried_since: float | None = None
    """Since when Discord has been asked to bring it up to date, in vain."""
    hung_at: float = float("-inf")
    """When a write of it last went unanswered."""
    contents: Contents = field(default_factory=Contents)
    job: Job = field(default_factory=Job)

    def restored(self, handle: Handle | None) -> None:
        """Takes up a message of the last run, which may have sent more than it noted."""
        self.unsure = self.resending = self.kind in (Kind.BOARD, Kind.DM)
        if handle:
            self.handle = self.recorded = handle
            self.channel = handle.channel

    def expire(self, now: float) -> None:
        """Drops the tokens that have run out. Nothing else reaches a panel."""

        def usable(handle: Handle) -> Handle | None:
            if handle.token and now >= handle.token_expires:
                handle = handle.bare
            return handle if handle.token or self.kind is not Kind.PANEL else None

        self.handle = self.handle and usable(self.handle)
        if self.to_delete:
            self.to_delete = list(filter(None, map(usable, self.to_delete)))

    def wrote(
        self, message: int, content: Screen | Note, now: float, following: bool = False
    ) -> None:
        if self.handle and self.handle.message == message:
            self.contents.wrote(content, now, following)

    @property
    def rewrite_at(self) -> float:
        """Says when to write it again unchanged, as a write that hung may land over others."""
        written_at = self.contents.written_at
        at_risk = written_at < self.hung_at + _HUNG_WRITE_LANDS_WITHIN
        return written_at + _REWRITE_EVERY if at_risk else float("inf")

    def posted(self, handle: Handle, content: Screen | Note, now: float) -> None:
        if not self.adopt(handle):
            self.spent_nonces += 1
        # A repeated send gives back the first message, which may show something older.
        if not self.resending or isinstance(content, Note):
            self.wrote(handle.message, content, now)
        self.resending = self.unsure = False

    def drop_token(self) -> None:
        """Falls back to the bot's own rights, which may do what the token cannot."""
        self.handle = self.handle and self.handle.bare

    def adopt(self, handle: Handle) -> bool:
        """Puts a message in this place, and has the loser deleted. False if this one loses.

        The newest board or DM wins, but the panel that counts is the one that was used last.
        """
        current = self.handle
        if current and current.message == handle.message:
            self.handle = max(handle, current, key=lambda one: one.token_expires)
            self.tapped |= handle.token_expires > current.token_expires
            return True
        if self.kind is Kind.PANEL:
            self.to_delete = [one for one in self.to_delete if one.message != handle.message]
            replaced = handle.message == self.last_deleted
        else:
            replaced = handle.message <= (current.message if current else self.previous)
        if replaced:
            self.to_delete.append(handle)
        else:
            self.discard()
            self.handle, self.channel = handle, handle.channel
        return not replaced

    def discard(self) -> None:
        """Gives up a message that is still there, and has it deleted."""
        if self.handle:
            self.to_delete.append(self.handle)
        self.clear()

    def clear(self) -> None:
        """Forgets the message that was here, without deleting it."""
        self.previous = self.handle.message if self.handle else self.previous
        self.handle, self.repost, self.tapped = None, False, False
        self.contents.lose_track()


def sleeps_at(handle: Handle) -> float:
    """Says when a panel gets its last edit through this token."""
    return handle.token_expires - _LAST_EDIT_SECONDS


def is_live(handle: Handle | None, now: float) -> bool:
    """Says whether a message can still be kept up to date through a token."""
    return handle is not None and now < sleeps_at(handle)
