"""Tries for real what the bot relies on, for `/admin check`. No ladder hides a refusal."""

import asyncio
import platform
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from dataclasses import replace

import discord

from bot import __version__
from bot.delivery.api.calls import Handle
from bot.delivery.api.errors import Undelivered
from bot.delivery.api.events import Listing, ServerEvents
from bot.delivery.api.payloads import NO_MARKUP
from bot.delivery.api.transport import calling_discord
from bot.delivery.ladder import TEXT_ONLY, Place
from bot.durations import DAY
from bot.engine.cards import JOKER, card_name
from bot.engine.refusal import Refusal
from bot.interactions import permissions
from bot.interactions.request import Request
from bot.tables.sample import sample_tables
from bot.tables.views import for_seat
from bot.ui.controls import control_id
from bot.ui.language import _
from bot.ui.refusals import SIGN, explain
from bot.ui.screen import Button, Picture, Screen, buttons, screen
from bot.ui.screens.check import Finding, Trial, draw_check
from bot.ui.screens.samples import game_samples, shared_samples

LONGEST_CHECK = 50


async def check_server(request: Request) -> None:
    services, place = request.services, Place(request.guild, request.channel)
    lately = [f"{part}: {error.cause}" for part, error in services.ladder.left_out(place).items()]
    if request.guild in services.slow_places:
        lately.append("direct answers: one missed Discord's three seconds")
    check = _Check(request)
    await check.answer()
    # Never cancelled: a call that is late must still be cleared up after.
    running = services.alarms.spawn(check.run())
    await asyncio.wait([running], timeout=LONGEST_CHECK)
    late = [Finding(trial, "no answer in time") for trial in dict.fromkeys(check.under_way)]
    if not (late or any(one.stops_games for one in check.findings)):
        services.ladder.start_afresh(place)
    packages = f"cardnight {__version__}, discord.py {discord.__version__}"
    versions = f"{packages}, Python {platform.python_version()}"
    await request.reply.replace(draw_check([*check.findings, *late], lately, versions))


