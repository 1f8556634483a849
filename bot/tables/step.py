"""Holds the table's reducer, which is pure and the only way that a table changes."""

from dataclasses import dataclass
from typing import assert_never

from bot.engine.game import Move
from bot.engine.refusal import Refusal
from bot.tables import commands as do
from bot.tables import latecomers, leaving, lobby, play
from bot.tables.draft import Draft
from bot.tables.table import AnyTable


@dataclass(frozen=True, slots=True)
class Step:
    table: AnyTable
    moves: tuple[tuple[int, Move], ...] = ()
    """What the game's record gains: seat and move."""
    chosen: tuple[int, ...] = ()
    """The numbers, in the whole record, of those that a person made."""
    covered: tuple[int, ...] = ()
    """The numbers of those that a computer made for a person."""


def step(table: AnyTable, command: do.Command, now: float) -> Step:
    """Applies one command to a table. Raises `Refusal`."""
    if not table.is_open:
        raise Refusal("table_over")
    draft = Draft(table, now)
    if isinstance(command, do.ByPerson):
        play.attend(draft, command.user)

    match command:
        case do.Attend():
            pass
        case do.TakeOver(user, name, handle, _, auto_play, seat):
            latecomers.take_over(draft, user, seat, name, handle)
            lobby.set_auto_play(draft, user, auto_play)
        case do.Join(user, name, handle, stake, auto_play):
            lobby.join(draft, user, name, handle, stake)
            lobby.set_auto_play(draft, user, auto_play)
        case do.Rename(target, name, handle):
            lobby.rename(draft, target, name, handle)
        case do.SetAutoPlay(target, on):
            lobby.set_auto_play(draft, target, on)
        case do.AddComputer(user, level):
            lobby.add_computer(draft, user, level)
        case do.Unseat(user, target):
            lobby.unseat(draft, user, target)
        case do.Readmit(user, target):
            lobby.readmit(draft, user, target)
        case do.Configure():
            lobby.configure(draft, command)
        case do.AllowHints(user):
            play.allow_hints(draft, user)
        case do.Start(user, salt):
            lobby.start(draft, user, salt)
        case do.Tap(user, move, moment):
            play.tap(draft, user, move, moment)
        case do.Type(user, move, sent):
            play.type_in(draft, user, move, sent)
        case do.ComputerMove(duty, move):
            play.computer_move(draft, duty, move)
        case do.HandOver(user, seat):
            play.hand_over(draft, user, seat)
        case do.Lapse():
            play.lapse(draft)
        case do.Shown(moment):
            play.shown(draft, moment)
        case do.Resume(down_since):
            play.resume(draft, down_since)
        case do.Leave(user) if user in table.held:
            lobby.release_seat(draft, user)
        case do.Leave(user, confirmed):
            leaving.leave(draft, draft.seat_of(user), confirmed)
        case do.Replace(target):
            leaving.remove(draft, target)
        case do.Depart(target):
            leaving.depart(draft, target)
        case do.ReturnStakes():
            leaving.return_stakes(draft)
        case do.VoteToEnd(user):
            leaving.vote_to_end(draft, user)
        case do.Forget(target, skill):
            leaving.forget(draft, target, skill)
        case do.Close(why):
            draft.close(why)
        case _:
            assert_never(command)
    return Step(draft.table, tuple(draft.moves), tuple(draft.chosen), tuple(draft.covered))
