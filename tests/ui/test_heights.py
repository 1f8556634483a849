import re

import pytest

from bot.ui.language import CATALOGUES, speaking
from tests.ui.gallery import LONG_NAMES
from tests.ui.phone import CHROMIUM, phone

PHONE_HEIGHT = 600


@pytest.mark.skipif(CHROMIUM is None, reason="no Chromium on PATH")
@pytest.mark.parametrize("language", CATALOGUES)
async def test_every_board_and_panel_fits_a_phone_with_long_names_and_thirty_cards(language):
    async with phone() as screen:
        with speaking(language):
            shown = screen.show(LONG_NAMES, re.compile("-(board|panel|review(?!-clean))").search)
            heights = {name: (await place.bounding_box())["height"] async for name, place in shown}
    assert len(heights) > 60 and min(heights.values()) > 250
    assert {name: height for name, height in heights.items() if height > PHONE_HEIGHT} == {}
