"""People who play at a steady pace on the loopback Discord, and what they see of the bot."""

# The players that the tests lend are not annotated.
# mypy: allow-untyped-calls

import asyncio
import time
from collections import Counter
from collections.abc import Callable, Iterator
from random import Random

from benchmarks.seeding import Seated
from bot.engine.game import Move
from bot.ui.controls import Control, read_move
from tests.loopback import Interaction
from tests.parties import REFUSED, Party, Player, moves

SECONDS_A_MOVE = 6
MOVES = ("play", "draw", "discard", "doubt")
"""Beliefs, picked cards and Done are tapped as well, but do not count as moves."""
_UNEVENNESS = 2
_QUICK_TAP = (1, 2)


class Regular(Player):
    """Waits for the table's beat to make a move, and answers anything else in a second or two."""

    def __init__(self, table: "BusyTable", seat: int) -> None:
        self._table, random = table, Random(f"{table.seated.table.id} {seat}")
        super().__init__(table.party, table.seated.people[seat], random, in_channel=False)

    async def play(self) -> None:
        while True:
            await self.place.until(self._moment_to_answer, seconds=None)
            if self.panel.menus or moves(self.panel).keys() & {"play", "draw", "discard"}:
                await self._table.beat()
            else:
                await asyncio.sleep(self._random.uniform(*_QUICK_TAP))
            if self._moment_to_answer():
                await self.move()


class BusyTable:
    def __init__(self, seated: Seated, latency: float, on_tap: Callable[[], object]) -> None:
        self.seated = seated
        self.party = Party(seated.board.channel, [], seated.table.game_key, on_tap=self._tapped)
        self.party.began = 0
        self.players = [Regular(self, seat) for seat in range(len(seated.people))]
        self.taps: list[Interaction] = []
        self.board_edits: list[float] = []
        self._latency, self._on_tap = latency, on_tap
        self._random = Random(seated.table.id)
        self._next_move = 0.0

    async def play(self) -> None:
        """Until cancelled."""
        self._next_move = time.monotonic() + self._random.uniform(0, SECONDS_A_MOVE)
        await asyncio.gather(*(player.play() for player in self.players))

    async def beat(self) -> None:
        while (wait := self._next_move - time.monotonic()) > 0:  # noqa: ASYNC110
            await asyncio.sleep(wait)

    def moves_made(self) -> list[Interaction]:
        return [tap for tap in self.taps if _is_move(tap) and _accepted(tap)]

    def board_lags(self, since: float) -> Iterator[float]:
        """From each move to the first edit that was late enough to show it; endless for none."""
        for tap in self.moves_made():
            if tap.sent_at >= since:
                later = (at for at in self.board_edits if at >= tap.sent_at + self._latency)
                yield next(later, float("inf")) - tap.sent_at

    def confirmed(self) -> Counter[tuple[int, Move]]:
        """Each seat and move that the bot has said yes to."""
        return Counter(
            (seat, read_move(said.argument))
            for seat, player in enumerate(self.players)
            for said in player.acknowledged
        )

    def _tapped(self, tap: Interaction) -> None:
        self.taps.append(tap)
        self._on_tap()
        if _is_move(tap):
            # A table that was held up makes up for one move at most.
            due = max(self._next_move, tap.sent_at - SECONDS_A_MOVE)
            self._next_move = due + SECONDS_A_MOVE + self._random.uniform(-1, 1) * _UNEVENNESS


def _is_move(tap: Interaction) -> bool:
    said = Control.parse(tap.data["custom_id"])
    return said is not None and said.action == "move" and read_move(said.argument).verb in MOVES


def _accepted(tap: Interaction) -> bool:
    return bool(tap.said) and REFUSED not in tap.said
