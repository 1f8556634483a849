"""Defines a game night as a value. All of it is public.

A night is a row of rounds. In a round people sit in matches, and a match is game after game among
the same people. Each game is a table of its own.
"""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, Self

from bot.nights.weeks import Weekly

NIGHT = "night"
"""The feature's name, in the terms of its tables."""
MOST_PLAYERS = 200
SHORTEST, USUAL, LONGEST = 10, 60, 240
"""Minutes."""
LONGEST_TITLE = 32


class Phase(StrEnum):
    PLANNED = "planned"
    ON = "on"
    OVER = "over"
    CANCELLED = "cancelled"
    SKIPPED = "skipped"
    """Most of its time had gone by before it could begin."""


class Pace(StrEnum):
    BRISK = "brisk"
    RELAXED = "relaxed"

    @property
    def timer(self) -> int:
        return 30 if self is Pace.BRISK else 60


class Attendance(StrEnum):
    SIGNED_UP = "signed_up"
    """They will be called at the start, and are dealt in once they tap Join."""
    IN = "in"
    BREAK = "break"
    AWAY = "away"
    """On a break for missing turns, which any tap ends."""
    LEFT = "left"
    DEPARTED = "departed"
    """No longer a member of the server."""


class Forfeit(StrEnum):
    """Says why a game was worth nothing to somebody."""

    LEFT = "left"
    AWAY = "away"
    SKIPPED = "skipped"
    REMOVED = "removed"
    """By a moderator, so nobody gains by beating them."""


@dataclass(frozen=True, slots=True)
class Player:
    user: int
    name: str
    handle: str = ""
    attendance: Attendance = Attendance.SIGNED_UP
    joined_at: float = 0
    """When they last checked in, or came back from a break."""
    seen_at: float = 0
    """When they are last known to have been there."""
    points: int = 0
    final_points: int = 0
    finalist: bool = False
    """They played at the top table of a final that was seated by the standings."""
    games: int = 0
    """Those in which they made a move of their own."""
    dealt: int = 0
    game_points: int = 0
    firsts: int = 0
    run: int = 0
    """First places in a row, up to now."""
    longest_run: int = 0

    @property
    def is_present(self) -> bool:
        return self.attendance not in (Attendance.LEFT, Attendance.DEPARTED)


@dataclass(frozen=True, slots=True)
class Regular:
    """Somebody who is called to a weekly night every week."""

    user: int
    missed: int = 0
    """Nights in a row."""
    excused: bool = False
    """They have said that they are not coming this week."""


@dataclass(frozen=True, slots=True)
class Seated:
    """Holds what a night knows of one person in one game. Computers count for nothing."""

    user: int | None
    """None once they have been forgotten."""
    forfeit: Forfeit | None = None
    absent: bool = False
    """They have given the game up, or missed two turns in a row."""
    place: int = 0
    moved: bool = False
    highlights: tuple[tuple[str, int], ...] = ()


@dataclass(frozen=True, slots=True)
class GameNews:
    """Says how one of a night's tables stands."""

    table: int
    match: int
    channel: int
    game: str
    seats: tuple[Seated, ...]
    is_open: bool = True
    counts: bool = False
    """It has ended with a result, and not before everybody had a turn."""
    unreachable: bool = False


@dataclass(frozen=True, slots=True)
class Gain:
    """Holds what a game, or a round, came to for one person."""

    user: int
    points: int
    place: int = 0
    forfeit: Forfeit | None = None


@dataclass(frozen=True, slots=True)
class Score:
    """Holds one person's game points in one match."""

    user: int | None
    points: int = 0
    games: int = 0
    stayed: bool = False
    """They were there when the match broke up, and so win the games that it misses."""


@dataclass(frozen=True, slots=True)
class Match:
    number: int
    """Its place among the round's matches, from 0."""
    members: tuple[int, ...]
    """Empty while it is broken up."""
    deal_at: float
    """When its next game is due, or was when it broke up."""
    is_top: bool = False
    channel: int = 0
    """Where its latest game was dealt."""
    deals: int = 0
    scores: tuple[Score, ...] = ()
    game: GameNews | None = None
    """The game in play."""
    last_table: int = 0
    """The game that ended last, while its result is on show."""
    gains: tuple[Gain, ...] = ()
    """What that game came to: nothing, if it did not count."""


