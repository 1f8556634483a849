"""Draws smooth shapes as masks from 0 (bare) to 255 (covered): signs, plates and lines."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TypeAlias

from PIL import Image, ImageDraw

Point: TypeAlias = tuple[float, float]

_OVERSAMPLING = 4
_SIGN_BOX = 100


class Pen:
    """Draws a mask larger than it is wanted, since shrinking it smooths the edges."""

    def __init__(self, width: int, height: int, unit: float = 1) -> None:
        self._image = Image.new("L", (width * _OVERSAMPLING, height * _OVERSAMPLING))
        self._draw = ImageDraw.Draw(self._image)
        self._scale = unit * _OVERSAMPLING

    def polygon(self, *points: Point) -> None:
        self._draw.polygon(self._scaled(points), fill=255)

    def disc(self, x: float, y: float, radius: float) -> None:
        (left, top), (right, bottom) = self._scaled(
            [(x - radius, y - radius), (x + radius, y + radius)]
        )
        self._draw.ellipse((left, top, right - 1, bottom - 1), fill=255)

    def stroke(self, width: float, *points: Point) -> None:
        self._draw.line(self._scaled(points), fill=255, width=round(width * self._scale))
        for x, y in points:
            self.disc(x, y, width / 2)

    def curves(self, start: Point, *segments: tuple[Point, Point, Point]) -> None:
        """Fills a path of cubic Bézier curves."""
        self.polygon(*_path(start, segments))

    def mirrored_curves(self, start: Point, *segments: tuple[Point, Point, Point]) -> None:
        """Fills such a path, and its mirror image in a sign's box."""
        points = _path(start, segments)
        self.polygon(*points, *[(_SIGN_BOX - x, y) for x, y in reversed(points)])

    def mask(self) -> Image.Image:
        return self._image.reduce(_OVERSAMPLING)

    def _scaled(self, points: Sequence[Point]) -> list[Point]:
        return [(x * self._scale, y * self._scale) for x, y in points]


def _path(start: Point, segments: Sequence[tuple[Point, Point, Point]]) -> list[Point]:
    points = [start]
    for segment in segments:
        controls = (points[-1], *segment)
        points += [_bezier(controls, step / 16) for step in range(1, 17)]
    return points


