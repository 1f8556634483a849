"""One busy spell: `cardnight run`, a crowd on the loopback Discord, and a bare bot beside them."""

import asyncio
import gc
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from functools import partial
from itertools import count
from math import inf
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from benchmarks.crowd import BusyTable
from benchmarks.measure import cpu_seconds, peak_megabytes
from benchmarks.seeding import opened, seat_tables
from bot.storage.tables import TableStore
from bot.tables.codec import load_move
from tests.loopback import BARE_BOT, Answer, BotProcess, Interaction, Loopback, Message

LATENCY = 0.05
WARM_UP = 15
PATIENCE = 180
_WAKING_TAPS_A_SECOND = 100
_TABLES_AN_ECHO = 250


@dataclass(frozen=True, slots=True)
class Evening:
    """What was measured after the ramp-up. Times are in seconds."""

    seconds: float
    moves: int
    answers: list[float]
    """The time to each tap's answer; endless if it was missed."""
    bare_answers: list[float]
    deferred: int
    pictured: float
    """The share of writes that had a picture."""
    board_lags: list[float]
    caught_up_in: float
    unsaved: int
    limited_calls: int
    global_429s: int
    """Since the bot started."""
    cpu_share: float
    megabytes: float

    @property
    def missed(self) -> int:
        return self.answers.count(inf)


async def hold_evening(size: int, seconds: float) -> Evening:
    with TemporaryDirectory() as name:
        async with (
            Loopback(latency=LATENCY, record=False) as discord,
            _bare_bot(Path(name, "bare"), every=max(1, size // _TABLES_AN_ECHO)) as (echo, echoes),
        ):
            bot = BotProcess(discord, Path(name))
            seated = await seat_tables(discord, bot.database, size)
            tables = [BusyTable(one, LATENCY, echo) for one in seated]
            discord.watchers.append(partial(_note_edit, {one.seated.board: one for one in tables}))
            async with bot, _no_collections():
                await bot.says("Ready as")
                await _ramp_up(tables)
                playing = asyncio.gather(*(table.play() for table in tables))
                await asyncio.sleep(WARM_UP)

                began, cpu = time.monotonic(), cpu_seconds(bot.pid)
                calls, pictured = discord.traffic.toward_global, list[bool]()
                discord.watchers.append(lambda written: pictured.append(bool(written.attachments)))
                await asyncio.sleep(seconds)
                cpu, calls = cpu_seconds(bot.pid) - cpu, discord.traffic.toward_global - calls
                discord.watchers.pop()
                playing.cancel()
                with suppress(asyncio.CancelledError):
                    await playing

                ended = time.monotonic()
                taps = [await tap for table in tables for tap in table.taps if tap.sent_at >= began]
                caught_up = await _poll(lambda: inf not in _board_lags(tables, began))
                caught_up_in = time.monotonic() - ended if caught_up else inf
                megabytes = peak_megabytes(bot.pid)

            lags = _board_lags(tables, began)
            return Evening(
                seconds,
                moves=len(lags),
                answers=[tap.latency or inf for tap in taps],
                bare_answers=[tap.latency or inf for tap in echoes if tap.sent_at >= began],
                deferred=sum(tap.answer is Answer.DEFERRED_UPDATE for tap in taps),
                pictured=mean(pictured),
                board_lags=lags,
                caught_up_in=caught_up_in,
                unsaved=await _unsaved(bot.database, tables),
                limited_calls=calls,
                global_429s=discord.traffic.global_429s,
                cpu_share=cpu / seconds,
                megabytes=megabytes,
            )


@asynccontextmanager
async def _bare_bot(
    folder: Path, every: int
) -> AsyncIterator[tuple[Callable[[], None], list[Interaction]]]:
    """A function that taps the bare bot on one call in `every`, and its taps so far."""
    async with Loopback(latency=LATENCY, record=False) as discord:
        discord.add_guild()
        person, calls, taps = discord.add_person("Ann"), count(), list[Interaction]()
        button = {"type": 2, "style": 1, "label": "Tap", "custom_id": "tap"}
        message = discord.post(person.dm, components=[{"type": 1, "components": [button]}])

        def echo() -> None:
            if next(calls) % every == 0:
                taps.append(person.click(message, "Tap"))

        async with BotProcess(discord, folder, BARE_BOT):
            yield echo, taps


@asynccontextmanager
async def _no_collections() -> AsyncIterator[None]:
    """The loopback's own pauses to collect garbage would be charged to the bots."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


async def _ramp_up(tables: list[BusyTable]) -> None:
    """As in the middle of a long game: everyone has tapped their DM lately, and nobody a board."""
    for table in tables:
        for player in table.players:
            player.person.click(player.panel, table.seated.refresh)
        await asyncio.sleep(len(table.players) / _WAKING_TAPS_A_SECOND)
    if not await _poll(lambda: all(table.board_edits for table in tables)):
        raise TimeoutError("The bot did not draw every board.")


def _note_edit(by_board: dict[Message, BusyTable], message: Message) -> None:
    if table := by_board.get(message):
        table.board_edits.append(time.monotonic())


def _board_lags(tables: list[BusyTable], since: float) -> list[float]:
    return [lag for table in tables for lag in table.board_lags(since)]


async def _poll(condition: Callable[[], bool]) -> bool:
    """False if patience ran out."""
    for _ in range(PATIENCE):
        if condition():
            return True
        await asyncio.sleep(1)
    return False


async def _unsaved(path: Path, tables: list[BusyTable]) -> int:
    """The confirmed moves that are not on the disk of a bot that has been killed."""
    missing = 0
    async with opened(path) as database:
        for table in tables:
            seeded = table.seated.table
            stored = (await TableStore(database).moves(seeded.id))[seeded.moves :]
            saved = Counter((seat, load_move(move)) for seat, move in stored)
            missing += (table.confirmed() - saved).total()
    return missing
