"""The night's reducer: seating, points, and the clock."""

from dataclasses import replace
from itertools import chain, combinations
from random import Random

import pytest

from benchmarks.nights import coming_and_going
from benchmarks.simulated_night import Person, SimulatedNight, Trick
from bot.durations import HOUR, WEEK
from bot.engine.game import Level
from bot.engine.refusal import Refusal
from bot.nights import commands as do
from bot.nights import rounds, store
from bot.nights.games import RESULT_SECONDS
from bot.nights.night import MOST_PLAYERS, Attendance, Forfeit, GameNews, Phase, Seated
from bot.nights.planning import planned
from bot.nights.scoring import as_it_stands, champions, points_for, standings
from bot.nights.seating import new_company, split
from bot.nights.step import step


class Evening:
    """A night of people numbered from 1, whose first round has just begun."""

    def __init__(self, people, minutes=60):
        self.night, self.now = planned(1, 1, 1, 0, minutes), 0
        self.tell(do.Begin(0), *(do.Join(user, f"P{user}") for user in range(1, people + 1)))
        self.wait(rounds.GATHERING)

    def tell(self, *commands):
        for command in commands:
            self.night = step(self.night, command, self.now)

    def wait(self, seconds):
        self.now += seconds
        self.tell(do.Lapse())

    @property
    def tables(self):
        return [sorted(match.members) for match in self.night.seated]

    @property
    def points(self):
        return {one.user: one.points for one in self.night.players}

    def deal(self, user):
        match = self.night.match_of(user)
        assert match in rounds.due_matches(self.night, self.now)
        seats = tuple(map(Seated, match.members))
        self.tell(do.Follow(GameNews(self.night.last_table + 1, match.number, 1, "leader", seats)))

    def end(self, *order, forfeits=None, counts=True, moved=True):
        """Ends a game with these users first, and the others after them by number."""
        game = self.night.match_of(order[0]).game
        order = [
            *order,
            *sorted({one.user for one in game.seats} - {*order}, key=lambda user: user or 0),
        ]

        def placed(one):
            forfeit = (forfeits or {}).get(one.user)
            place = order.index(one.user) + 1
            return Seated(one.user, forfeit, bool(forfeit), place, moved=moved and not forfeit)

        news = replace(game, seats=tuple(map(placed, game.seats)), is_open=False, counts=counts)
        self.tell(do.Follow(news), do.Lapse())
        return news

    def play(self, *order, **how):
        self.deal(order[0])
        news = self.end(*order, **how)
        self.wait(RESULT_SECONDS)
        return news

    def ring(self):
        """Goes on to the first deal of the next round."""
        self.wait(self.night.round.bell - self.now)
        if self.night.is_open:
            self.wait(rounds.BEFORE_THE_FINAL)

    def play_round(self):
        """At each table the lowest number wins."""
        for table in self.tables:
            self.play(*table)
        self.ring()


@pytest.mark.parametrize(
    ("people", "sizes"),
    [(2, [2]), (5, [5]), (6, [3, 3]), (7, [4, 3]), (11, [4, 4, 3]), (200, [5] * 40)],
)
def test_tables_are_as_few_and_as_even_as_can_be(people, sizes):
    assert [len(table) for table in split(range(people), 5)] == sizes
    assert [len(table) for table in Evening(people).tables] == sizes


@pytest.mark.parametrize("seed", range(5))
def test_a_new_round_repeats_no_pair_where_it_need_not(seed):
    random, users = Random(seed), list(range(25))
    first = new_company(users, 5, [], random)
    second = new_company(users, 5, first, random)
    pairs = [pair for table in (*first, *second) for pair in combinations(sorted(table), 2)]
    assert len(pairs) - len(set(pairs)) <= 1 and sorted(chain(*second)) == users


def test_points_are_the_share_of_others_beaten():
    def table(*places):
        return [points_for(one, places[:at] + places[at + 1 :]) for at, one in enumerate(places)]

    assert table(1, 2, 3, 4) == [10, 7, 3, 0] and table(1, 1, 3) == [8, 8, 0]
    assert [sum(table(*range(size))) / size for size in range(2, 6)] == [5] * 4


def test_a_round_is_worth_the_same_however_many_games_it_had():
    evening = Evening(8)
    quick, slow = evening.tables
    for _ in range(5):
        evening.play(*quick)
    evening.play(*slow)
    assert set(evening.points.values()) == {0}
    evening.ring()
    assert [evening.points[user] for user in (*quick, *slow)] == [10, 7, 3, 0] * 2


