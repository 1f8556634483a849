"""Lays out and draws cards as fans: playable cards rise, the rest dim, and tags hang below."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.ui.language import _
from bot.ui.pictures.cards import CardSize, card_sprite, empty_place
from bot.ui.pictures.palette import Colour
from bot.ui.pictures.scenes import Group, HandScene, tag_of
from bot.ui.pictures.sprite import INNER_WIDTH, WIDTH, Sprite, felt, plate
from bot.ui.pictures.text import label, text_width

_GROUP_GAP = 12
_TAG_SIZE = 26
_TAG_PADDING = 8
_CARD_GAP = 4

_LIFT = 16
_ROW_GAP = 8
_TAG_GAP = 4
_TAG_HEIGHT = 32
_TAG_RADIUS = 8
_TAG_COLOURS = {
    True: (Colour.SHADE, Colour.MINT),
    False: (Colour.PAPER, Colour.RED),
    None: (Colour.MIST, Colour.SHADE),
}

HAND_HEIGHT = 220
_RAIL_EDGE = 3
_RAIL_PADDING = 3
_LARGEST_FIRST = sorted(CardSize, key=lambda size: -size.width)


@dataclass(frozen=True, slots=True)
class Layout:
    """Groups of cards arranged in rows, each at most `room` pixels wide."""

    size: CardSize
    step: int
    """From one card's left edge to the next."""
    room: int
    rows: tuple[tuple[Group, ...], ...] = ()

    def fan_width(self, group: Group) -> int:
        return self.size.width + self.step * max(len(group.faces) - 1, 0)

    def group_width(self, group: Group) -> int:
        tag = text_width(tag_of(group), _TAG_SIZE) + 2 * _TAG_PADDING
        return max(self.fan_width(group), min(tag, self.room))

    def row_width(self, row: Sequence[Group]) -> int:
        return sum(map(self.group_width, row)) + _GROUP_GAP * (len(row) - 1)


def _lay_out(groups: Sequence[Group], room: int, size: CardSize) -> Layout:
    """Puts the groups in the fewest rows, and then spreads their cards as wide as will fit."""
    groups = [group for group in groups if group.faces or group.caption]
    layout = _wrapped(groups, Layout(size, size.index_width, room))
    return replace(layout, step=_widest_step(layout))


def _wrapped(groups: Sequence[Group], layout: Layout) -> Layout:
    rows: list[list[Group]] = []
    used = layout.room
    for group in groups:
        for part in _parts(group, layout):
            width = layout.group_width(part)
            used += _GROUP_GAP + width
            if used > layout.room:
                rows.append([])
                used = width
            rows[-1].append(part)
    return replace(layout, rows=tuple(map(tuple, rows)))


def _parts(group: Group, layout: Layout) -> list[Group]:
    """Splits a group evenly if it is longer than a whole row."""
    most = (layout.room - layout.size.width) // layout.step + 1
    count = len(group.faces)
    if count <= most:
        return [group]
    length = math.ceil(count / math.ceil(count / most))
    parts = [Group(group.faces[at : at + length], group.meld) for at in range(0, count, length)]
    return [*parts[:-1], replace(parts[-1], caption=group.caption)]


def _widest_step(layout: Layout) -> int:
    """Returns the step between cards: side by side for one group with room, else overlapping."""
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


