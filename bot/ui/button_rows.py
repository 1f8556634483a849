"""Packs buttons into as few rows as a phone can show without wrapping."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from bot.ui.screen import Block, Button, Buttons, Link

# In pixels. A label is never narrower than the emoji that may take its place.
_ROW = 290
_NARROWEST, _PADDING, _GAP = 60, 32, 8
_LETTER, _EMOJI = 7.2, 20


def in_rows(blocks: Sequence[Block], tools: Buttons) -> Iterator[Block]:
    """Yields the blocks with their buttons split into rows, and then the tools.

    The tools join the last row if it has room for them.
    """
    rows = [
        row
        for block in blocks
        for row in (map(Buttons, _wrapped(block.items)) if isinstance(block, Buttons) else (block,))
    ]
    if rows and isinstance(rows[-1], Buttons) and _fits(rows[-1].items + tools.items):
        tools = Buttons(rows[-1].items + tools.items)
        rows.pop()
    yield from rows
    if tools.items:
        yield tools


def _wrapped(items: tuple[Button | Link, ...]) -> Iterator[tuple[Button | Link, ...]]:
    row: tuple[Button | Link, ...] = ()
    for item in items:
        if row and not _fits((*row, item)):
            yield row
            row = ()
        row += (item,)
    if row:
        yield row


def _fits(row: Sequence[Button | Link]) -> bool:
    return sum(_width(one.label) + _GAP for one in row) - _GAP <= _ROW


@lru_cache(maxsize=1024)
def _width(label: str) -> float:
    letters = sum(_EMOJI if ord(char) > 0xFFFF else _LETTER for char in label)
    return max(letters + _PADDING, _NARROWEST)
