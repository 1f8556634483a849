"""Luck that anyone can check.

Every shuffle is a function of a key and a label, built on hashes that no Python release can
change. docs/fairness.md gives the recipe; exported games depend on it for ever.
"""

import hashlib
import hmac
from dataclasses import dataclass, field
from typing import Self

from bot.engine.cards import Cards

_TICKET_BYTES = 16


def commitment(seed: str) -> str:
    """What the lobby shows of a secret seed."""
    return hashlib.sha256(seed.encode()).hexdigest()


@dataclass(frozen=True, slots=True)
class Chance:
    key: bytes = field(repr=False)

    @classmethod
    def mix(cls, seed: str, salt: str) -> Self:
        """The luck of a game: its committed seed, and a value that came after the commitment."""
        return cls(hmac.digest(seed.encode(), salt.encode(), "sha256"))

    def shuffled(self, cards: Cards, label: str) -> Cards:
        """Each card draws a ticket, and the cards are sorted by ticket."""
        stream = self._stream(label, len(cards))
        tickets = [stream[at : at + _TICKET_BYTES] for at in range(0, len(stream), _TICKET_BYTES)]
        return tuple(card for _, card in sorted(zip(tickets, cards, strict=True)))

    def below(self, bound: int, label: str) -> int:
        return int.from_bytes(self._stream(label, 1)) % bound

    def _stream(self, label: str, tickets: int) -> bytes:
        return hashlib.shake_256(self.key + label.encode()).digest(tickets * _TICKET_BYTES)
