"""Draws one card, with its index down the left edge, which shows under the next card of a fan."""

from enum import Enum
from functools import cache, lru_cache

from bot.engine.cards import JOKER, SUIT_SIGNS, Card, rank_name, rank_of, suit_of
from bot.ui.pictures import shapes
from bot.ui.pictures.palette import Colour
from bot.ui.pictures.scenes import Face
from bot.ui.pictures.sprite import Sprite, frame, icon, inked, plate
from bot.ui.pictures.text import lettering

_FOUR_COLOURS = (Colour.GREEN, Colour.BLUE, Colour.RED, Colour.BLACK)
_TWO_COLOURS = (Colour.BLACK, Colour.RED, Colour.RED, Colour.BLACK)
_EDGE = 2


class CardSize(Enum):
    LARGE = (84, 124, 44)
    MEDIUM = (68, 108, 38)
    SMALL = (56, 94, 33)
    HUGE = (108, 156, 52)
    COMPACT = (46, 80, 30)
    TINY = (38, 54, 28)

    def __init__(self, width: int, height: int, index_width: int) -> None:
        self.width = width
        self.height = height
        self.index_width = index_width
        """How much of the card must show for it to be read."""
        self.index_height = round(index_width * 1.92)
        self.radius = width // 8


@lru_cache(maxsize=1024)
def card_sprite(
    face: Face, size: CardSize, two_colours: bool, *, dimmed: bool = False, covered: bool = False
) -> Sprite:
    """Draws a card. A `covered` one has no large pip, half of which would show by the index."""
    if face.card is None:
        return _back(size)
    paper = Colour.DIMMED if dimmed else Colour.PAPER
    rank, sign, ink = marks_of(face.card, two_colours)
    if face.wild and size is CardSize.TINY:
        # It is all index, with no room for a band.
        paper, ink = Colour.GOLD, Colour.SHADE
    sprite = _blank(size, paper).copy()
    column = size.index_width
    x = (column + _EDGE + 1) // 2
    raised = 2 if size is CardSize.TINY else 0
    sprite.put_centred(_index(rank, size, ink, paper), x, round(column * 0.66) - raised)
    sprite.put_centred(icon(sign, round(column * 0.7), ink, paper), x, round(column * 1.5) - raised)
    if size is CardSize.TINY:
        return sprite
    if face.false or face.wild:
        if face.false:
            band = _band(size, "✗", Colour.PAPER, Colour.RED)
        else:
            band = _band(size, "★", Colour.SHADE, Colour.GOLD)
        sprite.put(band, _EDGE, size.height - _EDGE - band.height)
    elif not covered:
        pip = icon(sign, round(size.width * 0.44), ink, paper)
        inset = size.radius - 1
        sprite.put(pip, size.width - pip.width - inset, size.height - pip.height - inset)
    return sprite


def empty_place(size: CardSize) -> Sprite:
    return frame(size.width, size.height, size.radius)


def marks_of(card: Card, two_colours: bool) -> tuple[str, str, Colour]:
    """Returns a card's rank as text, its suit's sign and its colour."""
    if card == JOKER:
        ink = Colour.BLACK if two_colours else Colour.PURPLE
        return rank_name(rank_of(card)), shapes.JOKER_SIGN, ink
    inks = _TWO_COLOURS if two_colours else _FOUR_COLOURS
    return rank_name(rank_of(card)), SUIT_SIGNS[suit_of(card)], inks[suit_of(card)]


@cache
def _index(rank: str, size: CardSize, ink: Colour, paper: Colour) -> Sprite:
    """Draws a card's rank. Two characters are narrowed, so that a ten is as tall as a nine."""
    mask = lettering(rank, round(size.index_width * 1.14))
    left, _, right, _ = mask.getbbox() or (0, 0, mask.width, 0)
    mask = mask.crop((left, 0, right, mask.height))
    width = min(mask.width, round(size.index_width * 0.82))
    return inked(mask.resize((width, mask.height)), ink, paper)


def _inset(size: CardSize, by: int, ink: Colour, ground: Colour) -> Sprite:
    return plate(size.width - 2 * by, size.height - 2 * by, max(size.radius - by, 3), ink, ground)


@cache
def _blank(size: CardSize, paper: Colour) -> Sprite:
    sprite = plate(size.width, size.height, size.radius, Colour.SHADE, Colour.FELT).copy()
    sprite.put(_inset(size, _EDGE, paper, Colour.SHADE), _EDGE, _EDGE)
    return sprite


@cache
def _back(size: CardSize) -> Sprite:
    border = _EDGE + size.width // 16
    sprite = _blank(size, Colour.PAPER).copy()
    sprite.put(_inset(size, border, Colour.WINE, Colour.PAPER), border, border)
    inset = border + 3
    pattern = shapes.lattice(size.width - 2 * inset, size.height - 2 * inset, size.width // 5)
    sprite.put(inked(pattern, Colour.ROSE, Colour.WINE), inset, inset)
    return sprite


@cache
def _band(size: CardSize, sign: str, ink: Colour, ground: Colour) -> Sprite:
    """Draws the coloured foot of a card, with a sign on it."""
    height = round(size.index_width * 0.72)
    body = shapes.rounded(size.width - 2 * _EDGE, size.height - 2 * _EDGE, size.radius - _EDGE)
    foot = body.crop((0, body.height - height, body.width, body.height))
    band = inked(foot, ground, Colour.SHADE)
    band.put_centred(icon(sign, height - 6, ink, ground), size.index_width // 2, height // 2)
    return band
