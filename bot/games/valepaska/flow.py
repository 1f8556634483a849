"""What follows from a legal move in Valepaska."""

from dataclasses import replace

from bot.engine.cards import ACE, TEN, THREE, TWO, Cards, Rank, rank_of, with_cards, without
from bot.engine.game import Event, Events, Move
from bot.engine.seats import next_in, put, round_from
from bot.games.valepaska.state import (
    DRAW,
    HAND_SIZE,
    Claim,
    Phase,
    Reveal,
    State,
    claims_on,
)

PLAY_CAP = 400
BURNING_RUN = 4


def open_claims(state: State) -> tuple[Rank, ...]:
    """What the next play may claim, judged as if the latest claim stood."""
    if not state.plays:
        return (THREE,)
    if state.claim and state.claim.burns:
        return claims_on(None, _barred_after(state, state.claim), state.rules)
    return claims_on(state.top, state.barred, state.rules)


def ends_if_it_stands(state: State) -> bool:
    going_out = state.claim is not None and state.claim.last_cards
    return _ends(state, len(state.out) + going_out)


def unanswered(state: State) -> tuple[int, ...]:
    """Who has yet to answer the race or the window, in the order of play."""
    silent = (*state.out, *state.answered)
    if state.claim is None:
        return round_from(state.turn, len(state.hands), silent)
    return round_from(state.claim.seat, len(state.hands), (*silent, state.claim.seat))


def move_on(state: State, seat: int, move: Move) -> tuple[State, Events]:
    """Land a play or a draw, which settles the claim before it."""
    replaced = state.claim is not None
    state, events = _settle(state)
    if move == DRAW:
        state, event = _draw(state, seat)
    else:
        assert move.rank is not None
        state, event = _play(state, seat, move.cards, move.rank, replaced)
    return state, (*events, event)


def answer(state: State, seat: int, held: Move | None = None) -> tuple[State, Events]:
    """Note a belief or a pass, and close the window if it was the last."""
    answered = state.answered if seat in state.answered else (*state.answered, seat)
    state = replace(state, answered=answered, held=held or state.held)
    if state.phase is Phase.TURN or unanswered(state):
        return state, ()

    claim, waiting = state.claim, state.held
    state = replace(state, phase=Phase.TURN, held=None)
    events: Events = ()
    if claim and (claim.burns or claim.last_cards or state.plays >= PLAY_CAP):
        state, events = _settle(state)
    if waiting:
        state, more = move_on(state, state.turn, waiting)
        events += more
    return state, events


def doubt(state: State, doubter: int) -> tuple[State, Events]:
    claim = state.claim
    assert claim is not None
    cards = state.pile[-claim.count :]
    lie = _is_lie(cards, claim.rank)
    taker = claim.seat if lie else doubter

    liar, judge = state.tallies[claim.seat], state.tallies[doubter]
    judge = replace(
        judge, right_doubts=judge.right_doubts + lie, wrong_doubts=judge.wrong_doubts + (not lie)
    )
    tallies = put(state.tallies, claim.seat, replace(liar, caught=liar.caught + lie))
    events: Events = (
        Event("caught" if lie else "cleared", doubter, cards, claim.rank, other=claim.seat),
        Event("took_pile", taker, amount=len(state.pile)),
    )
    state = replace(
        _take_pile(state, taker),
        tallies=put(tallies, doubter, judge),
        reveal=Reveal(claim, cards, doubter, lie, len(state.pile)),
        phase=Phase.TURN,
        held=None,
        steps=state.steps + 1,
    )
    state, more = _refill(state, claim.seat)
    before_leader = claim.seat - 1 if state.rules.truthful_leads and not lie else taker
    return replace(state, turn=next_in(before_leader, len(state.hands), state.out)), events + more


def _play(state: State, seat: int, cards: Cards, rank: Rank, replaced: bool) -> tuple[State, Event]:
    rules = state.rules
    hand = without(state.hands[seat], cards)
    run = len(cards) + (state.run if rank == state.top else 0)
    burns = rank in (TEN, ACE) or (rules.four_burns and rank != TWO and run >= BURNING_RUN)
    leads_again = burns and rules.burner_leads and bool(hand)
    tallies = state.tallies
    if _is_lie(cards, rank):
        tallies = put(tallies, seat, replace(tallies[seat], lies=tallies[seat].lies + 1))
    state = replace(
        state,
        hands=put(state.hands, seat, hand),
        turn=seat if leads_again else next_in(seat, len(state.hands), state.out),
        tallies=tallies,
        phase=Phase.WINDOW,
        pile=(*state.pile, *sorted(cards)),
        top=rank,
        run=run,
        barred=None,
        claim=Claim(seat, rank, len(cards), burns, not hand, replaced),
        answered=(),
        reveal=None,
        plays=state.plays + 1,
        steps=state.steps + 1,
    )
    return state, Event("claimed", seat, rank=rank, amount=len(cards))


def _draw(state: State, seat: int) -> tuple[State, Event]:
    if state.rules.refill and state.stock:
        hand = with_cards(state.hands[seat], state.stock[:1])
        event = Event("drew", seat)
        state = replace(state, hands=put(state.hands, seat, hand), stock=state.stock[1:])
    else:
        event = Event("took_pile", seat, amount=len(state.pile))
        state = _take_pile(state, seat)
    turn = next_in(seat, len(state.hands), state.out)
    return replace(state, turn=turn, steps=state.steps + 1), event


def _settle(state: State) -> tuple[State, Events]:
    """The latest claim stands."""
    claim = state.claim
    if claim is None:
        return state, ()
    events: Events = ()
    if claim.burns:
        events = (Event("burned", claim.seat, amount=len(state.pile)),)
        burned, barred = state.burned + state.pile, _barred_after(state, claim)
        state = replace(state, burned=burned, pile=(), top=None, run=0, barred=barred)
    state, more = _refill(state, claim.seat)
    return state, events + more


def _refill(state: State, seat: int) -> tuple[State, Events]:
    """Close a seat's claim: it draws back up, and is out if it still has nothing."""
    wanted = max(0, HAND_SIZE - len(state.hands[seat])) if state.rules.refill else 0
    hand = with_cards(state.hands[seat], state.stock[:wanted])
    out = state.out if hand else (*state.out, seat)
    state = replace(
        state,
        hands=put(state.hands, seat, hand),
        stock=state.stock[wanted:],
        claim=None,
        out=out,
        phase=Phase.OVER if _ends(state, len(out)) else state.phase,
    )
    return state, () if hand else (Event("out", seat, amount=len(out)),)


def _take_pile(state: State, seat: int) -> State:
    hands = put(state.hands, seat, with_cards(state.hands[seat], state.pile))
    return replace(state, hands=hands, pile=(), top=None, run=0)


def _barred_after(state: State, burn: Claim) -> Rank | None:
    return None if state.turn == burn.seat else burn.rank


def _is_lie(cards: Cards, rank: Rank) -> bool:
    return any(rank_of(card) != rank for card in cards)


def _ends(state: State, out: int) -> bool:
    enough_out = 1 if state.rules.first_out else len(state.hands) - 1
    return out >= enough_out or state.plays >= PLAY_CAP
