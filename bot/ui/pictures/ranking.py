"""Draws a ranking: a row for each person, with their table and their points."""

from bot.ui.language import number
from bot.ui.pictures.board import TITLE_HEIGHT, titled_felt
from bot.ui.pictures.palette import Colour
from bot.ui.pictures.scenes import Ranked, RankingScene
from bot.ui.pictures.shapes import CROWN_SIGN
from bot.ui.pictures.sprite import INNER_WIDTH, MARGIN, WIDTH, Sprite, icon, plate
from bot.ui.pictures.text import SEAT_COLOURS, label, seat_name
from bot.ui.text import ordinal

_ROW, _GAP, _HEADER = 52, 6, 32
_NAME_AT, _TABLE_AT, _NOTE_AT, _POINTS_AT = 92, 432, 536, 650
_TABLE_PLATE = 44


def draw_ranking(scene: RankingScene) -> Sprite:
    top = TITLE_HEIGHT + _HEADER
    bottom = top + (_ROW + _GAP) * len(scene.rows)
    picture = titled_felt(
        bottom + (_HEADER if scene.footer else 0) + 10, scene.title, scene.caption
    )
    for words, x in zip(scene.columns, (_TABLE_AT, _NOTE_AT, _POINTS_AT), strict=True):
        picture.put_centred(label(words, 22, Colour.MIST, Colour.FELT, 104), x, top - _HEADER // 2)
    for at, row in enumerate(scene.rows):
        _paint_row(picture, row, at + 1, top + (_ROW + _GAP) * at)
    footer = label(scene.footer, 24, Colour.MIST, Colour.FELT)
    picture.put_centred(footer, WIDTH // 2, bottom + _HEADER // 2)
    return picture


def _paint_row(picture: Sprite, row: Ranked, line: int, top: int) -> None:
    """Paints a row: gold for the leader, and light for the reader."""
    leads, y = row.place == 1 and row.points > 0, top + _ROW // 2
    ground = Colour.GOLD if leads else Colour.PAPER if row.is_reader else Colour.SHADE
    ink = Colour.PAPER if ground is Colour.SHADE else Colour.SHADE
    picture.put(plate(INNER_WIDTH, _ROW, 12, ground, Colour.FELT), MARGIN, top)
    if leads:
        picture.put_centred(icon(CROWN_SIGN, 36, ink, ground), MARGIN + 38, y)
    elif row.place:
        picture.put_centred(label(ordinal(row.place), 28, ink, ground, 64), MARGIN + 38, y)
    room = (_TABLE_AT - _TABLE_PLATE if row.table else _NOTE_AT - 60) - _NAME_AT
    picture.put_from(label(seat_name(row.name, line), 32, ink, ground, room), _NAME_AT, y)
    if row.table:
        colour = SEAT_COLOURS[(row.table - 1) % len(SEAT_COLOURS)]
        if ground is not Colour.SHADE:
            picture.put_centred(plate(_TABLE_PLATE, 40, 10, Colour.SHADE, ground), _TABLE_AT, y)
        picture.put_centred(label(str(row.table), 28, colour, Colour.SHADE), _TABLE_AT, y)
    picture.put_centred(label(row.note, 28, ink, ground, 104), _NOTE_AT, y)
    picture.put_centred(label(number(row.points), 36, ink, ground), _POINTS_AT, y)
