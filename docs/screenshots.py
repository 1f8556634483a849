"""Make docs/images: the real bot's messages at phone width, as SimCord draws them.

    python docs/screenshots.py

Needs the `dev` extra, and Chromium on PATH. The same code gives the same deals.
"""

import asyncio
import re
import shutil
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from random import Random
from typing import Any, TypeAlias
from unittest.mock import patch

from PIL import Image
from playwright.async_api import Page, async_playwright
from simcord import ResponseMessage
from simcord.components import walk_components

from bot.demo.live import LivePreview
from bot.demo.room import Room, open_room
from bot.ui.controls import Control

IMAGES = Path(__file__).with_name("images")
PHONE_WIDTH = 430
_GAP = 24
_MOST_STEPS = 150
_SEEDS = range(1, 20)
_DRAWN = "simcordPreview.ready && !document.querySelector('.gallery-image:not([src])')"

Shots: TypeAlias = tuple[Image.Image, ...]


class NeverReached(Exception):
    """This deal does not come to the scene that is wanted."""


@dataclass
class Studio:
    room: Room
    page: Page

    @property
    def panel(self) -> int:
        return max(key for key, message in self.room.messages.items() if message.is_ephemeral)

    @property
    def board(self) -> int:
        return max(key for key, message in self.room.messages.items() if not message.is_ephemeral)

    def parts(self, message: int) -> list[dict[str, Any]]:
        return list(walk_components(self.room.messages[message].components))

    def text(self, message: int) -> str:
        return "\n".join(
            part.get("content") or part.get("label", "") for part in self.parts(message)
        )

    async def type(self, command: str, **options: Any) -> None:
        await self.room.player.slash(self.room.channel, command, **options)

    async def tap(self, label: str) -> None:
        panel = ResponseMessage(self.room.env, self.room.messages[self.panel])
        await self.room.player.click(panel, label=label)

    async def pick(self, *places: int) -> None:
        """Choose these options of the panel's menu."""
        menu = next(part for part in self.parts(self.panel) if "options" in part)
        values = [menu["options"][place]["value"] for place in places]
        panel = ResponseMessage(self.room.env, self.room.messages[self.panel])
        await self.room.player.select(panel, values, custom_id=menu["custom_id"])

    async def play_until(self, board: str = "", panel: str = "") -> None:
        """Make the first move on offer, but never doubt, until these patterns show."""
        for _ in range(_MOST_STEPS):
            wanted = ((board, self.board), (panel, self.panel))
            if all(re.search(pattern, self.text(on), re.DOTALL) for pattern, on in wanted):
                return
            if not self.room.services.registry.in_channel(self.room.channel.id):
                break
            parts = self.parts(self.panel)
            moves = [
                part["label"]
                for part in parts
                if (control := Control.parse(part.get("custom_id", "")))
                and control.action == "move"
                and not part["label"].startswith(("Doubt", "Believe"))
            ]
            if moves:
                await self.tap(moves[0])
            elif any("options" in part for part in parts):
                await self.pick(0)
            else:
                await self.room.env.advance_time(1)
        raise NeverReached

    async def shoot(self, message: int) -> Image.Image:
        await self.page.evaluate("document.getElementById('refresh').click()")
        await self.page.wait_for_function(_DRAWN)
        body = self.page.locator(f"article[data-message-id='{message}'] .component-container")
        return Image.open(BytesIO(await body.screenshot()))


@asynccontextmanager
async def open_studio(page: Page, seed: int) -> AsyncIterator[Studio]:
    source = Random(seed)
    with (
        patch("secrets.token_hex", lambda size: source.randbytes(size).hex()),
        patch("bot.tables.thinker.Random", lambda: Random(source.random())),
    ):
        async with open_room() as room, LivePreview(room, 0) as preview:
            await page.goto(preview.url)
            await page.add_style_tag(content="a.link-button[href] { display: flex !important }")
            await page.wait_for_function(_DRAWN)
            yield Studio(room, page)


def save(name: str, *shots: Image.Image) -> None:
    """Side by side on a clear ground, in few enough colours to keep the file small."""
    width = sum(shot.width + _GAP for shot in shots) - _GAP
    sheet, left = Image.new("RGBA", (width, max(shot.height for shot in shots))), 0
    for shot in shots:
        sheet.paste(shot, (left, 0))
        left += shot.width + _GAP
    sheet.quantize(256, Image.Quantize.FASTOCTREE).save(IMAGES / f"{name}.png", optimize=True)


async def lobby(studio: Studio) -> Shots:
    await studio.type("valepaska", computers=1)
    await studio.type("rules")
    return await studio.shoot(studio.board), await studio.shoot(studio.panel)


async def leader(studio: Studio) -> Shots:
    await studio.type("leader", computers=3, jokers=True)
    await studio.play_until(panel=r"played.*played.*\nPlay .*\nPlay ")
    return await studio.shoot(studio.board), await studio.shoot(studio.panel)


async def valepaska(studio: Studio) -> Shots:
    await studio.type("valepaska", computers=3)
    await studio.play_until(board=r"It was a lie.* (two|three) ")
    caught = await studio.shoot(studio.board)
    await studio.play_until(panel=r"\nPlay .*\nDoubt")
    return caught, await studio.shoot(studio.panel)


async def burnout(studio: Studio) -> Shots:
    await studio.type("burnout", computers=2)
    await studio.play_until(panel=r"You drew.*```(\n[^\n`]+){3}\n```")
    turn = await studio.shoot(studio.panel)
    await studio.play_until(board="is over")
    return await studio.shoot(studio.board), turn


async def film(page: Page, scene: Callable[[Studio], Awaitable[Shots]]) -> Shots:
    """With the first deal that comes to it."""
    for seed in _SEEDS:
        with suppress(NeverReached):
            async with open_studio(page, seed) as studio:
                return await scene(studio)
    sys.exit(f"No deal came to the scene in {scene.__name__}. Has its wording changed?")


@asynccontextmanager
async def phone() -> AsyncIterator[Page]:
    if not (chromium := shutil.which("chromium") or shutil.which("google-chrome")):
        sys.exit("Chromium is not on PATH.")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium)
        yield await browser.new_page(
            viewport={"width": PHONE_WIDTH, "height": 1400},
            device_scale_factor=1.5,
            bypass_csp=True,
        )


async def main() -> None:
    async with phone() as page:
        for scene in (lobby, leader, valepaska, burnout):
            save(scene.__name__, *await film(page, scene))


if __name__ == "__main__":
    asyncio.run(main())
