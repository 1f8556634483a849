"""The hard player, which guesses the hidden cards and plays the game out, many times over.

Playing out is a small copy of the rules on bare ranks, many times quicker than the real ones.
"""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain
from random import Random

from bot.engine.cards import JOKER_RANK, RANKS, Card, Rank, rank_of, without
from bot.engine.seats import next_in
from bot.games.leader.state import View, following

TURNS_IMAGINED = 50_000
"""The work that goes into one decision."""
MOST_GUESSES = 700
HORIZON = 200
"""After this many turns an imagined game is judged by the sizes of the hands."""
CARE_CHANCE = 0.7
"""How often an imagined rival plays the rank that it has most of, as the seat always does."""
SKIP_CHANCE = 0.4
"""How often it otherwise passes over the lowest rank that fits."""
NEXT_OUT = 0.9
"""The part of an imagined game's worth that is for going out next. The rest is for the place."""
BLOCKING = 0.75
"""A card blocks if the next player cannot follow it in this share of the guesses."""
_ROUND_FROM_EACH = [RANKS[at:] + RANKS[:at] for at in range(len(RANKS))]
"""The ranks, starting from each in turn. A random start most often meets a run at its foot."""


@dataclass(frozen=True, slots=True)
class Guess:
    """One way in which the cards may lie."""

    hands: list[list[int]]
    """How many of each rank every seat holds."""
    stock: list[Rank]


@dataclass(frozen=True, slots=True)
class Outlook:
    """The card that did best in the imagined games."""

    card: Card
    blocks: bool
    """The next player probably cannot follow it."""
    lead: float
    """Roughly the places that it gained on the next best."""


def best(view: View, options: Sequence[Card], random: Random) -> Outlook:
    """Returns the option that does best over as many guesses as there is time for."""
    board, ranks = view.board, unseen_ranks(view)
    scores = dict.fromkeys(options, 0.0)
    guesses: list[Guess] = []
    turns = 0
    while turns < TURNS_IMAGINED and len(guesses) < MOST_GUESSES:
        guesses.append(guess(view, ranks, random))
        for card in options:
            score, length = play_out(view, guesses[-1], rank_of(card), random, whole=False)
            scores[card] += NEXT_OUT * (score == 1) + (1 - NEXT_OUT) * score
            turns += length

    card, runner_up, *_ = sorted(options, key=lambda card: -scores[card])
    lead = (scores[card] - scores[runner_up]) * _rivals(view) / len(guesses)
    under = board.wanted if rank_of(card) == JOKER_RANK else (rank_of(card),)
    answers = (*following(under, board.rules), JOKER_RANK)
    rival = next_in(view.seat, len(board.sizes), board.out)
    stuck = sum(not any(one.hands[rival][rank] for rank in answers) for one in guesses)
    return Outlook(card, stuck >= BLOCKING * len(guesses), lead)


def advantage(view: View, one: Card, other: Card, random: Random) -> Callable[[], float]:
    """Returns a function that plays both cards out on a new guess, and gives the places gained."""
    ranks = unseen_ranks(view)

    def play_both() -> float:
        cards = guess(view, ranks, random)
        first, second = (play_out(view, cards, rank_of(card), random)[0] for card in (one, other))
        return (first - second) * _rivals(view)

    return play_both


def guess(view: View, unseen: Sequence[Rank], random: Random) -> Guess:
    """Deals the unseen ranks, as far as possible to those whose misses do not rule them out."""
    board = view.board
    hands = [[0] * (JOKER_RANK + 1) for _ in board.sizes]
    for seat, known in enumerate(board.known):
        for card in view.hand if seat == view.seat else known:
            hands[seat][rank_of(card)] += 1

    left = random.sample(unseen, len(unseen))
    gaps = [
        (ruled_out, seat)
        for seat, cards in enumerate(board.ruled_out)
        if seat != view.seat
        for ruled_out in cards
    ]
    for ruled_out, seat in sorted(gaps, key=lambda gap: -gap[0].bit_count()):
        rank = random.choice([rank for rank in left if not ruled_out >> rank & 1] or left)
        left.remove(rank)
        hands[seat][rank] += 1
    random.shuffle(left)
    return Guess(hands, left or [rank_of(card) for card in board.known_stock])


def play_out(
    view: View, cards: Guess, first: Rank, random: Random, whole: bool = True
) -> tuple[float, int]:
    """Plays a guess out from this rank. Returns the share of rivals beaten, and the turns.

    Unless it is `whole`, it ends when anybody goes out, and the rest are placed by their hands.
    """
    board, me, rules = view.board, view.seat, view.board.rules
    hands = [hand.copy() for hand in cards.hands]
    sizes = list(board.sizes)
    # A turned pile keeps its order, so the stock and the pile under its top card are one queue.
    queue = deque((*cards.stock, *map(rank_of, board.pile)))
    order = deque(seat for seat, size in enumerate(sizes) if size)
    order.rotate(-order.index(me))
    rivals = len(order) - 1
    after = [following((rank,), rules) for rank in range(JOKER_RANK)]
    wanted, misses, roll = board.wanted, 0, random.random

    for turn in range(1, HORIZON + 1):
        seat = order[0]
        order.rotate(-1)
        hand = hands[seat]

        # Of equals the lower rank goes first, since higher ones can follow it. A joker goes last.
        rank, most = JOKER_RANK if hand[JOKER_RANK] else 0, 0
        for option in wanted if misses < len(order) else random.choice(_ROUND_FROM_EACH):
            if hand[option] > most:
                rank = option
                if seat == me or roll() < CARE_CHANCE:
                    most = hand[option]
                elif roll() > SKIP_CHANCE:
                    break
        if turn == 1:
            rank = first

        if not rank and len(queue) > 1:
            drawn = queue.popleft()
            hand[drawn] += 1
            sizes[seat] += 1
            if rules.play_drawn and (drawn in wanted or drawn == JOKER_RANK):
                rank = drawn
        if not rank:
            misses += 1
            if misses == len(order):
                wanted = RANKS
            continue

        hand[rank] -= 1
        sizes[seat] -= 1
        queue.append(rank)
        wanted, misses = following(wanted, rules) if rank == JOKER_RANK else after[rank], 0
        if not sizes[seat]:
            order.pop()
            if seat == me or len(order) == 1 or rules.first_out or not whole:
                break
    return sum(size > sizes[me] for size in sizes) / rivals, turn


def _rivals(view: View) -> int:
    return len(view.board.sizes) - len(view.board.out) - 1


def unseen_ranks(view: View) -> list[Rank]:
    board = view.board
    others = (cards for seat, cards in enumerate(board.known) if seat != view.seat)
    seen = chain(view.hand, board.pile, board.known_stock, *others)
    return [rank_of(card) for card in without(board.rules.cards, seen)]
