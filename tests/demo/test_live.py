"""The races between a page and the clock, staged through the preview's own protocol."""

import asyncio
import re
from contextlib import asynccontextmanager

import aiohttp
import discord
from simcord.components import walk_components

from bot.demo.live import LivePreview
from bot.demo.room import open_room
from bot.engine.cards import card_name


class Page:
    """Like the browser's, it knows only what it last read."""

    def __init__(self, room, preview, http):
        self.room, self.preview, self.http = room, preview, http
        self.headers = {"X-Simcord-Capability": preview.capability}
        self.sequence = 0

    async def open(self, tab=None):
        self.seen = await self._ask("POST", "/api/pages", {"viewer_id": tab})
        self.headers["X-Simcord-Context"] = self.seen["context"]["id"]

    async def read(self):
        self.seen = await self._ask("GET", "/api/state")

    @property
    def buttons(self):
        """Each label, on the newest message that has it."""
        return {
            part.get("label") or part["emoji"]["name"]: (message, part.get("control_key"))
            for message in self.seen["timeline"]
            for part in walk_components(self.seen["messages"][message]["components"])
            if part["type"] == discord.ComponentType.button.value
        }

    @property
    def text(self):
        messages = (self.seen["messages"][message] for message in self.seen["timeline"])
        parts = (part for one in messages for part in (one, *walk_components(one["components"])))
        return "\n".join(part.get("content") or "" for part in parts)

    async def another(self, tab):
        await (page := Page(self.room, self.preview, self.http)).open(tab)
        return page

    async def tap(self, start):
        message, key = next(at for label, at in self.buttons.items() if label.startswith(start))
        await self.act("click", target_id=message, control_key=key)

    async def send(self, line):
        await self.act("send_message", content=line)
        await self.read()

    async def act(self, kind, **details):
        self.sequence += 1
        action = {
            "protocol_version": 3,
            "kind": kind,
            "sequence": self.sequence,
            "request_id": str(self.sequence),
            "generation": self.seen["context"]["generation"],
            "bot_generation": self.seen["botGeneration"],
            "published_revision": self.seen["publishedRevision"],
            **details,
        }
        receipt = await self._ask("POST", "/api/action", action)
        assert (receipt["settlement"], receipt["diagnostics"]) == ("settled", [])

    async def _ask(self, method, path, body=None):
        async with self.http.request(method, path, json=body, headers=self.headers) as response:
            assert response.status == 200
            return await response.json()


@asynccontextmanager
async def page_playing(title="", others=(), button=""):
    async with open_room(others=others) as room:
        await room.refresh()
        async with (
            LivePreview(room, 0) as preview,
            aiohttp.ClientSession(preview.url.partition("/#")[0]) as http,
        ):
            page = Page(room, preview, http)
            await page.open()
            await page.tap(button or f"Play {title}")
            await page.read()
            yield page
        room.env.raise_errors()


async def until_offered(page, label):
    for _ in range(120):
        if label in page.buttons:
            return
        await page.preview.tick(1)
        await page.read()
    raise AssertionError(f"{label} is not among {list(page.buttons)}")


def table_of(page):
    return page.room.services.registry.in_channel(page.room.channel.id)


async def test_the_page_is_redrawn_only_when_something_has_changed(seeded):
    async with page_playing("Follow the Leader") as page:
        await page.preview.tick(60)
        await page.read()
        assert page.room.awaits(page.room.player)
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


async def test_the_menu_asks_before_it_swaps_games_and_comes_back_after_one(seeded):
    async with page_playing("Valepaska") as page:
        for answer, game in [("Keep playing", "valepaska"), ("End it and play", "burnout")]:
            await page.tap("Play Russian Burnout")
            await page.read()
            assert table_of(page).game_key == "valepaska"
            await page.tap(answer)
            await page.read()
            assert table_of(page).game_key == game and "Keep playing" not in page.buttons

        await page.room.player.slash(page.room.channel, "admin end")
        await page.preview.tick(0)
        await page.read()
        assert page.buttons["Play Valepaska"][0] == page.seen["timeline"][-1]


