"""Knows whose tab a page is, and whether it shows the channel, a thread or their DM.

SimCord's preview serves one channel, so `channel` is pointed at a page's own while it is served.
"""

import json
from collections.abc import Mapping
from typing import Any

from simcord import ChannelHandle, SetupError, UserHandle
from simcord.preview import Preview
from simcord.preview._pages import _Page

from bot.demo.room import Room

_DM = "-dm"


class Tabs(Preview):
    """Names a tab by its person's number, from 1, and then any `-dm` or `-` and thread id."""

    _room: Room

    def url_of(self, person: int) -> str:
        return self.url.replace("/#", f"/?tab={person + 1}#")

    def _viewer(self, viewer_id: Any) -> Any:
        for number, person in enumerate(self._room.people, 1):
            if str(viewer_id).partition("-")[0] == str(number):
                return person.user if viewer_id.endswith(_DM) else person
        raise SetupError("there is no such tab")

    def _place(self, viewer_id: str) -> ChannelHandle:
        threads = (one for one in self._room.threads if viewer_id.endswith(f"-{one.id}"))
        return next(threads, None) or self._room.place_of(self._viewer(viewer_id))

    def _place_shown(self, page: _Page) -> ChannelHandle:
        threads = (one for one in self._room.threads if one.id == page.channel_id)
        return next(threads, None) or self._room.place_of(page.viewer)

    def _open_page(self, viewer_id: Any = None, target_id: Any = None) -> _Page:
        serving = self.channel
        self.channel = self._place(viewer_id := viewer_id or "1")
        try:
            page = super()._open_page(viewer_id, target_id)
        finally:
            self.channel = serving
        page.window_end_id = None  # At the newest message, and not where the demo began.
        self._publish(page, reason="initial")
        return page

    def _prepare_action(self, page: _Page, kind: str, body: Mapping[str, Any]) -> Any:
        plan = super()._prepare_action(page, kind, body)
        if kind == "viewer":
            page.channel_id = self._place(body["viewer_id"]).id
        return plan

    def _publish(self, page: _Page, *, reason: Any = "action") -> None:
        super()._publish(page, reason=reason)
        page.snapshot["demo"] = self._about(page)
        channel = self._room.channel
        if isinstance(page.viewer, UserHandle):
            # In a DM, SimCord would not name the server's channel or its commands.
            messages = json.dumps(page.snapshot["messages"])
            named = messages.replace(f"<#{channel.id}>", f"#{channel.name}")
            page.snapshot["messages"] = json.loads(named, object_hook=_command_as_text)

    def _about(self, page: _Page) -> dict[str, Any]:
        """Returns what page.js draws the header from."""
        room = self._room
        return {
            "people": [{"name": one.name, "awaited": room.awaits(one)} for one in room.people],
            "me": [one.id for one in room.people].index(page.viewer.id),
            "inDm": isinstance(page.viewer, UserHandle),
            "threads": [
                {"id": str(one.id), "name": one.name, "shown": one.id == page.channel_id}
                for one in room.threads
            ],
        }


def _command_as_text(part: dict[str, Any]) -> dict[str, Any]:
    return {"type": "text", "content": part["label"]} if part.get("type") == "command" else part