@dataclass(frozen=True, slots=True)
class Fans:
    """A layout of cards that is ready to be measured and painted."""

    layout: Layout
    lift: int
    """How far raised cards rise, or 0 if there are none."""
    dims: bool
    overlaps: bool = False
    """Each row covers all but the indexes of the one above it."""

    @classmethod
    def of(cls, groups: Sequence[Group], room: int, size: CardSize) -> "Fans":
        faces = [face for group in groups for face in group.faces]
        lift = _LIFT if any(face.raised for face in faces) else 0
        return cls(_lay_out(groups, room, size), lift, any(face.playable for face in faces))

    @property
    def height(self) -> int:
        rows = self.layout.rows
        return sum(map(self._row_pitch, rows[:-1])) + sum(map(self._row_height, rows[-1:]))

    @property
    def width(self) -> int:
        return max(map(self.layout.row_width, self.layout.rows), default=0)

    def paint(self, picture: Sprite, left: int, top: int, two_colours: bool) -> None:
        for row in self.layout.rows:
            x = left
            for group in row:
                self._paint_group(picture, group, x, top + self.lift, two_colours)
                x += self.layout.group_width(group) + _GROUP_GAP
            top += self._row_pitch(row)

    def _row_pitch(self, row: Sequence[Group]) -> int:
        if self.overlaps and not any(map(tag_of, row)):
            return self.lift + self.layout.size.index_height
        return self._row_height(row) + _ROW_GAP

    def _row_height(self, row: Sequence[Group]) -> int:
        tags = _TAG_GAP + _TAG_HEIGHT if any(map(tag_of, row)) else 0
        return self.lift + self.layout.size.height + tags

    def _paint_group(
        self, picture: Sprite, group: Group, left: int, top: int, two_colours: bool
    ) -> None:
        size, width = self.layout.size, self.layout.group_width(group)
        x = left + (width - self.layout.fan_width(group)) // 2
        if not group.faces:
            picture.put(empty_place(size), x, top)
        for place, face in enumerate(group.faces, 1):
            covered = place < len(group.faces) and self.layout.step < size.width
            dimmed = self.dims and not face.playable
            card = card_sprite(face, size, two_colours, dimmed=dimmed, covered=covered)
            picture.put(card, x, top - self.lift if face.raised else top)
            x += self.layout.step
        if text := tag_of(group):
            _paint_tag(picture, text, group.meld, left, top + size.height + _TAG_GAP, width)


def _paint_tag(
    picture: Sprite, text: str, meld: bool | None, left: int, top: int, width: int
) -> None:
    """Paints a tag as two round ends and a fill, since tags have too many widths to cache."""
    ink, ground = _TAG_COLOURS[meld]
    end = plate(2 * _TAG_RADIUS, _TAG_HEIGHT, _TAG_RADIUS, ground, Colour.FELT)
    picture.put(end, left, top)
    picture.put(end, left + width - end.width, top)
    picture.fill(ground, left + _TAG_RADIUS, top, width - end.width, _TAG_HEIGHT)
    words = label(text, _TAG_SIZE, ink, ground, width - 2 * _TAG_PADDING)
    picture.put_centred(words, left + width // 2, top + _TAG_HEIGHT // 2)


def draw_hand(scene: HandScene, two_colours: bool) -> Sprite:
    """Draws a hand on the table's rail. Cards shrink to keep its height, up to seventy cards."""
    fans = _fitted(scene.groups)
    picture = felt(max(fans.height + 2 * _RAIL_PADDING, HAND_HEIGHT), colour=Colour.SHADE)
    picture.fill(Colour.LINE, 0, 0, WIDTH, _RAIL_EDGE)
    if fans.height:
        left, top = (WIDTH - fans.width) // 2, (picture.height - fans.height) // 2
        fans.paint(picture, left, top, two_colours)
    else:
        words = label(_("No cards"), 32, Colour.MIST, Colour.SHADE)
        picture.put_centred(words, WIDTH // 2, picture.height // 2)
    return picture


def _fitted(groups: Sequence[Group]) -> Fans:
    dims = any(face.playable for group in groups for face in group.faces)
    for size in _LARGEST_FIRST:
        # There is always room to rise, so that cards lie in the same place on turn and off it.
        fans = Fans(_lay_out(groups, INNER_WIDTH, size), _LIFT, dims, overlaps=True)
        if fans.height + 2 * _RAIL_PADDING <= HAND_HEIGHT:
            break
    return fans
