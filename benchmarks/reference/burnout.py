"""A slow Burnout player, for three seats under standard rules. It always re-enters.

Discards can never be taken, so a hand is a patience against a clock. Each discard is played on
over hundreds of orders of the live cards, the same for all, and the worst are dropped in heats.
The clock comes from simulated rivals with as many turns behind them and as cheap a discard. A
round's end is valued by a table of the chance of the pot, worked out exactly from simulated rounds.
"""

from functools import cache
from random import Random
from typing import Any

import numpy as np
from numba import njit

from benchmarks.compiled.burnout import (
    MOST_POINTS,
    TURNS,
    WILD,
    numbered,
    penalty_of,
    play_on,
    workspace,
)
from bot.engine.cards import RANKS, Card
from bot.engine.game import Level, Move
from bot.games.burnout import computer
from bot.games.burnout.match import PACK
from bot.games.burnout.melds import ACE_VALUE, Melding
from bot.games.burnout.prospects import prospects
from bot.games.burnout.reading import cheapest_discards, live_cards
from bot.games.burnout.solver import best_discard
from bot.games.burnout.state import HAND_SIZE, Phase, Rules, View

_LIMIT = Rules().limit
_HEATS = ((80, 3), (160, 2), (480, 1))
"""How many more play-outs each discard gets, and how many discards then go on."""
_CLOCKS = 1500
_LONGEST = 2 * TURNS


@cache
def _rivals() -> tuple[Any, dict[tuple[int, int], Any]]:
    """Returns simulated hands' penalties by turn, and the hands by turn and cheapest discard."""
    random = np.random.default_rng(0)
    packs = np.array([numbered(list(PACK), Melding(wild)) for wild in RANKS])
    penalties, cheapest = _simulated(packs, 200_000, random)
    keys = ((turn, value) for turn in range(TURNS) for value in range(2, ACE_VALUE + 1))
    alike = {(t, v): np.flatnonzero((cheapest[:, t] == v) & (penalties[:, t] > 0)) for t, v in keys}
    return penalties, alike


@njit
def _simulated(packs: Any, hands: int, random: Any) -> tuple[Any, Any]:
    """Plays hands out, half of them for the lowest penalty and half keeping pairs."""
    penalties, cheapest = (
        np.zeros((hands, _LONGEST), np.int16),
        np.zeros((hands, _LONGEST), np.int16),
    )
    space, cards = workspace(), np.zeros(12, np.int64)
    for row in range(hands):
        pack = random.permutation(packs[row % len(packs)])
        pack = np.delete(pack, np.flatnonzero(pack == WILD)[random.integers(0, 10)])
        hand, draws = np.sort(pack[:HAND_SIZE]), pack[HAND_SIZE : HAND_SIZE + _LONGEST - 2]
        penalties[row, 0] = max(1, penalty_of(hand, space))
        patience = np.full(_LONGEST, 6.0 * random.random() * (row % 2))
        play_on(hand, draws, patience, penalties[row], cheapest[row], cards, space)
        cheapest[row, 0] = ACE_VALUE
        for turn in range(1, _LONGEST):
            cheapest[row, turn] = min(cheapest[row, turn], cheapest[row, turn - 1])
    return penalties, cheapest


@njit(inline="always")
def _chance(table: Any, mine: int, one: int, other: int) -> float:
    """Returns the chance of the pot once a round has brought these totals."""
    if (mine > _LIMIT) + (one > _LIMIT) + (other > _LIMIT) > 1:
        return 1.0 * (mine <= _LIMIT)
    worst = max(mine * (mine <= _LIMIT), one * (one <= _LIMIT), other * (other <= _LIMIT))
    return float(table[min(mine, worst), min(one, worst), min(other, worst)])


@cache
def _chances() -> Any:
    return _iterated(_rivals()[0])


