"""Draws text: finds which characters the font has, and cuts a line of them to fit."""

import re
import unicodedata
from bisect import bisect_right
from functools import cache, lru_cache
from importlib.resources import files
from io import BytesIO

from anyascii import anyascii
from PIL import Image, ImageDraw, ImageFont

from bot.ui.language import _
from bot.ui.pictures import shapes
from bot.ui.pictures.palette import Colour
from bot.ui.pictures.sprite import INNER_WIDTH, Sprite, felt, inked, plate

_FONT_FILE = files(__package__) / "font" / "RobotoCondensed-Bold.ttf"
_CAPITAL_HEIGHT = 0.71
_SMALLEST_SIZE = 22
_OVERHANG = 1
_KEPT_END = 4
_SEAT_DISC = 28
SEAT_COLOURS = (Colour.SKY, Colour.PINK, Colour.MINT, Colour.ORANGE, Colour.LILAC, Colour.PAPER)
_LONGEST_TEXT = 200
_NEVER_A_CHARACTER = "\uffff"
_LETTERS_TO_KNOW_BY = 3
_SEPARATORS = " ·–—-:,"
_RUN = re.compile(f"[^{''.join(shapes.SIGNS)}]+|.")
"""A stretch of the font's characters, or one of our own signs."""


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    # The basic layout is in every build of Pillow, so every host draws the same picture.
    file = BytesIO(_FONT_FILE.read_bytes())
    return ImageFont.truetype(file, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=4096)
def _can_draw(character: str) -> bool:
    if character in shapes.SIGNS or character == " ":
        return True
    # Marks need shaping, and controls have no shape. The font's scripts need no other shaping.
    if unicodedata.category(character)[0] in "MCZ":
        return False
    font = _font(_SMALLEST_SIZE)
    return bytes(font.getmask(character)) != bytes(font.getmask(_NEVER_A_CHARACTER))


def _plain(text: str) -> str:
    """Joins accents to their letters, and makes ornamental alphabets ordinary."""
    composed = unicodedata.normalize("NFC", text[:_LONGEST_TEXT])
    return "".join(c if _can_draw(c) else unicodedata.normalize("NFKC", c) for c in composed)


def drawable(text: str) -> str:
    """Returns the text as one line, without the characters that cannot be drawn well."""
    words = ("".join(filter(_can_draw, word)) for word in _plain(text).split())
    return " ".join(filter(None, words))


@lru_cache(maxsize=4096)
def is_legible(name: str) -> bool:
    """Returns whether enough of a name can be drawn to know it by."""
    whole, kept = " ".join(_plain(name).split()), drawable(name)
    if kept == whole:
        return bool(kept)
    letters, kept_letters = (sum(map(str.isalnum, text)) for text in (whole, kept))
    return kept_letters > 0 and kept_letters >= min(_LETTERS_TO_KNOW_BY, letters / 2)


@lru_cache(maxsize=4096)
def legible_name(name: str) -> str:
    """Returns what can be drawn of a name, or else its sound in Latin letters, or else ""."""
    whole, kept = " ".join(_plain(name).split()), drawable(name)
    if is_legible(name):
        return kept if kept == whole else kept.strip(_SEPARATORS)
    # An emoji comes out as `:its_name:`.
    sounded = drawable(re.sub("[:_`]", " ", anyascii(whole))).strip(_SEPARATORS)
    return sounded if any(map(str.isalnum, sounded)) else ""


def seat_name(name: str, seat: int) -> str:
    """Returns a name that can be drawn, or else "Player" and the seat's number."""
    return legible_name(name) or _("Player {number}", number=seat)


def _advance(run: str, size: int) -> int:
    return round(size * 0.86 if run in shapes.SIGNS else _font(size).getlength(run))


def _width(line: str, size: int) -> int:
    return sum(_advance(run, size) for run in _RUN.findall(line)) + 2 * _OVERHANG


@lru_cache(maxsize=4096)
def text_width(text: str, size: int) -> int:
    return _width(drawable(text), size)


def _fitted(line: str, size: int, room: int) -> tuple[str, int]:
    """Returns a line and a size that fit: a little smaller if that is enough, else cut short."""
    for smaller in range(size, _SMALLEST_SIZE - 1, -2):
        if _width(line, smaller) <= room:
            return line, smaller
    size = _SMALLEST_SIZE
    # What tells two players of one name apart is in brackets at its end.
    tail = f"…{line[-_KEPT_END:]}" if line.endswith(")") else "…"
    end = bisect_right(range(1, len(line)), room, key=lambda end: _width(line[:end] + tail, size))
    return (line[:end].rstrip() + tail if end else ""), size


def lettering(line: str, size: int) -> Image.Image:
    """Draws drawable text as a mask, with the capitals halfway up it."""
    mask = Image.new("L", (_width(line, size), round(size * 1.4)))
    draw = ImageDraw.Draw(mask)
    baseline = round((mask.height + size * _CAPITAL_HEIGHT) / 2)
    x = _OVERHANG
    for run in _RUN.findall(line):
        advance = _advance(run, size)
        if run in shapes.SIGNS:
            sign = shapes.sign(run, round(size * 0.76))
            mask.paste(sign, (x + (advance - sign.width) // 2, (mask.height - sign.height) // 2))
        else:
            draw.text((x, baseline), run, fill=255, font=_font(size), anchor="ls")
        x += advance
    return mask


def label(text: str, size: int, ink: Colour, ground: Colour, room: int = INNER_WIDTH) -> Sprite:
    """Draws any text as one line that fits in `room` pixels."""
    # Room to spare changes nothing, so one sprite serves every place where the text fits.
    return _label(text, size, ink, ground, min(room, text_width(text, size)))


def _draw_label(text: str, size: int, ink: Colour, ground: Colour, room: int) -> Sprite:
    return inked(lettering(*_fitted(drawable(text), size, room)), ink, ground)


_label = lru_cache(maxsize=768)(_draw_label)


@lru_cache(maxsize=32)
def seat_disc(seat: int, ink: Colour, ground: Colour) -> Sprite:
    """Draws a seat's number, which tells players apart whatever becomes of their names."""
    middle = _SEAT_DISC // 2
    disc = plate(_SEAT_DISC, _SEAT_DISC, middle, ink, ground).copy()
    disc.put_centred(label(str(seat), 24, ground, ink), middle, middle)
    return disc


@lru_cache(maxsize=4096)
def name_tag(name: str, seat: int, size: int, ink: Colour, ground: Colour, room: int) -> Sprite:
    """Draws a name from `seat_name`, after a disc with its seat's number and colour."""
    disc = seat_disc(seat, SEAT_COLOURS[(seat - 1) % len(SEAT_COLOURS)], Colour.SHADE)
    ring = _SEAT_DISC + 4
    words = _draw_label(name, size, ink, ground, room - ring - 2)
    tag = felt(ring, ring + 2 + words.width, ground)
    if ground is not Colour.SHADE:
        tag.put(plate(ring, ring, ring // 2, Colour.SHADE, ground), 0, 0)
    tag.put_centred(disc, ring // 2, ring // 2)
    tag.put_from(words, ring + 2, ring // 2)
    return tag
