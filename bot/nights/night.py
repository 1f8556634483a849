"""A game night, as a value. All of it is public."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, Self

from bot.nights.sitting import Sitting

NIGHT = "night"
"""The feature's name, in the terms of its tables."""
MOST_PLAYERS = 200
SHORTEST, USUAL, LONGEST = 10, 60, 240
"""Minutes."""


class Phase(StrEnum):
    PLANNED = "planned"
    ON = "on"
    LAST_GAMES = "last_games"
    OVER = "over"
    CANCELLED = "cancelled"
    SKIPPED = "skipped"
    """Most of its time had gone by before it could begin."""


class Attendance(StrEnum):
    IN = "in"
    BREAK = "break"
    AWAY = "away"
    """On a break for missing turns, which any sign of life ends."""
    LEFT = "left"
    DEPARTED = "departed"
    """No longer a member of the server."""


@dataclass(frozen=True, slots=True)
class Player:
    user: int
    name: str
    handle: str
    free_since: float
    """They are dealt no game before this."""
    attendance: Attendance = Attendance.IN
    early: bool = False
    """They joined while the night was planned."""
    recent: tuple[tuple[int, str], ...] = ()
    """Their last few tables and the game at each, oldest first."""
    points: int = 0
    games: int = 0
    firsts: int = 0
    run: int = 0
    """First places in a row, up to now."""
    longest_run: int = 0

    @property
    def is_present(self) -> bool:
        return self.attendance not in (Attendance.LEFT, Attendance.DEPARTED)


@dataclass(frozen=True, slots=True)
class Highlight:
    game: str
    kind: str
    user: int
    score: int


@dataclass(frozen=True, slots=True)
class Night:
    id: int
    guild: int
    channel: int
    host: int | None
    starts_at: float
    minutes: int
    ends_at: float
    """No table is dealt after this."""
    game: str | None = None
    """None where the games take turns."""
    weekly: bool = False
    zone: str | None = None
    phase: Phase = Phase.PLANNED
    cut_at: float = 0
    """When the last games end as they stand."""
    event: int | None = None
    players: tuple[Player, ...] = ()
    sittings: tuple[Sitting, ...] = ()
    """The tables that are in play."""
    last_table: int = 0
    """Any table up to this one that is not among the sittings is done with, or not this night's."""
    threads: tuple[int, ...] = ()
    threads_refused: bool = False
    failed_deals: int = 0
    """How many tables in a row could not be shown at all."""
    deals: int = 0
    dealt_at: float = 0
    finished: int = 0
    """The games that have been scored."""
    latest: tuple[tuple[int, int], ...] = ()
    """The last game's players and their points, best first."""
    highlights: tuple[Highlight, ...] = ()

    @property
    def is_open(self) -> bool:
        return self.phase is Phase.PLANNED or self.is_running

    @property
    def is_running(self) -> bool:
        return self.phase in (Phase.ON, Phase.LAST_GAMES)

    @property
    def half_time(self) -> float:
        return self.starts_at + self.minutes * 30

    @property
    def present(self) -> list[Player]:
        return [player for player in self.players if player.is_present]

    def player(self, user: int | None) -> Player | None:
        return next((player for player in self.players if player.user == user), None)

    def sitting_of(self, user: int) -> Sitting | None:
        """The table that keeps a player from the next."""
        return next((one for one in self.sittings if user in one.bound), None)

    def with_player(self, user: int | None, **changes: Any) -> Self:
        players = (replace(one, **changes) if one.user == user else one for one in self.players)
        return replace(self, players=tuple(players))
