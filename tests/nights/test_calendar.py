"""When nights fall: room for a plan, the weeks that follow, and a season's month."""

from dataclasses import replace

import pytest

from bot.durations import HOUR, WEEK
from bot.engine.refusal import Refusal
from bot.nights import commands as do
from bot.nights.night import Pace, Phase
from bot.nights.planning import check_room, planned, successor
from bot.nights.step import step
from bot.nights.weeks import Weekly, next_coming, season_of, weekly_of
from tests.nights.test_times import NOW, ZONE, at


def test_a_nights_length_and_a_servers_plans_have_limits():
    for minutes in (9, 241):
        with pytest.raises(Refusal, match="bad_minutes"):
            planned(1, 1, 1, 0, minutes)
    ten = [planned(1, channel, 2, HOUR, 60) for channel in range(10)]
    check_room(planned(1, 99, 1, 0, 60), ten, now=0, by_admin=False)
    check_room(planned(1, 99, 1, HOUR, 60), ten, now=0, by_admin=True)
    with pytest.raises(Refusal, match="too_many_nights"):
        check_room(planned(1, 99, 1, HOUR, 60), ten, now=0, by_admin=False)


def test_a_members_nights_never_overlap():
    running = step(planned(1, 1, 1, 0, 60), do.Begin(0), 0)
    with pytest.raises(Refusal, match="hosting_already"):
        check_room(planned(1, 2, 1, 60, 60), [running], now=15, by_admin=False)
    check_room(planned(1, 2, 1, HOUR, 60), [running], now=15, by_admin=False)


def test_two_nights_never_share_a_channel_in_any_week():
    weekly = planned(1, 1, 1, HOUR, 60, weekly=True)
    for start in (HOUR / 2, 30 * WEEK + HOUR):
        once = planned(1, 1, 1, start, 60)
        for one, other in ((once, weekly), (weekly, once)):
            with pytest.raises(Refusal, match="night_clash"):
                check_room(one, [other], now=0, by_admin=False)
    check_room(planned(1, 1, 1, 30 * WEEK + 2 * HOUR, 60), [weekly], now=0, by_admin=False)


def test_a_weekly_night_keeps_its_hour_and_passes_over_the_weeks_that_are_gone():
    def friday(month, day):
        return at(f"2027-{month:02}-{day:02} 20:00")

    night = planned(1, 1, 1, friday(3, 26), 90, pace=Pace.RELAXED, weekly=True, zone=ZONE)
    over = step(step(night, do.Begin(0), night.starts_at), do.End(), night.starts_at + 60)
    again = replace(night, starts_at=friday(4, 2), ends_at=friday(4, 2) + 90 * 60)
    assert over.phase is Phase.OVER and successor(over, over.ends_at) == again
    assert successor(over, friday(4, 16) + 44 * 60).starts_at == friday(4, 16)
    assert successor(over, friday(4, 16) + 46 * 60).starts_at == friday(4, 23)
    assert successor(step(night, do.End(), 0), 0) is None


def test_a_skipped_hour_moves_only_that_week():
    weekly = weekly_of(before := at("2027-03-21 03:30"), ZONE)
    assert weekly == Weekly(6, 210)
    assert (moved := next_coming(weekly, before, ZONE)) == at("2027-03-28 04:30")
    assert next_coming(weekly, moved, ZONE) == at("2027-04-04 03:30")


def test_an_hour_that_comes_twice_is_taken_once():
    first = next_coming(Weekly(6, 210), at("2027-10-30 12:00"), ZONE)
    assert first == at("2027-10-31 02:30") + 3600
    for after in (first, first + 2400):
        assert next_coming(Weekly(6, 210), after, ZONE) == at("2027-11-07 03:30")


def test_a_weekly_night_keeps_the_clock_of_a_zone_that_is_set_later():
    weekly = weekly_of(at("2027-03-19 22:00"), None)
    assert (first := next_coming(weekly, NOW, ZONE)) == at("2027-03-26 20:00")
    assert next_coming(weekly, first, ZONE) == at("2027-04-02 20:00")


def test_a_season_is_the_servers_own_month():
    midnight = at("2027-04-01 00:30")
    assert (season_of(midnight, ZONE), season_of(midnight, None)) == ("2027-04", "2027-03")
