"""A slow Leader player, for standard rules: hard's way, with some twenty times the play-outs."""

from random import Random
from typing import Any

import numpy as np
from numba import njit

from bot.engine.cards import KING, rank_of
from bot.engine.game import Move
from bot.games.leader.lookahead import CARE_CHANCE, SKIP_CHANCE, unseen_ranks
from bot.games.leader.state import DRAW, View

_GUESSES = 3000
_HORIZON = 400


def play(view: View, random: Random) -> Move:
    board, options = view.board, {rank_of(card): card for card in view.playable}
    if len(options) < 2:
        return Move("play", view.playable[:1]) if options else DRAW
    known = np.zeros((len(board.sizes), KING + 1), int)
    for seat, cards in enumerate(board.known):
        np.add.at(known[seat], _ranks(view.hand if seat == view.seat else cards), 1)
    gaps = [(mask, seat) for seat, masks in enumerate(board.ruled_out) for mask in masks]
    gaps = sorted((gap for gap in gaps if gap[1] != view.seat), key=lambda gap: -gap[0].bit_count())
    wins = _wins(
        view.seat,
        np.array(list(options)),
        known,
        np.array(gaps, int).reshape(-1, 2),
        np.array(unseen_ranks(view), int),
        _ranks(board.known_stock + board.pile),
        random.getrandbits(32),
    )
    return Move("play", (list(options.values())[wins.argmax()],))


def _ranks(cards: tuple[int, ...]) -> Any:
    return np.array([rank_of(card) for card in cards], int)


@njit
def _wins(me: int, options: Any, known: Any, gaps: Any, unseen: Any, seen: Any, seed: int) -> Any:
    """Counts, for each option, the guesses in which the seat is the next to go out."""
    np.random.seed(seed)
    wins = np.zeros(len(options))
    for _ in range(_GUESSES):
        np.random.shuffle(unseen)
        hands, left = known.copy(), len(unseen)
        for gap in range(len(gaps)):
            at = left - 1
            while at > 0 and gaps[gap, 0] >> unseen[at] & 1:
                at -= 1
            left -= 1
            unseen[at], unseen[left] = unseen[left], unseen[at]
            hands[gaps[gap, 1], unseen[left]] += 1
        np.random.shuffle(unseen[:left])
        for at in range(len(options)):
            queue = np.empty(left + len(seen) + _HORIZON, np.int64)
            queue[:left], queue[left : left + len(seen)] = unseen[:left], seen
            wins[at] += _goes_out_next(me, options[at], hands.copy(), queue, left + len(seen))
    return wins


@njit
def _goes_out_next(me: int, rank: int, hands: Any, queue: Any, end: int) -> bool:
    """Plays on from a rank. Stock and pile are one queue, since a turned pile keeps its order."""
    sizes, seat, drawn, misses = hands.sum(axis=1), me, 0, 0
    players = np.count_nonzero(sizes)
    for _ in range(_HORIZON):
        if rank:
            hands[seat, rank] -= 1
            sizes[seat] -= 1
            queue[end], end, misses = rank, end + 1, 0
            if not sizes[seat]:
                return seat == me
        else:
            misses += 1
            if end - drawn > 1:
                hands[seat, queue[drawn]] += 1
                sizes[seat] += 1
                drawn += 1
        seat = (seat + 1) % len(sizes)
        while not sizes[seat]:
            seat = (seat + 1) % len(sizes)
        free, rank, most = misses >= players, 0, 0
        lowest = np.random.randint(1, KING + 1) if free else queue[end - 1]
        for step in range(KING if free else 2):
            if hands[seat, (lowest + step - 1) % KING + 1] > most:
                rank = (lowest + step - 1) % KING + 1
                if seat == me or np.random.random() < CARE_CHANCE:
                    most = hands[seat, rank]
                elif np.random.random() > SKIP_CHANCE:
                    break
    return False
