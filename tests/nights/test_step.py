"""Seating and scoring, as the reducer has them."""

from dataclasses import replace
from datetime import datetime
from itertools import product
from random import Random
from zoneinfo import ZoneInfo

import pytest

from benchmarks.simulated_night import Person, SimulatedNight
from bot.engine.game import Level
from bot.engine.refusal import Refusal
from bot.games import GAMES
from bot.nights import codec
from bot.nights import commands as do
from bot.nights.following import LEAVERS_PAUSE
from bot.nights.night import MOST_PLAYERS, Attendance, Phase
from bot.nights.planning import check_room, planned, successor
from bot.nights.scoring import champions, standings
from bot.nights.seating import BREATH, LONGEST_WAIT, next_deal, opening_of, waiting
from bot.nights.sitting import Sitter, Sitting
from bot.nights.step import step

LEADER, EVERY_GAME = [GAMES["leader"]], list(GAMES.values())
HOUR, WEEK = 3600, 7 * 86_400


def told(night, *commands, now=0):
    for command in commands:
        night = step(night, command, now)
    return night


def night_of(people):
    joining = (do.Join(user, f"P{user}") for user in range(1, people + 1))
    return told(planned(1, 1, 1, 0, 60), do.Begin(0), *joining)


def playing(table, *users, game="leader", out=()):
    sitters = tuple(Sitter(user, holds_cards=user not in out) for user in users)
    return do.Follow(Sitting(table, table, game, sitters))


def finished(table, places, game="leader", **marked):
    """`places` is by user. `marked` names the users who `left` or are `away`."""
    sitters = (
        Sitter(user, False, place=place, counted=True, **{k: user in v for k, v in marked.items()})
        for user, place in places.items()
    )
    return do.Follow(Sitting(table, table, game, tuple(sitters), is_open=False))


def points(night):
    return [player.points for player in night.players]


def deal_all(night, games, now):
    tables = []
    while (deal := next_deal(night, games, now, True)) and deal.at <= now:
        tables.append([player.user for player in deal.players])
        night = told(night, playing(night.last_table + 1, *tables[-1], game=deal.game.key), now=now)
    return night, tables


@pytest.mark.parametrize(
    ("places", "marked", "expected"),
    [
        ((1, 2, 3, 4), {}, [10, 7, 3, 0]),
        ((1, 2), {}, [10, 0]),
        ((1, 2, 3, 4, 5), {}, [10, 8, 5, 2, 0]),
        ((1, 2, 2, 4), {}, [10, 5, 5, 0]),
        ((1, 1), {}, [5, 5]),
        ((2, 3), {}, [10, 0]),  # A computer came first.
        ((1, 2, 3), {"left": (2, 3)}, [10, 0, 0]),
        ((1, 2, 3), {"away": (1,)}, [0, 10, 5]),
    ],
)
def test_points(places, marked, expected):
    night = told(night_of(len(places)), finished(1, dict(enumerate(places, 1)), **marked))
    assert points(night) == expected


def test_every_size_of_table_is_worth_the_same():
    for size in range(2, 7):
        places = {user: user for user in range(1, size + 1)}
        assert sum(points(told(night_of(size), finished(1, places)))) == 5 * size


def test_ties_go_to_more_first_places_and_then_to_fewer_games():
    records = [(20, 1, 2), (20, 2, 5), (20, 2, 4), (21, 0, 9), (20, 1, 2), (0, 0, 0)]
    night = night_of(len(records))
    for user, (score, firsts, games) in enumerate(records, 1):
        night = night.with_player(user, points=score, firsts=firsts, games=games)
    placed = [(place, one.user) for place, one in standings(night)]
    assert placed == [(1, 4), (2, 3), (3, 2), (4, 1), (4, 5)]
    assert [one.user for one in champions(told(night, do.Depart(4)))] == [3]
    assert not champions(night_of(3))


