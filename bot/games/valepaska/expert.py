"""The hard player: prices every play and doubt by the hand that it is likely to leave."""

from collections import Counter
from collections.abc import Iterator
from math import prod
from random import Random

from bot.engine.cards import ACE, JACK, RANKS, TWO, Cards, Rank, rank_of, without
from bot.engine.game import Move
from bot.engine.seats import next_in, round_from
from bot.games.valepaska.counting import Count
from bot.games.valepaska.memory import PILE
from bot.games.valepaska.state import DRAW, HAND_SIZE, MOST_CARDS, View, burns, claims_on, is_lie

P = dict(
    card=0.25,
    low=1.2,
    high=0.9,
    ace=1.0,
    two=-0.2,
    twocard=0.0,
    drawn=0.8,
    out=3.0,
    harm=0.5,
    trap=0.3,
    noise=0.1,
    last=1.0,
    stuck=1.0,
    early=1.0,
    margin=0.0,
    duel=1.0,
    lowslope=0.05,
    lone=0.5,
)


class Expert:
    def __init__(self, view: View, count: Count, random: Random) -> None:
        self.view, self.count, self.random = view, count, random
        self.rivals = round_from(view.seat, len(view.board.sizes), view.board.out)[1:]
        self.harm = P["duel"] if len(self.rivals) == 1 else P["harm"] * 2 / len(self.rivals)
        self.weights = {rank: _weight(rank) for rank in RANKS}
        self.pile = {rank: 1 - count.lacking(PILE, rank) for rank in RANKS}
        self.rival_pickup = {
            seat: view.board.pile * P["card"]
            + sum(self.pile[r] * count.lacking(seat, r) * self.weights[r] for r in RANKS)
            for seat in self.rivals
        }

    def doubts(self) -> bool:
        view, count = self.view, self.count
        claim = view.board.claim
        assert claim is not None
        gain = self.harm * self._rival_pickup(claim.seat)
        if claim.last_cards:
            if len(self.rivals) == 0 or view.board.rules.first_out:
                return True
            gain += P["last"] * P["out"]
        pickup = self._cost_with_pile(view.hand) - self._cost(view.hand)
        relief = 0.0
        if view.board.turn == view.seat and view.board.claims and not claim.burns:
            if not any(rank_of(c) in view.board.claims for c in view.hand):
                relief = P["stuck"] * 0.3 * pickup
        return count.lie * gain + relief > (1 - count.lie) * pickup + P["margin"]

    def _rival_pickup(self, seat: int) -> float:
        if seat in self.rival_pickup:
            return self.rival_pickup[seat]
        return self.view.board.pile * P["card"] + sum(self.pile[r] * self.weights[r] for r in RANKS)

    def play(self) -> Move:
        view = self.view
        self.caught = self._cost_with_pile(view.hand)
        prices = {
            move: self._price(move) + self.random.gauss(0, P["noise"]) for move in self._plays()
        }
        if view.may_draw:
            prices[DRAW] = self._cost(view.hand) + P["drawn"] if view.board.stock else self.caught
        return min(prices, key=prices.__getitem__)

    def _plays(self) -> Iterator[Move]:
        hand = self.view.hand
        copies = Counter(map(rank_of, hand))
        junk = sorted(hand, key=lambda c: (-self.weights[rank_of(c)] / copies[rank_of(c)], c))
        for rank in self.view.board.claims:
            true = tuple(card for card in hand if rank_of(card) == rank)
            others = [card for card in junk if card not in true]
            for size in range(1, min(MOST_CARDS, len(hand)) + 1):
                if size <= len(true):
                    yield Move("play", true[:size], rank)
                elif true:
                    yield Move("play", (*true, *others[: size - len(true)]), rank)
                if size <= len(others):
                    yield Move("play", tuple(others[:size]), rank)

    def _price(self, move: Move) -> float:
        view, count, board = self.view, self.count, self.view.board
        rank, size = move.rank, len(move.cards)
        assert rank is not None
        rest = without(view.hand, move.cards)
        doubted = 1 - prod(
            1 - count.habits[s].doubting(count.usual_doubt(count.holding(s, rank), size, not rest))
            for s in self.rivals
        )
        kept = self._cost(rest)
        pickup = sum(self.rival_pickup.values()) / len(self.rivals)
        stands = kept
        run = size + (board.run if rank == board.top else 0)
        if not burns(rank, run, board.rules):
            follower = next_in(view.seat, len(board.sizes), board.out)
            stuck = prod(count.lacking(follower, r) for r in claims_on(rank, None, board.rules))
            stands -= P["trap"] * self.harm * stuck * (pickup + 1)
            if rest and not any(rank_of(c) == TWO for c in rest) and rank == TWO:
                stands += P["lone"] * (pickup + 1) * 0.3
        if is_lie(move.cards, rank):
            return (1 - doubted) * stands + doubted * self.caught
        return (1 - doubted) * stands + doubted * (kept - self.harm * (pickup + 1))

    def _cost(self, hand: Cards) -> float:
        drawn = max(0, min(self.view.board.stock, HAND_SIZE - len(hand)))
        if not hand and not drawn:
            return -P["out"]
        ranks = set(map(rank_of, hand))
        twos = sum(rank_of(c) == TWO for c in hand)
        return (
            sum(self.weights[r] for r in ranks)
            + P["card"] * len(hand)
            + P["drawn"] * drawn
            + twos * P["twocard"]
        )

    def _cost_with_pile(self, hand: Cards) -> float:
        held = set(map(rank_of, hand))
        new = sum(self.pile[r] * self.weights[r] for r in RANKS if r not in held)
        extra = new + P["card"] * self.view.board.pile
        return self._cost(hand) + extra * (P["early"] if self.view.board.stock else 1)


def _weight(rank: Rank) -> float:
    if rank == TWO:
        return P["two"]
    if rank == ACE:
        return P["ace"]
    return P["high"] if rank >= JACK else P["low"] - P["lowslope"] * (rank - 3)
