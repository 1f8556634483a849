"""The floor: what the same calls cost a bare discord.py bot that has every payload ready."""

import asyncio
import json
import re
import sys
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from benchmarks.measure import cpu_seconds
from tests.loopback import BotProcess, Interaction, Loopback
from tests.loopback.model import BUTTON, Control, walk
from tests.loopback.traffic import Call

_COMMAND = (sys.executable, "-m", "benchmarks.floor_bot")
_TAP = Control(BUTTON, "", "", False, {})
_WAYS = re.compile(
    r"POST /interactions/\d+/(?P<tap>\w+)/callback"
    r"|PATCH /webhooks/\d+/(?P<token>\w+)/messages/(?P<own>\S+)"
    r"|(PATCH|POST) /channels/(?P<channel>\d+)/messages(/(?P<message>\d+))?"
)


async def replay(discord: Loopback, folder: Path, calls: Sequence[Call]) -> tuple[float, int]:
    """Taps and writes come again, at their pace and on the same messages, once our bot is gone.

    Gives the processor seconds that they took, and how many calls that was.
    """
    script: list[dict[str, Any]] = []
    taps: list[tuple[float, Interaction, int]] = []
    for call in calls:
        way = _WAYS.fullmatch(f"{call.route.split()[0]} {call.path}")
        if not way or call.error:
            continue
        step: dict[str, Any] = {
            "at": call.at - calls[0].at,
            "picture": call.uploaded,
            **way.groupdict(),
        }
        body = call.body.get("data", call.body)
        if asked := discord.interactions.by_token.get(way["tap"] or way["token"]):
            target = asked.source if way["tap"] else asked.original
            if target is None or target.deleted:
                continue
            step["message"] = target.id if way["own"] in (None, "@original") else way["own"]
            if way["tap"]:
                taps.append((step["at"], asked, len(script)))
        script.append(step | {"components": _as_sent(body.get("components") or [])})

    _write(script, folder)
    discord.limits.enabled, before = False, 0
    root = str(Path(__file__).parents[1])
    async with BotProcess(discord, folder, _COMMAND, {"PYTHONPATH": root}) as bot:
        await bot.says("Ready")
        began, cpu, before = time.monotonic(), cpu_seconds(bot.pid), discord.traffic.total
        for at, asked, step_number in taps:
            await asyncio.sleep(began + at - time.monotonic())
            again = replace(_TAP, custom_id=str(step_number))
            asked.user.click(asked.source, again)  # type: ignore[attr-defined]
        await bot.says("Done")
        return cpu_seconds(bot.pid) - cpu, discord.traffic.total - before


def _write(script: list[dict[str, Any]], folder: Path) -> None:
    folder.mkdir()
    (folder / "script.json").write_text(json.dumps(script), encoding="utf-8")


def _as_sent(components: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """The loopback has turned each picture's name into an address."""
    for part in walk(components):
        for item in part.get("items", ()):
            item["media"] = {"url": "attachment://picture0.png"}
    return components
