"""The rules of Russian Burnout: what is legal, who is awaited, and who sees what."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import chain
from random import Random
from typing import Any, ClassVar

from bot.engine.cards import holds, with_cards, without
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
from bot.engine.seats import places_by, put
from bot.games.burnout import computer, match
from bot.games.burnout.state import (
    BEST,
    DECLINE,
    DONE,
    DRAW,
    REENTER,
    Board,
    Phase,
    Rules,
    Standing,
    State,
    View,
    groups_after,
    layout_of,
    melding_of,
    reentry_fee,
)

SHOW_SECONDS = 20
OFFER_SECONDS = 30

_VERBS = {"discard", "arrange", *(move.verb for move in (DRAW, BEST, DONE, REENTER, DECLINE))}


def offer_seconds(timer: int) -> float:
    """Returns how long there is to answer an offer to re-enter, or to finish arranging."""
    return max(OFFER_SECONDS, timer / 2)


class Burnout(Game[Rules, State, View, Board]):
    key = "burnout"
    revision = 1
    seats = range(2, 7)
    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {
        "standard": {},
        "quick": {"auto_draw": True, "limit": 31},
    }
    # With no chips at stake, coming back would be free and a match would have no end.
    for_points: ClassVar[Mapping[str, Any]] = {"stake": 0, "reentries": 0}
    for_a_break: ClassVar[Mapping[str, Any]] = {"limit": 21}
    appraises = True
    rules_type = Rules
    state_type = State

    def deal(self, rules: Rules, lineup: Lineup, chance: Chance) -> tuple[State, Events]:
        standings = (Standing(paid=rules.stake),) * lineup.seats
        starter = (lineup.dealer + 1) % lineup.seats
        return match.deal_round(rules, standings, lineup.computers, starter, chance)

    def apply(self, state: State, seat: int, move: Move, chance: Chance) -> tuple[State, Events]:
        if state.phase is Phase.OVER:
            raise Refusal("game_over")
        if not _well_formed(move):
            raise Refusal("no_such_move", verb=move.verb)
        if move.verb in (REENTER.verb, DECLINE.verb):
            return _answer_offer(state, seat, move, chance)
        if seat in state.offers:
            raise Refusal("offer_open")
        if state.standings[seat].out_in is not None:
            raise Refusal("already_out")
        if move.verb == DONE.verb:
            if seat not in state.waiting:
                raise Refusal("not_awaited")
            return match.note_answer(state, seat, chance)
        if move.verb in (BEST.verb, "arrange"):
            return _arrange(state, seat, move), ()
        if state.phase not in (Phase.DRAW, Phase.DISCARD):
            raise Refusal("round_over")
        if seat != state.turn:
            raise Refusal("not_your_turn", seat=state.turn)
        return _draw(state, chance) if move.verb == DRAW.verb else _discard(state, move, chance)

    def resign(self, state: State, seat: int, chance: Chance) -> tuple[State, Events]:
        if seat in state.offers:
            return _answer_offer(state, seat, DECLINE, chance)
        before = state.standings[seat]
        if state.phase is Phase.OVER or before.out_in is not None or before.left:
            return state, ()
        between_rounds = state.phase is Phase.SHOW
        standing = replace(
            before,
            left=1 + max(one.left for one in state.standings),
            out_in=state.round if between_rounds else None,
        )
        state = replace(state, standings=put(state.standings, seat, standing))
        return match.note_answer(state, seat, chance) if between_rounds else (state, ())

    def bow_out(self, state: State, seat: int) -> Move | None:
        return DECLINE if seat in state.offers else None

    def conclude(self, state: State) -> State:
        return match.finish(state)

    def moment(self, state: State) -> Moment:
        # A round's last discard is followed by two waits, and Done must not carry over.
        return Moment(2 * state.steps + (state.phase is Phase.SHOW), state.turns, state.phase)

    def prompts(self, state: State, timer: int) -> tuple[Prompt, ...]:
        if state.phase is Phase.DRAW:
            return (Prompt(state.turn, Wait.FORCED, DRAW),)
        if state.phase is Phase.DISCARD:
            return (Prompt(state.turn),)
        long_wait = offer_seconds(timer)
        to_be_done = long_wait if state.phase is Phase.ARRANGE else SHOW_SECONDS
        return tuple(
            Prompt(seat, Wait.WINDOW, DECLINE, long_wait)
            if seat in state.offers
            else Prompt(seat, Wait.WINDOW, DONE, to_be_done)
            for seat in state.waiting
        )

    def view(self, state: State, seat: int) -> View:
        return View(
            seat,
            state.hands[seat],
            layout_of(state, seat),
            automatic=state.laid[seat] is None,
            drawn=state.drawn if seat == state.turn else None,
            board=self.board(state),
            is_computer=seat in state.computers,
        )

    def board(self, state: State) -> Board:
        return Board(
            state.rules,
            state.phase,
            state.round,
            state.standings,
            tuple(map(len, state.hands)),
            len(state.stock),
            state.reshuffled,
            state.turned,
            state.discards,
            state.turn,
            state.waiting,
            state.offers,
            state.reentry_total,
            state.shown,
            state.recycled,
        )

    def still_in(self, state: State) -> tuple[int, ...]:
        return tuple(sorted(match.seats_in(state.standings) + state.offers))

    def places(self, state: State) -> tuple[int, ...] | None:
        if state.phase is not Phase.OVER:
            return None
        lasted = [one.out_in or state.round + 1 for one in state.standings]
        return places_by(
            [
                (bool(one.left), -one.left, -rounds, one.total)
                for one, rounds in zip(state.standings, lasted, strict=True)
            ]
        )

    def choose(self, view: View, level: Level, random: Random) -> Choice:
        return computer.choose(view, level, random)

    def appraise(self, view: View, move: Move, random: Random) -> Appraisal | None:
        return computer.appraise(view, move, random)

    def feats(self, state: State, seat: int) -> Mapping[str, int]:
        return {"burnouts": state.standings[seat].burns}

    def highlights(self, state: State, seat: int) -> Mapping[str, int]:
        survived = match.seats_in(state.standings) == (seat,)
        total, limit = state.standings[seat].total, state.rules.limit
        return {"escape": total - limit} if survived and total > limit / 2 else {}

    def burden(self, state: State, seat: int) -> int:
        return state.standings[seat].total

    def for_a_night(self, timer: int) -> Mapping[str, Any]:
        return {"first_burn": True}

    def stake(self, rules: Rules) -> int:
        return rules.stake

    def paid(self, state: State, seat: int) -> int:
        return state.standings[seat].paid

    def fee(self, state: State, seat: int) -> int:
        return reentry_fee(state.rules, state.standings[seat]) if seat in state.offers else 0

    def leaders(self, state: State) -> tuple[int, ...]:
        totals = {
            seat: state.standings[seat].total
            for seat in match.seats_in(state.standings)
            if not state.standings[seat].left
        }
        lowest = tuple(seat for seat, total in totals.items() if total == min(totals.values()))
        return () if len(lowest) == len(state.standings) else lowest


def _well_formed(move: Move) -> bool:
    """Returns whether the move is one of this game's, with no field that its verb ignores."""
    return (
        move.verb in _VERBS
        and move.rank is None
        and move.suit is None
        and (move.verb == "discard" or not move.cards)
        and (move.verb == "arrange" or not move.groups)
    )


