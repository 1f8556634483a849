import re

import pytest

from bot.ui.language import CATALOGUES, ENGLISH, speaking
from tests.ui.gallery import LONG_NAMES
from tests.ui.phone import CHROMIUM, phone

PHONE_HEIGHT = 600
TALL = 500
"""What is lower than this in English has four lines to spare for a translation."""


async def heights(screen, wanted):
    shown = screen.show(LONG_NAMES, wanted)
    return {name: (await place.bounding_box())["height"] async for name, place in shown}


@pytest.mark.skipif(CHROMIUM is None, reason="no Chromium on PATH")
@pytest.mark.long
async def test_every_board_and_panel_fits_a_phone_with_long_names_and_thirty_cards():
    async with phone() as screen:
        english = await heights(
            screen, re.compile("-(board|panel|review(?!-clean))|^door-|^daily-|^settings").search
        )
        measured = {ENGLISH: english}
        for language in CATALOGUES.keys() - {ENGLISH}:
            with speaking(language):
                measured[language] = await heights(screen, lambda one: english.get(one, 0) > TALL)
    assert len(english) > 60 and min(english.values()) > 100 and all(measured.values())
    assert [
        (language, name, height)
        for language, screens in measured.items()
        for name, height in screens.items()
        if height > PHONE_HEIGHT
    ] == []
