"""Screens in a real Chromium, as SimCord draws them, at a phone's width."""

import shutil
from contextlib import asynccontextmanager

import discord
import simcord
from discord.ext import commands
from playwright.async_api import async_playwright

from bot.delivery.api.payloads import Markup, lay_out
from bot.demo.emojis import supply_pictures
from bot.demo.server import InProcessMedia
from bot.ui.pictures.emoji import EMOJI_CARDS, emoji_name, emoji_png
from tests.ui.everything import every_screen

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
CHROMIUM = next(filter(None, map(shutil.which, BROWSERS)), None)
WIDTH = 390
AT_ONCE = 40
"""SimCord's page holds only so many messages."""
_DRAWN = """count => window.simcordPreview?.ready
    && document.querySelectorAll('.component-container').length >= count
    && [...document.querySelectorAll('.component-container img')].every(one => one.naturalWidth)"""
# Beside the avatar, a phone leaves a message 326 of its 390 pixels.
_PHONE = """
.component-container { width: 326px !important; max-width: none; }
.component-button { min-width: 60px; }
.code-block, .code-block code { white-space: pre-wrap; min-width: 0; }
@font-face {
  font-family: Suits; src: url(/fonts/noto-sans-sc-v2.004.ttf);
  size-adjust: 80%; unicode-range: U+2660-2666;
}
code { font-family: Suits, var(--preview-font-mono) !important; }
.button-label, .preview-select { font-family: Suits, var(--preview-font-sans); }
"""
# SimCord has only the dark theme, so these are its colours as Discord's light theme has them.
_LIGHT = """
:root {
  color: #313338; --discord-bg: #fff; --discord-text: #313338; --discord-muted: #5c5e66;
  --discord-subtle: #4e5058; --component-surface: #f7f7f8; --component-border: #dcdde0;
  --button-alt: #e3e4e7;
  --button-secondary-surface: #e3e4e7; --code-surface: #eceef1; --code-border: #d4d6da;
  --code-text: #313338;
  --discord-control: #fff; --control-border: #c9cbd0; --input-placeholder: #5c5e66;
}
.component-container :is(h1, h2, h3, strong, .button-style-2, .button-style-5) { color: #313338; }
.mention, .command-mention { color: #4650c8; background: #e1e4fb; }
"""


class Phone:
    def __init__(self, env, page, markup):
        self._env, self._page, self._guild = env, page, env.create_guild()
        self._markup = markup
        self._viewer = self._guild.add_member(env.create_user("Ann"))

    async def show(self, names, wanted, *, light=False):
        """Each screen of the gallery that is `wanted`, by name, with where it is on the page."""
        cards = self._guild.create_text_channel("cards")
        screens = every_screen(names, cards.id, discord.utils.utcnow().timestamp())
        chosen = list(filter(wanted, screens))
        for at in range(0, len(chosen), AT_ONCE):
            batch, channel = chosen[at : at + AT_ONCE], self._guild.create_text_channel("batch")
            await self._env.settle()
            for name in batch:
                view, files = lay_out(screens[name], self._markup)
                await self._env.bot.get_channel(channel.id).send(view=view, files=files)
            preview = self._env.preview(channel, viewers=[self._viewer], layout="channel")
            preview._media_worker = InProcessMedia()
            async with preview:
                await self._page.goto(preview.url)
                await self._page.add_style_tag(content=_PHONE + _LIGHT * light)
                await self._page.wait_for_function(_DRAWN, arg=len(batch))
                await self._page.evaluate("document.fonts.ready")
                for place, name in enumerate(batch):
                    yield name, self._page.locator(".component-container").nth(place)


async def _with_card_emojis(env):
    upload = env.bot.create_application_emoji
    emojis = {
        card: await upload(name=emoji_name(card), image=emoji_png(card)) for card in EMOJI_CARDS
    }
    supply_pictures(env)
    return Markup({card: discord.PartialEmoji.from_str(str(one)) for card, one in emojis.items()})


@asynccontextmanager
async def phone(scale=1):
    bot = commands.Bot(commands.when_mentioned, intents=discord.Intents(guilds=True))
    async with simcord.run(bot) as env, async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM)
        page = await browser.new_page(
            viewport={"width": WIDTH, "height": 1400}, device_scale_factor=scale, bypass_csp=True
        )
        page.set_default_timeout(120_000)
        yield Phone(env, page, await _with_card_emojis(env))
        await browser.close()