def _draw(state: State, chance: Chance) -> tuple[State, Events]:
    if state.phase is not Phase.DRAW:
        raise Refusal("must_discard")
    events: Events = ()
    if not state.stock:
        if state.reshuffled:
            state, events = match.end_round(replace(state, steps=state.steps + 1), None)
            return state, (Event("exhausted"), *events)
        stock = chance.shuffled(state.discards, f"reshuffle {state.round}")
        state = replace(state, stock=stock, discards=(), reshuffled=True, recycled=state.discards)
        events = (Event("reshuffled"),)
    seat, card = state.turn, state.stock[0]
    state = replace(
        state,
        hands=put(state.hands, seat, with_cards(state.hands[seat], (card,))),
        stock=state.stock[1:],
        drawn=card,
        phase=Phase.DISCARD,
        steps=state.steps + 1,
    )
    return state, events


def _discard(state: State, move: Move, chance: Chance) -> tuple[State, Events]:
    seat = state.turn
    hand, groups = state.hands[seat], state.laid[seat]
    if state.phase is not Phase.DISCARD:
        raise Refusal("draw_first")
    if len(move.cards) != 1:
        raise Refusal("one_card")
    if (card := move.cards[0]) not in hand:
        raise Refusal("not_held", cards=move.cards, hand=hand)

    if groups is not None:
        groups = groups_after(hand, groups, card, melding_of(state.turned, state.rules))
    state = replace(
        state,
        hands=put(state.hands, seat, without(hand, move.cards)),
        laid=put(state.laid, seat, groups),
        discards=(*state.discards, card),
        drawn=None,
        phase=Phase.DRAW,
        turn=match.next_seat(state.standings, seat),
        steps=state.steps + 1,
        turns=state.turns + 1,
    )
    discarded = Event("discarded", seat, move.cards)
    if layout_of(state, seat).penalty == 0:
        state, events = match.end_round(state, seat)
        return state, (discarded, Event("went_out", seat), *events)
    state, events = _draw(state, chance) if state.rules.auto_draw else (state, ())
    return state, (discarded, *events)


def _arrange(state: State, seat: int, move: Move) -> State:
    if state.phase is Phase.SHOW:
        raise Refusal("round_over")
    if state.phase is Phase.ARRANGE and seat not in state.waiting:
        raise Refusal("layout_final")
    if move == BEST:
        if state.rules.arranging == "strict":
            raise Refusal("strict")
        return replace(state, laid=put(state.laid, seat, None))
    named = tuple(chain.from_iterable(move.groups))
    if not holds(hand := state.hands[seat], named):
        raise Refusal("not_held", cards=named, hand=hand)
    return replace(state, laid=put(state.laid, seat, tuple(filter(None, move.groups))))


def _answer_offer(state: State, seat: int, move: Move, chance: Chance) -> tuple[State, Events]:
    if seat not in state.offers:
        raise Refusal("no_offer")
    events: Events = (Event("declined", seat),)
    if move == REENTER:
        state, events = match.reenter(state, seat)
    state, more = match.note_answer(state, seat, chance)
    return state, events + more
