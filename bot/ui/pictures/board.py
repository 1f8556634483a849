"""The board: the chairs in a grid, and under them what lies in the middle of the table."""

import math
from collections.abc import Sequence

from bot.ui.pictures.palette import Colour
from bot.ui.pictures.scenes import BoardScene, Chair
from bot.ui.pictures.shapes import CARDS_SIGN
from bot.ui.pictures.spots import SPOTS_HEIGHT, paint_spots
from bot.ui.pictures.sprite import INNER_WIDTH, MARGIN, WIDTH, Sprite, felt, frame, icon, plate
from bot.ui.pictures.text import label, legible_name, seat_disc

_CHAIRS_IN_ONE_ROW = 4
_CHAIR_HEIGHT = 78
_CHAIR_GAP = 8
_CHAIR_PADDING = 9
_NAME_SIZE = 28
_NOTE_SIZE = 26


def draw_board(scene: BoardScene, two_colours: bool) -> Sprite:
    """The height depends only on the number of chairs, so it never jumps during a game."""
    rows = 1 if len(scene.chairs) <= _CHAIRS_IN_ONE_ROW else 2
    spots_top = MARGIN + rows * (_CHAIR_HEIGHT + _CHAIR_GAP) + 10
    picture = felt(spots_top + SPOTS_HEIGHT)
    _paint_chairs(picture, scene.chairs, rows)
    paint_spots(picture, scene.spots, spots_top, two_colours)
    return picture


def _paint_chairs(picture: Sprite, chairs: Sequence[Chair], rows: int) -> None:
    columns = max(math.ceil(len(chairs) / rows), 2)
    pitch = (INNER_WIDTH + _CHAIR_GAP) // columns
    for index, chair in enumerate(chairs):
        row, column = divmod(index, columns)
        in_row = min(columns, len(chairs) - row * columns)
        left = (WIDTH - in_row * pitch + _CHAIR_GAP) // 2 + column * pitch
        top = MARGIN + row * (_CHAIR_HEIGHT + _CHAIR_GAP)
        picture.put(_chair(chair, index + 1, pitch - _CHAIR_GAP), left, top)


def _chair(chair: Chair, seat: int, width: int) -> Sprite:
    """Bright on turn, dark while waiting, and a bare outline once out."""
    if chair.on_turn:
        ground, ink, quiet_ink = Colour.GOLD, Colour.SHADE, Colour.SHADE
    elif chair.out:
        ground, ink, quiet_ink = Colour.FELT, Colour.MIST, Colour.MIST
    else:
        ground, ink, quiet_ink = Colour.SHADE, Colour.PAPER, Colour.MIST
    shape = (width, _CHAIR_HEIGHT, 12)
    sprite = (frame(*shape) if ground is Colour.FELT else plate(*shape, ground, Colour.FELT)).copy()
    upper, lower = 23, 57
    disc = seat_disc(seat, quiet_ink, ground)
    text_left, right = _CHAIR_PADDING + disc.width + 5, width - _CHAIR_PADDING

    sprite.put_from(disc, _CHAIR_PADDING, upper)
    name = legible_name(chair.name, f"Player {seat}")
    sprite.put_from(label(name, _NAME_SIZE, ink, ground, right - text_left), text_left, upper)

    note_left = _CHAIR_PADDING
    if chair.cards or not chair.out:
        sprite.put_from(icon(CARDS_SIGN, 22, quiet_ink, ground), _CHAIR_PADDING + 3, lower)
        count = label(str(chair.cards), 32, ink, ground)
        sprite.put_from(count, text_left, lower)
        note_left = text_left + count.width + 4
    note = chair.note or ("out" if chair.out else "")
    sprite.put_until(label(note, _NOTE_SIZE, quiet_ink, ground, right - note_left), right, lower)
    return sprite
