"""A small copy of Valepaska's rules on bare ranks, many times quicker than the real ones.

The benchmarks compile this file, `counting`, `lookahead` and `features` with Numba, to fit the hard
player. So these keep to numbers, lists and plain classes.
"""

from bot.engine.cards import Rank
from bot.games.valepaska.flow import PLAY_CAP
from bot.games.valepaska.state import HAND_SIZE, Rules, burns

NOBODY = -1
NO_RANK = 0
"""The top of an empty table, and the rank of a card that has not been seen."""


class Sketch:
    """A game that is changed in place. After `play` comes either `stand` or `doubt`."""

    rules: Rules
    follows: list[list[Rank]]
    """The claims that may follow each rank."""
    hands: list[list[int]]
    """How many of each rank every seat holds."""
    sizes: list[int]
    stock: list[Rank]
    """Drawn from the end."""
    pile: list[Rank]
    out: list[int]
    turn: int
    claims: list[Rank]
    top: Rank
    run: int
    claimant: int
    """Whose claim is open."""
    count: int
    lie: bool
    plays: int

    def __init__(
        self,
        rules: Rules,
        follows: list[list[Rank]],
        hands: list[list[int]],
        stock: list[Rank],
        pile: list[Rank],
    ) -> None:
        self.rules, self.follows = rules, follows
        self.hands, self.stock, self.pile = hands, stock, pile
        self.sizes = [sum(hand) for hand in hands]
        self.out = self.sizes[:0]
        self.turn = self.run = self.count = self.plays = 0
        self.claims, self.top = follows[NO_RANK], NO_RANK
        self.claimant, self.lie = NOBODY, False

    def with_cards(self, hands: list[list[int]], stock: list[Rank], pile: list[Rank]) -> "Sketch":
        """Returns the same position with other cards."""
        game = Sketch(self.rules, self.follows, hands, stock, pile)
        game.out, game.turn, game.claims = self.out.copy(), self.turn, self.claims
        game.top, game.run, game.claimant, game.count = (
            self.top,
            self.run,
            self.claimant,
            self.count,
        )
        return game

    def copy(self) -> "Sketch":
        hands = [hand.copy() for hand in self.hands]
        return self.with_cards(hands, self.stock.copy(), self.pile.copy())

    def is_over(self) -> bool:
        last = 1 if self.rules.first_out else len(self.sizes) - 1
        return len(self.out) >= last or (self.plays >= PLAY_CAP and self.claimant == NOBODY)

    def place(self, seat: int) -> int:
        """Returns a seat's place from 1, if the game ends as it stands."""
        if seat in self.out:
            return 1 + self.out.index(seat)
        return 1 + len([size for size in self.sizes if size < self.sizes[seat]])

    def after(self, seat: int) -> int:
        """Returns the next seat that is still in."""
        seat = (seat + 1) % len(self.sizes)
        while seat in self.out:
            seat = (seat + 1) % len(self.sizes)
        return seat

    def play(self, rank: Rank, cards: list[Rank]) -> None:
        hand = self.hands[self.turn]
        for card in cards:
            hand[card] -= 1
        self.pile.extend(cards)
        self.claimant, self.count = self.turn, len(cards)
        self.sizes[self.turn] -= self.count
        self.lie = cards.count(rank) < self.count
        self.run = self.count + (self.run if rank == self.top else 0)
        self.top = rank
        self.plays += 1

    def stand(self) -> None:
        seat, again = self.claimant, False
        if burns(self.top, self.run, self.rules):
            again = self.rules.burner_leads and self.sizes[seat] > 0
            self._clear(NO_RANK if again else self.top)
        else:
            self.claims = self.follows[self.top]
        self._close_claim()
        self.turn = seat if again else self.after(seat)

    def doubt(self, doubter: int) -> None:
        seat = self.claimant
        self._take_pile(seat if self.lie else doubter)
        self._close_claim()
        self.turn = self.after(seat)
        if self.rules.truthful_leads and not self.lie:
            self.turn = self.turn if seat in self.out else seat
        elif self.turn == doubter and not self.lie:
            self.turn = self.after(doubter)

    def draw(self) -> None:
        if self.stock:
            self._take(self.turn, self.stock.pop())
        else:
            self._take_pile(self.turn)
        self.turn = self.after(self.turn)

    def _close_claim(self) -> None:
        seat, self.claimant = self.claimant, NOBODY
        while self.stock and self.sizes[seat] < HAND_SIZE:
            self._take(seat, self.stock.pop())
        if not self.sizes[seat]:
            self.out.append(seat)

    def _take(self, seat: int, card: Rank) -> None:
        self.hands[seat][card] += 1
        self.sizes[seat] += 1

    def _take_pile(self, seat: int) -> None:
        for card in self.pile:
            self._take(seat, card)
        self._clear(NO_RANK)

    def _clear(self, barred: Rank) -> None:
        self.pile.clear()
        self.top, self.run = NO_RANK, 0
        self.claims = [rank for rank in self.follows[NO_RANK] if rank != barred]
