"""People who play at a steady pace on the loopback Discord, and what they see of the bot."""

# The players that the tests lend are not annotated.
# mypy: allow-untyped-calls

import asyncio
import time
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile
from math import inf
from random import Random

from bot.ui.controls import Control, read_move
from tests.loopback import Channel, Interaction, Person
from tests.parties import REFUSED, Party, Player, moves

SECONDS_A_MOVE = 6
MOVES = ("play", "draw", "discard", "doubt")
"""Beliefs, picked cards and Done are tapped as well, but do not count as moves."""
UNEVENNESS = 2
_QUICK_TAP = (1, 2)


class Regular(Player):
    """Waits for the table's beat to make a move, and answers anything else in a second or two."""

    def __init__(self, table: "BusyTable", person: Person, in_channel: bool) -> None:
        self._table = table
        super().__init__(table.party, person, Random(person.name), in_channel)

    async def play(self) -> None:
        self._done_with = None
        while True:
            await self.place.until(self._moment_to_answer, seconds=None)
            if self.panel.menus or moves(self.panel).keys() & {"play", "draw", "discard"}:
                await self._table.beat()
            else:
                await asyncio.sleep(self._random.uniform(*_QUICK_TAP))
            if self._moment_to_answer():
                await self.move()


class Friends(Party):
    """They sit down without waiting for the board to list them, and are slower to tap again."""

    patience = 20

    async def _sit_down(self) -> None:
        for guest in self.players[1:]:
            await self._tap_until(guest.person, "join", lambda one=guest: self._has_panel(one))

    def _has_panel(self, player: Player) -> bool:
        since = takewhile(lambda one: one.id > self.began, reversed(self.channel.by_id.values()))
        return any(one.only_for is player.person and one.components for one in since)


class BusyTable:
    def __init__(
        self,
        channel: Channel,
        game: str,
        people: Sequence[Person],
        in_channel: Sequence[Person],
        on_tap: Callable[[], object],
    ) -> None:
        self.party = Friends(channel, [], game, {"preset": "quick"}, on_tap=self._tapped)
        self.party.players = [Regular(self, one, one in in_channel) for one in people]
        self.taps: list[Interaction] = []
        self.board_writes: list[float] = []
        self.rematches: list[float] = []
        self._on_tap, self._random, self._next_move = on_tap, Random(people[0].name), 0.0

    async def play(self) -> None:
        """Game after game, until cancelled."""
        while True:
            self._next_move = time.monotonic() + self._random.uniform(0, SECONDS_A_MOVE)
            await self.party.play_out()
            await asyncio.sleep(SECONDS_A_MOVE)
            await self.party.rematch()
            self.rematches.append(time.monotonic())

    async def beat(self) -> None:
        while (wait := self._next_move - time.monotonic()) > 0:  # noqa: ASYNC110
            await asyncio.sleep(wait)

    def board_lags(self, since: float, latency: float) -> Iterator[float]:
        """From each move to the first write that was late enough to show it; endless for none."""
        writes = [*self.board_writes, inf]
        for tap in filter(is_move_made, self.taps):
            if tap.sent_at >= since:
                yield writes[bisect_left(writes, tap.sent_at + latency)] - tap.sent_at

    def _tapped(self, tap: Interaction) -> None:
        self.taps.append(tap)
        self._on_tap()
        if _is_move(tap):
            # A table that was held up makes up for one move at most.
            due = max(self._next_move, tap.sent_at - SECONDS_A_MOVE)
            self._next_move = due + SECONDS_A_MOVE + self._random.uniform(-1, 1) * UNEVENNESS


def is_move_made(tap: Interaction) -> bool:
    return _is_move(tap) and bool(tap.said) and REFUSED not in tap.said


def _is_move(tap: Interaction) -> bool:
    said = Control.parse(tap.data.get("custom_id", ""))
    return said is not None and said.action == "move" and read_move(said.argument).verb in MOVES
