"""The table's reducer: pure, and the only way that a table changes."""

from dataclasses import dataclass
from typing import assert_never

from bot.engine.game import Move
from bot.engine.refusal import Refusal
from bot.tables import commands as do
from bot.tables import leaving, lobby, play
from bot.tables.draft import Draft
from bot.tables.table import AnyTable


@dataclass(frozen=True, slots=True)
class Step:
    table: AnyTable
    moves: tuple[tuple[int, Move], ...] = ()
    """What the game's record gains: seat and move."""


def step(table: AnyTable, command: do.Command, now: float) -> Step:
    """Raises `Refusal`."""
    if not table.is_open:
        raise Refusal("table_over")
    draft = Draft(table, now)
    if isinstance(command, do.ByPerson):
        play.attend(draft, command.user)

    match command:
        case do.Attend():
            pass
        case do.Join(user, name):
            lobby.join(draft, user, name)
        case do.AddComputer(user, level):
            lobby.add_computer(draft, user, level)
        case do.Unseat(user, target):
            lobby.unseat(draft, user, target)
        case do.Configure():
            lobby.configure(draft, command)
        case do.AllowHints(user):
            lobby.require_host(draft, user)
            draft.set(hints=True)
        case do.Start(user, salt):
            lobby.start(draft, user, salt)
        case do.Tap(user, move, moment):
            play.tap(draft, user, move, moment)
        case do.Type(user, move, sent):
            play.type_in(draft, user, move, sent)
        case do.ComputerMove(duty, move):
            play.computer_move(draft, duty, move)
        case do.Lapse():
            play.lapse(draft)
        case do.Shown(moment):
            play.shown(draft, moment)
        case do.Resume(down_since):
            play.resume(draft, down_since)
        case do.Leave(user, confirmed):
            leaving.leave(draft, draft.seat_of(user), confirmed)
        case do.Replace(target):
            if (seat := table.seat_of(target)) is None:
                raise Refusal("no_such_player")
            leaving.leave(draft, seat, confirmed=True)
        case do.VoteToEnd(user):
            leaving.vote_to_end(draft, user)
        case do.Forget(target):
            leaving.forget(draft, target)
        case do.Close(why):
            draft.close(why)
        case _:
            assert_never(command)
    return Step(draft.table, tuple(draft.moves))
