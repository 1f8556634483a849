"""Pieces of a picture, held as palette entries so that putting them together is only copying."""

from dataclasses import dataclass
from functools import lru_cache

from PIL import Image

from bot.ui.pictures import shapes
from bot.ui.pictures.palette import INDEX, VISIBLE, Colour, shades

WIDTH = 720
"""Twice a phone's width, so that pictures stay sharp on its screen."""
MARGIN = 16
INNER_WIDTH = WIDTH - 2 * MARGIN


@dataclass(frozen=True, slots=True, eq=False)
class Sprite:
    """A picture, or a piece of one, on which other sprites can be put."""

    pixels: Image.Image
    outline: Image.Image | None = None
    """Which pixels count, or None for all."""

    @property
    def width(self) -> int:
        return self.pixels.width

    @property
    def height(self) -> int:
        return self.pixels.height

    def put(self, sprite: "Sprite", left: int, top: int) -> None:
        self.pixels.paste(sprite.pixels, (left, top), sprite.outline)

    def put_centred(self, sprite: "Sprite", x: int, y: int) -> None:
        self.put(sprite, x - sprite.width // 2, y - sprite.height // 2)

    def put_from(self, sprite: "Sprite", left: int, y: int) -> None:
        """Puts a sprite so that it starts at `left`, centred on the line `y`."""
        self.put(sprite, left, y - sprite.height // 2)

    def put_until(self, sprite: "Sprite", right: int, y: int) -> None:
        """Puts a sprite so that it ends at `right`, centred on the line `y`."""
        self.put_from(sprite, right - sprite.width, y)

    def fill(self, colour: Colour, left: int, top: int, width: int, height: int) -> None:
        self.pixels.paste(INDEX[colour], (left, top, left + width, top + height))

    def copy(self) -> "Sprite":
        """Returns a copy to draw on, since cached sprites are shared."""
        return Sprite(self.pixels.copy(), self.outline)


def felt(height: int, width: int = WIDTH, colour: Colour = Colour.FELT) -> Sprite:
    """Returns an empty picture. It is opaque, so it looks the same on every theme."""
    return Sprite(Image.new("L", (width, height), INDEX[colour]))


def inked(shape: Image.Image, ink: Colour, ground: Colour) -> Sprite:
    """Colours a mask, with edges that fade into the ground that it will be put on."""
    return Sprite(shape.point(shades(ink, ground)), shape.point(VISIBLE, "1"))


@lru_cache(maxsize=256)
def plate(width: int, height: int, radius: int, ink: Colour, ground: Colour) -> Sprite:
    """Draws a filled rectangle with round corners."""
    return inked(shapes.rounded(width, height, radius), ink, ground)


@lru_cache(maxsize=16)
def frame(width: int, height: int, radius: int) -> Sprite:
    """Draws the outline of a plate, on the felt."""
    sprite = plate(width, height, radius, Colour.LINE, Colour.FELT).copy()
    sprite.put(plate(width - 4, height - 4, radius - 2, Colour.FELT, Colour.LINE), 2, 2)
    return sprite


@lru_cache(maxsize=256)
def icon(sign: str, size: int, ink: Colour, ground: Colour) -> Sprite:
    return inked(shapes.sign(sign, size), ink, ground)
