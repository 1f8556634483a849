"""The shape of one language's table."""

from collections.abc import Mapping
from dataclasses import dataclass, field

Rows = Mapping[int, str]
"""For each rank, suit or number, its spellings with spaces between. Accents and case are free."""


@dataclass(frozen=True, slots=True)
class CardWords:
    suits: Rows
    ranks: Rows = field(default_factory=dict)
    """One card of the rank."""
    counted: Rows = field(default_factory=dict)
    """The form that follows a number, where it is neither that nor the plural."""
    plurals: Rows = field(default_factory=dict)
    """With no number before it, all of the rank that are held."""
    letters: Rows = field(default_factory=dict)
    """Ranks only beside one of this table's suits or numbers. They may clash with English."""
    numbers: Rows = field(default_factory=dict)
    """A count before a rank, and otherwise the rank of that number."""
    times: str = ""
    """What may stand between a count and its rank."""
    keywords: Mapping[str, str] = field(default_factory=dict)
    """Words that are typed in place of cards. The first of each is the one suggested."""
