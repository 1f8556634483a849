"""The rules of Valepaska: what is legal, who is awaited, and who sees what."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache, lru_cache
from random import Random
from typing import Any, ClassVar

from bot.engine.cards import THREE, holds, pack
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
from bot.engine.seats import deal_hands, next_in, places_by_shedding, round_from
from bot.games.valepaska import computer, flow
from bot.games.valepaska.state import (
    BELIEVE,
    DOUBT,
    DRAW,
    HAND_SIZE,
    MOST_CARDS,
    PASS,
    Board,
    Memory,
    Phase,
    Reveal,
    Rules,
    State,
    Tally,
    View,
    window_seconds,
)

RACE_SECONDS = 30
CROSSING_SECONDS = 2


def race_seconds(timer: int) -> float:
    return max(RACE_SECONDS, timer / 2)


class Valepaska(Game[Rules, State, View, Board]):
    key = "valepaska"
    revision = 2
    seats = range(3, 6)
    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {
        "standard": {},
        "quick": {"refill": False},
        "finnish": dict.fromkeys(
            ("burner_leads", "truthful_leads", "four_burns", "courts_on_seven", "may_draw"), True
        ),
    }
    # With it a doubt goes the same way in every revision, so a day's deal outlasts an upgrade.
    for_points: ClassVar[Mapping[str, Any]] = {"truthful_leads": True}
    for_a_break: ClassVar[Mapping[str, Any]] = {"first_out": True}
    appraises = True
    rules_type = Rules
    state_type = State

    def deal(self, rules: Rules, lineup: Lineup, chance: Chance) -> tuple[State, Events]:
        seats = lineup.seats
        hands, stock = deal_hands(chance.shuffled(pack(), "deal"), seats, HAND_SIZE)
        first = (lineup.dealer + 1) % seats
        state = State(rules, hands, stock, first, (Tally(),) * seats, Memory((), ((),) * seats))
        return state, (Event("dealt", lineup.dealer),)

    def apply(self, state: State, seat: int, move: Move, chance: Chance) -> tuple[State, Events]:
        if state.phase is Phase.OVER:
            raise Refusal("game_over")
        if seat in state.out:
            raise Refusal("already_out")
        if move.verb == "play":
            _check_play(state, seat, move)
        elif move == BELIEVE:
            _check_answer(state, seat)
            if seat in state.answered:
                raise Refusal("already_believed")
            return flow.answer(state, seat)
        elif move == DOUBT:
            _check_answer(state, seat)
            return self._doubt(state, seat)
        elif move == PASS:
            if state.phase is not Phase.RACE or seat in state.answered:
                raise Refusal("no_passing")
            return flow.answer(state, seat)
        elif move == DRAW:
            _check_draw(state, seat)
        else:
            raise Refusal("no_such_move", verb=move.verb)

        if state.phase is Phase.WINDOW:
            return flow.answer(state, seat, held=move)
        return flow.land_move(state, seat, move, replaced=state.claim is not None)

    def resign(self, state: State, seat: int, chance: Chance) -> tuple[State, Events]:
        return replace(state, given_up=(*state.given_up, seat)), ()

    def conclude(self, state: State) -> State:
        return replace(state, phase=Phase.OVER, claim=None, held=None)

    def moment(self, state: State) -> Moment:
        return Moment(state.steps, state.steps, state.phase, state.phase is Phase.WINDOW)

    def prompts(self, state: State, timer: int) -> tuple[Prompt, ...]:
        if state.phase is Phase.OVER:
            return ()
        if state.phase is Phase.TURN:
            return _turn_prompts(state.turn)
        if state.claim is None:
            return _race_prompts(flow.unanswered(state), race_seconds(timer))
        return _window_prompts(
            flow.unanswered(state), window_seconds(state.rules, state.claim, timer)
        )

    def view(self, state: State, seat: int) -> View:
        may_play = _why_cannot_play(state, seat) is None
        return View(
            seat,
            state.hands[seat],
            seat in state.answered,
            state.held if seat == state.turn else None,
            may_play,
            may_play and state.rules.may_draw and _pile_remains(state),
            self.board(state),
            state.memory.transfers,
            state.memory.faces[seat],
        )

    def board(self, state: State) -> Board:
        over = state.phase is Phase.OVER
        return Board(
            state.rules,
            state.phase,
            tuple(map(len, state.hands)),
            len(state.stock) if state.rules.refill else 0,
            len(state.pile),
            state.top,
            state.run,
            state.turn,
            () if over or flow.ends_if_it_stands(state) else flow.open_claims(state),
            state.claim,
            state.reveal,
            state.out,
            state.tallies if over else (),
            _believers(state) if state.answered and state.phase is Phase.WINDOW else (),
        )

    def still_in(self, state: State) -> tuple[int, ...]:
        return round_from(0, len(state.hands), state.out)

    def places(self, state: State) -> tuple[int, ...] | None:
        return places_by_shedding(state.out, state.hands) if state.phase is Phase.OVER else None

    def choose(self, view: View, level: Level, random: Random) -> Choice:
        return computer.choose(view, level, random)

    def appraise(self, view: View, move: Move, random: Random) -> Appraisal | None:
        return computer.appraise(view, move, random)

    def crossing(self, state: State, move: Move) -> float | None:
        if state.claim is None:
            return None
        if move in (DOUBT, BELIEVE):
            return CROSSING_SECONDS if state.claim.replaced else None
        return 0 if state.plays == 1 and move.rank == THREE else None

    def feats(self, state: State, seat: int) -> Mapping[str, int]:
        tally = state.tallies[seat]
        return {"bluffs": tally.lies - tally.caught, "right_doubts": tally.right_doubts}

    def highlights(self, state: State, seat: int) -> Mapping[str, int]:
        return {kind: count for kind, count in self.feats(state, seat).items() if count}

    def for_a_night(self, timer: int) -> Mapping[str, Any]:
        return {"doubt_seconds": timer // 5}

    def _doubt(self, state: State, doubter: int) -> tuple[State, Events]:
        """Carries out a doubt, and gives the lead."""
        state, events = flow.doubt(state, doubter)
        reveal, seats = state.reveal, len(state.hands)
        assert reveal is not None
        if state.rules.truthful_leads and not reveal.lie:
            return replace(state, turn=round_from(reveal.claim.seat, seats, state.out)[0]), events
        turn = next_in(self._plays_on_from(reveal), seats, state.out)
        if turn == doubter and not reveal.lie and state.phase is not Phase.OVER:
            turn, events = next_in(turn, seats, state.out), (*events, Event("missed_turn", turn))
        return replace(state, turn=turn), events

    def _plays_on_from(self, reveal: Reveal) -> int:
        """Returns the seat from which play goes on after a doubt."""
        return reveal.claim.seat


class ValepaskaRevision1(Valepaska):
    """Gives the lead to the seat after whoever took the pile, skipping those between.

    It also lets a leaver's computer end a game under `first_out`.
    """

    revision = 1
    earlier = ()

    def resign(self, state: State, seat: int, chance: Chance) -> tuple[State, Events]:
        return state, ()

    def _plays_on_from(self, reveal: Reveal) -> int:
        return reveal.claim.seat if reveal.lie else reveal.doubter


Valepaska.earlier = (ValepaskaRevision1(),)


@cache
def _turn_prompts(seat: int) -> tuple[Prompt, ...]:
    return (Prompt(seat),)


def _race_prompts(seats: tuple[int, ...], seconds: float) -> tuple[Prompt, ...]:
    return tuple(Prompt(seat, Wait.WINDOW, PASS, seconds, seconds / 3) for seat in seats)


@lru_cache(maxsize=1024)
def _window_prompts(seats: tuple[int, ...], seconds: float) -> tuple[Prompt, ...]:
    return tuple(Prompt(seat, Wait.WINDOW, BELIEVE, seconds, seconds * 0.8) for seat in seats)


def _check_answer(state: State, seat: int) -> None:
    if state.claim is None:
        raise Refusal("no_claim")
    if state.claim.seat == seat:
        raise Refusal("own_claim")


def _check_draw(state: State, seat: int) -> None:
    if not state.rules.may_draw:
        raise Refusal("no_drawing")
    if reason := _why_cannot_play(state, seat):
        raise Refusal(reason, seat=state.turn)
    if not _pile_remains(state):
        raise Refusal("must_lead")


def _check_play(state: State, seat: int, move: Move) -> None:
    if move.rank is None or move.groups or move.suit is not None:
        raise Refusal("no_such_move", verb=move.verb)
    if reason := _why_cannot_play(state, seat):
        raise Refusal(reason, seat=state.turn)
    if not 1 <= len(move.cards) <= MOST_CARDS:
        raise Refusal("one_to_four")
    if not holds(hand := state.hands[seat], move.cards):
        raise Refusal("not_held", cards=move.cards, hand=hand)
    if move.rank not in (claims := flow.open_claims(state)):
        raise Refusal("claim_forbidden", rank=move.rank, ranks=claims)


def _why_cannot_play(state: State, seat: int) -> str | None:
    """Returns the reason why this seat cannot play or draw now, or None if it can."""
    if seat != state.turn:
        return None if state.phase is Phase.RACE else "not_your_turn"
    if state.phase is Phase.OVER:
        return "game_over"
    if state.held:
        return "already_held"
    return "last_word" if flow.ends_if_it_stands(state) else None


def _believers(state: State) -> tuple[int, ...]:
    """Returns who has believed, but never the claimant, whose held move must not show."""
    claimant = state.claim.seat if state.claim else None
    return tuple([seat for seat in state.answered if seat != claimant])


def _pile_remains(state: State) -> bool:
    return bool(state.pile) and not (state.claim and state.claim.burns)
