"""Carries out Valepaska's moves, once `rules` has found them legal."""

from dataclasses import replace
from functools import lru_cache

from bot.engine.cards import THREE, Cards, Rank, with_cards, without
from bot.engine.game import Event, Events, Move
from bot.engine.seats import enough_out, next_in, put, round_from
from bot.games.valepaska.state import (
    BURNED,
    HAND_SIZE,
    PILE,
    STOCK,
    Claim,
    Phase,
    Reveal,
    State,
    Transfer,
    burns,
    claims_on,
    is_lie,
)

PLAY_CAP = 400

_round_from = lru_cache(maxsize=1024)(round_from)


def open_claims(state: State) -> tuple[Rank, ...]:
    """Returns the ranks that the next play may claim, if the latest claim stands."""
    if not state.plays:
        return (THREE,)
    if state.claim and state.claim.burns:
        return claims_on(None, _barred_after(state, state.claim), state.rules)
    return claims_on(state.top, state.barred, state.rules)


def ends_if_it_stands(state: State) -> bool:
    if state.claim and state.claim.last_cards:
        return _ends(state, (*state.out, state.claim.seat))
    return state.plays >= PLAY_CAP


def unanswered(state: State) -> tuple[int, ...]:
    """Returns who has yet to answer the race or the window, in the order of play."""
    silent = state.out + state.answered
    if state.claim is None:
        return _round_from(state.turn, len(state.hands), silent)
    return _round_from(state.claim.seat, len(state.hands), (*silent, state.claim.seat))


def land_move(state: State, seat: int, move: Move, replaced: bool) -> tuple[State, Events]:
    """Carries out a play or a draw, which settles the claim before it."""
    state, events = _settle(state)
    if move.rank is None:
        state, event = _draw(state, seat)
    else:
        state, event = _play(state, seat, move.cards, move.rank, replaced)
    return state, (*events, event)


def answer(state: State, seat: int, held: Move | None = None) -> tuple[State, Events]:
    """Notes a belief, a pass or a held move, and closes the window if it was the last."""
    answered = state.answered if seat in state.answered else (*state.answered, seat)
    claim, held = state.claim, held or state.held
    if state.phase is Phase.TURN or unanswered(state) != (seat,):
        return replace(state, answered=answered, held=held), ()

    state = replace(state, phase=Phase.TURN, answered=answered, held=None)
    events: Events = ()
    if claim and (claim.burns or claim.last_cards or state.plays >= PLAY_CAP):
        state, events = _settle(state)
    if held:
        state, more = land_move(state, state.turn, held, replaced=True)
        events += more
    return state, events


def doubt(state: State, doubter: int) -> tuple[State, Events]:
    """Turns the latest play over, and gives the pile to whoever was wrong. It moves no turn."""
    claim = state.claim
    assert claim is not None
    cards = state.pile[-claim.count :]
    lie = is_lie(cards, claim.rank)
    taker = claim.seat if lie else doubter

    tallies = list(state.tallies)
    liar, judge = tallies[claim.seat], tallies[doubter]
    if lie:
        tallies[claim.seat] = replace(liar, caught=liar.caught + 1)
        tallies[doubter] = replace(judge, right_doubts=judge.right_doubts + 1)
    events: Events = (
        Event("caught" if lie else "cleared", doubter, cards, claim.rank, other=claim.seat),
        Event("took_pile", taker, amount=len(state.pile)),
    )
    state = replace(
        state,
        memory=state.memory.doubted(doubter, cards),
        tallies=tuple(tallies),
        reveal=Reveal(claim, cards, doubter, lie, len(state.pile)),
        phase=Phase.TURN,
        held=None,
        steps=state.steps + 1,
    )
    state, more = _refill(_take_pile(state, taker), claim.seat)
    return state, events + more


def _play(state: State, seat: int, cards: Cards, rank: Rank, replaced: bool) -> tuple[State, Event]:
    rules = state.rules
    hand = without(state.hands[seat], cards)
    run = len(cards) + (state.run if rank == state.top else 0)
    burning = burns(rank, run, rules)
    leads_again = burning and rules.burner_leads and bool(hand)
    tallies = state.tallies
    if is_lie(cards, rank):
        tallies = put(tallies, seat, replace(tallies[seat], lies=tallies[seat].lies + 1))
    cards = tuple(sorted(cards))
    state = replace(
        state,
        hands=put(state.hands, seat, hand),
        memory=state.memory.after(Transfer(seat, PILE, len(cards), rank), cards),
        turn=seat if leads_again else next_in(seat, len(state.hands), state.out),
        tallies=tallies,
        phase=Phase.WINDOW,
        pile=(*state.pile, *cards),
        top=rank,
        run=run,
        barred=None,
        claim=Claim(seat, rank, len(cards), burning, not hand, replaced),
        answered=(),
        reveal=None,
        plays=state.plays + 1,
        steps=state.steps + 1,
    )
    return state, Event("claimed", seat, rank=rank, amount=len(cards))


def _draw(state: State, seat: int) -> tuple[State, Event]:
    if state.rules.refill and state.stock:
        event = Event("drew", seat)
        state = _take_stock(state, seat, 1)
    else:
        event = Event("took_pile", seat, amount=len(state.pile))
        state = _take_pile(state, seat)
    turn = next_in(seat, len(state.hands), state.out)
    return replace(state, turn=turn, steps=state.steps + 1), event


def _settle(state: State) -> tuple[State, Events]:
    """Lets the latest claim stand: burns the pile if it should, and refills the hand."""
    claim = state.claim
    if claim is None:
        return state, ()
    events: Events = ()
    if claim.burns:
        events = (Event("burned", claim.seat, amount=len(state.pile)),)
        burned, barred = state.burned + state.pile, _barred_after(state, claim)
        memory = state.memory.after(Transfer(PILE, BURNED, len(state.pile)))
        state = replace(
            state, burned=burned, memory=memory, pile=(), top=None, run=0, barred=barred
        )
    state, more = _refill(state, claim.seat)
    return state, events + more


def _refill(state: State, seat: int) -> tuple[State, Events]:
    """Closes a seat's claim: it draws back up, and is out if it still has nothing."""
    short = HAND_SIZE - len(state.hands[seat])
    if short > 0 and state.stock and state.rules.refill:
        state = _take_stock(state, seat, short)
    hand = state.hands[seat]
    out = state.out if hand else (*state.out, seat)
    phase = Phase.OVER if _ends(state, out) else state.phase
    state = replace(state, claim=None, out=out, phase=phase)
    return state, () if hand else (Event("out", seat, amount=len(out)),)


def _take_stock(state: State, seat: int, wanted: int) -> State:
    cards = state.stock[:wanted]
    hands = put(state.hands, seat, with_cards(state.hands[seat], cards))
    memory = state.memory.after(Transfer(STOCK, seat, len(cards)), cards)
    return replace(state, hands=hands, memory=memory, stock=state.stock[wanted:])


def _take_pile(state: State, seat: int) -> State:
    hands = put(state.hands, seat, with_cards(state.hands[seat], state.pile))
    # Sorted, as in the hand: the taker is not shown who played which card.
    cards = tuple(sorted(state.pile))
    memory = state.memory.after(Transfer(PILE, seat, len(cards)), cards)
    return replace(state, hands=hands, memory=memory, pile=(), top=None, run=0)


def _barred_after(state: State, burn: Claim) -> Rank | None:
    return None if state.turn == burn.seat else burn.rank


def _ends(state: State, out: tuple[int, ...]) -> bool:
    decided = enough_out(out, len(state.hands), state.rules.first_out, state.given_up)
    return decided or state.plays >= PLAY_CAP
