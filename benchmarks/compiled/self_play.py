"""Plays the games from which Valepaska's network learns.

A fifth of them are against itself. In the rest each rival is a normal computer with its `Dials`
turned at random. No habit of `benchmarks.habits` takes part, though some lie near the dials' ends.
"""

from typing import Any, NamedTuple

import numpy as np
from numba import njit

from benchmarks.compiled.valepaska import (
    Switches,
    close_claim,
    counting,
    evaluate,
    features,
    follows,
    lookahead,
    move,
    pick,
    sketch,
    tell_of_cards,
)
from bot.engine.cards import ACE, RANKS, TEN, THREE, TWO
from bot.games.valepaska.sketch import NOBODY
from bot.games.valepaska.state import HAND_SIZE, LADDER

_SEATS = (3, 3, 3, 3, 3, 4, 4, 4, 5)
_STANDARD = 0.45
"""The share of games under standard rules. The others have each house rule by lot."""
_AGAINST_ITSELF = 0.2
_FOR_WINNING = 0.5
"""The share of the reward that is for coming first. The rest goes by place."""
_ADVANTAGE_TRACE, _VALUE_TRACE = 0.7, 0.9
"""How much of a surprise passes to the decision before (the λ of GAE, and of TD)."""
_LONGEST_GAME = 2500
Sketch, Count = sketch.Sketch, counting.Count


class Dials(NamedTuple):
    """How often a rival does each thing that it could."""

    pads: float
    bluffs_early: float
    bluffs_late: float
    claims_lowest: float
    saves_twos: float
    doubts_if_stuck: float
    suspicion: float


class Decisions(NamedTuple):
    """A row for each decision of the network's."""

    inputs: Any
    legal: Any
    chosen: Any
    chance: Any
    value: Any
    advantage: Any
    outcome: Any
    lie: Any
    """1 or 0 for an answer to a claim, and otherwise -1."""
    seat: Any

    @classmethod
    def with_room(cls, rows: int, inputs: int) -> "Decisions":
        rows += _LONGEST_GAME
        tables = np.zeros((rows, inputs), np.float32), np.zeros((rows, features.OUTPUTS), bool)
        kinds = (int, *[np.float32] * 5, int)
        return cls(*tables, *(np.zeros(rows, kind) for kind in kinds))


@njit
def fill(rows: Decisions, layers: Any, random: Any) -> float:
    """Plays until the rows are full. Returns the share of long games won against two rivals."""
    used, won, played = 0, 0, 0
    while used < len(rows.chosen) - _LONGEST_GAME:
        game = _deal(random)
        learners = len(game.sizes) if random.random() < _AGAINST_ITSELF else 1
        first, used = used, _play(game, learners, rows, used, layers, random)
        for seat in range(learners):
            _credit(rows, first, used, seat, _reward(game.place(seat), len(game.sizes)))
        if learners == 1 and len(game.sizes) == 3 and game.rules.refill:
            won, played = won + (game.place(0) == 1), played + 1
    return won / max(1, played)