@njit
def _iterated(penalties: Any) -> Any:
    rounds = np.zeros((3000, 3), np.int64)
    for row in range(0, len(rounds), 6):
        hands = penalties[row : row + 3]
        turn = 1
        while hands[:, turn].all():
            turn += 1
        out = np.argmin(hands[:, turn])
        caught = [hands[seat, turn - (seat > out)] for seat in range(3)]
        for shift in range(6):
            for seat in range(3):
                rounds[row + shift, seat] = caught[(shift + seat * (1 + shift // 3)) % 3]
    table = np.full((_LIMIT + 1, _LIMIT + 1, _LIMIT + 1), 1 / 3, np.float32)
    for _ in range(3):
        for mine in range(_LIMIT, -1, -1):
            for one in range(_LIMIT, -1, -1):
                for other in range(_LIMIT, one - 1, -1):
                    total = 0.0
                    for row in range(len(rounds)):
                        a, b, c = rounds[row, 0], rounds[row, 1], rounds[row, 2]
                        total += _chance(table, mine + a, one + b, other + c)
                    table[mine, one, other] = table[mine, other, one] = total / len(rounds)
    return table


@njit
def _endings(table: Any, totals: Any, first: Any, second: Any) -> tuple[Any, Any, Any]:
    """Values each turn from now: being caught after it, going out on it, and its being reached."""
    caught, out, reached = np.zeros((TURNS, MOST_POINTS)), np.zeros(TURNS), np.zeros(TURNS)
    mine, one, other = totals
    for row in range(len(first)):
        for turn in range(TURNS):
            reached[turn] += 1
            out[turn] += _chance(table, mine, one + first[row, turn], other + second[row, turn])
            ahead, behind = first[row, turn + 1], second[row, turn + 1]
            if not (ahead and behind):
                behind = behind if ahead else second[row, turn]
                for points in range(_LIMIT + 2 - mine):
                    caught[turn, points] += _chance(
                        table, mine + points, one + ahead, other + behind
                    )
                break
    for turn in range(TURNS):
        caught[turn, _LIMIT + 2 - mine :] = caught[turn, _LIMIT + 1 - mine]
    return caught / len(first), out / len(first), reached / len(first)


@njit
def _worths(hands: Any, live: Any, play_outs: int, endings: Any, random: Any) -> Any:
    """Sums the chance of the pot with each hand, over the same orders of the live cards."""
    caught, out, reached = endings
    depth = max(1, min((reached[1:] > 0.04).sum(), TURNS - 2, len(live)))
    patience = np.maximum(0, 6 - 10 * (1 - reached[1:] / (reached[:-1] + 1e-9)))
    space, cards, worths = workspace(), np.zeros(12, np.int64), np.zeros(len(hands))
    penalties, thrown = np.zeros(TURNS, np.int16), np.zeros(TURNS, np.int16)
    for at, hand in enumerate(hands):
        worths[at] = play_outs * caught[0, penalty_of(hand, space)]
    orders = np.empty((len(live), depth), np.int64)
    for number in range(play_outs):
        if number % len(live) == 0:  # Every live card then comes once on every turn.
            shuffled, places = random.permutation(live), random.permutation(len(live))
            for turn in range(depth):
                orders[:, turn] = np.roll(shuffled, places[turn])
        for at, hand in enumerate(hands):
            last = play_on(
                hand, orders[number % len(live)], patience, penalties, thrown, cards, space
            )
            for turn in range(1, last):
                worths[at] += caught[turn, penalties[turn]]
            worths[at] += out[last] if last <= depth else caught[last:, penalties[depth]].sum()
    return worths


def endings_of(view: View, random: Any) -> tuple[Any, Any, Any]:
    board, (penalties, alike) = view.board, _rivals()
    seats = [(view.seat + step) % 3 for step in range(3)]
    thrown, cheapest = len(board.recycled) + len(board.discards), cheapest_discards(board)
    clocks = []
    for step in (1, 2):
        turn = min(TURNS - 2, (thrown + step) // 3)
        rows = max((alike[turn, cheapest[seats[step]]], alike[turn, 10][:1]), key=len)
        rows = rows if len(rows) else alike[turn, ACE_VALUE]
        clocks.append(penalties[random.choice(rows, _CLOCKS), turn : turn + TURNS + 1])
    totals = tuple(board.standings[seat].total for seat in seats)
    return _endings(_chances(), totals, *clocks)  # type: ignore[no-any-return]


def worths(view: View, discards: list[Card], play_outs: int, endings: Any, random: Any) -> Any:
    """Returns the chance of the pot after each of these discards."""
    melding, hand = view.board.melding, list(view.hand)
    left = [hand[: hand.index(card)] + hand[hand.index(card) + 1 :] for card in discards]
    hands = np.sort([numbered(cards, melding) for cards in left])
    live = numbered(list(live_cards(view).elements()), melding)
    return _worths(hands, live, play_outs, endings, random) / play_outs


def play(view: View, random: Random) -> Move:
    if not is_a_choice(view):
        return computer.choose(view, Level.HARD, random).move
    luck = np.random.default_rng(random.getrandbits(64))
    endings, scores = endings_of(view, luck), dict.fromkeys(candidates(view), 0.0)
    for play_outs, kept in _HEATS:
        for card, worth in zip(
            scores, worths(view, list(scores), play_outs, endings, luck), strict=True
        ):
            scores[card] += worth * play_outs
        scores = dict(sorted(scores.items(), key=lambda score: -score[1])[:kept])
    return Move("discard", tuple(scores))


def is_a_choice(view: View) -> bool:
    """Says whether a seat is to discard, from the first stock, and cannot go out."""
    board = view.board
    if board.phase is not Phase.DISCARD or board.reshuffled:
        return False
    return best_discard(view.hand, board.melding)[1].penalty > 0


def candidates(view: View) -> list[Card]:
    """Lists the naturals whose discard adds under 15 points to the lowest penalty."""
    options = prospects(view.hand, view.board.melding, live_cards(view))
    least = min(one.penalty for one in options)
    return [one.discard for one in options if one.penalty < least + 15]
