"""When a board that was buried or deleted goes up again."""

BURIED_AFTER = 8
UNBURY_EVERY = 20
REPLACE_EVERY = 5
"""Another bot may delete each board as it appears."""


class Burial:
    def __init__(self) -> None:
        self.chatter = 0
        """Messages in the channel since the board."""
        self.reposted_at = 0.0
        self._board = 0

    def add_message(self, board: int) -> bool:
        """True for the one that buries this board."""
        self.chatter = self.chatter + 1 if board == self._board else 1
        self._board = board
        return self.chatter == BURIED_AFTER

    def is_buried(self, board: int) -> bool:
        return board == self._board and self.chatter >= BURIED_AFTER

    def reposting(self, now: float) -> None:
        self.reposted_at = now