def test_the_final_counts_double_and_its_top_table_takes_the_top_places():
    evening = Evening(7, minutes=30)
    evening.play_round()
    evening.play_round()
    before, ranked = evening.points, [one.user for _, one in standings(evening.night)]
    top, _ = evening.night.seated
    assert evening.night.round.is_final and top.is_top and set(top.members) == set(ranked[:4])

    evening.play(*ranked[:4])
    evening.play(*ranked[4:])
    evening.ring()

    gains = [evening.points[user] - before[user] for user in ranked]
    assert evening.night.phase is Phase.OVER and gains == [20, 14, 6, 0, 20, 10, 0]
    assert evening.points[ranked[4]] > evening.points[ranked[3]]
    assert [one.user for _, one in standings(evening.night)] == ranked


def test_a_tie_goes_to_the_final_and_then_to_the_share_of_game_points():
    evening = Evening(2, minutes=30)
    for winner in (1, 1, 2):
        evening.play(winner)
        evening.ring()
    assert evening.points == {1: 20, 2: 20} and [one.user for one in champions(evening.night)] == [
        2
    ]

    level = [replace(one, final_points=0) for one in evening.night.players]
    assert [one.user for one in champions(replace(evening.night, players=level))] == [1]


@pytest.mark.parametrize("forfeit", [Forfeit.LEFT, Forfeit.AWAY])
def test_a_forfeit_is_worth_nothing_and_who_never_moved_has_no_place(forfeit):
    evening = Evening(3, minutes=10)
    evening.deal(1)
    evening.end(1, 2, 3, forfeits={1: forfeit})
    gains = [(one.user, one.points, one.forfeit) for one in evening.night.matches[0].gains]
    assert gains == [(2, 10, None), (3, 5, None), (1, 0, forfeit)]
    evening.ring()
    assert [one.user for _, one in standings(evening.night)] == [2, 3]


def test_a_game_that_ends_before_everybody_has_had_a_turn_is_dealt_again():
    evening = Evening(3)
    evening.play(1, counts=False)
    assert not evening.night.finished and not evening.night.matches[0].scores
    evening.deal(1)


@pytest.mark.parametrize("people", [2, 6])
def test_a_break_that_breaks_the_table_up_loses_the_round(people):
    evening = Evening(people)
    leader, *others = evening.tables[0]
    evening.deal(leader)
    evening.end(leader)
    evening.tell(do.TakeBreak(leader))
    evening.wait(RESULT_SECONDS)
    evening.ring()
    assert evening.points[leader] == 0 and evening.points[others[0]] == 10


def test_a_skipped_game_is_worth_nothing_and_a_break_is_no_fresh_start():
    evening = Evening(9)
    table = evening.tables[0]
    evening.play(*table)
    evening.tell(do.TakeBreak(table[-1]), do.TakeBreak(evening.tables[1][0]))
    evening.play(*table[:-1])
    assert evening.night.matches[0].gains[-1].forfeit is Forfeit.SKIPPED
    evening.tell(do.Join(table[-1], "Back"))
    assert evening.tables[0] == table


def test_a_latecomer_sits_in_at_the_smallest_table_with_a_seat():
    evening = Evening(7)
    evening.tell(do.Join(8, "Late"))
    assert [len(table) for table in evening.tables] == [4, 4] and 8 in evening.tables[1]


def test_full_tables_end_the_round_for_a_latecomer_but_not_twice_running():
    evening = Evening(5)
    evening.deal(1)
    evening.tell(do.Join(6, "Late"))
    evening.wait(rounds.GATHERING)
    evening.end(1)
    evening.wait(RESULT_SECONDS)
    assert evening.night.round.number == 2 and [len(one) for one in evening.tables] == [3, 3]

    evening.tell(*(do.Join(user, "Later") for user in range(7, 12)))
    evening.wait(60)
    assert rounds.waiting(evening.night) == [11] and not evening.night.round.ended_early


def test_three_latecomers_get_a_table_of_their_own():
    evening = Evening(10)
    evening.tell(*(do.Join(user, "Late") for user in (11, 12, 13)))
    assert evening.tables[2] == [11, 12, 13] and not evening.night.round.ended_early


def test_two_who_are_left_at_a_table_join_the_others():
    evening = Evening(6)
    evening.tell(do.Leave(gone := evening.tables[0][0]))
    assert evening.tables == [[user for user in range(1, 7) if user != gone]]


def test_no_game_is_dealt_near_the_bell_and_only_a_table_that_others_wait_for_is_cut():
    one, several = Evening(4), Evening(7)
    bell = one.night.round.bell
    assert bell == pytest.approx(600, abs=15)
    assert list(rounds.due_matches(one.night, bell - 91))
    assert not list(rounds.due_matches(one.night, bell - 90))
    assert rounds.cut_at(several.night, several.night.round) == bell + 60
    assert rounds.cut_at(one.night, one.night.round) > HOUR


def test_downtime_is_given_back_up_to_half_the_night():
    night = Evening(4).night
    later = rounds.give_back(night, 1000)
    assert (later.ends_at, later.round.bell) == (HOUR + 1000, night.round.bell + 1000)
    assert rounds.give_back(later, WEEK).ends_at == 1.5 * HOUR


