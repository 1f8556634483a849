"""Draws each card as an application emoji, which Discord shows about 22 pixels high."""

from functools import cache
from io import BytesIO

from PIL import Image

from bot.engine.cards import Card, pack
from bot.ui.controls import spell
from bot.ui.pictures import shapes
from bot.ui.pictures.cards import marks_of
from bot.ui.pictures.palette import Colour
from bot.ui.pictures.text import lettering

EMOJI_CARDS = pack(jokers=1)
_ART = 1
"""Raised when the drawing changes, since an uploaded emoji keeps its picture."""
_SIZE = 128
_RADIUS = 20
_EDGE = 4
_RANK_SIZE = 104
_RANK_ROOM = 70
_SIGN_SIZE = 58


def emoji_name(card: Card) -> str:
    return f"card{_ART}_{spell((card,)).lower()}"


@cache
def emoji_png(card: Card) -> bytes:
    """Draws a card's emoji. Its paper shows on a dark theme, and its dark edge on a light one."""
    rank, sign, ink = marks_of(card, two_colours=False)
    inner = _SIZE - 2 * _EDGE
    picture = Image.new("RGBA", (_SIZE, _SIZE), Colour.LINE.value)
    picture.paste(Colour.PAPER.value, (_EDGE, _EDGE), shapes.rounded(inner, inner, _RADIUS - _EDGE))
    letters = lettering(rank, _RANK_SIZE)
    letters = letters.crop(letters.getbbox())
    letters = letters.resize((min(letters.width, _RANK_ROOM), letters.height))
    picture.paste(ink.value, (10 if len(rank) > 1 else 13, 11), letters)
    corner = _SIZE - _SIGN_SIZE - 7
    # A clear margin keeps the sign apart from a wide rank.
    picture.paste(Colour.PAPER.value, (corner - 5, corner - 7), shapes.sign(sign, _SIGN_SIZE + 8))
    picture.paste(ink.value, (corner, corner - 2), shapes.sign(sign, _SIGN_SIZE))
    picture.putalpha(shapes.rounded(_SIZE, _SIZE, _RADIUS))
    picture.save(file := BytesIO(), "PNG")
    return file.getvalue()
