import re
from io import BytesIO
from itertools import combinations

import pytest
from PIL import Image, ImageChops

from bot.ui.pictures.emoji import EMOJI_CARDS, emoji_name, emoji_png

SHOWN = (22, 22)


def test_every_card_has_an_emoji_that_discord_takes():
    assert len({emoji_name(card) for card in EMOJI_CARDS}) == 53
    for card in EMOJI_CARDS:
        assert re.fullmatch(r"\w{2,32}", emoji_name(card), re.ASCII)
        assert len(png := emoji_png(card)) <= 256 * 1024
        assert Image.open(BytesIO(png)).size == (128, 128)


@pytest.mark.parametrize("theme", ["#313338", "#ffffff"])
def test_any_two_differ_at_a_buttons_size_without_colour(theme):
    def shown(card):
        ground = Image.new("RGBA", (128, 128), theme)
        ground.alpha_composite(Image.open(BytesIO(emoji_png(card))))
        return ground.convert("L").resize(SHOWN)

    for one, other in combinations(map(shown, EMOJI_CARDS), 2):
        assert sum(ImageChops.difference(one, other).histogram()[48:]) >= 8
