"""Where the cards of a hand go: the largest cards and the widest fan in the fewest rows."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.ui.pictures.cards import CardSize
from bot.ui.pictures.scenes import Group
from bot.ui.pictures.text import text_width

GROUP_GAP = 12
TAG_SIZE = 26
TAG_PADDING = 8
_CARD_GAP = 4


@dataclass(frozen=True, slots=True)
class Layout:
    size: CardSize
    step: int
    """From one card's left edge to the next."""
    room: int
    rows: tuple[tuple[Group, ...], ...] = ()

    def fan_width(self, group: Group) -> int:
        return self.size.width + self.step * max(len(group.faces) - 1, 0)

    def group_width(self, group: Group) -> int:
        tag = text_width(tag_of(group), TAG_SIZE) + 2 * TAG_PADDING
        return max(self.fan_width(group), min(tag, self.room))

    def row_width(self, row: Sequence[Group]) -> int:
        return sum(map(self.group_width, row)) + GROUP_GAP * (len(row) - 1)


def tag_of(group: Group) -> str:
    """What is written under a group."""
    mark = {True: "✓", False: "✗", None: ""}[group.meld]
    return group.caption if mark in group.caption else f"{mark} {group.caption}".strip()


def lay_out(groups: Sequence[Group], room: int, size: CardSize) -> Layout:
    groups = [group for group in groups if group.faces or group.caption]
    layout = _wrapped(groups, Layout(size, size.index_width, room))
    return replace(layout, step=_widest_step(layout))


def _wrapped(groups: Sequence[Group], layout: Layout) -> Layout:
    rows: list[list[Group]] = []
    used = layout.room
    for group in groups:
        for part in _parts(group, layout):
            width = layout.group_width(part)
            used += GROUP_GAP + width
            if used > layout.room:
                rows.append([])
                used = width
            rows[-1].append(part)
    return replace(layout, rows=tuple(map(tuple, rows)))


def _parts(group: Group, layout: Layout) -> list[Group]:
    """A group is split only if it is longer than a whole row, and then evenly."""
    most = (layout.room - layout.size.width) // layout.step + 1
    count = len(group.faces)
    if count <= most:
        return [group]
    length = math.ceil(count / math.ceil(count / most))
    parts = [Group(group.faces[at : at + length], group.meld) for at in range(0, count, length)]
    return [*parts[:-1], replace(parts[-1], caption=group.caption)]


def _widest_step(layout: Layout) -> int:
    """Cards lie side by side if they are one plain group with room, and otherwise overlap."""
    groups = [group for row in layout.rows for group in row]
    side_by_side = replace(layout, step=layout.size.width + _CARD_GAP)
    if len(groups) == 1 and side_by_side.row_width(groups) <= layout.room:
        return side_by_side.step
    step = round(layout.size.width * 0.75)
    for row in layout.rows:
        overlaps = sum(max(len(group.faces) - 1, 0) for group in row)
        if overlaps:
            step = min(step, layout.step + (layout.room - layout.row_width(row)) // overlaps)
    return step
