"""The table's reducer, under every order of things that people and time can do."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from bot.engine.game import TABLE_MOVES, Level, Move
from bot.engine.refusal import Refusal
from bot.games import GAMES
from bot.storage.ledger import Why
from bot.storage.tables import Stored
from bot.tables import codec
from bot.tables import commands as do
from bot.tables.agenda import Task, countdown, next_duty
from bot.tables.public import Presence, Status
from bot.tables.replay import frames
from bot.tables.step import step
from bot.tables.table import Table
from tests.games.play import TESTED

pytestmark = pytest.mark.usefixtures("fourth_game")

USERS = (1, 2, 3, 4)


def dealt(game, random):
    preset = game.presets[random.choice(list(game.presets))]
    timer = random.choice([0, 60])
    table = Table(1, 1, 1, game.key, game.revision, game.rules_type(**preset), timer, "s", 1, 0, 0)
    commands = [do.Join(user, "Name") for user in USERS[: random.randint(3, 4)]]
    commands += [do.AddComputer(1, Level.NORMAL)] * random.randint(0, 1)
    while len(commands) not in game.seats:
        commands.pop()
    for command in (*commands, do.Start(1, str(random.random()))):
        table = step(table, command, 0).table
    return table


def choice_of(table, seat, random):
    return table.game.choose(table.game.view(table.state, seat), Level.NORMAL, random).move


def something_happens(table, now, random):
    """A command, and the time at which it comes."""
    user, roll = random.choice(USERS), random.random()
    awaited = [one.seat for one in table.prompts if table.seats[one.seat].is_person]
    if roll < 0.01:
        return random.choice([do.Leave(user, True), do.VoteToEnd(user), do.Replace(user)]), now
    if roll < 0.04:
        return do.Resume(now), now + 1000
    if roll < 0.1:
        return do.Shown(table.clock.moment.id), now
    if awaited and roll < (0.7 if table.timer else 0.99):
        seat = random.choice(awaited)
        move = choice_of(table, seat, random)
        return do.Tap(table.seats[seat].user, move, table.clock.moment.id), now
    duty = next_duty(table)
    if duty.task in (Task.THINK, Task.STAND_IN):
        return do.ComputerMove(duty, choice_of(table, duty.seat, random)), max(now, duty.at)
    return do.Lapse(), max(now, duty.at)


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("key", TESTED)
def test_a_table_always_ends_and_its_record_and_chips_add_up(key, seed):
    random = Random(seed)
    table, now, record = dealt(GAMES[key], random), 0, []
    wallets = Counter()
    for transfer in codec.change(None, step(table, do.Lapse(), 0), 0).transfers:
        wallets[transfer.user] -= transfer.amount

    for number in range(20_000):
        if not table.is_open:
            break
        command, now = something_happens(table, now, random)
        try:
            stepped = step(table, command, now)
        except Refusal:
            assert not isinstance(command, do.ComputerMove | do.Lapse | do.Tap)
            continue
        if not isinstance(command, do.Tap):
            for seat, move in stepped.moves:
                # In a person's seat a computer neither spends chips nor takes the risk of a doubt.
                assert not (table.seats[seat].is_person and move.verb in ("reenter", "doubt"))
        change = codec.change(table, stepped, now)
        for transfer in change.transfers:
            paying = transfer.why in (Why.STAKE, Why.FEE)
            wallets[transfer.user] += -transfer.amount if paying else transfer.amount
        table, record = stepped.table, record + list(stepped.moves)
        if number % 25 == 0:
            assert codec.load(Stored(1, key, change.snapshot.encode(), now)) == table
        assert not table.is_open or table.seat_of(table.host) is not None

    assert not table.is_open and next_duty(table) is None
    *_, last = frames(table.game, table.rules, table.lineup, table.chance, record)
    assert last.state == table.state and table.moves == len(record)
    assert sum(wallets.values()) == 0
    if table.status is Status.CLOSED:
        assert not any(wallets.values())
    else:
        worst_first = sorted(range(len(table.seats)), key=lambda seat: -table.places[seat])
        assert tuple(worst_first[: len(table.leavers)]) == table.leavers
        assert all(table.seats[seat].presence is Presence.LEFT for seat in table.leavers)


@pytest.mark.parametrize("move", [*TABLE_MOVES, Move("dance")])
@pytest.mark.parametrize("key", TESTED)
def test_a_person_cannot_make_the_tables_own_moves(key, move):
    table = dealt(GAMES[key], Random(0))
    with pytest.raises(Refusal, match="no_such_move"):
        step(table, do.Tap(table.seats[table.prompts[0].seat].user, move, None), 0)


def test_a_computer_that_thought_too_long_does_not_move_for_somebody_else():
    random = Random(0)
    while not (table := dealt(GAMES["burnout"], random)).timer or table.lineup.computers:
        pass
    duty = next_duty(table)
    move = choice_of(table, duty.seat, random)
    moved = step(table, do.Tap(table.seats[duty.seat].user, move, None), duty.at).table
    with pytest.raises(Refusal, match="stale"):
        step(moved, do.ComputerMove(duty, move), duty.at)


@pytest.mark.parametrize("lag", [0, 1, 2, 3, 20])
def test_a_countdown_is_never_later_than_its_deadline_nor_much_earlier(lag):
    table = dealt(GAMES["valepaska"], Random(0))
    table = step(table, do.Tap(1, Move("play", table.state.hands[0][:1], 3), None), 0).table
    clock = step(table, do.Shown(table.clock.moment.id), lag).table.clock
    assert lag + 4 <= countdown(clock, 6) <= lag + 6


def test_time_given_back_never_makes_a_turn_longer_than_a_fresh_one():
    table = replace(dealt(GAMES["leader"], Random(1)), timer=60)
    table = step(table, do.Shown(table.clock.moment.id), 100).table
    assert step(table, do.Resume(down_since=-1000), 1000).table.clock.since == 1000
