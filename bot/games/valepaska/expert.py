"""The hard player: prices every play and doubt by the hands that it is likely to leave.

A price is roughly the number of plays that it takes to shed a hand. The figures were fitted
together, in games against normal, against itself and against simple habits.
"""

from collections import Counter
from collections.abc import Iterator
from math import exp, prod
from random import Random

from bot.engine.cards import RANKS, TWO, Cards, Rank, rank_of, without
from bot.engine.game import Move
from bot.engine.seats import round_from
from bot.games.valepaska.counting import Count, usual_doubt
from bot.games.valepaska.state import (
    DRAW,
    HAND_SIZE,
    LADDER,
    MOST_CARDS,
    PILE,
    View,
    burns,
    claims_on,
    is_lie,
)

_PRICES = (3.0, 2.65, 2.3, 2.0, 1.65, 1.4, 1.1, 1.7, 2.6, 1.95, 1.3, 2.0, -0.35)
RANK_PRICES = dict(zip(LADDER, _PRICES, strict=True))
"""What holding a rank costs. Low ones are hard to be rid of, and a two is a way out."""
CARD_PRICE = 0.22
SPARE_TWO = 0.55
"""What each two after the first is worth."""
UNSEEN_PRICE = 1.7
"""The price of a card that is yet to be drawn from the stock."""
DEEP_STOCK = 20
EARLY_PICKUP = 0.36
"""The share of its price that a pile costs while the stock is deep: there is time to shed it."""

GOING_OUT = 10
RIVAL_OUT = 1.1
"""What it is worth to catch a rival's last cards."""
FEEDING = 9
"""What it costs to leave the next player a true claim for all of their cards."""
RIVAL_WEIGHT = {1: 1.4, 2: 0.14, 3: 0.08, 4: 0.08}
"""What one rival's loss is worth to this seat, on average, by the number of rivals."""
THREAT = 0.6
"""How quickly that falls with each card that a rival holds."""

TRAP = 0.1
"""How often a follower who has to lie ends up with the pile."""
CAUGHT = 0.7
"""How much of the pile's price it is worth not to have to lie next."""
LAST_TWO = 0.05
"""How much of the pile's price it is worth to keep a two, when only twos will follow."""
SETBACK = 8
"""What being caught costs, beyond the pile."""
WRONG_DOUBT = 0.4
"""What a wrong doubt costs, beyond the pile."""
LEAD = 2.2
"""What it is worth to lead on an empty table."""
NOISE = 0.1
"""Plays that are about as good are chosen by luck, so that nobody can read the hand from them."""


