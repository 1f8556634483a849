from dataclasses import replace
from random import Random

import pytest

from bot.cli.match import computer, play_match, standings
from bot.engine.cards import KING, RANKS, rank_of
from bot.engine.game import Choice, Level, Lineup, Move
from bot.engine.notation import read_cards
from bot.games.valepaska import casual
from bot.games.valepaska.computer import Reason
from bot.games.valepaska.counting import cards_of
from bot.games.valepaska.expert import layers
from bot.games.valepaska.features import INPUTS, OUTPUTS, features
from bot.games.valepaska.reading import follow_claim, read_position
from bot.games.valepaska.state import (
    BELIEVE,
    BURNED,
    DOUBT,
    PASS,
    PILE,
    REMEMBERED,
    STOCK,
    Phase,
    Rules,
)
from tests.games.play import Setup, is_legal, random_game
from tests.games.valepaska.positions import CHANCE, GAME, A, B, C, after, position

THINKERS = [Level.NORMAL, Level.HARD]


def choice(state, seat, level, seed=0):
    return GAME.choose(GAME.view(state, seat), level, Random(seed))


def counted(state, seat):
    game, count = read_position(view := GAME.view(state, seat))
    if state.claim:
        follow_claim(view, game, count)
    return count


def expected(state, seat, spot, rank):
    """How many of a rank a seat takes a spot to hold."""
    return sum(counted(state, seat).chances()[spot][card] for card in cards_of(rank)) + 1e-3


@pytest.mark.parametrize("level", THINKERS)
def test_only_those_with_a_three_enter_the_race(level):
    state = replace(position("3c 9c"), phase=Phase.RACE, plays=0)
    assert choice(state, A, level).move.rank == 3
    assert choice(state, B, level) == Choice(PASS, Reason.NO_THREES)


@pytest.mark.parametrize("level", THINKERS)
def test_going_out_truthfully(level):
    going_out = Choice(Move("play", read_cards("9c 9d"), 9), Reason.GOING_OUT)
    assert choice(position("9c 9d", on="8"), A, level) == going_out


@pytest.mark.parametrize("level", THINKERS)
def test_a_forced_bluff(level):
    assert choice(position("4c 5h 6h", on="k"), A, level).reason is Reason.FORCED_BLUFF


@pytest.mark.parametrize("level", THINKERS)
def test_a_claim_that_the_hand_disproves_is_doubted(level):
    state = after(position("4c 4d 4h", ("9c 9d 9h", "5c"), on="8"), "A 4c 4d as 9")
    assert choice(state, B, level) == Choice(DOUBT, Reason.IMPOSSIBLE)


@pytest.mark.parametrize("level", THINKERS)
def test_a_claim_that_would_lose_the_game_is_doubted(level):
    state = after(position("9c", ("5c 5d", "6c 10h jd"), on="8", first_out=True), "A 9c as 9")
    assert choice(state, C, level) == Choice(DOUBT, Reason.LAST_CARDS)


@pytest.mark.parametrize("rank", "3456789jqka2")
def test_hard_never_lies_with_last_cards_that_it_could_call_truly(rank):
    state = position(f"{rank}h", ("5c 5d 6c 6d kd kc", "7c 7d 8s"))
    assert {choice(state, A, Level.HARD, seed).reason for seed in range(5)} == {Reason.GOING_OUT}


def test_a_reason_is_true_of_the_position():
    for preset in GAME.presets.values():
        for step in list(random_game(Setup(GAME, 3, preset)))[:240:4]:
            view = GAME.view(step.before, step.seat)
            reason = GAME.choose(view, Level.HARD, Random(0)).reason
            assert reason is not Reason.FORCED_BLUFF or not view.may_draw
            if view.may_doubt and casual.disproves(view):
                assert reason is Reason.IMPOSSIBLE
    refilling = position("9c 9d", on="8", stock="4c 4d")
    assert choice(refilling, A, Level.NORMAL).reason is Reason.TRUTH


