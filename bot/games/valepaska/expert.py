"""The hard player: prices every play and doubt by the hands that it is likely to leave.

A price is roughly the number of plays that it takes to shed a hand. The figures were fitted in
games against the normal player.
"""

from collections import Counter
from collections.abc import Iterator
from math import prod
from random import Random

from bot.engine.cards import RANKS, TWO, Cards, Rank, rank_of, without
from bot.engine.game import Move
from bot.engine.seats import round_from
from bot.games.valepaska.counting import Count, usual_doubt
from bot.games.valepaska.memory import PILE
from bot.games.valepaska.state import (
    DRAW,
    HAND_SIZE,
    LADDER,
    MOST_CARDS,
    View,
    burns,
    claims_on,
    is_lie,
)

_PRICES = (1.65, 1.58, 1.5, 1.43, 1.35, 1.28, 1.2, 1.13, 0.8, 0.8, 0.8, 1.1, -0.55)
RANK_PRICES = dict(zip(LADDER, _PRICES, strict=True))
"""What holding a rank costs. Low ones are hard to be rid of, and a two is a way out."""
CARD_PRICE = 0.33
UNSEEN_PRICE = 0.45
"""A card yet to be drawn from the stock."""
GOING_OUT = 3.5
"""What going out is worth, to this seat or to a rival."""
SPITE = {1: 0.9, 2: 0.37, 3: 0.25, 4: 0.18}
"""What one rival's loss is worth to this seat, by the number of rivals."""
TRAP = 0.2
"""How often a follower who has to lie ends up with the pile."""
CAUGHT = 0.35
"""How often this seat does, when it has to."""
NOISE = 0.1
"""Plays that are about as good are chosen by luck, so that nobody can read the hand from them."""


class Expert:
    def __init__(self, view: View, count: Count) -> None:
        self.view, self.board, self.count = view, view.board, count
        self.rivals = round_from(view.seat, len(self.board.sizes), self.board.out)[1:]
        self.spite = SPITE[len(self.rivals)]
        self.own_pickup = self._pickup(view.seat)
        self.pickups = {seat: self._pickup(seat) for seat in self.rivals}

    def doubts(self) -> bool:
        board, claim, lie = self.board, self.board.claim, self.count.lie
        assert claim is not None
        if claim.last_cards and (board.rules.first_out or len(self.rivals) == 1):
            return True
        gain = lie * (self.spite * self.pickups[claim.seat] + GOING_OUT * claim.last_cards)
        if board.turn == self.view.seat and not claim.burns and self._must_lie():
            gain += CAUGHT * self.own_pickup
        return gain > (1 - lie) * self.own_pickup

    def play(self, random: Random) -> Move:
        held = self._hand_price(self.view.hand)
        prices = {
            Move("play", cards, rank): self._play_price(cards, rank, held) + random.gauss(0, NOISE)
            for rank in self.board.claims
            for cards in self._selections(rank)
        }
        if self.view.may_draw:
            prices[DRAW] = held + (1 + UNSEEN_PRICE if self._stock_lasts() else self.own_pickup)
        return min(prices, key=prices.__getitem__)

    def _selections(self, rank: Rank) -> Iterator[Cards]:
        """For each size of claim: true cards made up with the worst others, and the worst alone."""
        hand = self.view.hand
        copies = Counter(map(rank_of, hand))
        true = [card for card in hand if rank_of(card) == rank]
        worst = sorted(
            (card for card in hand if rank_of(card) != rank),
            key=lambda card: -RANK_PRICES[rank_of(card)] / copies[rank_of(card)],
        )
        for cards in (true + worst, worst) if true else (worst,):
            for size in range(1, min(MOST_CARDS, len(cards)) + 1):
                yield tuple(cards[:size])

    def _play_price(self, cards: Cards, rank: Rank, held: float) -> float:
        board, count, size = self.board, self.count, len(cards)
        rest = without(self.view.hand, cards)
        believed = prod(
            1 - count.habits[seat].doubting(usual_doubt(count.holding(seat, rank), size, not rest))
            for seat in self.rivals
        )
        kept = self._hand_price(rest)
        rival_pickup = 1 + sum(self.pickups.values()) / len(self.rivals)

        if_believed = kept
        if not burns(rank, size + board.run * (rank == board.top), board.rules):
            answers = claims_on(rank, None, board.rules)
            cornered = prod(count.lacking(self.rivals[0], answer) for answer in answers)
            if_believed -= TRAP * cornered * self.spite * rival_pickup
            if rank == TWO and rest and all(rank_of(card) != TWO for card in rest):
                # Only twos will follow, and the turn may come round with none left.
                if_believed += CAUGHT * rival_pickup
        if is_lie(cards, rank):
            if_doubted = held + self.own_pickup
        else:
            if_doubted = kept - self.spite * rival_pickup
        return believed * if_believed + (1 - believed) * if_doubted

    def _hand_price(self, hand: Cards) -> float:
        unseen = max(0, min(self.board.stock, HAND_SIZE - len(hand)))
        if not hand and not unseen:
            return -GOING_OUT
        ranks = sum(RANK_PRICES[rank] for rank in set(map(rank_of, hand)))
        return ranks + CARD_PRICE * len(hand) + UNSEEN_PRICE * unseen

    def _pickup(self, seat: int) -> float:
        """What taking the pile would add to a seat's hand."""
        lacking = self.count.lacking
        new = sum((1 - lacking(PILE, r)) * lacking(seat, r) * RANK_PRICES[r] for r in RANKS)
        return new + CARD_PRICE * self.board.pile

    def _must_lie(self) -> bool:
        return all(rank_of(card) not in self.board.claims for card in self.view.hand)

    def _stock_lasts(self) -> bool:
        """There will be a card to draw once the latest claim's player has refilled."""
        board = self.board
        refill = HAND_SIZE - board.sizes[board.claim.seat] if board.claim else 0
        return board.stock > max(0, refill)
