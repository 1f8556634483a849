"""The races between a page and the clock, staged through the preview's own protocol."""

import asyncio
from contextlib import asynccontextmanager

import aiohttp
from simcord.components import walk_components

from bot.demo.live import LivePreview
from bot.demo.room import open_room


class Page:
    """Like the browser's, it knows only what it last read."""

    def __init__(self, room, preview, http):
        self.room, self.preview, self.http = room, preview, http
        self.headers = {"X-Simcord-Capability": preview.capability}
        self.sequence = 0

    async def open(self):
        self.seen = await self._ask("POST", "/api/pages", {})
        self.headers["X-Simcord-Context"] = self.seen["context"]["id"]

    async def read(self):
        self.seen = await self._ask("GET", "/api/state")

    @property
    def buttons(self):
        """Each label, on the newest message that has it."""
        return {
            part["label"]: (message, part.get("control_key"))
            for message in self.seen["timeline"]
            for part in walk_components(self.seen["messages"][message]["components"])
            if "label" in part
        }

    async def tap(self, start):
        message, key = next(at for label, at in self.buttons.items() if label.startswith(start))
        self.sequence += 1
        action = {
            "protocol_version": 3,
            "kind": "click",
            "sequence": self.sequence,
            "request_id": str(self.sequence),
            "generation": self.seen["context"]["generation"],
            "bot_generation": self.seen["botGeneration"],
            "published_revision": self.seen["publishedRevision"],
            "target_id": message,
            "control_key": key,
        }
        receipt = await self._ask("POST", "/api/action", action)
        assert (receipt["settlement"], receipt["diagnostics"]) == ("settled", [])

    async def _ask(self, method, path, body=None):
        async with self.http.request(method, path, json=body, headers=self.headers) as response:
            assert response.status == 200
            return await response.json()


@asynccontextmanager
async def page_playing(title):
    async with open_room() as room:
        await room.tidy()
        async with (
            LivePreview(room, 0) as preview,
            aiohttp.ClientSession(preview.url.partition("/#")[0]) as http,
        ):
            page = Page(room, preview, http)
            await page.open()
            await page.tap(f"Play {title}")
            await page.read()
            yield page
        room.env.raise_errors()


async def until_offered(page, label):
    while label not in page.buttons:
        await page.preview.tick(1)
        await page.read()


def table_of(page):
    return page.room.services.registry.in_channel(page.room.channel.id)


async def test_the_page_is_redrawn_only_when_something_has_changed(seeded):
    async with page_playing("Russian Burnout") as page:
        await until_offered(page, "Hint")
        before = page.seen["publishedRevision"]
        await page.preview.tick(600)
        await page.read()
        assert page.seen["publishedRevision"] == before


async def test_a_tap_from_a_page_that_is_behind_reaches_the_button_that_was_seen(seeded):
    async with page_playing("Valepaska") as page:
        before = table_of(page).clock.moment
        while table_of(page).clock.moment == before:
            await page.preview.tick(1)
        moment = table_of(page).clock.moment

        await page.tap("Let someone else open")
        assert "🚫" in str(page.room.messages[page.room.panel].components)
        assert table_of(page).clock.moment == moment


async def test_a_tap_that_meets_a_tick_waits_its_turn(seeded):
    async with page_playing("Follow the Leader") as page:
        stop = asyncio.Event()

        async def tick_without_rest():
            while not stop.is_set():
                await page.preview.tick(0.001)

        ticking = asyncio.create_task(tick_without_rest())
        for _ in range(5):
            await page.tap("Rules")
        stop.set()
        await ticking


async def test_replies_do_not_pile_up_under_the_panel(seeded):
    async with page_playing("Follow the Leader") as page:
        for _ in range(3):
            await page.tap("Rules")
        assert len([one for one in page.room.messages if one > page.room.panel]) == 1


async def test_the_menu_swaps_games_and_comes_back_after_one(seeded):
    async with page_playing("Valepaska") as page:
        await page.tap("Play Russian Burnout")
        assert table_of(page).game_key == "burnout"

        await page.room.player.slash(page.room.channel, "end")
        await page.preview.tick(0)
        await page.read()
        assert page.buttons["Play Valepaska"][0] == page.seen["timeline"][-1]
