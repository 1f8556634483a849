"""From round to round: burning out, re-entry, leaving and places."""

from dataclasses import replace

import pytest

from bot.engine.game import CONCLUDE, RESIGN, Prompt, Wait
from bot.engine.refusal import Refusal
from bot.engine.seats import put
from bot.games.burnout.state import DECLINE, DONE, DRAW, REENTER, Phase
from tests.games.burnout.positions import (
    ABOUT_TO_GO_OUT,
    COSTING,
    GAME,
    discard,
    play,
    position,
    scored,
    totals_of,
)


def third_burned(**options):
    return scored([5, 10, 50], [8, 30], **options)


def with_standing(state, seat, **changes):
    standing = replace(state.standings[seat], **changes)
    return replace(state, standings=put(state.standings, seat, standing))


def test_a_total_must_exceed_the_limit_to_burn():
    state = scored([10, 40, 45], [11, 7])
    assert (totals_of(state), state.offers) == ([10, 51, 52], (2,))
    assert totals_of(play(state, (2, REENTER))) == [10, 51, 51]


def test_one_survivor_takes_the_pot_and_nobody_reenters():
    state = scored([10, 40, 45], [12, 7])
    assert GAME.places(state) == (1, 2, 2)
    assert GAME.prompts(state, 60) == ()
    with pytest.raises(Refusal, match="game_over"):
        play(state, (2, REENTER))


def test_reentry_is_at_the_highest_surviving_total():
    assert totals_of(play(third_burned(), (2, REENTER))) == [5, 18, 18]
    both = play(scored([5, 10, 50, 45], [8, 30, 7]), (3, REENTER), (2, REENTER))
    assert totals_of(both) == [5, 18, 18, 18]


@pytest.mark.parametrize(("before", "fee"), [(0, 100), (1, 200), (2, 400)])
def test_fees_double_for_each_player_separately(before, fee):
    state = with_standing(scored([5, 10, 50, 45], [8, 30, 7]), 2, reentries=before)
    assert GAME.board(state).fee(2) == fee
    state = play(state, (2, REENTER), (3, REENTER))
    assert [GAME.paid(state, seat) for seat in range(4)] == [100, 100, 100 + fee, 200]
    assert GAME.board(state).fee(2) == 2 * fee
    assert sum(one.paid for one in state.standings) == 500 + fee


def test_a_stake_of_nothing_makes_reentry_free():
    assert GAME.paid(play(third_burned(stake=0), (2, REENTER)), 2) == 0


@pytest.mark.parametrize(("most", "used", "offers"), [(0, 0, ()), (1, 0, (2,)), (1, 1, ())])
def test_reentries_can_be_limited(most, used, offers):
    state = position(ABOUT_TO_GO_OUT, COSTING[8], COSTING[30], totals=[5, 10, 50], reentries=most)
    assert play(with_standing(state, 2, reentries=used), (0, discard("9♦"))).offers == offers


@pytest.mark.parametrize(("timer", "seconds"), [(0, 30), (60, 30), (600, 300)])
def test_the_waits_between_rounds(timer, seconds):
    assert GAME.prompts(third_burned(), timer) == (
        Prompt(0, Wait.WINDOW, DONE, 20),
        Prompt(1, Wait.WINDOW, DONE, 20),
        Prompt(2, Wait.WINDOW, DECLINE, seconds),
    )


def test_layouts_stay_on_show_until_all_have_answered():
    state = play(third_burned(), (0, DONE), (1, DONE))
    shown = [(one.seat, one.layout.penalty, one.total) for one in GAME.board(state).shown]
    assert shown == [(0, 0, 5), (1, 8, 18), (2, 30, 80)]
    board = GAME.board(play(state, (2, REENTER)))
    assert (board.round, board.turn, board.sizes, board.shown) == (2, 1, (10, 11, 10), ())


def test_declining_is_final():
    state = play(third_burned(), (2, DECLINE))
    assert GAME.still_in(state) == (0, 1)
    with pytest.raises(Refusal, match="no_offer"):
        play(state, (2, REENTER))
    assert GAME.board(play(state, (0, DONE), (1, DONE))).sizes == (10, 11, 0)


def test_a_start_that_falls_to_a_seat_that_is_out_passes_on():
    state = play(scored([5, 50, 10], [30, 8]), (1, DECLINE), (0, DONE), (2, DONE))
    assert state.turn == 2


@pytest.mark.parametrize(
    ("totals", "places"), [([50, 50, 50], (2, 1, 3)), ([48, 50, 50], (1, 1, 3))]
)
def test_if_everyone_burns_at_once_the_lowest_total_wins(totals, places):
    state = position(ABOUT_TO_GO_OUT, COSTING[7], COSTING[12], totals=totals)
    state = replace(state, stock=(), reshuffled=True)
    assert GAME.places(play(state, (0, discard("K♠")), (1, DRAW))) == places


def test_the_others_are_placed_by_how_long_they_lasted_and_then_by_total():
    state = position(ABOUT_TO_GO_OUT, COSTING[30], COSTING[12], "", totals=[50, 50, 50, 52])
    state = with_standing(replace(state, round=2), 3, out_in=1)
    assert GAME.places(play(state, (0, discard("9♦")))) == (1, 3, 2, 4)


def test_a_match_that_is_called_off_is_placed_by_totals():
    state = position(ABOUT_TO_GO_OUT, COSTING[7], COSTING[8], totals=[20, 5, 30])
    assert GAME.leaders(state) == (1,)
    assert GAME.places(play(state, (0, CONCLUDE))) == (2, 1, 3)


def test_a_leaver_drops_out_at_the_end_of_the_round_and_is_placed_last():
    state = play(position(ABOUT_TO_GO_OUT, COSTING[30], totals=[0, 50]), (0, RESIGN))
    assert GAME.still_in(state) == (0, 1)
    state = play(state, (0, discard("9♦")))
    assert (GAME.places(state), GAME.paid(state, 0)) == ((2, 1), 100)


def test_a_leaver_who_burns_is_offered_no_reentry():
    state = position(ABOUT_TO_GO_OUT, COSTING[30], COSTING[30], COSTING[7], totals=[0, 50, 50, 0])
    assert play(state, (1, RESIGN), (0, discard("9♦"))).offers == (2,)


def test_leaving_between_rounds_can_end_the_match():
    assert GAME.places(play(scored([0, 0], [7]), (0, RESIGN))) == (2, 1)


def test_leaving_during_an_offer_declines_it_and_keeps_the_place():
    assert play(third_burned(), (2, RESIGN)) == play(third_burned(), (2, DECLINE))


def test_leaving_changes_nothing_for_a_seat_whose_place_is_settled():
    out = play(third_burned(), (2, DECLINE), (0, DONE), (1, DONE))
    assert out.phase is Phase.DISCARD
    assert play(out, (2, RESIGN)) == out

    left = play(out, (0, RESIGN), (1, RESIGN))
    assert play(left, (0, RESIGN)) == left

    over = scored([10, 40, 45], [12, 7])
    assert play(over, (0, RESIGN)) == over


def test_only_a_survivor_past_half_the_limit_had_a_narrow_escape():
    assert GAME.highlights(scored([26, 40, 45], [12, 7]), 0) == {"escape": -25}
    assert not GAME.highlights(scored([25, 40, 45], [12, 7]), 0)
