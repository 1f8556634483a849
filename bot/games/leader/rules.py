"""The rules of Follow the Leader."""

from collections.abc import Mapping
from dataclasses import replace
from random import Random
from typing import Any, ClassVar

from bot.engine.cards import JOKER, JOKER_RANK, RANKS, Card, Cards, rank_of, with_cards, without
from bot.engine.chance import Chance
from bot.engine.game import (
    Appraisal,
    Choice,
    Event,
    Events,
    Game,
    Level,
    Lineup,
    Moment,
    Move,
    Prompt,
    Wait,
)
from bot.engine.refusal import Refusal
from bot.engine.seats import deal_hands, enough_out, next_in, places_by_shedding, put, round_from
from bot.games.leader import computer
from bot.games.leader.state import DRAW, Board, Rules, State, View, fitting, following

HAND_SIZES = {2: 10, 3: 8, 4: 7, 5: 6}
TURN_CAP = 1500


class Leader(Game[Rules, State, View, Board]):
    key = "leader"
    revision = 2
    seats = range(2, 6)
    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {
        "standard": {},
        "quick": {"one_lower": True, "play_drawn": True, "auto_draw": True},
    }
    for_a_break: ClassVar[Mapping[str, Any]] = {"first_out": True}
    appraises = True
    rules_type = Rules
    state_type = State

    def deal(self, rules: Rules, lineup: Lineup, chance: Chance) -> tuple[State, Events]:
        seats = lineup.seats
        hands, stock = deal_hands(chance.shuffled(rules.cards, "deal"), seats, HAND_SIZES[seats])
        state = State(
            rules,
            hands,
            stock,
            pile=(),
            wanted=RANKS,
            turn=(lineup.dealer + 1) % seats,
            drawn=(None,) * seats,
            known=((),) * seats,
            ruled_out=((0,) * HAND_SIZES[seats],) * seats,
        )
        return state, (Event("dealt", lineup.dealer),)

    def apply(self, state: State, seat: int, move: Move, chance: Chance) -> tuple[State, Events]:
        _check_move(state, seat, move)
        state, events = _draw(state) if move == DRAW else _play(state, move.cards[0])
        while state.rules.auto_draw and not state.over and _must_draw(state):
            state, more = _draw(state)
            events += more
        return state, events

    def resign(self, state: State, seat: int, chance: Chance) -> tuple[State, Events]:
        return replace(state, given_up=(*state.given_up, seat)), ()

    def conclude(self, state: State) -> State:
        return replace(state, over=True)

    def moment(self, state: State) -> Moment:
        return Moment(state.turns, state.turns)

    def prompts(self, state: State, timer: int) -> tuple[Prompt, ...]:
        if state.over:
            return ()
        return (Prompt(state.turn, Wait.FORCED, DRAW) if _must_draw(state) else Prompt(state.turn),)

    def only_move(self, state: State, prompt: Prompt) -> Move | None:
        playable = fitting(state.hands[prompt.seat], state.wanted)
        if len(set(map(rank_of, playable))) > 1:
            return None
        return Move("play", playable[:1]) if playable else DRAW

    def view(self, state: State, seat: int) -> View:
        return View(seat, state.hands[seat], state.drawn[seat], self.board(state))

    def board(self, state: State) -> Board:
        return Board(
            state.rules,
            tuple(map(len, state.hands)),
            len(state.stock),
            state.pile,
            state.wanted,
            state.turn,
            state.misses,
            state.out,
            state.known,
            state.stock if state.turned else (),
            state.ruled_out,
        )

    def still_in(self, state: State) -> tuple[int, ...]:
        return round_from(0, len(state.hands), state.out)

    def places(self, state: State) -> tuple[int, ...] | None:
        return places_by_shedding(state.out, state.hands) if state.over else None

    def for_a_night(self, timer: int) -> Mapping[str, Any]:
        return {"play_drawn": False}  # With it, most games are over in a minute and a half.

    def choose(self, view: View, level: Level, random: Random) -> Choice:
        return computer.choose(view, level, random)

    def appraise(self, view: View, move: Move, random: Random) -> Appraisal | None:
        return computer.appraise(view, move, random)


class LeaderRevision1(Leader):
    """Lets a leaver's computer end a game under `first_out`."""

    revision = 1
    earlier = ()

    def resign(self, state: State, seat: int, chance: Chance) -> tuple[State, Events]:
        return state, ()


Leader.earlier = (LeaderRevision1(),)


