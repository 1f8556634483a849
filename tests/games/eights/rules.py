"""Crazy Eights, cut down: the fourth game, which shows that one can be added. Never shipped."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from random import Random
from typing import Any, ClassVar

from pydantic import Field

from bot.engine.cards import SUITS, Card, Cards, Suit, pack, rank_of, suit_of, with_cards, without
from bot.engine.chance import Chance
from bot.engine.game import (
    Choice,
    Event,
    Events,
    Game,
    HouseRules,
    Level,
    Lineup,
    Moment,
    Move,
    Prompt,
    Wait,
)
from bot.engine.refusal import Refusal
from bot.engine.seats import deal_hands, places_by, put

EIGHT = 8
DRAW = Move("draw")


class Rules(HouseRules):
    hand_size: int = Field(5, ge=3, le=7)


@dataclass(frozen=True)
class State:
    hands: tuple[Cards, ...]
    stock: Cards
    pile: Cards
    suit: Suit
    turn: int
    turns: int = 0
    over: bool = False


@dataclass(frozen=True)
class Board:
    sizes: tuple[int, ...]
    stock: int
    top: Card
    suit: Suit
    turn: int


@dataclass(frozen=True)
class View:
    seat: int
    hand: Cards
    board: Board

    @property
    def moves(self) -> tuple[Move, ...]:
        """All that is legal on this seat's turn."""
        plays: list[Move] = []
        for card in self.hand:
            if rank_of(card) == EIGHT:
                plays += (Move("play", (card,), suit=suit) for suit in SUITS)
            elif rank_of(card) == rank_of(self.board.top) or suit_of(card) == self.board.suit:
                plays.append(Move("play", (card,)))
        return tuple(plays) or (DRAW,)


class Eights(Game[Rules, State, View, Board]):
    """The game ends when a hand or the stock runs out, and the fewest cards win."""

    key = "eights"
    revision = 1
    seats = (2, 4)
    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {"standard": {}, "quick": {"hand_size": 3}}
    rules_type = Rules
    state_type = State

    def deal(self, rules: Rules, lineup: Lineup, chance: Chance) -> tuple[State, Events]:
        hands, rest = deal_hands(chance.shuffled(pack(), "deal"), lineup.seats, rules.hand_size)
        first = (lineup.dealer + 1) % lineup.seats
        state = State(hands, rest[1:], rest[:1], suit_of(rest[0]), first)
        return state, (Event("dealt", lineup.dealer),)

    def apply(self, state: State, seat: int, move: Move, chance: Chance) -> tuple[State, Events]:
        self._judge(state, seat, move)
        if move == DRAW:
            hand = with_cards(state.hands[seat], state.stock[:1])
            state = replace(state, stock=state.stock[1:])
        else:
            hand = without(state.hands[seat], move.cards)
            suit = suit_of(move.cards[0]) if move.suit is None else move.suit
            state = replace(state, pile=state.pile + move.cards, suit=suit)
        state = replace(
            state,
            hands=put(state.hands, seat, hand),
            turn=(seat + 1) % len(state.hands),
            turns=state.turns + 1,
            over=not (hand and state.stock),
        )
        return state, (Event(move.verb, seat, move.cards, suit=move.suit),)

    def conclude(self, state: State) -> State:
        return replace(state, over=True)

    def moment(self, state: State) -> Moment:
        return Moment(state.turns, state.turns)

    def prompts(self, state: State, timer: int) -> tuple[Prompt, ...]:
        if state.over:
            return ()
        forced = self.view(state, state.turn).moves == (DRAW,)
        return (Prompt(state.turn, Wait.FORCED, DRAW) if forced else Prompt(state.turn),)

    def view(self, state: State, seat: int) -> View:
        return View(seat, state.hands[seat], self.board(state))

    def board(self, state: State) -> Board:
        sizes = tuple(map(len, state.hands))
        return Board(sizes, len(state.stock), state.pile[-1], state.suit, state.turn)

    def still_in(self, state: State) -> tuple[int, ...]:
        return tuple(range(len(state.hands)))

    def places(self, state: State) -> tuple[int, ...] | None:
        return places_by([len(hand) for hand in state.hands]) if state.over else None

    def choose(self, view: View, level: Level, random: Random) -> Choice:
        return Choice(random.choice(view.moves), "it fits")

    def _judge(self, state: State, seat: int, move: Move) -> None:
        if state.over:
            raise Refusal("game_over")
        if move.verb not in ("play", DRAW.verb):
            raise Refusal("no_such_move", verb=move.verb)
        if seat != state.turn:
            raise Refusal("not_your_turn", seat=state.turn)
        if move not in (moves := self.view(state, seat).moves):
            raise Refusal("name_a_suit" if replace(move, suit=0) in moves else "does_not_fit")