@njit
def _deal(random: Any) -> Any:
    varied = random.random() > _STANDARD
    on = [varied and random.random() < (0.4 if rule else 0.7) for rule in range(7)]
    rules = Switches(not on[0], on[1], on[2], on[3], on[4], on[5], on[6])
    cards = [1 + card // 4 for card in random.permutation(4 * len(RANKS))]
    seats = _SEATS[random.integers(0, len(_SEATS))]
    dealt = [cards[seat * HAND_SIZE : (seat + 1) * HAND_SIZE] for seat in range(seats)]
    hands = [[hand.count(rank) for rank in range(len(RANKS) + 1)] for hand in dealt]
    stock = cards[seats * HAND_SIZE :] if rules.refill else cards[:0]
    game = Sketch(rules, follows(rules), hands, stock, cards[:0])
    game.claims, game.turn = [THREE], random.integers(0, seats)
    for _ in range(seats):
        game.turn = game.turn if hands[game.turn][THREE] else game.after(game.turn)
    return game


@njit
def _play(game: Any, learners: int, rows: Decisions, used: int, layers: Any, random: Any) -> int:
    """Plays until the first seats, the `learners`, have their places. Returns the rows now used."""
    sizes = game.sizes + [len(game.stock), 0, 52 - sum(game.sizes) - len(game.stock)]  # noqa: RUF005
    held = [[rank for rank in RANKS for _ in range(hand[rank])] for hand in game.hands]
    counts = [Count(seat, held[seat], sizes.copy(), game.follows) for seat in range(learners)]
    dials = [_turned(random) for _ in game.sizes]
    while not (game.is_over() or (learners == 1 and 0 in game.out)):
        seat = game.turn
        if seat < learners:
            move(game, counts, _decide(game, counts[seat], rows, used, layers, random))
            used += 1
        else:
            stock, pile = game.stock.copy(), game.pile.copy()
            _rival_plays(game, dials[seat], random)
            tell_of_cards(game, counts, stock, pile, seat, seat)
        if game.claimant == NOBODY:
            continue

        judge = game.after(seat)
        while judge != seat:
            if judge < learners:
                doubts = _decide(game, counts[judge], rows, used, layers, random) == features.DOUBTS
                used += 1
            else:
                doubts = _rival_doubts(game, judge, dials[judge], random)
            if doubts:
                break
            judge = game.after(judge)
        close_claim(game, counts, NOBODY if judge == seat else judge)
    return used


@njit
def _turned(random: Any) -> Dials:
    at = [min(1.0, max(0.0, 1.6 * random.random() - 0.3)) for _ in range(7)]
    return Dials(at[0] ** 3, at[1], at[2] ** 4 / 3, at[3], at[4] ** 0.5, at[5], 3 * at[6] ** 4)


@njit
def _rival_plays(game: Any, dials: Dials, random: Any) -> None:
    hand, size, lowest = game.hands[game.turn], game.sizes[game.turn], game.claims[0]
    worst = [rank for rank in LADDER if hand[rank]][:1]
    bluffs = random.random() < (dials.bluffs_early if game.stock else dials.bluffs_late)
    only_twos = 0 < hand[TWO] == sum([hand[rank] for rank in game.claims]) and TWO in game.claims
    if bluffs and lowest != TWO and worst[0] not in game.claims:
        if random.random() < dials.claims_lowest:
            game.play(lowest, worst)
        else:
            lookahead.bluff(game, random)
    elif only_twos and hand[TWO] < size and random.random() < dials.saves_twos:
        game.play(TWO, [TWO])
    else:
        lookahead.play_casually(game, random, dials.pads)


@njit
def _rival_doubts(game: Any, seat: int, dials: Dials, random: Any) -> bool:
    follows_on = game.after(game.claimant) == seat and game.top != TEN and game.top != ACE
    stuck = follows_on and not sum([game.hands[seat][rank] for rank in game.follows[game.top]])
    if stuck and random.random() < dials.doubts_if_stuck:
        return True
    return bool(lookahead.doubts_casually(game, seat, random, dials.suspicion))


@njit
def _decide(game: Any, count: Any, rows: Decisions, row: int, layers: Any, random: Any) -> int:
    for at, value in enumerate(features.features(game, count)):
        rows.inputs[row, at] = value
    scores, options = evaluate(layers, rows.inputs[row]), features.options(game)
    rows.legal[row] = False
    for one in options:
        rows.legal[row, one] = True
    rows.chosen[row], rows.chance[row] = pick(scores, options, random)
    rows.value[row], rows.seat[row] = scores[features.VALUE], count.seat
    rows.lie[row] = -1 if game.claimant == NOBODY else game.lie
    return int(rows.chosen[row])


@njit
def _reward(place: int, seats: int) -> float:
    by_place = 1 - 2 * (place - 1) / (seats - 1)
    return _FOR_WINNING * (1 if place == 1 else -1) + (1 - _FOR_WINNING) * by_place


@njit
def _credit(rows: Decisions, first: int, end: int, seat: int, reward: float) -> None:
    later, advantage, error = reward, 0.0, 0.0
    for row in range(end - 1, first - 1, -1):
        if rows.seat[row] == seat:
            surprise, later = later - rows.value[row], rows.value[row]
            advantage = surprise + _ADVANTAGE_TRACE * advantage
            error = surprise + _VALUE_TRACE * error
            rows.advantage[row], rows.outcome[row] = advantage, later + error
