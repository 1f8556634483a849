"""Draws titled rows of cards. Titles go beside the cards if all of them fit, to save height."""

from bot.ui.pictures.cards import CardSize
from bot.ui.pictures.fans import Fans
from bot.ui.pictures.palette import Colour
from bot.ui.pictures.scenes import Strip, StripsScene
from bot.ui.pictures.sprite import INNER_WIDTH, MARGIN, WIDTH, Sprite, felt
from bot.ui.pictures.text import label, legible_name, name_tag, seat_name, text_width

_TITLE_SIZE = 28
_NOTE_SIZE = 26
_LINE = 40
_SIDE = 184
_GAP = 12
_PADDING = 10
_RULE = 2


def draw_strips(scene: StripsScene, two_colours: bool) -> Sprite:
    draw = _titled_beside if all(map(_fits_beside, scene.strips)) else _titled_above
    bands = [draw(strip, two_colours) for strip in scene.strips]
    picture = felt(sum(band.height + _RULE for band in bands) + 2 * _RULE)
    top = _RULE
    for band in bands:
        if top > _RULE:
            picture.fill(Colour.SHADE, 0, top - _RULE, WIDTH, _RULE)
        picture.put(band, 0, top)
        top += band.height + _RULE
    return picture


def _fits_beside(strip: Strip) -> bool:
    """Returns whether a title fits beside its cards. Only a player's name may be cut to fit."""
    is_short = bool(strip.title) and text_width(strip.title, _TITLE_SIZE) <= _SIDE
    return (
        (is_short or strip.seat is not None)
        and text_width(strip.note, _NOTE_SIZE) <= _SIDE
        and len(_fans(strip, INNER_WIDTH - _SIDE - _GAP).layout.rows) <= 1
    )


def _fans(strip: Strip, room: int) -> Fans:
    return Fans.of(strip.groups, room, CardSize.SMALL)


def _titled_beside(strip: Strip, two_colours: bool) -> Sprite:
    fans = _fans(strip, INNER_WIDTH - _SIDE - _GAP)
    band = felt(max(fans.height, 2 * _LINE) + 2 * _PADDING)
    y = (band.height - (_LINE if strip.note else 0)) // 2
    _paint_title(band, strip, y, _SIDE)
    band.put_from(_note(strip), MARGIN, y + _LINE)
    fans.paint(band, MARGIN + _SIDE + _GAP, _PADDING, two_colours)
    return band


def _titled_above(strip: Strip, two_colours: bool) -> Sprite:
    fans = _fans(strip, INNER_WIDTH)
    heading = _LINE if strip.title or strip.note or strip.seat else 0
    band = felt(heading + fans.height + 2 * _PADDING)
    note, y = _note(strip), _PADDING + _LINE // 2 - 4
    _paint_title(band, strip, y, INNER_WIDTH - note.width - _GAP)
    band.put_until(note, WIDTH - MARGIN, y)
    fans.paint(band, MARGIN, _PADDING + heading, two_colours)
    return band


def _note(strip: Strip) -> Sprite:
    ink = Colour.ORANGE if strip.alarm else Colour.GOLD
    return label(strip.note, _NOTE_SIZE, ink, Colour.FELT, INNER_WIDTH * 2 // 3)


def _paint_title(band: Sprite, strip: Strip, y: int, room: int) -> None:
    if strip.seat is None:
        words = label(legible_name(strip.title), _TITLE_SIZE, Colour.PAPER, Colour.FELT, room)
    else:
        name = seat_name(strip.title, strip.seat)
        words = name_tag(name, strip.seat, _TITLE_SIZE, Colour.PAPER, Colour.FELT, room)
    band.put_from(words, MARGIN, y)
