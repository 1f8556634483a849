"""The demo, clicked through in a real Chromium. These hold for any deal and any slowness."""

import asyncio
import re
import shutil
from contextlib import suppress

import pytest
from playwright.async_api import TimeoutError as TookTooLong
from playwright.async_api import async_playwright, expect

from tests.demo.running import PATIENCE, demo_in

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
CHROMIUM = next(filter(None, map(shutil.which, BROWSERS)), None)
CARD = r"(?:10|[2-9JQKA])[♣♦♥♠]"
DISCARD = f"^({CARD}|JK)( Go out)?$"
LONGEST_GAME = 300
A_WHILE = 10_000

pytestmark = pytest.mark.skipif(
    CHROMIUM is None, reason=f"no browser to click through: none of {', '.join(BROWSERS)} on PATH"
)


class Visitor:
    def __init__(self, page):
        self.page = page
        self.board = page.locator(".latest-board")
        self.panel = page.locator(".latest-board ~ article", has=page.locator("pre")).last
        self.menu = page.get_by_role("log").get_by_text("Another game?")
        self.composer = page.locator("#channel-composer-input")

    def button(self, pattern):
        return self.panel.get_by_role("button", name=re.compile(pattern)).first

    async def pick_game(self, title):
        await self.page.get_by_role("button", name=f"Play {title}").click()
        await expect(self.board.get_by_alt_text(title)).to_be_visible()

    async def try_tap(self, pattern):
        """The button may not be there yet, or any longer."""
        with suppress(TookTooLong):
            await self.button(pattern).click(timeout=1000)

    async def play_until(self, target, pattern):
        async with asyncio.timeout(LONGEST_GAME):
            while not await target.count():
                await self.try_tap(pattern)

    async def bluff(self):
        """Pick a card, think better of it, pick the same again, and call it anything."""
        for then in ("^Back", "^(one |(10|[2-9JQKA])( |$))"):
            await self.panel.get_by_role("combobox").first.click(timeout=A_WHILE)
            await self.page.get_by_role("option", name=re.compile(CARD)).first.click(
                timeout=A_WHILE
            )
            await self.page.get_by_role("button", name="Apply").click(timeout=A_WHILE)
            await self.button(then).click(timeout=A_WHILE)
            await expect(self.button("^Back")).to_have_count(0)

    def news(self, pattern):
        return self.board.get_by_text(re.compile(pattern)).first

    async def command(self, name):
        await self.composer.press_sequentially(f"/{name}")
        await self.page.get_by_role("option", name=f"/{name}").first.click()
        await self.page.keyboard.press("Enter")

    async def type(self, line):
        await self.composer.click()
        await self.composer.press_sequentially(line)
        await self.page.keyboard.press("Enter")
        await expect(self.composer).to_have_value("")


@pytest.fixture
async def visitor(tmp_path, request):
    expect.set_options(timeout=PATIENCE * 1000)
    options = ("--no-browser", *getattr(request, "param", ()))
    async with demo_in(tmp_path, *options) as demo, async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM)
        page = await browser.new_page(viewport={"width": 1280, "height": 720})
        page.set_default_timeout(PATIENCE * 1000)
        errors = []
        page.on("pageerror", lambda error: errors.append(error))
        await page.goto(demo.address)
        yield Visitor(page)
        await browser.close()
    assert not errors


async def test_valepaska_moves_by_itself_and_disturbs_no_typing(visitor):
    await visitor.pick_game("Valepaska")
    window, turn = visitor.button("^Doubt"), visitor.panel.get_by_text("Your turn")

    await visitor.try_tap("Let someone else open")
    await visitor.composer.press_sequentially("half a")
    await expect(window.or_(turn).first).to_be_visible()
    await visitor.page.keyboard.type(" sentence")
    await expect(visitor.composer).to_have_value("half a sentence")

    doubtable = bluffed = False
    async with asyncio.timeout(LONGEST_GAME):
        while not (doubtable and bluffed):
            doubtable |= await window.is_visible()
            if await turn.is_visible():
                with suppress(TookTooLong):  # A computer's doubt can take the turn away.
                    await visitor.bluff()
                    bluffed = "🚫" not in await visitor.panel.inner_text()
            else:
                await visitor.try_tap("^Believe")


async def test_burnout_takes_a_discard_and_the_computers_follow(visitor):
    await visitor.pick_game("Russian Burnout")
    discard, over = visitor.button(DISCARD), visitor.news("went out|wins")
    await expect(discard.or_(over).first).to_be_in_viewport()
    if await discard.count():
        hand = visitor.panel.locator("pre")
        before = await hand.inner_text()
        await discard.click()
        await expect(hand).not_to_have_text(before)
        await expect(discard.or_(over).first).to_be_in_viewport()
    await expect(visitor.panel.locator("img.gallery-image[src]")).to_be_in_viewport()

    await visitor.command("end")
    await expect(visitor.menu).to_be_in_viewport()


async def test_leader_from_the_menu_to_the_result(visitor):
    await visitor.pick_game("Follow the Leader")
    rematch = visitor.board.get_by_role("button", name="Rematch")
    await visitor.play_until(rematch, f"{CARD}|JK|^Draw")
    await expect(visitor.panel).to_contain_text("Game over")
    await expect(visitor.menu).to_be_in_viewport()


@pytest.mark.parametrize("visitor", [("--people", "2")], indirect=True)
async def test_two_people_type_their_way_to_a_deal(visitor):
    page = visitor.page
    await visitor.type("/admin settings")
    await page.get_by_text("60 seconds a turn").first.click()
    for option in ("No turn timer", "24 hours a turn"):
        await expect(page.get_by_role("option", name=option)).to_be_in_viewport(ratio=0.9)
    await page.keyboard.press("Escape")
    await visitor.type("/burnout timer:0")

    await page.goto(page.url.replace("tab=1", "tab=2"))
    await expect(page).to_have_title(re.compile("^Bob"))
    await visitor.type("/join")
    await page.get_by_role("navigation").get_by_role("button", name="Ann").click()
    await expect(page).to_have_title(re.compile("^Ann"))
    await visitor.type("/start")
    await page.get_by_role("button", name="DM", exact=True).click()
    await expect(page.locator("#channel-name")).to_have_text("Card Night")
    await expect(page.locator("pre")).to_contain_text(re.compile(CARD))
