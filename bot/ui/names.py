"""Tells players apart by their names, which need not be distinct or even visible."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

from bot.ui.text import NAME_LENGTH, literal, tidy

COMPUTER_SIGN = "🤖"
_BLANKS = re.compile("[\u115f\u1160\u2800\u3164\uffa0\U0001d159]")
"""Letters and signs that draw nothing."""
_UNSEEN = ("Mn", "Me", "Cf", "Z")
_ISOLATE, _END_ISOLATE = "\N{FIRST STRONG ISOLATE}", "\N{POP DIRECTIONAL ISOLATE}"
_LONGEST_MARK = NAME_LENGTH // 2 - 2
SHORT_NAME = 14
"""For lists, which a phone would wrap at every name."""


def readable(name: str, otherwise: str = "") -> str:
    """Returns a name on one line, or `otherwise` if there is nothing in it to see."""
    name = tidy(_BLANKS.sub(" ", name))
    return name if _appearance(name) else otherwise


def told_apart(names: Sequence[str], usernames: Sequence[str]) -> tuple[str, ...]:
    """Returns the names, adding to those that look alike their usernames, or else numbers."""
    numbers = [str(number) for number in range(1, len(names) + 1)]
    marked = _marked(names, usernames)
    return marked if not any(_alike(marked)) else _marked(marked, numbers)


def in_markdown(name: str) -> str:
    """Escapes a name. A right-to-left one is isolated, or it would reorder nearby numbers."""
    if any(unicodedata.bidirectional(char) in ("R", "AL", "AN") for char in name):
        return f"{_ISOLATE}{literal(name)}{_END_ISOLATE}"
    return literal(name)


def _marked(names: Sequence[str], marks: Sequence[str]) -> tuple[str, ...]:
    def marked(name: str, mark: str) -> str:
        mark = f" ({mark[:_LONGEST_MARK]})"
        return name[: NAME_LENGTH - len(mark)].rstrip() + mark

    rows = zip(names, marks, _alike(names), strict=True)
    return tuple(marked(name, mark) if alike and mark else name for name, mark, alike in rows)


def _alike(names: Sequence[str]) -> list[bool]:
    looks = [_appearance(name) for name in names]
    counts = Counter(looks)
    return [counts[look] > 1 for look in looks]


def _appearance(name: str) -> str:
    """Returns a name without its case, spaces, marks and joiners, for comparing.

    A computer's sign goes too, or a person could pass for the computer beside them.
    """
    plain = unicodedata.normalize("NFKC", name.replace(COMPUTER_SIGN, "")).casefold()
    return "".join(char for char in plain if not unicodedata.category(char).startswith(_UNSEEN))


def cut(name: str, longest: int) -> str:
    return name if len(name) <= longest else f"{name[: longest - 1].rstrip()}…"
