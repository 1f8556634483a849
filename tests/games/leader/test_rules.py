from dataclasses import replace

import pytest

from bot.engine.cards import JOKER, RANKS, rank_of
from bot.engine.game import Lineup, Prompt, Wait
from bot.games.leader.state import DRAW, Rules
from tests.games.leader.positions import CHANCE, GAME, A, B, C, after, cards, position, refusal
from tests.games.play import Setup, random_game

ANY = "a 2 3 4 5 6 7 8 9 10 j q k"


def kinds(state, move):
    return [event.kind for event in GAME.apply(state, state.turn, move, CHANCE)[1]]


@pytest.mark.parametrize(("seats", "size"), [(2, 10), (3, 8), (4, 7), (5, 6)])
def test_the_deal(seats, size):
    state, _ = GAME.deal(Rules(), Lineup(seats, dealer=seats - 1), CHANCE)
    assert GAME.board(state).sizes == (size,) * seats
    assert len(state.stock) == 52 - seats * size
    assert state.turn == A
    assert GAME.view(state, A).playable == state.hands[A]


@pytest.mark.parametrize("decks", [1, 2])
def test_two_jokers_a_pack(decks):
    in_play = Rules(decks=decks, jokers=True).cards
    assert (len(in_play), in_play.count(JOKER)) == (54 * decks, 2 * decks)


@pytest.mark.parametrize(
    ("pile", "one_lower", "fits"),
    [
        ("7", False, "7 8"),
        ("k", False, "k a"),
        ("a", True, "k a 2"),
        ("q jk", False, "q k a"),
        ("7 jk jk", False, "7 8 9 10"),
        ("7 jk", True, "5 6 7 8 9"),
        ("7 jk 9", False, "9 10"),
        ("2 jk jk jk jk", True, "10 j q k a 2 3 4 5 6 7"),
        ("jk", False, ANY),
        ("jk jk", True, ANY),
    ],
)
def test_what_follows(pile, one_lower, fits):
    state = position(f"{ANY} jk", "2", pile=pile, one_lower=one_lower)
    assert set(GAME.view(state, A).playable) == set(cards(f"{fits} jk"))


def test_suit_never_matters():
    assert after(position("8h 2", "2", pile="7s"), "8h").pile == cards("7s 8h")


@pytest.mark.parametrize(
    ("hand", "seat", "move", "reason"),
    [
        ("8 2", A, "draw", "must_play"),
        ("jk 2", A, "draw", "must_play"),
        ("8 2", A, "2", "does_not_fit"),
        ("3 2", A, "2", "must_draw"),
        ("8 2", A, "7", "not_held"),
        ("8 8", A, "8 8", "one_card"),
        ("8 2", B, "7", "not_your_turn"),
    ],
)
def test_refusals_on_a_seven(hand, seat, move, reason):
    assert refusal(position(hand, "7", pile="7"), seat, move) == reason


def test_a_draw_ends_the_turn_even_if_the_card_fits():
    state = after(position("2", "3", pile="7", stock="8 k"), "draw")
    assert (state.hands[A], state.turn) == (cards("2 8"), B)
    assert [GAME.view(state, seat).drawn for seat in (A, B)] == [*cards("8"), None]


def test_only_a_forced_draw_makes_itself():
    assert GAME.prompts(position("2", "3", pile="7"), 60) == (Prompt(A, Wait.FORCED, DRAW),)
    assert GAME.prompts(position("8", "3", pile="7"), 60) == (Prompt(A),)


def test_when_all_miss_the_first_must_play_any_card():
    state = after(position("2", "3", "4", pile="7"), "draw draw")
    assert kinds(state, DRAW) == ["drew", "free_play"]
    state = after(state, "draw")
    assert (state.turn, state.wanted) == (A, RANKS)
    assert refusal(state, A, "draw") == "must_play"


def test_any_play_resets_the_misses():
    state = after(position("2", "3", "7 4", pile="7"), "draw draw 7 draw draw")
    assert state.wanted == (7, 8)


def test_those_who_are_out_need_not_miss():
    state = after(position("7", "3", "4", pile="7"), "7 draw draw")
    assert (state.turn, state.wanted, state.out) == (B, RANKS, (A,))
    assert refusal(state, A, "draw") == "already_out"


def test_anything_follows_a_joker_that_was_a_free_play():
    assert after(position("2", "3", pile="7", stock="jk k"), "draw draw jk").wanted == RANKS


def test_the_pile_is_turned_over_and_not_shuffled():
    state = position("9", "9", pile="3 4h 4s 5", stock="")
    assert kinds(state, DRAW) == ["turned", "drew"]
    state = after(state, "draw")
    assert (state.hands[A], state.stock, state.pile) == (cards("3 9"), cards("4h 4s"), cards("5"))
    board = GAME.board(state)
    assert (board.known, board.known_stock) == ((cards("3"), ()), cards("4h 4s"))


def test_a_joker_keeps_its_ranks_when_the_pile_turns():
    state = after(position("2", "3", pile="7 jk", stock=""), "draw")
    assert (state.pile, state.wanted) == ((JOKER,), (7, 8, 9))


def test_with_nothing_to_draw_a_draw_passes():
    state = position("2", "3", pile="7", stock="")
    assert kinds(state, DRAW) == ["passed"]
    assert after(state, "draw").hands == state.hands
    assert after(state, "draw draw").wanted == RANKS


def test_places_follow_the_order_of_going_out():
    state = after(position("2", "7", "8", pile="7"), "draw 7 8")
    assert GAME.places(state) == (3, 1, 2)
    assert refusal(state, A, "draw") == "game_over"


def test_first_out_places_the_rest_by_fewest_cards():
    state = after(position("7", "2 3", "4", "5 6", pile="7", first_out=True), "7")
    assert GAME.places(state) == (1, 3, 2, 3)


def test_the_cap_is_1500_turns():
    state = after(replace(position("7 2 2", "3 4", pile="7"), turns=1498), "7")
    assert GAME.places(state) is None
    assert GAME.places(after(state, "draw")) == (1, 2)


def test_play_drawn():
    state = position("2", "3", pile="7", stock="8 k", play_drawn=True)
    assert kinds(state, DRAW) == ["played_drawn"]
    state = after(state, "draw draw")
    assert (state.hands, state.pile) == ((cards("2"), cards("3 k")), cards("7 8"))


def test_auto_draw_runs_until_someone_can_play():
    state = after(position("7 2", "3", "4", "8", pile="7", auto_draw=True), "7")
    assert (state.turn, GAME.board(state).sizes) == (C + 1, (1, 2, 2, 1))


def test_the_quick_preset():
    assert Rules(**GAME.presets["quick"]) == Rules(one_lower=True, play_drawn=True, auto_draw=True)


@pytest.mark.parametrize("options", [{}, {"decks": 2, "jokers": True, "play_drawn": True}])
def test_what_the_table_remembers_of_each_hand_is_true(options):
    for step in random_game(Setup(GAME, 3, options)):
        board = GAME.board(step.after)
        for hand, known, ruled_out in zip(
            step.after.hands, board.known, board.ruled_out, strict=True
        ):
            unknown = list(hand)
            for card in known:
                unknown.remove(card)
            # Older cards have more ruled out, so matching them first finds a way if there is one.
            for ranks in ruled_out:
                unknown.remove(next(card for card in unknown if not ranks >> rank_of(card) & 1))
            assert not unknown
