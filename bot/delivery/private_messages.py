"""A private table's messages: the panel that its player asked for, and nothing unasked."""

from bot.delivery.message import Kind, TrackedMessage
from bot.delivery.table_messages import TableMessages
from bot.ui.screen import Note, Screen


class PrivateMessages(TableMessages):
    @property
    def board(self) -> TrackedMessage:
        """One that is not tracked, and so is never drawn."""
        return TrackedMessage(Kind.BOARD)

    def standing(self) -> list[TrackedMessage]:
        """Even an empty place is looked at, which is what retires an ended table."""
        return [self.message(Kind.PANEL, self.table.host or 0)]

    def wanted(self, message: TrackedMessage, now: float) -> Screen | Note | None:
        if message.kind is not Kind.DM:
            return super().wanted(message, now)
        return self.draw(Kind.DM, message.user, self.follows(message, now))

    def awaited(self) -> dict[int, str]:
        """Nobody is held up, so nobody is pinged."""
        return {}

    def note_dm(self, user: int, refused: bool) -> bool:
        """There is no channel in which to say so."""
        super().note_dm(user, refused)
        return False

    def is_out_of_dms(self, user: int) -> bool:
        return user in self._dm_refused or (Kind.DM, user) not in self.tracked
