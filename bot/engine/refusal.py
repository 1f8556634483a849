"""The exception for anything that a player may not do."""

from typing import Any


class Refusal(Exception):
    """Something that may not be done. Nothing has changed.

    A refusal is data: `reason` is a key, and whoever shows it finds the words.
    """

    def __init__(self, reason: str, **facts: Any) -> None:
        # The facts may name hidden cards, so they stay out of the message that a log would print.
        super().__init__(reason)
        self.reason = reason
        self.facts = facts