class Expert:
    """Makes one decision for the hard player, from its view and its count of the cards."""

    def __init__(self, view: View, count: Count) -> None:
        self.view, self.board, self.count = view, view.board, count
        self.rivals = round_from(view.seat, len(self.board.sizes), self.board.out)[1:]
        weight = RIVAL_WEIGHT[len(self.rivals)]
        self.own_pickup = self._pickup(view.seat)
        self.pickups = {seat: self._pickup(seat) for seat in self.rivals}
        threats = {seat: exp(-THREAT * self.board.sizes[seat]) for seat in self.rivals}
        mean = sum(threats.values()) / len(threats)
        self._rival_weights = {seat: weight * threat / mean for seat, threat in threats.items()}

    def doubt_gain(self) -> float:
        """Returns how much better it is to doubt the open claim than to let it stand."""
        board, claim, lie = self.board, self.board.claim, self.count.lie
        assert claim is not None
        if claim.last_cards and not board.claims:  # The game is over if it stands.
            return lie * GOING_OUT + NOISE
        follows = board.turn == self.view.seat and not claim.burns
        if_right = self._rival_weights[claim.seat] * self.pickups[claim.seat]
        if_right += (RIVAL_OUT if claim.last_cards else 0) + (LEAD if follows else 0)
        if_wrong = self.own_pickup + WRONG_DOUBT
        escape = CAUGHT * self.own_pickup if follows and self._must_lie() else 0
        return escape + lie * if_right - (1 - lie) * if_wrong

    def play(self, random: Random) -> Move:
        """Returns the play or draw with the lowest price, give or take some noise."""
        moves = [
            Move("play", cards, rank)
            for rank in self.board.claims
            for cards in self._selections(rank)
        ]
        if self.view.may_draw:
            moves.append(DRAW)
        return min(moves, key=lambda move: self.price(move) + random.gauss(0, NOISE))

    def price(self, move: Move) -> float:
        """Returns the expected price of the hand after a play or a draw."""
        if move.rank is not None:
            return self._play_price(move.cards, move.rank)
        drawn = 1 + UNSEEN_PRICE if self.board.stock_after_refill else self.own_pickup + SETBACK
        return self._hand_price(self.view.hand) + drawn

    def _selections(self, rank: Rank) -> Iterator[Cards]:
        """Yields, for each size of claim, true cards padded with the worst, and the worst alone."""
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

    def _play_price(self, cards: Cards, rank: Rank) -> float:
        board, rest = self.board, without(self.view.hand, cards)
        # A move that is held behind a burn lands on an empty table.
        at_stake = not (board.claim and board.claim.burns)
        believed, harm = 1.0, 0.0
        for seat in self.rivals:
            holding, habits = self.count.holding(seat, rank), self.count.habits[seat]
            doubts = believed * usual_doubt(holding, len(cards), not rest, habits)
            pickup = self.pickups[seat] if at_stake else 0
            harm += doubts * self._rival_weights[seat] * (1 + pickup)
            believed -= doubts

        kept = self._hand_price(rest)
        if_believed = kept + (self._price_of_next_turn(rest, rank, len(cards)) if rest else 0)
        if not is_lie(cards, rank):
            return believed * if_believed + (1 - believed) * kept - harm
        pickup = self.own_pickup if at_stake else 0
        if_caught = self._hand_price(self.view.hand) + pickup + SETBACK
        return believed * if_believed + (1 - believed) * if_caught

    def _price_of_next_turn(self, rest: Cards, rank: Rank, size: int) -> float:
        """Prices what a claim that stands does to the next player, and so to this seat."""
        board, count, follower = self.board, self.count, self.rivals[0]
        burning = burns(rank, size + (board.run if rank == board.top else 0), board.rules)
        if burning and board.rules.burner_leads:
            return 0
        answers = (
            claims_on(None, rank, board.rules) if burning else claims_on(rank, None, board.rules)
        )
        price = 0.0
        if not self.board.stock_after_refill and 0 < (last := board.sizes[follower]) <= MOST_CARDS:
            price += FEEDING * min(1, sum(count.holding(follower, one)[last] for one in answers))
        if burning:
            return price
        must_lie = prod(count.lacking(follower, answer) for answer in answers)
        price -= TRAP * must_lie * self._rival_weights[follower] * (1 + self.pickups[follower])
        if rank == TWO and TWO not in map(rank_of, rest):
            price += LAST_TWO * (1 + sum(self.pickups.values()) / len(self.rivals))
        return price

    def _hand_price(self, hand: Cards) -> float:
        unseen = max(0, min(self.board.stock_after_refill, HAND_SIZE - len(hand)))
        if not hand and not unseen:
            return -GOING_OUT
        ranks = list(map(rank_of, hand))
        held = sum(RANK_PRICES[rank] for rank in set(ranks)) + CARD_PRICE * len(hand)
        return held - SPARE_TWO * max(0, ranks.count(TWO) - 1) + UNSEEN_PRICE * unseen

    def _pickup(self, seat: int) -> float:
        """Returns what taking the pile would add to the price of a seat's hand."""
        lacking = self.count.lacking
        new = sum((1 - lacking(PILE, r)) * lacking(seat, r) * RANK_PRICES[r] for r in RANKS)
        early = min(1, self.board.stock / DEEP_STOCK)
        return (new + CARD_PRICE * self.board.pile) * (1 - early * (1 - EARLY_PICKUP))

    def _must_lie(self) -> bool:
        return all(rank_of(card) not in self.board.claims for card in self.view.hand)
