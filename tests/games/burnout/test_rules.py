"""One round: the deal, turns, arranging and going out."""

from collections import Counter
from dataclasses import replace
from itertools import chain

import pytest
from pydantic import ValidationError

from bot.engine.cards import JOKER, card_names, pack
from bot.engine.chance import Chance
from bot.engine.game import Lineup, Move, Prompt, Wait
from bot.engine.notation import read_cards
from bot.engine.refusal import Refusal
from bot.games.burnout.state import BEST, DONE, DRAW, REENTER, Phase, Rules
from tests.games.burnout.positions import (
    ABOUT_TO_GO_OUT,
    CHANCE,
    COSTING,
    GAME,
    arrange,
    discard,
    play,
    position,
    totals_of,
)

GOING_OUT_GROUPS = "5♣ 6♣ 7♣ | 7♣ 7♦ 7♥ | 10♠ J♠ Q♠ K♠"


def table(**options):
    return position(ABOUT_TO_GO_OUT, COSTING[7], COSTING[12], **options)


def refusal_of(state, seat, move):
    with pytest.raises(Refusal) as caught:
        play(state, (seat, move))
    return caught.value.reason


def lying(state, seat):
    layout = GAME.view(state, seat).layout
    return " | ".join(map(card_names, layout.groups)), card_names(layout.loose)


@pytest.mark.parametrize("seats", GAME.seats)
def test_the_deal(seats):
    for seed in range(50):
        state, _ = GAME.deal(Rules(), Lineup(seats, dealer=0), Chance.mix(str(seed), ""))
        assert GAME.board(state).sizes == (10, 11, *[10] * (seats - 2))
        assert GAME.prompts(state, 60) == (Prompt(1, Wait.TURN),)
        assert state.turned != JOKER
        in_play = [*chain(*state.hands), *state.stock]
        assert Counter([*in_play, state.turned]) == Counter(pack(decks=2, jokers=2))
        assert sum(map(GAME.board(state).melding.is_wild, in_play)) == 7 + 2


@pytest.mark.parametrize("limit", [20, 502])
def test_the_limit_has_bounds(limit):
    with pytest.raises(ValidationError):
        Rules(limit=limit)


def test_defaults_and_the_quick_preset():
    assert (Rules().limit, Rules().stake, Rules().reentries) == (51, 100, None)
    assert Rules(**GAME.presets["quick"]) == Rules(auto_draw=True, limit=31)


def test_a_turn_is_a_draw_from_the_stock_and_then_a_discard():
    state = play(table(), (0, discard("5♣")))
    assert GAME.prompts(state, 60) == (Prompt(1, Wait.FORCED, DRAW),)
    assert refusal_of(state, 1, discard("7♠")) == "draw_first"

    drawn = play(state, (1, DRAW))
    assert Counter(drawn.hands[1]) == Counter([*state.hands[1], state.stock[0]])
    assert [GAME.view(drawn, seat).drawn for seat in range(3)] == [None, state.stock[0], None]
    assert GAME.moment(drawn).turn == GAME.moment(state).turn
    assert card_names(play(drawn, (1, discard("A♣"))).discards) == "5♣ A♣"


def test_auto_draw():
    state = play(table(auto_draw=True), (0, discard("5♣")))
    assert (state.turn, state.phase, len(state.hands[1])) == (1, Phase.DISCARD, 11)


@pytest.mark.parametrize(
    ("seat", "move", "reason"),
    [
        (0, DRAW, "must_discard"),
        (1, DRAW, "not_your_turn"),
        (1, discard("7♠"), "not_your_turn"),
        (0, discard("2♥"), "not_held"),
        (0, discard("5♣ 6♣"), "one_card"),
        (0, discard(""), "one_card"),
        (0, arrange("5♣ 6♣ 7♣ | 5♣"), "not_held"),
        (0, DONE, "not_awaited"),
        (0, REENTER, "no_offer"),
        (0, Move("doubt"), "no_such_move"),
        (0, Move("draw", read_cards("5♣")), "no_such_move"),
        (0, Move("discard", read_cards("5♣"), rank=5), "no_such_move"),
    ],
)
def test_refusals(seat, move, reason):
    assert refusal_of(table(), seat, move) == reason


def test_going_out_is_automatic():
    state, events = GAME.apply(table(), 0, discard("9♦"), CHANCE)
    assert [event.kind for event in events] == ["discarded", "went_out"]
    assert totals_of(state) == [0, 7, 12]
    assert refusal_of(state, 1, DRAW) == refusal_of(state, 1, BEST) == "round_over"


def test_ten_cards_in_melds_go_out_only_on_their_owners_discard():
    melded = "5♥ 4♠ 4♣ 8♥ 9♣ 9♦ 9♠ J♦ Q♦ K♦"
    state = play(position(ABOUT_TO_GO_OUT, melded), (0, discard("5♣")), (1, DRAW))
    assert state.phase is Phase.DISCARD
    assert play(state, (1, Move("discard", (state.drawn,)))).phase is Phase.SHOW


@pytest.mark.parametrize(("distinct_suits", "penalty"), [(False, 2), (True, 26)])
def test_distinct_suits(distinct_suits, penalty):
    hand = "8♣ 8♣ 8♥ 5♦ 6♦ 7♦ J♠ Q♠ K♠ 2♥"
    state = position(ABOUT_TO_GO_OUT, hand, distinct_suits=distinct_suits)
    assert totals_of(play(state, (0, discard("9♦")))) == [0, penalty]


