"""Each way for a game to end, and what it comes to for every seat."""

from dataclasses import replace

import pytest

from bot.engine.game import Level, Move, Wait
from bot.engine.notation import read_cards
from bot.engine.seats import put
from bot.games import GAMES
from bot.tables import commands as do
from bot.tables.agenda import GAME_IDLE, next_duty
from bot.tables.draft import Draft
from bot.tables.public import Closing, Fate, Presence, Status
from bot.tables.step import step
from bot.tables.table import Table
from bot.tables.views import public

ANN, BOB, CAT, DAN = 1, 2, 3, 4
WON, LOST, PLACED, UNCOUNTED = "won", "lost", "placed", "uncounted"


def dealt(key, people, computers=0, moved=True, **rules):
    game = GAMES[key]
    table = Table(1, 1, 1, key, game.revision, game.rules_type(**rules), 0, "seed", ANN, 0, 0)
    table = after(table, *(do.Join(user, f"P{user}") for user in range(1, people + 1)))
    table = after(table, *[do.AddComputer(ANN, Level.EASY)] * computers, do.Start(ANN, "salt"))
    return replace(table, yet_to_move=()) if moved else table


def after(table, *commands, now=0):
    for command in commands:
        table = step(table, command, now).table
    return table


def leaves(user):
    return do.Leave(user, confirmed=True)


def with_ann_out(people):
    table = dealt("leader", people)
    card = read_cards("7c")
    state = replace(table.state, hands=(card, *table.state.hands[1:]), turn=0)
    return after(replace(table, state=state), do.Tap(ANN, Move("play", card), None))


def with_standings(table, **changes):
    standings = tuple(
        replace(standing, **{name: values[seat] for name, values in changes.items()})
        for seat, standing in enumerate(table.state.standings)
    )
    return replace(table, state=replace(table.state, standings=standings))


def record(table):
    def kind(one):
        return WON if one.won else LOST if one.lost else PLACED if one.counted else UNCOUNTED

    return [(one.place, kind(one)) for one in public(table).outcomes]


def chips(table):
    return [one.winnings + one.refund for one in public(table).outcomes]


def rivals(table):
    return [one.rivals for one in public(table).outcomes]


def test_the_last_one_in_wins_at_once():
    table = after(dealt("burnout", 2, stake=500), leaves(BOB))
    assert record(table) == [(1, WON), (2, LOST)] and chips(table) == [1000, 0]
    assert [one.fate for one in public(table).outcomes] == [Fate.WALKOVER, Fate.LEFT]
    assert rivals(table) == [(1,), (0,)]


def test_the_last_one_in_plays_on_against_a_computer_that_was_dealt_in():
    assert after(dealt("leader", 2, computers=1), leaves(BOB)).is_open


def test_a_table_saved_with_one_person_playing_on_is_theirs_even_if_they_get_up():
    table = after(dealt("leader", 3), leaves(CAT))
    table = after(replace(table, leavers=(2, 1)), leaves(ANN))
    assert record(table) == [(1, WON), (2, LOST), (3, LOST)]


def test_an_early_leaver_loses_and_nobody_gains():
    table = after(dealt("burnout", 2, moved=False, stake=500), leaves(BOB))
    assert record(table) == [(1, UNCOUNTED), (2, LOST)] and chips(table) == [500, 0]
    assert rivals(table) == [(), (0,)]


def test_after_an_early_leave_the_others_play_for_their_own_chips_and_ratings():
    table = after(dealt("burnout", 3, moved=False), leaves(CAT))
    table = after(replace(table, yet_to_move=()), leaves(BOB))
    assert record(table) == [(1, WON), (2, LOST), (3, LOST)] and chips(table) == [200, 0, 0]
    assert rivals(table) == [(1,), (0,), (0, 1)]


def test_a_vote_after_an_early_leave_makes_no_winners():
    table = after(dealt("burnout", 3, moved=False), leaves(CAT), *map(do.VoteToEnd, (ANN, BOB)))
    assert record(table) == [(1, UNCOUNTED), (1, UNCOUNTED), (3, LOST)]
    assert chips(table) == [100, 100, 0]


def test_a_vote_leaves_a_win_with_whoever_was_out():
    table = after(with_ann_out(3), do.VoteToEnd(BOB), do.VoteToEnd(CAT))
    assert record(table) == [(1, WON), (2, LOST), (2, LOST)] and table.ended_by == (1, 2)


def test_a_vote_splits_the_pot_among_those_still_in_by_what_they_paid():
    table = dealt("burnout", 4, stake=101)
    table = with_standings(table, paid=(101, 202, 101, 101), out_in=(None, None, 1, None))
    table = after(table, leaves(DAN), do.VoteToEnd(ANN), do.VoteToEnd(BOB))
    assert record(table) == [(1, WON), (1, WON), (3, PLACED), (4, LOST)]
    assert chips(table) == [169, 336, 0, 0]


