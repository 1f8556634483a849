"""The board: the chairs in a grid, and under them what lies in the middle of the table."""

import math
from collections.abc import Sequence
from functools import lru_cache

from bot.ui.pictures.cards import CardSize, card_sprite, empty_place
from bot.ui.pictures.palette import Colour
from bot.ui.pictures.scenes import BoardScene, Chair, Spot
from bot.ui.pictures.shapes import CARDS_SIGN
from bot.ui.pictures.sprite import INNER_WIDTH, MARGIN, WIDTH, Sprite, felt, icon, plate
from bot.ui.pictures.text import label, legible_name

_CHAIRS_IN_ONE_ROW = 4
_CHAIR_HEIGHT = 78
_CHAIR_GAP = 8
_CHAIR_PADDING = 9
_SEAT_DISC = 28
_NAME_SIZE = 28
_NOTE_SIZE = 26

_CARD = CardSize.LARGE
_CARD_STEP = 56
_STACKED_STEP = 14
_SPOT_GAP = 20
_WIDEST_SPOT_GAP = 64
_CAPTION_SIZE = 26
_CAPTION_HEIGHT = 42
_BADGE_SIZE = 38
_BADGE_HEIGHT = 52


def draw_board(scene: BoardScene, two_colours: bool) -> Sprite:
    """The height depends only on the number of chairs, so it never jumps during a game."""
    rows = 1 if len(scene.chairs) <= _CHAIRS_IN_ONE_ROW else 2
    spots_top = MARGIN + rows * (_CHAIR_HEIGHT + _CHAIR_GAP) + 10
    picture = felt(spots_top + _CARD.height + _CAPTION_HEIGHT + 4)
    _paint_chairs(picture, scene.chairs, rows)
    _paint_spots(picture, scene.spots, spots_top, two_colours)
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
    """Bright and pointed at on turn, dark while waiting, and a bare outline once out."""
    if chair.on_turn:
        ground, ink, quiet_ink = Colour.GOLD, Colour.SHADE, Colour.SHADE
    elif chair.out:
        ground, ink, quiet_ink = Colour.FELT, Colour.MIST, Colour.MIST
    else:
        ground, ink, quiet_ink = Colour.SHADE, Colour.PAPER, Colour.MIST
    sprite = _chair_plate(width, ground).copy()
    upper, lower = 23, 57
    text_left, right = _CHAIR_PADDING + _SEAT_DISC + 5, width - _CHAIR_PADDING

    sprite.put_from(seat_disc(seat, quiet_ink, ground), _CHAIR_PADDING, upper)
    name = legible_name(chair.name, f"Player {seat}")
    sprite.put_from(label(name, _NAME_SIZE, ink, ground, right - text_left), text_left, upper)

    sign = "▶" if chair.on_turn else CARDS_SIGN
    if chair.out:
        note_left = _CHAIR_PADDING
    else:
        sprite.put_centred(icon(sign, 22, quiet_ink, ground), _CHAIR_PADDING + 14, lower)
        count = label(str(chair.cards), 32, ink, ground)
        sprite.put_from(count, text_left, lower)
        note_left = text_left + count.width + 4
    note = chair.note or ("out" if chair.out else "")
    sprite.put_until(label(note, _NOTE_SIZE, quiet_ink, ground, right - note_left), right, lower)
    return sprite


@lru_cache(maxsize=16)
def _chair_plate(width: int, ground: Colour) -> Sprite:
    if ground is not Colour.FELT:
        return plate(width, _CHAIR_HEIGHT, 12, ground, Colour.FELT)
    outline = plate(width, _CHAIR_HEIGHT, 12, Colour.LINE, Colour.FELT).copy()
    outline.put(plate(width - 4, _CHAIR_HEIGHT - 4, 10, Colour.FELT, Colour.LINE), 2, 2)
    return outline


@lru_cache(maxsize=32)
def seat_disc(seat: int, ink: Colour, ground: Colour) -> Sprite:
    disc = plate(_SEAT_DISC, _SEAT_DISC, _SEAT_DISC // 2, ink, ground).copy()
    disc.put_centred(label(str(seat), 24, ground, ink), _SEAT_DISC // 2, _SEAT_DISC // 2)
    return disc


def _paint_spots(picture: Sprite, spots: Sequence[Spot], top: int, two_colours: bool) -> None:
    if not spots:
        return
    share = (INNER_WIDTH + _SPOT_GAP) // len(spots)
    for index, spot in enumerate(spots):
        x = MARGIN + index * share + (share - _SPOT_GAP) // 2
        _paint_spot(picture, spot, x, top, share - _SPOT_GAP, two_colours)


def _paint_spot(
    picture: Sprite, spot: Spot, centre: int, top: int, room: int, two_colours: bool
) -> None:
    face_up = any(face.card is not None for face in spot.faces)
    overlaps = max(len(spot.faces) - 1, 0)
    step = min(_CARD_STEP if face_up else _STACKED_STEP, (room - _CARD.width) // (overlaps or 1))
    left = centre - (_CARD.width + step * overlaps) // 2
    if not spot.faces:
        picture.put(empty_place(_CARD), left, top)
    for place, face in enumerate(spot.faces):
        card = card_sprite(face, _CARD, two_colours, covered=place < overlaps)
        picture.put(card, left + place * step, top)
    if spot.badge:
        picture.put_centred(_badge(spot.badge, room), centre, top + _CARD.height // 2)
    caption = label(spot.caption, _CAPTION_SIZE, Colour.MIST, Colour.FELT, room)
    picture.put_centred(caption, centre, top + _CARD.height + _CAPTION_HEIGHT // 2)


@lru_cache(maxsize=256)
def _badge(text: str, room: int) -> Sprite:
    words = label(text, _BADGE_SIZE, Colour.PAPER, Colour.SHADE, room - 24)
    width = max(words.width + 22, _BADGE_HEIGHT)
    badge = plate(width, _BADGE_HEIGHT, 14, Colour.SHADE, Colour.FELT).copy()
    badge.put_centred(words, width // 2, _BADGE_HEIGHT // 2)
    return badge
