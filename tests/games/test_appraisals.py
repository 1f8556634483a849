"""Planted blunders are found, and sound play is left alone."""

from dataclasses import replace
from random import Random
from statistics import fmean

import pytest

from bot.engine.game import Choice, Level, Move
from bot.engine.play_outs import check
from bot.games import GAMES
from bot.games.valepaska.state import BELIEVE, DOUBT
from tests.games.burnout import positions as burnout
from tests.games.leader import positions as leader
from tests.games.play import Setup, is_legal, random_game, setups
from tests.games.valepaska import positions as valepaska
from tests.games.valepaska.positions import A, B, C, after, position


def appraised(game, state, seat, move):
    return game.appraise(game.view(state, seat), move, Random(0))


def test_a_loss_is_a_mistake_only_beyond_its_luck_and_is_not_flattered():
    better, random = Choice(DOUBT, "why"), Random(0)

    def checked(loss):
        tries = (check(better, lambda: random.gauss(loss, 1), 320, 0.15) for _ in range(100))
        return [one.loss for one in tries if one and one.is_mistake]

    assert not checked(0)
    assert len(found := checked(0.4)) > 90 and fmean(found) == pytest.approx(0.4, abs=0.02)


def test_leader_a_card_that_lets_the_rival_out():
    state = leader.position("5d 6c 6d", "5h", pile="5c")
    state = replace(state, known=((), leader.cards("5h")))
    blunder, sound = (appraised(leader.GAME, state, A, leader.move(one)) for one in ("5d", "6c"))
    assert blunder.is_mistake and blunder.better.move == leader.move("6d") and sound.is_sound


def test_leader_a_forced_card_is_no_decision():
    state = leader.position("5 9", "8", pile="5")
    assert appraised(leader.GAME, state, A, leader.move("5")) is None


def test_valepaska_lying_with_cards_that_would_go_out_truthfully():
    state = position("9c 9d", on="8")
    lie, truth = (valepaska.read_move(f"A 9c 9d as {rank}")[1] for rank in "k9")
    blunder = appraised(valepaska.GAME, state, A, lie)
    assert blunder.is_mistake and blunder.better.move == truth
    assert appraised(valepaska.GAME, state, A, truth).is_sound


def test_valepaska_believing_last_cards_that_ones_hand_disproves():
    state = position("4c 4d", ("5c 5d", "9c 9d 9h"), on="8", first_out=True)
    state = after(state, "A 4c 4d as 9", "B believe")
    assert appraised(valepaska.GAME, state, C, BELIEVE).is_mistake
    assert appraised(valepaska.GAME, state, C, DOUBT).is_sound


def test_valepaska_a_doubt_is_judged_alike_whether_or_not_it_caught_a_lie():
    true, false = (
        after(position(f"{card} 4h 4s", on="8"), f"A {card} as 9") for card in ("9c", "4c")
    )
    assert appraised(valepaska.GAME, true, B, DOUBT) == appraised(valepaska.GAME, false, B, DOUBT)


@pytest.mark.parametrize("card", ["K♠", "6♣"])
def test_burnout_not_going_out(card):
    state = burnout.position(burnout.ABOUT_TO_GO_OUT, burnout.COSTING[30], totals=(40, 40))
    blunder = appraised(burnout.GAME, state, 0, burnout.discard(card))
    assert blunder.is_mistake and blunder.better.move == burnout.discard("9♦")


def test_burnout_a_hand_that_its_owner_has_laid_worse_is_not_judged():
    state = burnout.position(burnout.ABOUT_TO_GO_OUT, burnout.COSTING[30])
    assert appraised(burnout.GAME, state, 0, burnout.discard("K♠")).is_mistake
    unlaid = replace(state, laid=((), None))
    assert appraised(burnout.GAME, unlaid, 0, burnout.discard("K♠")) is None


def test_valepaska_one_who_should_not_have_doubted_is_told_what_to_play():
    state = after(position("9c 4h 4s", ("10c", "5c 5d 6c"), on="8", first_out=True), "A 9c as 9")
    blunder = appraised(valepaska.GAME, after(state, "C believe"), B, DOUBT)
    assert blunder.is_mistake and blunder.better.move == valepaska.read_move("B 10c as 10")[1]


@pytest.mark.parametrize("key", GAMES)
def test_hard_finds_no_mistake_in_its_own_moves(key):
    game, judged = GAMES[key], []
    steps = list(random_game(Setup(game, 3, {})))
    for number, step in enumerate(Random(0).sample(steps, min(60, len(steps)))):
        seat = game.prompts(step.before, 0)[0].seat
        move = game.choose(game.view(step.before, seat), Level.HARD, Random(number)).move
        judged += filter(None, [appraised(game, step.before, seat, move)])
    assert len(judged) >= 3 and not any(one.is_mistake for one in judged)


@pytest.mark.parametrize("setup", [one for one in setups() if one.game.appraises], ids=str)
def test_any_legal_move_can_be_judged_and_the_advice_is_legal(setup):
    steps = list(random_game(setup))
    kinds = {step.move.verb: step for step in Random(0).sample(steps, len(steps))}
    for step in kinds.values():
        if appraisal := appraised(setup.game, step.before, step.seat, step.move):
            advice = appraisal.better.move
            assert appraisal.noise > 0 and not (appraisal.is_mistake and advice == step.move)
            if appraisal.is_mistake and advice != BELIEVE:  # That may mean to go on believing.
                assert is_legal(setup.game, step.before, step.seat, advice, setup.chance())


def test_burnout_every_card_of_a_hand_can_be_judged():
    game = burnout.GAME
    turns = [step for step in random_game(Setup(game, 3, {})) if step.move.verb == "discard"]
    for step in turns[::16]:
        for card in game.view(step.before, step.seat).hand:
            appraisal = appraised(game, step.before, step.seat, Move("discard", (card,)))
            if game.board(step.before).melding.is_wild(card):
                assert appraisal.is_mistake
            assert appraisal is None or -1 <= appraisal.loss < 100
