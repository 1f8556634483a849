"""Draws the score sheet: a row for each player's name, layout and score, with loose cards dim."""

from bot.ui.pictures.board import TITLE_HEIGHT, board_height, titled_felt
from bot.ui.pictures.cards import CardSize, card_sprite
from bot.ui.pictures.palette import Colour
from bot.ui.pictures.scenes import SheetScene, Strip
from bot.ui.pictures.sprite import MARGIN, WIDTH, Sprite, felt
from bot.ui.pictures.text import label, name_tag, seat_name

_SIDE = 150
_NOTE = 132
_ROOM = WIDTH - 2 * MARGIN - _SIDE - _NOTE
_GROUP_GAP = 8
_LEAST_ROW = CardSize.TINY.height + 1


def draw_sheet(scene: SheetScene, two_colours: bool) -> Sprite:
    height = max(board_height(scene.seats), TITLE_HEIGHT + _LEAST_ROW * len(scene.strips))
    picture = titled_felt(height, scene.title, scene.caption)
    row_height = (height - TITLE_HEIGHT) // max(len(scene.strips), 1)
    rows = draw_rows(scene, two_colours, row_height)
    picture.put(rows, 0, height - rows.height)
    return picture


def draw_rows(scene: SheetScene, two_colours: bool, row_height: int = _LEAST_ROW) -> Sprite:
    """Draws a sheet's rows without its title."""
    picture = felt(row_height * len(scene.strips))
    for at, strip in enumerate(scene.strips):
        row = _row(strip, row_height, Colour.FELT if at % 2 else Colour.SHADE, two_colours)
        picture.put(row, 0, row_height * at)
    return picture


def _row(strip: Strip, height: int, ground: Colour, two_colours: bool) -> Sprite:
    row, y, seat = felt(height, colour=ground), height // 2, strip.seat or 0
    name = name_tag(seat_name(strip.title, seat), seat, 26, Colour.PAPER, ground, _SIDE - 4)
    row.put_from(name, MARGIN - 4, y)
    ink = Colour.ORANGE if strip.alarm else Colour.PAPER
    row.put_until(label(strip.note, 28, ink, ground, _NOTE), WIDTH - MARGIN + 6, y)

    roomy = height > CardSize.COMPACT.height + 2 and _width(strip, CardSize.COMPACT) <= _ROOM
    size, left = CardSize.COMPACT if roomy else CardSize.TINY, MARGIN + _SIDE
    groups = [group for group in strip.groups if group.faces]
    spare = _ROOM - _width(strip, size)
    overlaps = max(sum(len(group.faces) - 1 for group in groups), 1)
    step = min(size.index_width + max(spare, 0) // overlaps, size.width - 3)
    # Only cards that their owner laid singly need to close up.
    gap = _GROUP_GAP + min(spare, 0) // max(len(groups) - 1, 1)
    for group in groups:
        for face in group.faces:
            card = card_sprite(face, size, two_colours, dimmed=not group.meld, covered=True)
            row.put_from(card, left, y)
            left += step
        left += size.width - step + gap
    return row


def _width(strip: Strip, size: CardSize) -> int:
    fans = (size.width + size.index_width * (len(group.faces) - 1) for group in strip.groups)
    return sum(fans) + _GROUP_GAP * (len(strip.groups) - 1)
