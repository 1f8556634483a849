"""Shuffles and draws lots in a way that anyone can check.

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
    """Returns the hash of a secret seed, which the lobby shows before the deal."""
    return hashlib.sha256(seed.encode()).hexdigest()


@dataclass(frozen=True, slots=True)
class Chance:
    """A game's source of luck. The same key and label always give the same result."""

    key: bytes = field(repr=False)

    @classmethod
    def mix(cls, seed: str, salt: str) -> Self:
        """Makes a game's luck from its committed seed and a salt that came after the commitment."""
        return cls(hmac.digest(seed.encode(), salt.encode(), "sha256"))

    def shuffled(self, cards: Cards, label: str) -> Cards:
        """Returns the cards shuffled: each draws a ticket, and they are sorted by ticket."""
        stream = self._stream(label, len(cards))
        tickets = [stream[at : at + _TICKET_BYTES] for at in range(0, len(stream), _TICKET_BYTES)]
        return tuple(card for _, card in sorted(zip(tickets, cards, strict=True)))

    def below(self, bound: int, label: str) -> int:
        """Returns a number from 0 up to, but not including, `bound`."""
        return int.from_bytes(self._stream(label, 1)) % bound

    def _stream(self, label: str, tickets: int) -> bytes:
        return hashlib.shake_256(self.key + label.encode()).digest(tickets * _TICKET_BYTES)
