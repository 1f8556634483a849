"""One player's hand."""

from bot.ui.pictures.cards import CardSize
from bot.ui.pictures.fans import LIFT, Fans
from bot.ui.pictures.palette import Colour
from bot.ui.pictures.scenes import HandScene
from bot.ui.pictures.sprite import INNER_WIDTH, WIDTH, Sprite, felt
from bot.ui.pictures.text import label

_PADDING = 12


def draw_hand(scene: HandScene, two_colours: bool) -> Sprite:
    fans = Fans.of(scene.groups, INNER_WIDTH, tuple(CardSize))
    # A row is as high on turn as off it, so the buttons under it stay where they are.
    picture = felt(max(fans.height - fans.lift, CardSize.LARGE.height) + LIFT + 2 * _PADDING)
    if fans.height:
        left, top = (WIDTH - fans.width) // 2, (picture.height - fans.height) // 2
        fans.paint(picture, left, top, two_colours)
    else:
        words = label("No cards", 32, Colour.MIST, Colour.FELT)
        picture.put_centred(words, WIDTH // 2, picture.height // 2)
    return picture