def test_a_vote_with_nobody_out_or_gone_has_no_result():
    table = after(dealt("burnout", 2), do.VoteToEnd(ANN), do.VoteToEnd(BOB))
    assert (table.status, table.closing, table.places) == (Status.CLOSED, Closing.VOTE, ())


@pytest.mark.parametrize("why", [Closing.IDLE, Closing.UNREACHABLE])
def test_idleness_or_a_lost_channel_settles_as_a_vote_does(why):
    table = after(dealt("burnout", 3), leaves(CAT), do.Close(why))
    assert record(table) == [(1, WON), (1, WON), (3, LOST)] and chips(table) == [150, 150, 0]


@pytest.mark.parametrize("why", [Closing.MODERATOR, Closing.FAULT])
def test_a_moderators_end_costs_only_those_who_had_left(why):
    table = with_standings(dealt("burnout", 4), out_in=(None, None, 1, None))
    table = after(table, leaves(DAN), do.Close(why))
    assert [kind for _, kind in record(table)] == [UNCOUNTED] * 3 + [LOST]
    assert chips(table) == [100, 100, 100, 0] and rivals(table) == [(), (), (), (0, 1, 2)]


def test_a_moderators_end_takes_no_win_from_whoever_was_out():
    table = after(with_ann_out(3), do.Close(Closing.MODERATOR))
    assert record(table) == [(1, WON), (2, UNCOUNTED), (2, UNCOUNTED)] and not any(rivals(table))


def test_a_player_whom_a_moderator_replaces_loses_nothing_and_leavers_stay_last():
    table = after(dealt("burnout", 3), do.Replace(CAT), leaves(BOB))
    assert record(table) == [(1, WON), (3, LOST), (2, UNCOUNTED)] and chips(table) == [200, 0, 100]
    assert rivals(table) == [(1,), (0,), ()]


def test_replacing_the_only_opponent_wins_nothing():
    table = after(dealt("burnout", 2), do.Replace(BOB))
    assert (table.status, table.closing) == (Status.CLOSED, Closing.MODERATOR)


@pytest.mark.parametrize("computers", [0, 1])
def test_whoever_alone_holds_up_an_untimed_game_has_left(computers):
    table = dealt("leader", 2 - computers, computers)
    table = after(replace(table, state=replace(table.state, turn=0)), do.Lapse(), now=GAME_IDLE)
    assert record(table) == [(2, LOST), (1, WON)]


def test_a_stand_in_that_goes_out_takes_nobodys_place():
    table = dealt("leader", 4)
    hands = tuple(map(read_cards, ("7c", "7d", "2c 2d", "3c 3d")))
    table = after(replace(table, state=replace(table.state, hands=hands, turn=0)), leaves(ANN))
    table = after(table, do.ComputerMove(next_duty(table), Move("play", hands[0])))
    table = after(table, do.Tap(BOB, Move("play", hands[1]), None))
    outs = [(one.kind, one.amount) for one in table.recent if one.kind.endswith("out")]
    assert outs == [("stand_in_out", 0), ("out", 1)]


@pytest.mark.parametrize("revision", [1, 2])
@pytest.mark.parametrize(("key", "rank"), [("leader", None), ("valepaska", 3)])
def test_a_leavers_computer_going_out_first_ends_only_an_old_game(key, rank, revision):
    table = dealt(key, 3, first_out=True)
    hands = tuple(map(read_cards, ("3c", "3d", "8c 8d")))
    state = replace(table.state, hands=hands, stock=(), turn=0)
    table = after(replace(table, state=state, revision=revision), leaves(ANN))

    def goes_out(table, seat):
        draft = Draft(table, 0)
        draft.move(seat, Move("play", hands[seat], rank))
        while (prompts := draft.table.prompts) and prompts[0].wait is Wait.WINDOW:
            draft.move(prompts[0].seat, prompts[0].default)
        return draft.table

    table = goes_out(table, 0)
    assert table.is_open == (revision == 2)
    if table.is_open:
        assert record(goes_out(table, 1)) == [(3, LOST), (1, WON), (2, PLACED)]


def test_whoever_is_away_as_their_place_is_settled_is_rated_only_against_those_ahead():
    table = with_ann_out(4)
    away = replace(table.seats[1], presence=Presence.AWAY, missed=2)
    hands = put(table.state.hands, 1, read_cards("7d"))
    table = replace(table, seats=put(table.seats, 1, away), state=replace(table.state, hands=hands))
    table = after(table, do.ComputerMove(next_duty(table), Move("play", hands[1])))
    table = after(table, do.Attend(BOB), leaves(DAN))
    assert [one.away for one in public(table).outcomes] == [False, True, False, False]
    assert rivals(table)[:3] == [(1, 2, 3), (0,), (0, 1, 3)]