def hands_on(page):
    return {frozenset(block.split()) for block in re.findall("```(.*?)```", page.text, re.DOTALL)}


async def test_each_tab_has_its_own_hand_and_dm(seeded):
    async with page_playing("Follow the Leader", ["Bob"]) as guest:
        bob = await guest.another("2")
        await bob.tap("Join")
        await guest.read()
        await guest.tap("Start")
        for page in (guest, bob):
            await page.send("/hand")
        dms = [await guest.another(tab) for tab in ("1-dm", "2-dm")]

        hands = [{frozenset(map(card_name, hand))} for hand in table_of(guest).state.hands]
        assert [hands_on(guest), hands_on(bob)] == hands == list(map(hands_on, dms))
        (seat,) = (prompt.seat for prompt in table_of(guest).prompts)
        assert [one["awaited"] for one in bob.seen["demo"]["people"]] == [seat == 0, seat == 1]

        await dms[seat].tap(("Play", "Draw", *next(iter(hands[seat]))))
        assert table_of(guest).moves == 1

        await bob.read()
        await bob.act("viewer", viewer_id="1-dm")
        await bob.read()
        await dms[0].read()
        assert bob.text == dms[0].text and "<#" not in bob.text


async def test_a_typed_line_runs_or_is_refused_in_private_and_chat_stays_chat(seeded):
    async with page_playing("Follow the Leader", ["Bob"]) as guest:
        bob = await guest.another("2")
        await guest.send("/admin end")
        await guest.send("/leader players:2")
        await guest.send("good luck, 50/50")
        await bob.read()
        assert "🚫 `/leader` takes" in guest.text and "🚫" not in bob.text
        assert "good luck, 50/50" in bob.text and "players:2" not in bob.text

        await guest.send("/Leader quick computers:2 timer: 0")
        assert (len(table_of(guest).seats), table_of(guest).timer) == (3, 0)
        assert "🚫" not in guest.text

        in_dm = await guest.another("2-dm")
        await in_dm.send("/help")
        assert "Valepaska" in in_dm.text
        await in_dm.tap("Commands")
        await in_dm.read()
        assert "'content': '/leader'" in str(in_dm.seen["messages"])


async def test_a_night_with_simulated_guests_deals_a_hand_and_ends_with_a_champion(seeded):
    async with page_playing(button="Hold a game night") as page:
        nights, room = page.room.nights.registry, page.room
        await until_offered(page, "More")
        assert "One round" in page.text and "```" in page.text
        assert len(nights.running_in(room.channel.id).present) == 6

        await page.send("/leave")
        await page.tap("Leave")
        while not nights.running_in(room.channel.id).finished:
            await page.preview.tick(20)
        await page.send("/admin end night:1")
        await until_offered(page, "Hold a game night")
        assert "Sim " in page.text.partition("🏆")[2].splitlines()[0]


async def test_a_night_of_the_demos_own_people_has_its_threads_in_reach():
    async with page_playing(button="Hold a game night", others="BCDEF") as page:
        for tab in range(2, 7):
            await (await page.another(str(tab))).send("/join")
        await page.preview.tick(20)
        await page.read()
        assert len(page.room.nights.registry.running_in(page.room.channel.id).present) == 6
        threads = page.seen["demo"]["threads"]
        assert len(threads) == 2

        await page.act("viewer", viewer_id=f"1-{threads[0]['id']}")
        await page.read()
        assert "My hand" in page.buttons and "Round" not in page.text
        await page.send("/hand")
        assert "```" in page.text


async def test_the_menu_leads_to_a_lesson_and_to_the_daily_deal():
    async with page_playing(button="Learn it") as page:
        assert "Lesson, step 1" in page.text
        await page.tap("Draw")
        await page.read()
        assert "Lesson, step 2" in page.text

        await page.tap("Daily deal")
        await page.read()
        assert "Daily deal, open until" in page.text and not table_of(page)

        await page.act("viewer", viewer_id="1-dm")
        await page.read()
        await page.send("/valepaska")
        await until_offered(page, "Let someone else open")
        assert page.seen["demo"]["inDm"] and not table_of(page)
