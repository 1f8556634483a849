"""What every game must hold to, under every player count, preset and house rule."""

from functools import cache
from random import Random

import pytest
from pydantic import TypeAdapter

from bot.engine.cards import JOKER
from bot.engine.game import CONCLUDE, RESIGN, Level, Move, Wait
from bot.engine.refusal import Refusal
from bot.tables.lobby import COMPUTER_NAMES
from tests.games.play import ADAPTERS, MOST_MOVES, is_legal, random_game, redeal, setups

json_of = cache(TypeAdapter)


@pytest.fixture(scope="module", params=setups(), ids=str)
def setup(request):
    return request.param


@pytest.fixture(scope="module")
def game(setup):
    return setup.game


@pytest.fixture(scope="module")
def steps(setup):
    return list(random_game(setup))


@pytest.fixture
def random(setup):
    return Random(str(setup))


def some_states(steps, number, random):
    """The deal, the position before the end, and a sample that favours rare kinds of move."""
    by_kind = {}
    for step in random.sample(steps, len(steps)):
        by_kind.setdefault((step.move.verb, *(event.kind for event in step.events)), step.before)
    rare = random.sample(list(by_kind.values()), min(number, len(by_kind)))
    usual = [step.before for step in random.sample(steps, min(number, len(steps)))]
    return [steps[0].before, steps[-1].before, *rare, *usual]


def assert_finished(game, state, seats):
    places = game.places(state)
    assert len(places) == seats
    assert all(place == 1 + sum(other < place for other in places) for place in places)
    assert game.prompts(state, 60) == ()


def test_computers_can_fill_every_seat_but_one(game):
    assert list(game.seats) == sorted(game.seats) and game.seats[-1] <= len(COMPUTER_NAMES) + 1


def test_no_card_appears_or_vanishes(setup, game, steps):
    adapter = ADAPTERS[game.key]
    seen = {adapter.cards(state) for step in steps for state in (step.before, step.after)}
    assert seen == {adapter.pack(setup.rules)}


def test_the_game_ends_with_everyone_placed(setup, game, steps):
    assert all(game.places(step.before) is None for step in steps)
    assert_finished(game, steps[-1].after, setup.seats)
    for seat in range(setup.seats):
        assert all(count >= 0 for count in game.feats(steps[-1].after, seat).values())


def test_prompts_go_to_seats_that_are_in_and_their_defaults_are_legal(setup, game, steps, random):
    for state in some_states(steps, 20, random):
        prompts = game.prompts(state, 60)
        assert len({prompt.seat for prompt in prompts}) == len(prompts)
        for prompt in prompts:
            assert prompt.seat in game.still_in(state)
            assert (prompt.wait is Wait.WINDOW) == (prompt.seconds > 0)
            if prompt.wait is not Wait.TURN:
                assert is_legal(game, state, prompt.seat, prompt.default, setup.chance())


def test_state_survives_json(game, steps, random):
    adapter = json_of(game.state_type)
    for state in [*some_states(steps, 20, random), steps[-1].after]:
        assert adapter.validate_json(adapter.dump_json(state)) == state


def test_replaying_the_stored_moves_gives_the_same_game(setup, game, steps):
    moves, states = json_of(Move), json_of(game.state_type)
    state = setup.deal()
    for number, step in enumerate(steps):
        if number == len(steps) // 2:
            state = states.validate_json(states.dump_json(state))
        move = moves.validate_json(moves.dump_json(step.move))
        state, events = game.advance(state, step.seat, move, setup.chance())
        assert (state, events) == (step.after, step.events)


def test_junk_is_refused_and_changes_nothing(setup, game, steps, random):
    verbs = sorted({step.move.verb for step in steps} | {"", "play", "draw", "resign", "conclude"})
    adapter, refused = json_of(game.state_type), 0
    for state in [*some_states(steps, 5, random), steps[-1].after]:
        stored = adapter.dump_json(state)
        for _ in range(25):
            seat = random.randrange(setup.seats)
            cards = [*game.view(state, seat).hand, -1, 0, 4, 55, JOKER, 999]
            heaps = [tuple(random.choices(cards, k=random.choice([0, 1, 1, 2, 5]))) for _ in "ab"]
            rank = random.choice([None, None, None, -1, 0, 2, 3, 10, 14, 99])
            groups = random.choice([(), (), (), ((),), tuple(heaps)])
            move = Move(
                random.choice(verbs), heaps[0], rank, groups, random.choice([None] * 5 + [0, 9])
            )
            try:
                after, _ = game.apply(state, seat, move, setup.chance())
            except Refusal:
                refused += 1
            else:
                assert game.places(state) is None
                assert ADAPTERS[game.key].cards(after) == ADAPTERS[game.key].pack(setup.rules)
        assert adapter.dump_json(state) == stored
    assert refused


@pytest.mark.parametrize("level", Level)
def test_every_level_moves_legally(setup, game, steps, random, level):
    for state in some_states(steps, 1 if level is Level.HARD else 15, random):
        seat = random.choice(game.prompts(state, 60)).seat
        choice = game.choose(game.view(state, seat), level, random)
        assert choice.reason
        assert is_legal(game, state, seat, choice.move, setup.chance()), choice


def test_concluding_places_everyone_at_any_point(setup, game, steps, random):
    for state in some_states(steps, 10, random):
        seat = random.choice(game.still_in(state))
        after, _ = game.advance(state, seat, CONCLUDE, setup.chance())
        assert_finished(game, after, setup.seats)
        assert game.view(after, seat).board == game.board(after)


def test_resigning_leaves_a_game_that_goes_on(setup, game, steps, random):
    chance, adapter = setup.chance(), ADAPTERS[game.key]
    states = some_states(steps, 6, random)
    to_the_end = random.choice(states)
    for start in states:
        state, _ = game.advance(start, random.choice(game.still_in(start)), RESIGN, chance)
        for _ in range(MOST_MOVES if start is to_the_end else 3):
            if game.places(state):
                break
            seat = game.prompts(state, 60)[0].seat
            move = game.choose(game.view(state, seat), Level.NORMAL, random).move
            state, _ = game.advance(state, seat, move, chance)
        assert adapter.cards(state) == adapter.pack(setup.rules)
        if start is to_the_end:
            assert_finished(game, state, setup.seats)


def test_redealing_unseen_cards_changes_nothing_that_others_see(setup, game, steps, random):
    adapter, changed = ADAPTERS[game.key], 0
    for state in some_states(steps, 10, random):
        for viewer in [None, *range(setup.seats)]:
            other = redeal(game, state, viewer, random)
            changed += other != state
            assert adapter.cards(other) == adapter.cards(state)
            assert game.board(other) == game.board(state)
            assert game.moment(other) == game.moment(state)
            if viewer is not None:
                assert game.view(other, viewer) == game.view(state, viewer)
    assert changed