def test_the_layout_is_what_is_scored():
    state = position(ABOUT_TO_GO_OUT, "7♣ 8♣ 9♣ K♦ K♥ K♠ 2♦ 2♥ 2♠ 2♠")
    out_of_turn = (1, arrange("9♣ 7♣ 8♣ | K♦ K♥ K♠ | 2♦ 2♥ 2♠"))
    assert totals_of(play(state, out_of_turn, (0, discard("9♦")))) == [0, 24 + 2]


def test_a_hand_that_does_not_lie_in_melds_does_not_go_out():
    state = play(table(), (0, arrange("5♣ 6♣ 7♣")), (0, discard("9♦")))
    assert (state.phase, state.turn) == (Phase.DRAW, 1)


def test_an_owners_layout_stands_until_they_ask_for_best():
    state = replace(table(), stock=read_cards("8♥"))
    state = play(state, (1, arrange("8♣ 8♦ 8♠")), (0, discard("5♣")), (1, DRAW))
    assert lying(state, 1) == ("8♣ 8♦ 8♠", "A♣ A♥ 2♣ 3♣ 7♠ 8♥ Q♥ K♥")
    assert lying(play(state, (1, BEST)), 1)[1] == "7♠"


def test_the_bot_arranges_again_in_the_next_round():
    state = play(table(limit=101), (1, arrange("8♣ 8♦ 8♠")), (0, discard("9♦")))
    assert not GAME.view(state, 1).automatic
    assert GAME.view(play(state, (0, DONE), (1, DONE), (2, DONE)), 1).automatic


def test_arranging_changes_nothing_that_others_see():
    before = table()
    after, events = GAME.apply(before, 1, arrange("8♣ 8♦ 8♠"), CHANCE)
    assert not events
    assert GAME.moment(after) == GAME.moment(before)
    assert GAME.view(after, 0) == GAME.view(before, 0)


@pytest.mark.parametrize(
    ("groups", "card", "left"),
    [
        ("5♣ 6♣ 7♣", "7♣", "5♣ 6♣ 7♣"),
        ("10♠ J♠ 9♦ Q♠", "9♦", "10♠ J♠ Q♠"),
        ("10♠ J♠ Q♠ K♠", "J♠", "10♠ Q♠ K♠"),
        ("9♦ | 5♣ 6♣", "9♦", "5♣ 6♣"),
        ("5♣ 6♣ 7♣ | 7♣ 9♦", "7♣", "5♣ 6♣ 7♣ | 9♦"),
        ("7♣ 9♦ | 5♣ 6♣ 7♣", "7♣", "9♦ | 5♣ 6♣ 7♣"),
        ("5♣ 6♣ 7♣ 7♣", "7♣", "5♣ 6♣ 7♣"),
    ],
)
def test_a_discard_takes_a_loose_copy_first_and_a_group_closes_up(groups, card, left):
    assert lying(play(table(), (0, arrange(groups)), (0, discard(card))), 0)[0] == left


def test_strict_never_arranges_for_a_person():
    state = table(arranging="strict", computers=(2,))
    assert lying(state, 1)[0] == ""
    assert refusal_of(state, 1, BEST) == "strict"
    assert GAME.view(state, 2).layout.penalty == 12


def test_strict_gives_those_who_must_score_time_to_arrange_unseen():
    state = table(arranging="strict", limit=101)
    state = play(state, (0, arrange(GOING_OUT_GROUPS)), (0, discard("9♦")))
    assert GAME.board(state).shown == ()
    assert GAME.prompts(state, 0) == tuple(Prompt(seat, Wait.WINDOW, DONE, 30) for seat in (1, 2))
    assert GAME.prompts(state, 100)[0].seconds == 50
    assert refusal_of(state, 0, arrange("")) == "layout_final"

    state = play(state, (1, arrange("A♣ 2♣ 3♣ | A♥ K♥ Q♥ | 8♣ 8♦ 8♠")), (1, DONE))
    assert refusal_of(state, 1, arrange("")) == "layout_final"
    shown = play(state, (2, DONE))
    assert totals_of(shown) == [0, 7, 64]
    assert GAME.moment(shown).id != GAME.moment(state).id


def test_an_empty_stock_is_refilled_from_the_discards_once():
    state = replace(table(), stock=(), discards=read_cards("K♣ J♥ 10♦"))
    state, events = GAME.apply(play(state, (0, discard("5♣"))), 1, DRAW, CHANCE)
    assert [event.kind for event in events] == ["reshuffled"]
    assert card_names(sorted([state.drawn, *state.stock])) == "5♣ 10♦ J♥ K♣"
    assert (state.discards, card_names(state.recycled)) == ((), "K♣ J♥ 10♦ 5♣")


@pytest.mark.parametrize("auto_draw", [False, True])
def test_the_second_empty_stock_ends_the_round_and_everyone_scores(auto_draw):
    state = replace(table(auto_draw=auto_draw), stock=(), reshuffled=True)
    state = play(state, (0, discard("K♠")))
    if not auto_draw:
        state = play(state, (1, DRAW))
    assert (state.phase, totals_of(state)) == (Phase.SHOW, [9, 7, 12])
