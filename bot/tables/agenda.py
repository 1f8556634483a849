"""Works out from a stored table what it will do by itself, and when."""

from dataclasses import dataclass
from enum import Enum, auto

from bot.durations import DAY
from bot.engine.game import Move, Prompt, Wait
from bot.tables.public import Clock, Presence, Status
from bot.tables.table import AnyTable

LONGEST_TIMER = DAY
SHORTEST_TIMER = 5
LOBBY_IDLE = 15 * 60
LOBBY_WARNING = 2 * 60
LONG_SILENCE = 10 * 60
"""After this long the others may hand a seat that holds up an untimed game to a computer."""
GAME_IDLE = DAY
GAME_IDLE_TURNS = 3
PRIVATE_IDLE = 7 * DAY
"""A private table keeps nobody out, so it may be put down for longer."""
PACE = 1.5
"""A computer's every move takes this long, so that people can follow and learn nothing."""
FORCED_SECONDS = 10
AUTO_PACE = 1.25
"""The beat before an only move makes itself, for those who have asked for that."""
AUTO_PLAY_UNATTENDED = 5 * 60
"""Only moves stop making themselves once nobody at the table has done anything for this long."""
SHOW_GRACE = 30
"""How long a window waits to be shown before it runs anyway."""


class Task(Enum):
    DEFAULT = auto()
    """A prompt answers itself."""
    THINK = auto()
    """A computer moves in a seat that it holds."""
    STAND_IN = auto()
    """A computer moves for a person whose time has run out."""
    GIVE_UP = auto()
    """Nobody has done anything for too long."""
    AUTO_PLAY = auto()
    """A person's only move makes itself, as they prefer."""
    NOTE_SILENCE = auto()
    """Somebody has held up an untimed game for long."""
    WARN = auto()
    """A lobby's deadline is near."""
    DROP_HOST = auto()
    """Others wait in a lobby whose host does nothing."""
    RELEASE_SEATS = auto()
    """A rematch has kept its seats for long enough."""
    REMIND = auto()
    """A slow turn has little time left."""
    CLOSE = auto()
    """A private table's time is up."""


@dataclass(frozen=True, slots=True)
class Duty:
    at: float
    task: Task
    seat: int = 0
    moment: int = 0
    default: Move | None = None


def next_duty(table: AnyTable) -> Duty | None:
    if not table.is_open:
        return None
    if table.status is Status.LOBBY:
        if table.held:
            return Duty(table.held_until, Task.RELEASE_SEATS)
        end = lobby_deadline(table)
        return (
            end if table.warned_of == end.at else Duty(end.at - _warning_seconds(table), Task.WARN)
        )
    assert table.clock is not None
    if table.is_private:
        return _private_duty(table, table.clock)
    prompts = () if table.paused else table.prompts
    person_awaited = any(table.seats[prompt.seat].is_here for prompt in prompts)
    duties = (_duty(table, table.clock, prompt, person_awaited) for prompt in prompts)
    idle = max(GAME_IDLE, GAME_IDLE_TURNS * table.timer)
    give_up = Duty(_start(table.clock) + idle, Task.GIVE_UP)
    return min(filter(None, duties), key=lambda duty: duty.at, default=give_up)


def lobby_deadline(table: AnyTable) -> Duty:
    """Returns when a lobby closes or drops its host, whom others' activity does not keep seated."""
    idle = max(LOBBY_IDLE, table.timer)
    if len(table.people) < 2:
        return Duty(min(table.active_at, table.host_active_at) + idle, Task.GIVE_UP)
    if table.active_at > table.host_active_at + _warning_seconds(table):
        return Duty(table.host_active_at + idle, Task.DROP_HOST)
    return Duty(table.active_at + idle, Task.GIVE_UP)


def countdown(clock: Clock, seconds: float) -> float:
    """Returns the deadline to display for a wait of this length: never later than the real one.

    A clock that restarts soon after it began keeps its first deadline on screen: a few spare
    seconds harm nobody, and redrawing for them would cost every player an edit.
    """
    since = clock.began if clock.since is None else clock.since
    close_enough = since - clock.began <= max(2, seconds / 8)
    return (clock.began if close_enough else since) + seconds


def forced_seconds(timer: int) -> float:
    return min(timer, max(FORCED_SECONDS, timer / 6))


def could_auto_play(table: AnyTable, seat: int) -> bool:
    """Says whether the seat has only one move, and its player has not turned auto-play on."""
    asked = (one for one in table.prompts if one.seat == seat)
    if table.script or table.seats[seat].user in table.auto_play:
        return False
    return any(table.game.only_move(table.state, one) for one in asked)


def _warning_seconds(table: AnyTable) -> float:
    """Returns how long before a deadline people are warned of it."""
    return table.timer / 6 if table.slow else LOBBY_WARNING


def _start(clock: Clock) -> float:
    return clock.began + SHOW_GRACE if clock.since is None else clock.since


def _private_duty(table: AnyTable, clock: Clock) -> Duty:
    """Returns a private table's next duty.

    With no timer, the person answers even a window first, however long that takes. So what the
    computers do never depends on how quick the person is.
    """
    close = Duty(table.terms.closes_at or table.active_at + PRIVATE_IDLE, Task.CLOSE)
    prompts = () if table.paused else table.prompts
    own = [prompt for prompt in prompts if table.seats[prompt.seat].is_here]
    duties: list[Duty | None]
    if table.script:
        seat, move = table.script[table.moves]
        cue = Duty(_start(clock) + PACE, Task.DEFAULT, seat, clock.moment.id, move)
        duties = [cue] if table.seats[seat].is_computer else []
    elif own and not table.timer:
        duties = [_duty(table, clock, one, True) for one in own if one.wait is not Wait.WINDOW]
    else:
        duties = [_duty(table, clock, prompt, bool(own)) for prompt in prompts]
    return min(filter(None, (*duties, close)), key=lambda duty: duty.at)


def _duty(table: AnyTable, clock: Clock, prompt: Prompt, person_awaited: bool) -> Duty | None:
    seat = table.seats[prompt.seat]
    move = prompt.default
    if seat.is_here:
        if only_move := _auto_move(table, clock, prompt):
            wait, task, move = AUTO_PACE, Task.AUTO_PLAY, only_move
        elif prompt.wait is Wait.WINDOW:
            wait, task = prompt.seconds, Task.DEFAULT
        elif not table.timer:
            if prompt.seat in table.silent or sum(one.is_here for one in table.seats) < 2:
                return None
            wait, task = LONG_SILENCE, Task.NOTE_SILENCE
        elif prompt.wait is Wait.FORCED:
            wait, task = forced_seconds(table.timer), Task.DEFAULT
        elif table.slow and table.reminded != clock.moment.turn:
            wait, task = table.timer - _warning_seconds(table), Task.REMIND
        else:
            wait, task = table.timer, Task.STAND_IN
    elif seat.presence is Presence.AWAY and prompt.wait is Wait.WINDOW:
        wait, task = 0, Task.DEFAULT
    else:
        wait = max(PACE, prompt.head_start if person_awaited else 0)
        task = Task.DEFAULT if prompt.wait is Wait.FORCED else Task.THINK
    return Duty(_start(clock) + wait, task, prompt.seat, clock.moment.id, move)


def _auto_move(table: AnyTable, clock: Clock, prompt: Prompt) -> Move | None:
    wanted = table.seats[prompt.seat].user in table.auto_play
    attended = _start(clock) < table.active_at + AUTO_PLAY_UNATTENDED
    return table.game.only_move(table.state, prompt) if wanted and attended else None
