"""The quick copy of the rules plays as the real ones do."""

from collections import Counter
from random import Random

import pytest

from bot.engine.cards import RANKS
from bot.engine.game import Level
from bot.games.valepaska import casual, lookahead
from bot.games.valepaska.reading import follow_claim, ranks_of, read_position
from bot.games.valepaska.state import BELIEVE, DOUBT, PASS, Phase
from tests.games.play import Setup, random_game, setups
from tests.games.valepaska.positions import GAME, A, B, after, position


def sketch_of(state):
    """With every card as it really lies."""
    known, _ = read_position(GAME.view(state, state.turn))
    hands = [[ranks_of(hand).count(rank) for rank in (0, *RANKS)] for hand in state.hands]
    stock = ranks_of(state.stock[::-1]) if state.rules.refill else []
    return known.with_cards(hands, stock, ranks_of(state.pile))


def facts(game):
    return game.hands, game.stock, sorted(game.pile), game.out, game.turn, game.claims, game.run


@pytest.mark.parametrize("setup", [one for one in setups() if one.game.key == GAME.key], ids=str)
def test_a_whole_game_goes_the_same_way(setup):
    state, random = setup.deal(), Random(0)
    while state.phase is Phase.RACE:
        state, _ = GAME.apply(state, GAME.prompts(state, 0)[0].seat, PASS, setup.chance())
    game = sketch_of(state)
    while prompts := GAME.prompts(state, 0):
        assert not game.is_over()
        seat, level = prompts[0].seat, random.choice([Level.EASY, *[Level.NORMAL] * 3])
        move = GAME.choose(GAME.view(state, seat), level, random).move
        state, _ = GAME.apply(state, seat, move, setup.chance())
        if move == DOUBT:
            game.doubt(seat)
        elif move == BELIEVE and state.phase is not Phase.WINDOW:
            game.stand()
        elif move != BELIEVE:
            assert seat == game.turn
            game.play(move.rank, ranks_of(move.cards)) if move.rank else game.draw()
        if state.phase is Phase.TURN and not state.claim:
            assert facts(game) == facts(sketch_of(state))
    assert game.is_over() and tuple(map(game.place, range(setup.seats))) == GAME.places(state)


@pytest.mark.parametrize("hand", ["4c 5h 6h 2c", "4c 5h 6h", "9c 9d 4c 5h", "9c 4c 2c"])
def test_casual_play_is_the_normal_computers(hand):
    state, random, real, sketched = position(hand, on="8"), Random(0), Counter(), Counter()
    for _ in range(1000):
        move = casual.play(GAME.view(state, A), random)
        real[move.rank, *sorted(ranks_of(move.cards))] += 1
        lookahead.play_casually(game := sketch_of(state), random, casual.PADDING)
        sketched[game.top, *sorted(game.pile[1:])] += 1
    assert real.keys() == sketched.keys() and (real - sketched).total() < 90


def test_casual_doubts_are_the_normal_computers():
    for played in ("A 9c as 9", "A 9c 4c as 10", "A 9c 4c 4d as 5", "A 9c 4c 4d 6h as 7"):
        state = after(position("9c 4c 4d 6h", on="4"), played)
        for seed in range(50):
            real = casual.doubts(GAME.view(state, B), Random(seed))
            assert real == lookahead.doubts_casually(sketch_of(state), B, Random(seed), 1)


def test_a_guess_keeps_what_the_seat_knows():
    for step in list(random_game(Setup(GAME, 4, {})))[20:200:9]:
        known, count = read_position(view := GAME.view(step.after, A))
        if view.board.claim:
            follow_claim(view, known, count)
        game = lookahead.guess(known, count.chances(), count.sizes, Random(0))
        assert game.hands[A] == known.hands[A] and game.sizes == known.sizes
        assert (len(game.stock), len(game.pile)) == (view.board.stock, view.board.pile)
        for rank in RANKS:
            assert (
                sum(hand[rank] for hand in game.hands) + (game.stock + game.pile).count(rank) <= 4
            )


def test_a_count_that_is_wrong_of_the_rest_leaves_the_seat_its_own_cards():
    known, count = read_position(GAME.view(position("9c 9d 9h 9s 4c", on="8"), A))
    chances = [[0.0] * 52 for _ in count.sizes]
    chances[A] = count.chances()[A]
    chances[B] = [1 - chance for chance in chances[A]]
    for seed in range(20):
        game = lookahead.guess(known, chances, count.sizes, Random(seed))
        assert game.hands[A] == known.hands[A] and game.sizes == known.sizes
