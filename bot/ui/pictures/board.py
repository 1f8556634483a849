"""Draws the board: its title, the chairs in a grid, and what lies in the middle of the table."""

import math
from collections.abc import Sequence

from bot.ui.language import _
from bot.ui.pictures.palette import Colour
from bot.ui.pictures.scenes import BoardScene, Chair
from bot.ui.pictures.shapes import CARDS_SIGN
from bot.ui.pictures.spots import SPOTS_HEIGHT, paint_spots
from bot.ui.pictures.sprite import INNER_WIDTH, MARGIN, WIDTH, Sprite, felt, frame, icon, plate
from bot.ui.pictures.text import label, name_tag, seat_name

TITLE_HEIGHT = 38
_CHAIRS_IN_ONE_ROW = 4
_HEIGHTS = {1: 296, 2: 368}
_CHAIR_HEIGHT = 72
_CHAIR_GAP = 6
_CHAIR_PADDING = 8
_NAME_SIZE = 28
_NOTE_SIZE = 24
_BAR_HEIGHT = 14


def draw_board(scene: BoardScene, two_colours: bool) -> Sprite:
    picture = titled_felt(board_height(len(scene.chairs)), scene.title, scene.caption)
    _paint_chairs(picture, scene.chairs)
    paint_spots(picture, scene.spots, picture.height - SPOTS_HEIGHT, two_colours)
    return picture


def board_height(seats: int) -> int:
    """Returns the board's height. Only the seats decide it, so it never jumps during a game."""
    return _HEIGHTS[_rows(seats)]


def titled_felt(height: int, title: str, caption: str) -> Sprite:
    """Returns an empty picture with a title at its top left and a caption at its top right."""
    picture, y = felt(height), TITLE_HEIGHT // 2 + 1
    right = label(caption, 24, Colour.MIST, Colour.FELT, INNER_WIDTH * 2 // 3)
    picture.put_until(right, WIDTH - MARGIN, y)
    room = INNER_WIDTH - right.width - MARGIN
    picture.put_from(label(title, 24, Colour.GOLD, Colour.FELT, room), MARGIN, y)
    return picture


def _rows(seats: int) -> int:
    return 1 if seats <= _CHAIRS_IN_ONE_ROW else 2


def _paint_chairs(picture: Sprite, chairs: Sequence[Chair]) -> None:
    columns = max(math.ceil(len(chairs) / _rows(len(chairs))), 2)
    pitch = (INNER_WIDTH + _CHAIR_GAP) // columns
    for index, chair in enumerate(chairs):
        row, column = divmod(index, columns)
        in_row = min(columns, len(chairs) - row * columns)
        left = (WIDTH - in_row * pitch + _CHAIR_GAP) // 2 + column * pitch
        top = TITLE_HEIGHT + row * (_CHAIR_HEIGHT + _CHAIR_GAP)
        picture.put(_chair(chair, index + 1, pitch - _CHAIR_GAP), left, top)


def _chair(chair: Chair, seat: int, width: int) -> Sprite:
    """Draws a seat: bright on turn, dark while waiting, and a bare outline once out."""
    if chair.on_turn:
        ground, ink, quiet_ink = Colour.GOLD, Colour.SHADE, Colour.SHADE
    elif chair.out:
        ground, ink, quiet_ink = Colour.FELT, Colour.MIST, Colour.MIST
    else:
        ground, ink, quiet_ink = Colour.SHADE, Colour.PAPER, Colour.MIST
    if ground is Colour.FELT:
        sprite = frame(width, _CHAIR_HEIGHT, radius=12).copy()
    else:
        sprite = plate(width, _CHAIR_HEIGHT, 12, ground, Colour.FELT).copy()
    upper, lower = 21, 54
    left, right = _CHAIR_PADDING, width - _CHAIR_PADDING
    name = name_tag(seat_name(chair.name, seat), seat, _NAME_SIZE, ink, ground, right - left)
    sprite.put_from(name, left, upper)

    # Translators: has finished playing, for good or ill. In a picture: about 10 letters.
    note = chair.note or (_("out") if chair.out else "")
    if chair.alarm:
        sprite.put_from(_alarm(note, right - left), left, lower)
        return sprite
    if chair.gauge:
        total = label(str(chair.gauge[0]), 30, ink, ground)
        sprite.put_from(total, left + 2, lower)
        left += max(total.width, 34) + 8
    elif chair.cards or not chair.out:
        sprite.put_from(icon(CARDS_SIGN, 22, quiet_ink, ground), left + 4, lower)
        count = label(str(chair.cards), 32, ink, ground)
        sprite.put_from(count, left + 34, lower)
        left += 38 + count.width
    if note:
        sprite.put_until(label(note, _NOTE_SIZE, quiet_ink, ground, right - left), right, lower)
    elif chair.gauge:
        _paint_bar(sprite, *chair.gauge, left, lower - _BAR_HEIGHT // 2, right - left - 2)
    return sprite


def _alarm(note: str, width: int) -> Sprite:
    tag = plate(width, 28, 8, Colour.RED, Colour.SHADE).copy()
    tag.put_centred(label(note, _NOTE_SIZE, Colour.PAPER, Colour.RED, width - 8), width // 2, 14)
    return tag


def _paint_bar(chair: Sprite, total: int, limit: int, left: int, top: int, width: int) -> None:
    share = min(total / limit, 1)
    colour = Colour.MINT if share < 0.5 else Colour.ORANGE if share < 0.8 else Colour.RED
    chair.put(plate(width, _BAR_HEIGHT, 7, Colour.LINE, Colour.SHADE), left, top)
    if total:
        filled = max(round(width * share), _BAR_HEIGHT)
        chair.put(plate(filled, _BAR_HEIGHT, 7, colour, Colour.SHADE), left, top)
