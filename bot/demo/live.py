"""SimCord's preview, made to run in real time.

As it comes, its clock stands still, its page jams if a tap arrives while the clock is being
moved, and it drops a tap that was made just before a redraw. It has no hooks for any of that, so
this module overrides its internals, and the `demo` extra holds SimCord to one minor release.
"""

import asyncio
from collections import OrderedDict
from collections.abc import Coroutine, Mapping
from copy import copy
from typing import Any, TypeAlias

from simcord import InteractionResult, SetupError
from simcord.actors import _component_interaction
from simcord.backend.models import Message
from simcord.preview import Preview
from simcord.preview._action_plans import _find_scoped_component
from simcord.preview._pages import _Page

from bot.demo.room import START, Room
from bot.demo.server import DressedServer, OwnPictures

TICK_SECONDS = 0.2
_LONGEST_TICK = 1
"""When the machine stalls, the game waits for it, and no time to doubt is lost."""
_PAGES_REMEMBERED = 256
_BUTTON, _MENU = 2, 3

Messages: TypeAlias = dict[int, Message]


class LivePreview(Preview):
    def __init__(self, room: Room, port: int) -> None:
        super().__init__(
            room.env,
            room.channel,
            (room.player,),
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
        self._server = DressedServer(self, port)
        self._media_worker = OwnPictures()
        self._room = room
        self._turn = asyncio.Lock()
        """SimCord does one thing at a time: a tap, or a tick."""
        self._drawn: OrderedDict[tuple[str, int], Messages] = OrderedDict()
        """What each page showed at each of its latest revisions."""

    async def keep_time(self, until: asyncio.Event) -> None:
        """Move the bot's clock along with the real one, and show whatever it does."""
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
        await self._room.tidy()
        self._advance_presentation_time()
        for page in list(self._pages.values()):
            shown = self._drawn.get((page.id, page.revision))
            if page is not self._python and shown != self._room.messages:
                self._publish(page, reason="refresh")

    def _publish(self, page: _Page, *, reason: Any = "action") -> None:
        super()._publish(page, reason=reason)
        self._drawn[page.id, page.revision] = {
            key: copy(message) for key, message in self._room.messages.items()
        }
        if len(self._drawn) > _PAGES_REMEMBERED:
            self._drawn.popitem(last=False)

    async def _action(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        async with self._turn:
            if isinstance(body, Mapping):
                # As on Discord, an action counts although its page is a moment behind.
                latest, seen = self._get_page(context_id).revision, body.get("published_revision")
                body = {**body, "published_revision": latest, "seen_revision": seen}
            receipt = await super()._action(context_id, body)
            await self._catch_up()
            return receipt

    def _prepare_action(self, page: _Page, kind: str, body: Mapping[str, Any]) -> Any:
        tapped = self._target_id(body["target_id"]) if kind in ("click", "select") else None
        plan = tapped and self._plan_tap(page, tapped, body)
        plan = plan or super()._prepare_action(page, kind, body)
        if tapped or kind == "run_command":
            self._room.dismiss_replies(sparing=tapped)
        return plan

    def _plan_tap(self, page: _Page, message: int, body: Mapping[str, Any]) -> Any:
        """A page names a control by its position, so look it up in what the page was showing."""
        revision = body["seen_revision"]
        shown = self._drawn.get((page.id, revision), {}) if isinstance(revision, int) else {}
        if message not in shown:
            raise SetupError("the page is too far behind")
        current = self._room.messages[message]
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

        def tap() -> Coroutine[Any, Any, InteractionResult]:
            if name.startswith(START):
                return self._room.start(name.removeprefix(START))
            return _component_interaction(page.viewer, current, data)

        return lambda action, cursor: self._run_interaction_action(page, action, cursor, tap())