def test_any_number_is_split_evenly_with_nobody_left_over():
    for game, people in product(EVERY_GAME, (*range(2, 32), MOST_PLAYERS)):
        full = people >= game.seats[-1]
        night, tables = deal_all(night_of(people), [game], BREATH if full else LONGEST_WAIT)
        sizes = list(map(len, tables))
        assert sum(sizes) == people and not waiting(night)
        assert max(sizes) - min(sizes) <= 1 and len(sizes) == -(-people // game.seats[-1])


def test_the_opening_rush_is_seated_together_but_nobody_waits_long_for_it():
    night, due = night_of(0), []
    for user in range(1, 8):
        night = step(night, do.Join(user, f"P{user}"), now := 3 * user)
        due.append((deal := next_deal(night, LEADER, now, False)) and deal.at)
    assert due[4:] == [15 + BREATH, 18 + BREATH, 6 + LONGEST_WAIT]
    assert sorted(map(len, deal_all(night, LEADER, due[-1])[1])) == [3, 4]


def test_computers_only_make_up_the_least_that_a_game_needs():
    for game, people in product(EVERY_GAME, (2, 3, 4)):
        deal = next_deal(night := night_of(people), [game], 0, False)
        assert len(opening_of(night, deal, 9, "salt").computers) == max(0, game.seats[0] - people)
    assert next_deal(night_of(1), EVERY_GAME, HOUR / 2, False) is None


def test_the_wait_is_short_and_shorter_if_nobody_is_about_to_finish():
    night = told(night_of(5), playing(1, 1, 2, 3, 4, 5))
    night = told(night, playing(1, 1, 2, 3, 4, 5, out=(1,)), now=100)
    assert next_deal(night, LEADER, 100, True) is None
    night = told(night, playing(1, 1, 2, 3, 4, 5, out=(1, 2)), now=103)
    assert next_deal(night, LEADER, 103, True).at == 100 + LONGEST_WAIT
    assert next_deal(night, LEADER, 103, False).at == 103 + BREATH


def test_new_company_is_preferred():
    night, (one, other) = deal_all(night_of(8), LEADER, BREATH)
    for table, users in enumerate((one, other), 1):
        night = told(night, finished(table, dict.fromkeys(users, 1)), now=60)
    _, tables = deal_all(night, LEADER, 60)
    assert [len(set(table) & set(one)) for table in tables] == [2, 2]


def test_the_games_take_turns():
    night, played = night_of(3), []
    for table in range(1, 8):
        played.append(next_deal(night, EVERY_GAME, table * 100, False).game.key)
        night = told(night, finished(table, {1: 1, 2: 2, 3: 3}, played[-1]), now=table * 100)
    assert played == [*GAMES, *GAMES, "leader"]


def test_a_leaver_waits_for_the_game_that_they_left_and_then_some():
    left = Sitting(1, 1, "leader", (Sitter(1, False, left=True), Sitter(2), Sitter(3)))
    night = told(night_of(4), playing(1, 1, 2, 3), do.Follow(left), now=10)
    assert night.player(1).attendance is Attendance.BREAK
    night = told(night, do.Leave(1), do.Join(1, "P1"), now=11)
    assert [one.user for one in waiting(night)] == [4]
    night = told(night, finished(1, {1: 3, 2: 1, 3: 2}, left=(1,)), now=30)
    assert deal_all(night, LEADER, 50)[1] == [[4, 2, 3]]
    assert night.player(1).free_since == 10 + LEAVERS_PAUSE


def test_coming_back_after_a_computer_has_played_the_hand_out_earns_nothing():
    out = Sitting(1, 1, "leader", (Sitter(1, False, away=True), Sitter(2), Sitter(3)))
    night = told(night_of(3), playing(1, 1, 2, 3), do.Follow(out))
    assert night.player(1).attendance is Attendance.AWAY
    night = told(night, do.Attend(1), finished(1, {1: 1, 2: 2, 3: 3}))
    assert points(night) == [0, 10, 5] and night.player(1).attendance is Attendance.IN


def test_forgetting_somebody_changes_nobody_elses_points():
    night = told(night_of(4), playing(1, 1, 2, 3, 4, out=(1,)), do.Forget(1))
    night = told(night, finished(1, {1: 1, 2: 2, 3: 3, 4: 4}))
    assert points(night) == [7, 3, 0] and night.host is None


def test_the_limits():
    full = night_of(MOST_PLAYERS)
    with pytest.raises(Refusal, match="night_full"):
        told(full, do.Join(999, "Late"))
    assert told(full, do.TakeBreak(1), do.Join(1, "P1"), do.Leave(2), do.Join(999, "Late"))
    for minutes in (9, 241):
        with pytest.raises(Refusal, match="bad_minutes"):
            planned(1, 1, 1, 0, minutes)
    ten = [planned(1, channel, 2, HOUR, 60) for channel in range(10)]
    check_room(planned(1, 99, 1, 0, 60), ten, now=0, by_admin=False)
    with pytest.raises(Refusal, match="too_many_nights"):
        check_room(planned(1, 99, 1, HOUR, 60), ten, now=0, by_admin=False)


def test_two_nights_never_share_a_channel_in_any_week():
    weekly = planned(1, 1, 1, HOUR, 60, weekly=True)
    for at in (HOUR / 2, 30 * WEEK + HOUR):
        for one, other in ((planned(1, 1, 1, at, 60), weekly), (weekly, planned(1, 1, 1, at, 60))):
            with pytest.raises(Refusal, match="night_clash"):
                check_room(one, [other], now=0, by_admin=False)
    check_room(planned(1, 1, 1, 30 * WEEK + 2 * HOUR, 60), [weekly], now=0, by_admin=False)


def test_a_weekly_night_keeps_its_hour_and_passes_over_the_weeks_that_are_gone():
    def friday(month, day):
        return datetime(2027, month, day, 20, tzinfo=ZoneInfo("Europe/Helsinki")).timestamp()

    night = planned(1, 1, 1, friday(3, 26), 90, "leader", True, "Europe/Helsinki")
    over = told(night, do.Begin(0), do.Join(1, "P1"), do.End(), now=night.starts_at + 60)
    again = replace(night, starts_at=friday(4, 2), ends_at=friday(4, 2) + 90 * 60)
    assert over.phase is Phase.OVER and successor(over, over.ends_at) == again
    assert successor(over, friday(4, 16) + 44 * 60).starts_at == friday(4, 16)
    assert successor(over, friday(4, 16) + 46 * 60).starts_at == friday(4, 23)
    assert successor(told(night, do.End()), 0) is None


@pytest.mark.parametrize("seed", range(6))
def test_what_holds_all_through_any_night(seed):
    """Real games, among people who come, go, quit and fall asleep."""
    random = Random(seed)
    people = [
        Person(
            Level.EASY,
            random.choice((2, 5, 5, 9, 40)),
            quits=random.random() < 0.3,
            visits=(
                (random.uniform(0, 60), random.uniform(200, 900)),
                (random.uniform(0, 600), 1e9),
            ),
        )
        for _ in range(random.randint(4, 12))
    ]
    simulated, heard = SimulatedNight(people, seed, minutes=10), set()
    while (before := simulated.night).is_open:
        simulated.advance()
        if (night := simulated.night) is before:
            continue
        holding = [user for one in night.sittings for user in one.holding]
        assert len(holding) == len(set(holding))
        assert all(len(one.sitters) >= 2 for one in night.sittings)
        assert all(
            night.player(one.user).points >= one.points for one in before.players if one.games
        )
        assert all(one.firsts * 5 <= one.points <= one.games * 10 for one in night.players)
        assert night.deals == before.deals or simulated.now < night.ends_at
        assert codec.load(codec.dump(night)) == night
        ready = [one.free_since for one in waiting(night)][1:2]
        assert night.phase is not Phase.ON or all(simulated.now <= at + 20 for at in ready)
        # Hearing again of a table, be it in play or long counted, changes nothing.
        heard |= {one.table for one in night.sittings}
        for sitting in night.sittings:
            assert told(night, do.Follow(sitting), now=simulated.now) == night
        for table in heard - {one.table for one in night.sittings} if night.is_open else ():
            assert told(night, finished(table, {1: 1, 2: 2})) == night
    assert night.finished and simulated.now <= 15 * 60
