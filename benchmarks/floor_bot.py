"""A discord.py bot with no game in it. It makes the calls of `script.json`, from the first tap."""

import asyncio
import json
import os
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import Any

import discord

from bot.delivery.api.internals import RawView
from bot.hosting.process import shorten_pauses
from tests.loopback.bare_bot import BareBot


class FloorBot(BareBot):
    def __init__(self, script: list[dict[str, Any]]) -> None:
        super().__init__()
        self._script: list[dict[str, Any]] = [
            step | {"view": RawView(step["components"]), "png": bytes(step["picture"])}
            for step in script
        ]
        self._writing: asyncio.Task[None] | None = None

    async def on_ready(self) -> None:
        shorten_pauses()
        print("Ready")

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        self._writing = self._writing or asyncio.create_task(self._write_all())
        step = self._script[int(dict(interaction.data or {})["custom_id"])]  # type: ignore[call-overload]
        if step["components"]:
            await interaction.response.edit_message(view=step["view"], attachments=_files(step))
        else:
            await interaction.response.defer()

    async def _write_all(self) -> None:
        began = self.loop.time()
        async with asyncio.TaskGroup() as writes:
            for step in (one for one in self._script if not one["tap"]):
                await asyncio.sleep(began + step["at"] - self.loop.time())
                writes.create_task(self._write(step))
        await asyncio.sleep(began + self._script[-1]["at"] + 0.2 - self.loop.time())
        print("Done")

    async def _write(self, step: dict[str, Any]) -> None:
        view, files, message = step["view"], _files(step), int(step["message"] or 0)
        channel = self.get_partial_messageable(int(step["channel"] or 0))
        with suppress(discord.NotFound):  # It has been deleted since.
            if step["token"]:
                webhook = discord.Webhook.partial(
                    self.application_id or 0, step["token"], client=self
                )
                await webhook.edit_message(message, view=view, attachments=files)
            elif message:
                await channel.get_partial_message(message).edit(view=view, attachments=files)
            elif step["components"]:
                await channel.send(view=view, files=files)
            else:
                await channel.send("A ping")


def _files(step: dict[str, Any]) -> list[discord.File]:
    return [discord.File(BytesIO(step["png"]), "picture0.png")] if step["png"] else []


if __name__ == "__main__":
    discord.http.Route.BASE = os.environ["CARDNIGHT_API_URL"]
    FloorBot(json.loads(Path("script.json").read_bytes())).run(os.environ["DISCORD_TOKEN"])
