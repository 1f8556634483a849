"""Paints groups of cards as fans: playable cards rise, the rest dim, and tags hang underneath."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.ui.pictures.cards import CardSize, card_sprite, empty_place
from bot.ui.pictures.palette import Colour
from bot.ui.pictures.rows import GROUP_GAP, TAG_PADDING, TAG_SIZE, Layout, lay_out, tag_of
from bot.ui.pictures.scenes import Group
from bot.ui.pictures.sprite import Sprite, plate
from bot.ui.pictures.text import label

LIFT = 16
_ROW_GAP = 8
_TAG_GAP = 4
_TAG_HEIGHT = 32
_TAG_RADIUS = 8
_TAG_COLOURS = {
    True: (Colour.SHADE, Colour.MINT),
    False: (Colour.PAPER, Colour.RED),
    None: (Colour.MIST, Colour.SHADE),
}


@dataclass(frozen=True, slots=True)
class Fans:
    layout: Layout
    lift: int
    """How far raised cards rise, or 0 if there are none."""
    dims: bool
    overlaps: bool = False
    """Each row covers all but the indexes of the one above it."""

    @classmethod
    def of(cls, groups: Sequence[Group], room: int, size: CardSize) -> "Fans":
        faces = [face for group in groups for face in group.faces]
        lift = LIFT if any(face.raised for face in faces) else 0
        return cls(lay_out(groups, room, size), lift, any(face.playable for face in faces))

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
                x += self.layout.group_width(group) + GROUP_GAP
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
            picture.put(card, x, top - self.lift * face.raised)
            x += self.layout.step
        if text := tag_of(group):
            _paint_tag(picture, text, group.meld, left, top + size.height + _TAG_GAP, width)


def _paint_tag(
    picture: Sprite, text: str, meld: bool | None, left: int, top: int, width: int
) -> None:
    """Two round ends and a fill, since tags come in too many widths to be worth keeping."""
    ink, ground = _TAG_COLOURS[meld]
    end = plate(2 * _TAG_RADIUS, _TAG_HEIGHT, _TAG_RADIUS, ground, Colour.FELT)
    picture.put(end, left, top)
    picture.put(end, left + width - end.width, top)
    picture.fill(ground, left + _TAG_RADIUS, top, width - end.width, _TAG_HEIGHT)
    words = label(text, TAG_SIZE, ink, ground, width - 2 * TAG_PADDING)
    picture.put_centred(words, left + width // 2, top + _TAG_HEIGHT // 2)