def _bezier(controls: Sequence[Point], t: float) -> Point:
    weights = ((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3)
    xs, ys = zip(*controls, strict=True)
    return (
        sum(weight * x for weight, x in zip(weights, xs, strict=True)),
        sum(weight * y for weight, y in zip(weights, ys, strict=True)),
    )


def _stem(pen: Pen) -> None:
    pen.mirrored_curves((47, 50), ((47, 78), (42, 90), (31, 99)))


def _club(pen: Pen) -> None:
    for x, y in ((50, 23), (23, 60), (77, 60)):
        pen.disc(x, y, 22)
    pen.disc(50, 51, 13)
    _stem(pen)


def _diamond(pen: Pen) -> None:
    pen.mirrored_curves((50, 0), ((38, 19), (25, 35), (9, 50)), ((25, 65), (38, 81), (50, 100)))


def _heart(pen: Pen) -> None:
    pen.mirrored_curves((50, 25), ((41, -5), (2, -1), (2, 32)), ((2, 57), (34, 72), (50, 98)))


def _spade(pen: Pen) -> None:
    pen.mirrored_curves((50, 0), ((36, 22), (5, 36), (5, 59)), ((5, 83), (39, 87), (50, 62)))
    _stem(pen)


def _star(pen: Pen) -> None:
    spokes = [(tip * math.pi / 5, 23 if tip % 2 else 52) for tip in range(10)]
    pen.polygon(*[(50 + r * math.sin(angle), 54 - r * math.cos(angle)) for angle, r in spokes])


def _jesters_cap(pen: Pen) -> None:
    pen.mirrored_curves((50, 64), ((46, 2), (8, 0), (8, 42)), ((22, 30), (33, 48), (25, 76)))
    pen.stroke(12, (25, 89), (75, 89))
    for x in (10, 90):
        pen.disc(x, 54, 9.5)


def _tick(pen: Pen) -> None:
    pen.stroke(19, (11, 55), (37, 81), (89, 19))


def _cross(pen: Pen) -> None:
    pen.stroke(19, (18, 18), (82, 82))
    pen.stroke(19, (18, 82), (82, 18))


def _arrow(pen: Pen) -> None:
    pen.stroke(15, (8, 50), (88, 50))
    pen.stroke(15, (60, 19), (91, 50), (60, 81))


def _back_arrow(pen: Pen) -> None:
    pen.stroke(15, (92, 50), (12, 50))
    pen.stroke(15, (40, 19), (9, 50), (40, 81))


def _two_cards(pen: Pen) -> None:
    pen.polygon((40, 8), (86, 8), (86, 76), (40, 76))
    pen.stroke(12, (40, 8), (86, 8), (86, 76), (40, 76), (40, 8))
    pen.stroke(12, (16, 28), (16, 94), (66, 94))


def _flame(pen: Pen) -> None:
    pen.curves(
        (52, 0),
        ((54, 24), (36, 30), (34, 52)),
        ((27, 48), (25, 40), (25, 33)),
        ((0, 62), (14, 100), (50, 100)),
        ((98, 100), (100, 38), (52, 0)),
    )


def _crown(pen: Pen) -> None:
    pen.polygon((6, 32), (31, 55), (50, 20), (69, 55), (94, 32), (84, 92), (16, 92))
    for x, y in ((8, 30), (50, 16), (92, 30)):
        pen.disc(x, y, 8)


JOKER_SIGN, CARDS_SIGN, FLAME_SIGN, CROWN_SIGN = "🃏", "🂠", "🔥", "👑"

SIGNS: dict[str, Callable[[Pen], None]] = {
    "♣": _club,
    "♦": _diamond,
    "♥": _heart,
    "♠": _spade,
    "★": _star,
    "✓": _tick,
    "✔": _tick,
    "✗": _cross,
    "✘": _cross,
    "→": _arrow,
    "←": _back_arrow,
    "▶": lambda pen: pen.polygon((14, 4), (94, 50), (14, 96)),
    "●": lambda pen: pen.disc(50, 50, 44),
    "■": lambda pen: pen.polygon((10, 10), (90, 10), (90, 90), (10, 90)),
    "▲": lambda pen: pen.polygon((50, 2), (100, 92), (0, 92)),
    JOKER_SIGN: _jesters_cap,
    "▼": lambda pen: pen.polygon((50, 96), (100, 6), (0, 6)),
    CARDS_SIGN: _two_cards,
    FLAME_SIGN: _flame,
    CROWN_SIGN: _crown,
}
"""The characters that we draw ourselves, each in a box of 100 by 100."""


@lru_cache(maxsize=256)
def sign(character: str, size: int) -> Image.Image:
    """Draws one of `SIGNS` as a square mask."""
    pen = Pen(size, size, unit=size / _SIGN_BOX)
    SIGNS[character](pen)
    return pen.mask()


def rounded(width: int, height: int, radius: int) -> Image.Image:
    """Draws a rectangle with round corners. Only the corners need the pen, which is slow."""
    radius = min(radius, width // 2, height // 2)
    circle = _circle(radius)
    mask = Image.new("L", (width, height), 255)
    for from_x, x in ((0, 0), (radius, width - radius)):
        for from_y, y in ((0, 0), (radius, height - radius)):
            mask.paste(circle.crop((from_x, from_y, from_x + radius, from_y + radius)), (x, y))
    return mask


@lru_cache(maxsize=32)
def _circle(radius: int) -> Image.Image:
    pen = Pen(2 * radius, 2 * radius)
    pen.disc(radius, radius, radius)
    return pen.mask()


def lattice(width: int, height: int, pitch: int) -> Image.Image:
    """Draws crossed diagonals, for the back of a card."""
    pen = Pen(width, height)
    reach = (width + height) // pitch
    for line in range(-reach, reach + 1):
        x = width / 2 + line * pitch
        pen.stroke(1.5, (x - height / 2, 0), (x + height / 2, height))
        pen.stroke(1.5, (x + height / 2, 0), (x - height / 2, height))
    return pen.mask()
