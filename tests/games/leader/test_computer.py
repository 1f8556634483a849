from dataclasses import replace
from random import Random

import pytest

from bot.engine.cards import JOKER_RANK, rank_of
from bot.engine.game import Choice, Level
from bot.games.leader import lookahead
from bot.games.leader.computer import Reason
from tests.games.leader.positions import CHANCE, GAME, A, B, after, cards, move, play, position
from tests.games.play import Setup, random_game


def choice(state, level, seed=0):
    return GAME.choose(GAME.view(state, state.turn), level, Random(seed))


class Predictable(Random):
    """Never strays and never shuffles."""

    def random(self):
        return 0.99

    def choice(self, options):
        return options[0]


@pytest.mark.parametrize("level", Level)
def test_with_nothing_to_play_every_level_draws(level):
    assert choice(position("2", "3", pile="7"), level) == Choice(move("draw"), Reason.NOTHING_FITS)


def test_easy_plays_any_card_that_fits():
    state = position("2 7 8 jk", "3", pile="7")
    played = {choice(state, Level.EASY, seed).move for seed in range(30)}
    assert played == {move("7"), move("8"), move("jk")}


@pytest.mark.parametrize(
    ("hand", "card", "reason"),
    [
        ("2 8", "8", Reason.ONLY_FIT),
        ("2 7 8", "7", Reason.SETS_UP),
        ("7 7 8", "7", Reason.SPARE),
        ("8 jk", "8", Reason.SAVES_JOKER),
    ],
)
def test_normal_on_a_seven(hand, card, reason):
    assert choice(position(hand, "3", pile="7"), Level.NORMAL) == Choice(move(card), reason)


def test_hard_blocks_a_last_card_that_it_has_worked_out():
    state = position("7c 8c 2c", "7d", pile="7h", stock="")
    stock = tuple(card for card in state.rules.cards if card not in cards("7c 8c 2c 7d 7h"))
    state = replace(
        state, stock=stock, turned=True, known=((), cards("7d")), ruled_out=((0, 0, 0), ())
    )
    assert choice(state, Level.HARD) == Choice(move("8c"), Reason.BLOCKS)


def test_guesses_respect_a_miss():
    state = after(position("2 3 4", "5 6", pile="7"), "draw")
    unseen = [7, 8, 7, 8, 2, 3, 4]
    for seed in range(20):
        hand = lookahead.guess(GAME.view(state, B), unseen, Random(seed)).hands[A]
        assert (hand[2:5], hand[7] + hand[8]) == ([1, 1, 1], 1)


@pytest.mark.parametrize(("seats", "whole"), [(2, True), (4, True), (4, False)])
@pytest.mark.parametrize(
    "options",
    [{}, {"jokers": True, "one_lower": True}, {"play_drawn": True, "first_out": True}],
    ids=str,
)
def test_imagined_games_follow_the_real_rules(seats, whole, options):
    for step in list(random_game(Setup(GAME, seats, options)))[::3]:
        state, seat = step.before, step.seat
        if not step.move.cards:
            continue
        ranks = [[rank_of(card) for card in hand] for hand in state.hands]
        hands = [[hand.count(rank) for rank in range(JOKER_RANK + 1)] for hand in ranks]
        truth = lookahead.Guess(hands, [rank_of(card) for card in state.stock])
        view, first = GAME.view(state, seat), rank_of(step.move.cards[0])
        score, turns = lookahead.play_out(view, truth, first, Predictable(), whole)

        real = step.after
        while not real.over and real.hands[seat] and real.turns - state.turns < lookahead.HORIZON:
            if not whole and GAME.still_in(real) != GAME.still_in(state):
                break
            order = (*real.wanted, JOKER_RANK)
            fits = sorted(GAME.view(real, real.turn).playable, key=lambda c: order.index(c >> 2))
            if real.turn == seat:
                held = [rank_of(card) for card in fits if rank_of(card) != JOKER_RANK]
                fits.sort(key=lambda card: -held.count(rank_of(card)))
            real, _ = GAME.apply(real, real.turn, play(fits[0]) if fits else move("draw"), CHANCE)
        beaten = sum(len(hand) > len(real.hands[seat]) for hand in real.hands)
        assert turns == real.turns - state.turns
        assert score == beaten / (len(GAME.still_in(state)) - 1)
