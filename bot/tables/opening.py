"""Sets up a new table."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from bot.engine.game import AnyGame, HouseRules, Level, Move
from bot.engine.refusal import Refusal
from bot.engine.seats import round_from
from bot.tables.commands import AddComputer, Command, Join, Start
from bot.tables.draft import Draft
from bot.tables.lobby import HOLD_SECONDS
from bot.tables.public import Terms
from bot.tables.settlement import settle
from bot.tables.step import step
from bot.tables.table import AnyTable, Table


@dataclass(frozen=True, slots=True)
class Opening:
    """Describes a table that somebody asks for."""

    guild: int
    channel: int
    host: int
    name: str
    game: AnyGame
    rules: HouseRules
    timer: int
    wallets: bool
    hints: bool = False
    computers: Sequence[Level] = ()
    salt: str | None = None
    """Deal at once with this."""
    rematch_order: tuple[int | str, ...] = ()
    earlier_wins: tuple[tuple[int | str, int], ...] = ()
    handle: str = ""
    held: tuple[int, ...] = ()
    """The users whose seats are kept for a while."""
    terms: Terms = field(default_factory=Terms)
    guests: Sequence[Join] = ()
    """Those who are seated with the host."""
    called: tuple[int, ...] = ()
    """The users who had asked to hear of it."""
    auto_play: bool = False
    """Only moves make themselves for everybody, whatever they prefer."""
    seed: str = field(default="", repr=False)
    """For a deal that several tables share."""
    position: Any = None
    """A state that takes the place of the deal."""
    script: tuple[tuple[int, Move], ...] = ()


def rematch_of(old: AnyTable, opening: Opening, salt: str, calling: bool) -> Opening:
    """Asks for the same table again. Somebody who played only computers is dealt to at once."""
    passing_on = (old.seats[seat] for seat in round_from(old.lineup.dealer + 1, len(old.seats)))
    players = [seat.user for seat in old.seats if not seat.is_computer]
    stayed = (old.seats[seat].user for seat in old.people)
    computers = [seat.level for seat in old.seats if seat.level and not seat.user]
    if is_alone := players == [opening.host]:  # Another game may need more seats.
        computers += computers[-1:] * opening.game.seats_short(len(computers) + 1)
    wins = zip(old.seats, settle(old), strict=True)
    return replace(
        opening,
        # A game that was played for nothing does not reach into wallets the next time.
        wallets=opening.wallets and old.wallets,
        hints=old.hints,
        computers=computers,
        salt=salt if is_alone else None,
        earlier_wins=tuple((seat.player, seat.wins + outcome.won) for seat, outcome in wins),
        rematch_order=tuple(seat.player for seat in passing_on),
        held=tuple(user for user in stayed if calling and user and user != opening.host),
    )


def making_room(opening: Opening, waiting: Sequence[int]) -> Opening:
    """Calls those who were waiting for a lobby, and keeps them what seats it can.

    At a rematch they come before its computers.
    """
    called = tuple(user for user in waiting if user not in (opening.host, *opening.held))
    if not called or (opening.salt and not opening.rematch_order):
        return opening
    seats, computers = opening.game.seats[-1] - 1, opening.computers
    held = (*opening.held, *called)[: seats - (0 if opening.rematch_order else len(computers))]
    return replace(
        opening,
        salt=None,
        held=held,
        called=called,
        computers=computers[: seats - len(held)],
        # Nobody has seen a price for a table that had computers.
        wallets=opening.wallets and not (computers and seats == len(held)),
    )


def set_up(number: int, opening: Opening, now: float, auto_play: bool, seed: str = "") -> AnyTable:
    """Makes a table and seats its players. A `seed` is for simulations."""
    table: AnyTable = Table(
        number,
        opening.guild,
        opening.channel,
        opening.game.key,
        opening.game.revision,
        opening.rules,
        opening.timer,
        seed=seed or opening.seed or secrets.token_hex(32),
        host=opening.host,
        host_active_at=now,
        active_at=now,
        hints=opening.hints,
        wallets=opening.wallets,
        rematch_order=opening.rematch_order,
        earlier_wins=opening.earlier_wins,
        terms=opening.terms,
        called=opening.called,
        script=opening.script,
    )
    people = Join(opening.host, opening.name, opening.handle, auto_play=auto_play), *opening.guests
    commands: list[Command] = [
        replace(one, auto_play=True) if opening.auto_play else one for one in people
    ]
    commands += [AddComputer(opening.host, level) for level in opening.computers]
    commands += [Start(opening.host, opening.salt)] if opening.salt else []
    for command in commands:
        table = step(table, command, now).table
    if opening.position is not None:
        draft = Draft(replace(table, state=opening.position, recent=(), clock=None), now)
        draft.follow_game()
        table = draft.table
    if len(table.seats) + len(opening.held) > opening.game.seats[-1]:
        raise Refusal("not_your_rematch")
    return (
        replace(table, held=opening.held, held_until=now + HOLD_SECONDS) if opening.held else table
    )