def test_hard_remembers_the_cards_that_it_saw_burn():
    state = position("kc kd kh 4c", ("5c 5d 5h", "6c 6d 6h 7c"), on="q")
    state = after(state, "A kc kd kh as k", "wait", "B 5c as a", "wait", "C 6c 6d as k")
    assert choice(state, A, Level.HARD) == Choice(DOUBT, Reason.IMPOSSIBLE)


def test_hard_remembers_who_took_its_cards():
    state = position("kc kd 4c", ("5c 5d", "6c 6d"), on="q")
    state = after(state, "A kc kd as k", "wait", "B 5c as k", "C doubt")
    assert expected(state, A, B, KING) >= 2 > expected(state, C, B, KING)


def test_hard_trusts_one_who_was_caught_lying_less_than_one_who_was_not():
    def lie_chance(first):
        state = position("9c 4c 4d 5h 6h", ("5c 5d", "6c 6d"), on="8", truthful_leads=True)
        state = after(state, f"A {first} as 9", "C doubt")
        return read_position(GAME.view(state, B))[1].bluffing(A)

    assert lie_chance("4c") > 1 > lie_chance("9c")


def test_easy_opens_with_any_number_of_any_cards():
    state, _ = GAME.deal(Rules(), Lineup(3, 0), CHANCE)
    plays = [choice(state, A, Level.EASY, seed).move.cards for seed in range(100)]
    assert set(map(len, plays)) == {1, 2, 3, 4}
    assert {card for cards in plays for card in cards} == set(state.hands[A])


def test_hard_beats_normal():
    players = [computer(GAME, level) for level in (Level.HARD, Level.NORMAL, Level.NORMAL)]
    hard, *_ = standings(play_match(GAME, Rules(), players, 12, seed=0))
    assert hard.last.count == 0 and hard.first.count >= 9


@pytest.mark.parametrize("preset", GAME.presets)
def test_a_hint_suits_every_seat_in_every_phase(preset):
    setup, random = Setup(GAME, 3, GAME.presets[preset]), Random(0)
    steps = list(random_game(setup))
    for state in [step.after for step in random.sample(steps, 40)] + [steps[-1].after]:
        for seat in range(3):
            view = GAME.view(state, seat)
            hint = GAME.choose(view, Level.HARD, random)
            if not view.may_play and not view.may_doubt:
                assert hint.reason is Reason.WAIT
            elif hint.move == BELIEVE and view.answered:
                assert not view.may_play
            else:
                assert is_legal(GAME, state, seat, hint.move, setup.chance())


@pytest.fixture(scope="module")
def states():
    return [step.after for step in random_game(Setup(GAME, 4, {"may_draw": True}))]


def test_memory_is_bounded(states):
    assert max(len(state.memory.transfers) for state in states) == REMEMBERED
    assert max(sum(map(len, state.memory.faces)) for state in states) <= REMEMBERED


def test_a_seat_remembers_only_cards_that_it_has_held(states):
    held = set(states[0].hands[A]) | set(Setup(GAME, 4, {"may_draw": True}).deal().hands[A])
    for state in states:
        held.update(state.hands[A])
        assert {card for cards in GAME.view(state, A).faces for card in cards} <= held


def test_the_count_is_sure_of_the_hand_and_never_rules_out_the_truth(states):
    for state in states[::10]:
        count = counted(state, A)
        heaps = {**dict(enumerate(state.hands)), STOCK: state.stock}
        for spot, cards in (heaps | {PILE: state.pile, BURNED: state.burned}).items():
            assert count.sizes[spot] == len(cards)
            chances, held = count.chances()[spot], list(map(rank_of, cards))
            for rank in RANKS:
                total = sum(chances[card] for card in cards_of(rank))
                assert total > 0 or rank not in held
                assert spot != A or total == pytest.approx(held.count(rank))


def test_the_weights_fit_the_features(states):
    sizes = [len(features(*read_position(GAME.view(states[0], A))))]
    for layer in layers():
        assert {len(unit) for unit in layer} == {sizes[-1] + 1}
        sizes.append(len(layer))
    assert (sizes[0], sizes[-1]) == (INPUTS, OUTPUTS)