class _Check:
    def __init__(self, request: Request) -> None:
        self.findings: list[Finding] = []
        self._request, self._services, self._api = request, request.services, request.services.api
        self._markup = self._services.ladder.markup
        self._samples = dict(self._draw_samples())
        self.under_way: list[Trial] = []
        """The trials that are still waiting for Discord."""

    async def answer(self) -> None:
        """Answers the command with a picture, as a game does, or else with words alone."""
        reply, words = self._request.reply, _("Checking. This takes less than a minute.")
        if not reply.acknowledged:
            pictures = (one for one in self._first("board").blocks if isinstance(one, Picture))
            async with self._trying(Trial.ANSWER):
                if await reply.answer_without_fallback(screen(words, *pictures)):
                    return
        await reply.private(words)

    async def run(self) -> None:
        await self._permissions()
        self.findings.append(Finding(Trial.COMMANDS, "" if self._markup.commands else "not synced"))
        await asyncio.gather(self._in_channel(), self._in_private(), self._in_dm(), self._event())

    async def _permissions(self) -> None:
        interaction = self._request.interaction
        try:
            await permissions.require_fit_channel(interaction)
        except Refusal as refusal:
            self.findings.append(_lacking(Trial.PERMISSIONS, refusal))
        else:
            self.findings.append(Finding(Trial.PERMISSIONS))
        if interaction.guild:
            async with self._trying(Trial.MEMBER):
                await interaction.guild.fetch_member(interaction.user.id)

    async def _in_channel(self) -> None:
        channel, handle = self._request.channel, None
        with self._request.for_channel():
            notice = _placeholder()
        async with self._trying(Trial.POST):
            handle = await self._api.send(channel, notice, self._nonce("channel"))
        if handle is None:
            return
        board = self._first("board")
        async with self._trying(Trial.BOT_EDIT):
            await self._api.edit(handle, board.suiting(TEXT_ONLY), self._markup)
        async with self._trying(Trial.PICTURE):
            await self._api.edit(handle, board, NO_MARKUP)
        async with self._trying(Trial.HISTORY):
            await self._api.find(channel, 0)
        await self._delete(handle)
        await self._post_picture(Trial.NEW_PICTURE, channel, board)
        await self._thread()

    async def _post_picture(self, trial: Trial, channel: int, sample: Screen) -> None:
        handle = None
        async with self._trying(trial):
            handle = await self._api.send(channel, sample, self._nonce(trial))
        if handle:
            await self._delete(handle)

    async def _thread(self) -> None:
        """Makes a thread, posts in it and archives it, as a night does."""
        interaction = self._request.interaction
        try:
            permissions.require_threads(interaction)
        except Refusal as refusal:
            self.findings.append(_lacking(Trial.THREADS, refusal))
            return
        parent = getattr(interaction.channel, "parent_id", self._request.channel)
        async with self._trying(Trial.THREADS):
            thread = await self._api.open_thread(parent, "Card Night")
            try:
                handle = await self._api.send(thread, _placeholder(), self._nonce("thread"))
                await self._api.delete(handle)
            finally:
                await self._api.archive_thread(thread)

    async def _event(self) -> None:
        request, events = self._request, ServerEvents(self._services.client)
        if not events.may_create(request.guild):
            advice = _("Give my role **Create Events**, and planned nights are listed as events.")
            self.findings.append(Finding(Trial.EVENTS, "no Create Events", advice=advice))
            return
        async with self._trying(Trial.EVENTS):
            tomorrow = self._services.alarms.now() + DAY
            place, name = (request.guild, request.channel), "Card Night"
            event = await events.create(Listing(*place, name, name, tomorrow, tomorrow + 60))
            await events.delete(request.guild, event)

    async def _in_private(self) -> None:
        interaction, handle = self._request.interaction, None
        async with self._trying(Trial.PRIVATE):
            sent = await interaction.followup.send("…", ephemeral=True, wait=True)
            handle = Handle(self._request.channel, sent.id, interaction.token, followup=True)
        if handle is None:
            return
        async with self._trying(Trial.TOKEN_EDIT):
            await self._api.edit(handle, _placeholder())
        await self._emojis(handle)
        # Each part is tried by itself first, so that its refusal is not blamed on every screen.
        async with self._trying(Trial.PICTURE):
            await self._api.edit(handle, self._first("panel"))
        failing = {one.trial for one in self.findings if one.cause}
        markup = replace(self._markup, emojis={}) if Trial.EMOJIS in failing else self._markup
        for name, sample in self._samples.items() if Trial.TOKEN_EDIT not in failing else ():
            async with self._trying(Trial.SCREENS, name):
                sample = sample.suiting(TEXT_ONLY) if Trial.PICTURE in failing else sample
                await self._api.edit(handle, sample, markup)
        await self._delete(handle)

    async def _emojis(self, handle: Handle) -> None:
        async with self._trying(Trial.EMOJIS):
            if not self._markup.emojis:
                raise self._services.emojis.hindrance
            card = Button(card_name(JOKER), control_id("hand"), card=JOKER)
            await self._api.edit(handle, screen(buttons(card)), self._markup)

    async def _in_dm(self) -> None:
        handle = None
        async with self._trying(Trial.DM):
            channel = await self._api.open_dm(self._request.user)
            handle = await self._api.send(channel, _placeholder(), self._nonce("dm"))
        if handle:
            await self._delete(handle)
            await self._post_picture(Trial.DM_PICTURE, channel, self._first("panel"))

    async def _delete(self, handle: Handle) -> None:
        async with self._trying(Trial.DELETE):
            await self._api.delete(handle)

    @asynccontextmanager
    async def _trying(self, trial: Trial, what: str = "") -> AsyncIterator[None]:
        self.under_way.append(trial)
        try:
            async with calling_discord():
                yield
        except Undelivered as error:
            cause = f"{what}: {error.cause}" if what else error.cause
            self.findings.append(Finding(trial, cause, error.code))
        else:
            self.findings.append(Finding(trial))
        self.under_way.remove(trial)

    def _draw_samples(self) -> Iterator[tuple[str, Screen]]:
        request, presenters = self._request, self._services.presenters
        here = request.guild, request.channel, self._services.alarms.now()
        for key, presenter in presenters.items():
            tables = list(sample_tables(presenter.game, *here))
            seats = [for_seat(table, tables[1].prompts[0].seat) for table in tables]
            yield from ((f"{key} {name}", one) for name, one in game_samples(presenter, seats))
        for samples in self._services.hooks.samples:
            yield from samples()
        yield from shared_samples(presenters)

    def _first(self, kind: str) -> Screen:
        return next(sample for name, sample in self._samples.items() if name.endswith(kind))

    def _nonce(self, place: str) -> str:
        return f"{place[:4]}{self._request.interaction.id}"


def _lacking(trial: Trial, refusal: Refusal) -> Finding:
    cause = " ".join((refusal.reason, *refusal.facts.get("names", ())))
    return Finding(trial, cause, advice=explain(refusal).removeprefix(SIGN).strip())


def _placeholder() -> Screen:
    return screen(_("An admin is checking that Card Night works here. This will go in a moment."))
