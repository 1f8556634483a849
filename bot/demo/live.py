"""Makes SimCord's preview run in real time.

As it comes, its clock stands still, its page jams if a tap arrives while the clock is being
moved, and it drops a tap that was made just before a redraw. It has no hooks for any of that, so
this module overrides its internals, and the `demo` extra holds SimCord to one minor release.
"""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from copy import copy
from functools import partial
from typing import Any, TypeAlias

from cachetools import FIFOCache
from simcord import InteractionResult, SetupError
from simcord.actors import _component_interaction
from simcord.backend.models import Message
from simcord.preview._action_plans import _find_scoped_component
from simcord.preview._pages import _Page

from bot.demo import emojis
from bot.demo.menus import START
from bot.demo.room import Room
from bot.demo.server import InProcessMedia, PageServer
from bot.demo.tabs import Tabs

TICK_SECONDS = 0.2
_LONGEST_TICK = 1
"""When the machine stalls, the game waits for it, and no time to doubt is lost."""
_PAGES_REMEMBERED = 1024
_BUTTON, _MENU = 2, 3

Messages: TypeAlias = dict[int, Message]


class LivePreview(Tabs):
    def __init__(self, room: Room, port: int) -> None:
        super().__init__(
            room.env,
            room.channel,
            tuple(room.people),
            layout="channel",
            display="responsive",
            width=960,
            height=720,
            locale="en-US",
            timezone="UTC",
            presentation_time=None,
            assets=None,
            port=port,
        )
        self._server = PageServer(self, port)
        self._media_worker = InProcessMedia()
        self._room = room
        self._turn = asyncio.Lock()
        """SimCord does one thing at a time: a tap, or a tick."""
        self._drawn: FIFOCache[tuple[str, int], Messages] = FIFOCache(_PAGES_REMEMBERED)
        """What each page showed at each of its latest revisions."""

    async def keep_time(self, until: asyncio.Event) -> None:
        """Moves the bot's clock along with the real one, and shows whatever it does."""
        loop = asyncio.get_running_loop()
        last = loop.time()
        while not (until.is_set() or self._closed):
            await asyncio.sleep(TICK_SECONDS)
            before, last = last, loop.time()
            await self.tick(min(last - before, _LONGEST_TICK))

    async def tick(self, seconds: float) -> None:
        async with self._turn:
            await self.env.advance_time(seconds)
            await self._catch_up()

    async def _catch_up(self) -> None:
        await self._room.refresh()
        self._advance_presentation_time()
        for page in list(self._pages.values()):
            shown = self._drawn.get((page.id, page.revision))
            changed = shown != self._messages(page) or page.snapshot["demo"] != self._about(page)
            if changed and page is not self._python:
                self._publish(page, reason="refresh")

    def _publish(self, page: _Page, *, reason: Any = "action") -> None:
        emojis.supply_pictures(self.env)
        super()._publish(page, reason=reason)
        emojis.name_as_cards(page.snapshot)
        self._drawn[page.id, page.revision] = {
            key: copy(message) for key, message in self._messages(page).items()
        }

    def _messages(self, page: _Page) -> Messages:
        messages = self._room.messages_in(page.channel_id)
        return {key: one for key, one in messages.items() if one.visible_to(page.viewer.id)}

    async def _action(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        async with self._turn:
            page = self._get_page(context_id)
            self.channel = self._place_shown(page)
            if isinstance(body, Mapping):
                # As on Discord, an action counts although its page is a moment behind.
                latest, seen = page.revision, body.get("published_revision")
                body = {**body, "published_revision": latest, "seen_revision": seen}
            receipt = await super()._action(context_id, body)
            await self._catch_up()
            return receipt

    def _prepare_action(self, page: _Page, kind: str, body: Mapping[str, Any]) -> Any:
        tapped, line = None, body.get("content")
        if kind in ("click", "select"):
            tapped = self._target_id(body["target_id"], page.viewer)
        if kind == "send_message" and isinstance(line, str) and line.lstrip().startswith("/"):
            run_line = partial(self._room.run_line, page.viewer, line, self._place_shown(page))
            kind, plan = "run_command", self._plan(page, run_line)
        else:
            plan = tapped and self._plan_tap(page, tapped, body)
            plan = plan or super()._prepare_action(page, kind, body)
        if tapped or kind == "run_command":
            self._room.dismiss_replies(tapped, page.viewer)
        return plan

    def _plan(self, page: _Page, act: Callable[[], Awaitable[InteractionResult | None]]) -> Any:
        async def run(action: Any, cursor: int) -> dict[str, Any]:
            if result := await act():
                done = asyncio.sleep(0, result)
                return await self._run_interaction_action(page, action, cursor, done)
            receipt = self._finish_action(page, action, "settled", cursor)
            self._publish(page)
            return receipt

        return run

    def _plan_tap(self, page: _Page, message: int, body: Mapping[str, Any]) -> Any:
        """Finds the tapped control in what the page was showing, which names it by position."""
        revision = body["seen_revision"]
        shown = self._drawn.get((page.id, revision), {}) if isinstance(revision, int) else {}
        if message not in shown:
            raise SetupError("the page is too far behind")
        current = self._messages(page)[message]
        try:
            control = _find_scoped_component(
                shown[message], body.get("control_key"), types=(_BUTTON, _MENU)
            )
        except SetupError:
            return None
        if not (name := control.get("custom_id")):
            return None
        data = {"custom_id": name, "component_type": control["type"]}
        if control["type"] == _MENU:
            values = body.get("values")
            data["values"] = self._select_values(
                page, None, values, None, component_override=control
            )
        if name.startswith(START):
            return self._plan(page, partial(self._room.tap, page.viewer, name, message))
        return self._plan(page, partial(_component_interaction, page.viewer, current, data))
