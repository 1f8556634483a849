"""One player's hand, on the dark rail of the table."""

from collections.abc import Sequence

from bot.ui.language import _
from bot.ui.pictures.cards import CardSize
from bot.ui.pictures.fans import LIFT, Fans
from bot.ui.pictures.palette import Colour
from bot.ui.pictures.rows import lay_out
from bot.ui.pictures.scenes import Group, HandScene
from bot.ui.pictures.sprite import INNER_WIDTH, WIDTH, Sprite, felt
from bot.ui.pictures.text import label

HAND_HEIGHT = 220
_EDGE = 3
_PADDING = 3
_LARGEST_FIRST = sorted(CardSize, key=lambda size: -size.width)


def draw_hand(scene: HandScene, two_colours: bool) -> Sprite:
    """Cards shrink to keep the height, which only a hand of over seventy outgrows."""
    fans = _fitted(scene.groups)
    picture = felt(max(fans.height + 2 * _PADDING, HAND_HEIGHT), colour=Colour.SHADE)
    picture.fill(Colour.LINE, 0, 0, WIDTH, _EDGE)
    if fans.height:
        left, top = (WIDTH - fans.width) // 2, (picture.height - fans.height) // 2
        fans.paint(picture, left, top, two_colours)
    else:
        words = label(_("No cards"), 32, Colour.MIST, Colour.SHADE)
        picture.put_centred(words, WIDTH // 2, picture.height // 2)
    return picture


def _fitted(groups: Sequence[Group]) -> Fans:
    dims = any(face.playable for group in groups for face in group.faces)
    for size in _LARGEST_FIRST:
        # There is always room to rise, so that cards lie in the same place on turn and off it.
        fans = Fans(lay_out(groups, INNER_WIDTH, size), LIFT, dims, overlaps=True)
        if fans.height + 2 * _PADDING <= HAND_HEIGHT:
            break
    return fans