@dataclass(frozen=True, slots=True)
class Round:
    number: int
    of: int
    began_at: float
    bell: float
    last_call: float
    """No game is dealt from then on."""
    matches: tuple[Match, ...]
    may_end_early: bool = True
    ended_early: bool = False
    called: tuple[int, ...] = ()
    """The users who seemed absent when it began."""

    @property
    def is_final(self) -> bool:
        return self.number == self.of

    @property
    def is_final_of_several(self) -> bool:
        return self.is_final and self.of > 1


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
    games: tuple[str, ...] = ()
    """Empty where all of the server's games take turns."""
    pace: Pace = Pace.BRISK
    weekly: bool = False
    zone: str | None = None
    title: str = ""
    usual: Weekly | None = None
    """A weekly night's day and clock time, which a change of the clocks may keep it from."""
    regulars: tuple[Regular, ...] = ()
    interested: tuple[int, ...] = ()
    """The users who had marked its event when it began."""
    reminded: bool = False
    removed: tuple[int, ...] = ()
    """The users who have been put out, and stay out."""
    phase: Phase = Phase.PLANNED
    event: int | None = None
    players: tuple[Player, ...] = ()
    round: Round | None = None
    rounds_played: int = 0
    last_round: tuple[Gain, ...] = ()
    past_company: tuple[tuple[int, ...], ...] = ()
    """Who has sat together in earlier rounds."""
    closing: bool = False
    """No other round begins."""
    cut_at: float | None = None
    """When the games in hand end as they stand, if somebody has ended the night."""
    given_back: float = 0
    """Seconds for which the bot was down, and by which the night has grown."""
    last_table: int = 0
    """The newest table that it has heard of."""
    rotation: int = 0
    """Counts through the games, from round to round."""
    threads: tuple[int, ...] = ()
    threads_refused: bool = False
    failed_deals: int = 0
    """How many tables in a row could not be shown at all."""
    finished: int = 0
    """How many games have counted."""
    highlights: tuple[Highlight, ...] = ()

    @property
    def is_open(self) -> bool:
        return self.phase in (Phase.PLANNED, Phase.ON)

    @property
    def is_running(self) -> bool:
        return self.phase is Phase.ON

    @property
    def half_time(self) -> float:
        return self.starts_at + self.minutes * 30

    @property
    def present(self) -> list[Player]:
        return [player for player in self.players if player.is_present]

    @property
    def matches(self) -> tuple[Match, ...]:
        return self.round.matches if self.round else ()

    @property
    def seated(self) -> list[Match]:
        """Lists the matches that have not broken up."""
        return [match for match in self.matches if match.members]

    @property
    def in_play(self) -> list[GameNews]:
        return [match.game for match in self.matches if match.game]

    @property
    def invited(self) -> list[int]:
        """Lists those who have asked to be called, and have not come, or said no, yet."""
        signed_up = self.those(Attendance.SIGNED_UP)
        asked = (*(regular.user for regular in self.regulars), *self.interested)
        excused = (regular.user for regular in self.regulars if regular.excused)
        answered = {*(player.user for player in self.players), *self.removed, *excused}
        return [*signed_up, *(user for user in dict.fromkeys(asked) if user not in answered)]

    def plays(self, game: str) -> bool:
        return game in self.games or not self.games

    def is_regular(self, user: int) -> bool:
        return any(regular.user == user for regular in self.regulars)

    def those(self, *attendances: Attendance) -> list[int]:
        return [player.user for player in self.players if player.attendance in attendances]

    def player(self, user: int | None) -> Player | None:
        return next((player for player in self.players if player.user == user), None)

    def match_of(self, user: int) -> Match | None:
        return next((match for match in self.matches if user in match.members), None)

    def game_of(self, user: int) -> GameNews | None:
        """Finds the game in which somebody holds cards."""
        for game in self.in_play:
            for seated in game.seats:
                if seated.user == user and seated.forfeit in (None, Forfeit.AWAY):
                    return game
        return None

    def with_player(self, user: int | None, **changes: Any) -> Self:
        players = (replace(one, **changes) if one.user == user else one for one in self.players)
        return replace(self, players=tuple(players))

    def with_round(self, **changes: Any) -> Self:
        assert self.round is not None
        return replace(self, round=replace(self.round, **changes))

    def with_match(self, number: int, **changes: Any) -> Self:
        matches = (replace(one, **changes) if one.number == number else one for one in self.matches)
        return self.with_round(matches=tuple(matches))