def test_only_a_tap_near_the_start_deals_somebody_in():
    night = planned(1, 1, 1, HOUR, 60)
    for user, at in ((1, 0), (2, HOUR - 901), (3, HOUR - 900), (4, HOUR - 5)):
        night = step(night, do.Join(user, ""), at)
    night = step(step(night, do.Begin(0), HOUR), do.Join(2, ""), HOUR + 50)
    night = step(night, do.Lapse(), HOUR + 65)
    assert sorted(night.matches[0].members) == [2, 3, 4] and night.round.called == (3,)
    assert night.those(Attendance.SIGNED_UP) == [1]


def test_the_same_news_counts_once():
    evening = Evening(3)
    news = evening.play(1)
    before = evening.night
    evening.tell(do.Follow(news), do.Follow(replace(news, is_open=True)))
    assert evening.night == before


def test_forgetting_somebody_changes_nobodys_points():
    kept, forgotten = Evening(4), Evening(4)
    for evening in (kept, forgotten):
        evening.tell(do.Join(10**17, "Zed"))
        evening.play(1, 10**17)
        evening.ring()
        evening.play(2, 10**17)
        evening.deal(1)
    forgotten.tell(do.Forget(10**17))
    assert str(10**17) not in str(forgotten.night) and "Zed" not in str(forgotten.night)
    for evening in (kept, forgotten):
        evening.end(1, counts=False)
        evening.ring()
    assert forgotten.points == {user: kept.points[user] for user in range(1, 5)}


@pytest.mark.parametrize("seed", range(6))
def test_any_night_seats_nobody_twice_ends_in_time_and_survives_storage(seed):
    """Real games, among people who come, go, quit and fall asleep."""
    random = Random(seed)
    people = [
        replace(
            one,
            level=Level.EASY,
            seconds=random.choice((5, 5, 9, 40)),
            trick=random.choice((None, None, *Trick)),
        )
        for one in coming_and_going(random.randint(4, 12), random)
    ]
    simulated, before = SimulatedNight(people, seed), None
    while (night := simulated.night).is_open:
        if night != before:
            seated = [one.user for game in night.in_play for one in game.seats]
            assert len(seated) == len(set(seated))
            assert store.load(0, store.dump(night)) == night
        before = night
        simulated.advance()
    assert champions(night) and simulated.now < HOUR + 600
    assert not simulated.measures.needless_pairs


def test_somebody_who_lets_the_computer_play_has_no_place():
    night = SimulatedNight([Person(seconds=99), Person(Level.EASY), Person(Level.EASY)], 0).run()
    assert sorted(one.user for _, one in standings(night)) == [2, 3]


def test_a_full_night_takes_nobody_until_somebody_leaves():
    full = Evening(MOST_PLAYERS)
    with pytest.raises(Refusal, match="night_full"):
        full.tell(do.Join(999, "Late"))
    full.tell(do.TakeBreak(1), do.Join(1, "P1"), do.Leave(2), do.Join(999, "Late"))


def leader_on_a_break(people):
    evening = Evening(people)
    evening.play(1)
    evening.play(2)
    evening.deal(1)
    evening.end(1)
    evening.tell(*map(do.TakeBreak, {*range(1, people + 1)} - {2}))
    evening.wait(RESULT_SECONDS)
    return evening


@pytest.mark.parametrize(("away", "sums"), [(30, [20, 10]), (250, [20, 30])])
def test_a_break_costs_only_the_games_that_are_missed(away, sums):
    evening = leader_on_a_break(2)
    evening.wait(away)
    evening.tell(do.Join(1, "Back"))
    (match,) = evening.night.matches
    assert evening.tables == [[1, 2]]
    assert [one.points for one in sorted(match.scores, key=lambda one: one.user)] == sums


def test_a_night_that_ends_as_people_leave_keeps_its_leader():
    evening = leader_on_a_break(3)
    evening.tell(do.End())
    assert [one.user for one in champions(evening.night)] == [1]


def test_a_finalist_who_is_left_alone_keeps_the_top_tables_result():
    evening = Evening(7, minutes=30)
    evening.play_round()
    evening.play_round()
    stays, *others = evening.tables[0]
    evening.deal(stays)
    evening.end(stays)
    evening.tell(*map(do.TakeBreak, others))
    evening.wait(RESULT_SECONDS)
    for _ in range(3):
        evening.play(*(one for one in evening.tables[0] if one != stays))
    assert standings(as_it_stands(evening.night))[0][1].user == stays
    evening.ring()
    assert evening.night.player(stays).final_points == 20


def test_striking_takes_the_round_in_play_too():
    evening = Evening(3)
    evening.play(1, 2, 3)
    evening.tell(do.Strike(1))
    evening.play(2, 3, 1)
    evening.ring()
    assert evening.points == {1: 0, 2: 10, 3: 5}
