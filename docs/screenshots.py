"""The bot's screens at a phone's width, as SimCord draws them.

    python -m docs.screenshots           renews docs/images
    python -m docs.screenshots FOLDER    every screen, dark and light, with short and long names
    python -m docs.screenshots FOLDER --language fi    every screen once, six to a sheet

Needs the `dev` extra, and Chromium on PATH. The same code gives the same deals.
"""

import argparse
import asyncio
import sys
from collections.abc import Callable, Sequence
from io import BytesIO
from itertools import chain, product
from pathlib import Path

from PIL import Image

from bot.ui.language import CATALOGUES, speaking
from tests.ui.gallery import LONG_NAMES, SHORT_NAMES
from tests.ui.phone import CHROMIUM, phone

IMAGES = Path(__file__).with_name("images")
SHEETS = {
    "night": ("night-on", "valepaska-panel-doubt", "night-champion"),
    "home": ("door-home", "door-page"),
    "lobby": ("leader-lobby", "leader-rules"),
    "leader": ("leader-panel-choice", "leader-panel-result"),
    "valepaska": ("valepaska-panel-lie", "valepaska-panel-lesson-2"),
    "burnout": ("burnout-panel-go-out", "burnout-panel-scores"),
}
_GAP = 24
_TO_A_SHEET = 6


async def shoot(
    names: Sequence[str], wanted: Callable[[str], bool], light: bool = False
) -> dict[str, Image.Image]:
    async with phone(scale=1.5) as screen:
        return {
            name: Image.open(BytesIO(await place.screenshot()))
            async for name, place in screen.show(names, wanted, light=light)
        }


def save(path: Path, *shots: Image.Image) -> None:
    """Side by side on a clear ground, in few enough colours to keep the file small."""
    width = sum(shot.width + _GAP for shot in shots) - _GAP
    sheet, left = Image.new("RGBA", (width, max(shot.height for shot in shots))), 0
    for shot in shots:
        sheet.paste(shot, (left, 0))
        left += shot.width + _GAP
    sheet.quantize(256, Image.Quantize.FASTOCTREE).save(path, optimize=True)


async def renew_images() -> None:
    shots = await shoot(SHORT_NAMES, set(chain(*SHEETS.values())).__contains__)
    for sheet, names in SHEETS.items():
        save(IMAGES / f"{sheet}.png", *(shots[name] for name in names))


async def every_screen(folder: Path) -> None:
    ways = product((SHORT_NAMES, LONG_NAMES), (False, True))
    sets = [await shoot(names, bool, light) for names, light in ways]
    for name in sets[0]:
        save(folder / f"{name}.png", *(shots[name] for shots in sets))


async def proofs(folder: Path, language: str) -> None:
    with speaking(language):
        shots = list((await shoot(SHORT_NAMES, bool)).values())
    for sheet, at in enumerate(range(0, len(shots), _TO_A_SHEET), 1):
        save(folder / f"{language}-{sheet:02}.png", *shots[at : at + _TO_A_SHEET])


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--language", choices=CATALOGUES)
    asked = parser.parse_args()
    if CHROMIUM is None:
        sys.exit("Chromium is not on PATH.")
    if asked.folder:
        asked.folder.mkdir(parents=True, exist_ok=True)
        language = asked.language
        asyncio.run(proofs(asked.folder, language) if language else every_screen(asked.folder))
    elif asked.language:
        parser.error("--language needs a folder")
    else:
        asyncio.run(renew_images())
