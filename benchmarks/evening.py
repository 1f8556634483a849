"""One busy spell: `cardnight run`, a crowd on the loopback Discord, and a bare bot beside them."""

# The players that the tests lend are not annotated.
# mypy: allow-untyped-calls

import asyncio
import gc
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial
from itertools import count
from math import inf
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from benchmarks import floor
from benchmarks.crowd import BusyTable, is_move_made
from benchmarks.measure import cpu_seconds, peak_megabytes
from benchmarks.servers import TrueToLife
from bot.tables.codec import load_move
from bot.ui.controls import read_move
from tests.club import Club
from tests.loopback import BARE_BOT, Answer, BotProcess, Channel, Interaction, Loopback, Message
from tests.loopback.traffic import Call
from tests.parties import Player

LATENCY = 0.05
PATIENCE = 180
_TABLES_AN_ECHO = 250


@dataclass(frozen=True, slots=True)
class Evening:
    """What was measured after the ramp-up. Times are in seconds."""

    seconds: float
    moves: int
    rematches: int
    answers: list[float]
    """The time to each interaction's answer; endless if it was missed."""
    bare_answers: list[float]
    deferred: int
    calls: int
    pictured: float
    """The share of layouts that were written with a picture."""
    board_lags: list[float]
    caught_up_in: float
    unsaved: int
    limited_calls: int
    look_ups: int
    """The limited calls that ask for a member. They stop at half the limit, so cost no capacity."""
    limited_board_calls: int
    global_429s: int
    """Since the bot started."""
    cpu: float
    floor_cpu: float
    """What the floor's processor time comes to, for as many calls."""
    megabytes: float

    @property
    def missed(self) -> int:
        return self.answers.count(inf)


async def hold_evening(
    kind: type[TrueToLife], size: int, seconds: float, warm_up: float = 30
) -> Evening:
    with TemporaryDirectory() as name:
        async with (
            Loopback(latency=LATENCY, record=False) as discord,
            _bare_bot(Path(name, "bare"), every=max(1, size // _TABLES_AN_ECHO)) as (echo, echoes),
            _no_collections(),
        ):
            club = Club(discord, bot := BotProcess(discord, Path(name)))
            await (crowd := kind(club, size, echo)).prepare()
            tables, traffic = crowd.tables, discord.traffic
            discord.watchers.append(partial(_note, {one.party.channel: one for one in tables}))
            async with bot:
                await bot.says("Ready as")
                async with _until_left() as playing:
                    await crowd.begin(playing)
                    await asyncio.sleep(warm_up)
                    began, at_first, traffic.record = time.monotonic(), cpu_seconds(bot.pid), True
                    await asyncio.sleep(seconds)
                    ended, at_last, traffic.record = time.monotonic(), cpu_seconds(bot.pid), False

                asked = discord.interactions.by_token.values()
                taps = [await tap for tap in list(asked) if began <= tap.sent_at <= ended]
                caught_up = await _poll(lambda: inf not in _board_lags(tables, began))
                caught_up_in = time.monotonic() - ended if caught_up else inf
                megabytes = peak_megabytes(bot.pid)

            lags, global_429s = _board_lags(tables, began), traffic.global_429s
            replayed = list(traffic.calls)
            floor_cpu, floor_calls = await floor.replay(discord, Path(name, "floor"), replayed)
            return Evening(
                ended - began,
                moves=sum(map(is_move_made, taps)),
                rematches=sum(at >= began for table in tables for at in table.rematches),
                answers=[tap.latency or inf for tap in taps],
                bare_answers=[tap.latency or inf for tap in echoes if tap.sent_at >= began],
                deferred=sum(tap.answer is Answer.DEFERRED_UPDATE for tap in taps),
                calls=len(replayed),
                pictured=mean(bool(one.uploaded) for one in traffic.calls if _is_layout(one)),
                board_lags=lags,
                caught_up_in=caught_up_in,
                unsaved=_unsaved(club, crowd.players),
                limited_calls=sum(one.counts_globally for one in traffic.calls),
                look_ups=sum("/members/" in one.route for one in traffic.calls),
                limited_board_calls=_limited_board_calls(traffic.calls, tables),
                global_429s=global_429s,
                cpu=at_last - at_first,
                floor_cpu=floor_cpu / floor_calls * len(replayed),
                megabytes=megabytes,
            )


@asynccontextmanager
async def _until_left() -> AsyncIterator[asyncio.TaskGroup]:
    """A group whose tasks are cancelled at the end of the block."""

    class Left(Exception):
        pass

    try:
        async with asyncio.TaskGroup() as group:
            yield group
            raise Left
    except* Left:
        pass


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


def _note(by_channel: dict[Channel, BusyTable], message: Message) -> None:
    if message.components and not message.only_for and (table := by_channel.get(message.channel)):
        table.board_writes.append(time.monotonic())


def _board_lags(tables: list[BusyTable], since: float) -> list[float]:
    return [lag for table in tables for lag in table.board_lags(since, LATENCY)]


def _is_layout(call: Call) -> bool:
    return bool(call.body.get("data", call.body).get("components"))


def _limited_board_calls(calls: Sequence[Call], tables: Sequence[BusyTable]) -> int:
    channels = {str(table.party.channel.id) for table in tables}
    limited = (call for call in calls if call.counts_globally and _is_layout(call))
    return sum(call.path.split("/")[2] in channels for call in limited)


async def _poll(condition: Callable[[], bool]) -> bool:
    """False if patience ran out."""
    for _ in range(PATIENCE):
        if condition():
            return True
        await asyncio.sleep(1)
    return False


def _unsaved(club: Club, players: Sequence[Player]) -> int:
    """The confirmed moves that are not on the disk of a bot that has been killed."""
    stored = club.rows("SELECT table_id, move FROM moves")
    confirmed = (said for player in players for said in player.acknowledged)
    return (
        Counter((said.table, read_move(said.argument)) for said in confirmed)
        - Counter((table, load_move(move)) for table, move in stored)
    ).total()
