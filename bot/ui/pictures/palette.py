"""The one palette that every picture shares.

A picture of one byte a pixel is several times quicker to compress than one of three. Edges stay
smooth because the palette holds a short ramp from each ground to every ink that is used on it.
"""

from enum import Enum
from functools import cache


class Colour(Enum):
    FELT = (20, 72, 62)
    SHADE = (11, 46, 40)
    LINE = (58, 116, 102)
    MIST = (176, 212, 200)
    PAPER = (255, 253, 247)
    DIMMED = (190, 202, 195)
    GOLD = (255, 205, 84)
    MINT = (150, 230, 180)
    SKY = (120, 190, 255)
    WINE = (134, 38, 58)
    ROSE = (200, 112, 122)
    BLACK = (24, 28, 36)
    RED = (200, 24, 40)
    BLUE = (16, 84, 200)
    GREEN = (6, 112, 52)
    PURPLE = (112, 48, 176)
    ORANGE = (255, 150, 72)
    LILAC = (206, 170, 255)
    PINK = (255, 150, 170)


_CARD_INKS = (Colour.BLACK, Colour.RED, Colour.BLUE, Colour.GREEN, Colour.PURPLE)
_INKS_BY_GROUND = {
    Colour.FELT: (Colour.SHADE, Colour.LINE, Colour.MIST, Colour.PAPER, Colour.GOLD, Colour.MINT),
    Colour.SHADE: (Colour.MIST, Colour.PAPER, Colour.DIMMED, Colour.GOLD, Colour.SKY),
    Colour.PAPER: (*_CARD_INKS, Colour.WINE),
    Colour.DIMMED: (*_CARD_INKS, Colour.FELT),
    Colour.MINT: (Colour.SHADE,),
    Colour.RED: (Colour.FELT, Colour.SHADE),
    Colour.WINE: (Colour.ROSE,),
    Colour.ORANGE: (Colour.FELT, Colour.SHADE, Colour.GOLD),
    Colour.LILAC: (Colour.SHADE,),
    Colour.PINK: (Colour.FELT, Colour.SHADE),
    Colour.LINE: (Colour.SHADE,),
}
_STEPS = 7


def _build() -> tuple[bytes, dict[tuple[Colour, Colour], list[int]]]:
    entries = [bytes(colour.value) for colour in Colour]
    ramps = {}
    for ground, inks in _INKS_BY_GROUND.items():
        for ink in inks:
            between = range(len(entries), len(entries) + _STEPS - 1)
            entries += [_mix(ground, ink, step / _STEPS) for step in range(1, _STEPS)]
            ramps[ink, ground] = [INDEX[ground], *between, INDEX[ink]]
            ramps[ground, ink] = ramps[ink, ground][::-1]
    return b"".join(entries), ramps


def _mix(start: Colour, end: Colour, share: float) -> bytes:
    return bytes(round(a + (b - a) * share) for a, b in zip(start.value, end.value, strict=True))


INDEX = {colour: index for index, colour in enumerate(Colour)}
PALETTE, _RAMPS = _build()

VISIBLE = [255 if round(coverage * _STEPS / 255) else 0 for coverage in range(256)]
"""For each coverage from 0 to 255, whether the ink shows at all."""


@cache
def shades(ink: Colour, ground: Colour) -> list[int]:
    """Returns, for each coverage from 0 to 255, the entry of that much ink on the ground."""
    ramp = _RAMPS[ink, ground]
    return [ramp[round(coverage * _STEPS / 255)] for coverage in range(256)]
