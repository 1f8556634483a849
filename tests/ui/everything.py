"""Every screen that the galleries have, in the language that is spoken."""

from bot.ui.screens.samples import shared_samples
from tests.nights.gallery import night_gallery
from tests.solo.gallery import alone_gallery
from tests.ui.front_door import front_door
from tests.ui.gallery import PRESENTERS, SHORT_NAMES, gallery

GUESTS = (*SHORT_NAMES, "Eve", "Fay", "Gus", "Hal", "Ivy", "Jo", "Kit")


def every_screen(names, channel=10**18, now=2e9):
    nights = night_gallery(GUESTS if names == SHORT_NAMES else names, channel, now)
    return {
        **gallery(names, channel, now),
        **{f"night-{kind}": screen for kind, screen in nights.items()},
        **alone_gallery(names, channel, now),
        **front_door(names, channel, now),
        **dict(shared_samples(PRESENTERS)),
    }