def _check_move(state: State, seat: int, move: Move) -> None:
    if state.over:
        raise Refusal("game_over")
    if move != DRAW and (
        move.verb != "play" or move.rank is not None or move.groups or move.suit is not None
    ):
        raise Refusal("no_such_move", verb=move.verb)
    if seat in state.out:
        raise Refusal("already_out")
    if seat != state.turn:
        raise Refusal("not_your_turn", seat=state.turn)

    hand = state.hands[seat]
    playable = fitting(hand, state.wanted)
    if move == DRAW:
        if playable:
            raise Refusal("must_play", cards=playable)
    elif len(move.cards) != 1:
        raise Refusal("one_card")
    elif move.cards[0] not in hand:
        raise Refusal("not_held", cards=move.cards, hand=hand)
    elif move.cards[0] not in playable:
        reason = "does_not_fit" if playable else "must_draw"
        raise Refusal(reason, ranks=state.wanted, cards=playable)


def _must_draw(state: State) -> bool:
    return not fitting(state.hands[state.turn], state.wanted)


def _play(state: State, card: Card, kind: str = "played") -> tuple[State, Events]:
    seat = state.turn
    hand = without(state.hands[seat], (card,))
    known, ruled_out = _knowledge_after(state, card)
    out = state.out if hand else (*state.out, seat)
    state = replace(
        state,
        hands=put(state.hands, seat, hand),
        pile=(*state.pile, card),
        wanted=following(state.wanted if card == JOKER else (rank_of(card),), state.rules),
        drawn=put(state.drawn, seat, None),
        known=put(state.known, seat, known),
        ruled_out=put(state.ruled_out, seat, ruled_out),
        misses=0,
        out=out,
        turn=next_in(seat, len(state.hands), out),
        turns=state.turns + 1,
        over=_ends(state, out),
    )
    played = Event(kind, seat, (card,))
    return state, (played,) if hand else (played, Event("out", seat, amount=len(out)))


def _draw(state: State) -> tuple[State, Events]:
    seat, seats = state.turn, len(state.hands)
    events: Events = ()
    if not state.stock and len(state.pile) > 1:
        state = replace(state, stock=state.pile[:-1], pile=state.pile[-1:], turned=True)
        events = (Event("turned"),)

    taken = state.stock[:1]
    hands = put(state.hands, seat, with_cards(state.hands[seat], taken))
    missed = sum([1 << rank for rank in (*state.wanted, JOKER_RANK)])
    known, ruled_out = state.known[seat], tuple([ranks | missed for ranks in state.ruled_out[seat]])
    if state.rules.play_drawn and fitting(taken, state.wanted):
        drawn = replace(state, hands=hands, stock=state.stock[1:])
        after, played = _play(drawn, taken[0], "played_drawn")
        after = replace(after, known=state.known, ruled_out=put(state.ruled_out, seat, ruled_out))
        return after, events + played

    if state.turned:
        known = with_cards(known, taken)
    elif taken:
        ruled_out += (missed if state.rules.play_drawn else 0,)
    turn = next_in(seat, seats, state.out)
    all_missed = state.misses + 1 == seats - len(state.out)
    state = replace(
        state,
        hands=hands,
        stock=state.stock[1:],
        wanted=RANKS if all_missed else state.wanted,
        drawn=put(state.drawn, seat, taken[0] if taken else None),
        known=put(state.known, seat, known),
        ruled_out=put(state.ruled_out, seat, ruled_out),
        misses=state.misses + 1,
        turn=turn,
        turns=state.turns + 1,
        over=_ends(state, state.out),
    )
    events += (Event("drew" if taken else "passed", seat),)
    return state, (*events, Event("free_play", turn)) if all_missed else events


def _knowledge_after(state: State, card: Card) -> tuple[Cards, tuple[int, ...]]:
    """Returns the mover's `known` and `ruled_out` once this card has left the hand."""
    known, ruled_out = state.known[state.turn], state.ruled_out[state.turn]
    if card in known:
        return without(known, (card,)), ruled_out
    # Of the cards that it could be, the oldest is the safe guess: most is ruled out for that one.
    bit = 1 << rank_of(card)
    at = next((at for at, ranks in enumerate(ruled_out) if not ranks & bit), 0)
    return known, ruled_out[:at] + ruled_out[at + 1 :]


def _ends(state: State, out: tuple[int, ...]) -> bool:
    decided = enough_out(out, len(state.hands), state.rules.first_out, state.given_up)
    return decided or state.turns + 1 >= TURN_CAP
