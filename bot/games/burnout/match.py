"""Takes a match from round to round: dealing, scoring, burning out and coming back."""

from dataclasses import replace

from bot.engine.cards import JOKER, Cards, pack, with_cards, without
from bot.engine.chance import Chance
from bot.engine.game import Event, Events
from bot.engine.seats import deal_hands, next_in, put
from bot.games.burnout.state import (
    HAND_SIZE,
    Phase,
    Rules,
    Shown,
    Standing,
    State,
    layout_of,
    reentry_fee,
)

PACK = pack(decks=2, jokers=2)


def seats_in(standings: tuple[Standing, ...]) -> tuple[int, ...]:
    return tuple(seat for seat, standing in enumerate(standings) if standing.out_in is None)


def next_seat(standings: tuple[Standing, ...], seat: int) -> int:
    out = [one for one, standing in enumerate(standings) if standing.out_in is not None]
    return next_in(seat, len(standings), out)


def deal_round(
    rules: Rules,
    standings: tuple[Standing, ...],
    computers: tuple[int, ...],
    starter: int,
    chance: Chance,
    previous: State | None = None,
) -> tuple[State, Events]:
    number, steps, turns = (
        (previous.round + 1, previous.steps, previous.turns) if previous else (1, 0, 0)
    )
    playing, seats = seats_in(standings), range(len(standings))
    dealt, stock = deal_hands(chance.shuffled(PACK, f"round {number}"), len(playing), HAND_SIZE)
    hands: dict[int, Cards] = dict(zip(playing, dealt, strict=True))
    hands[starter], stock = with_cards(hands[starter], stock[:1]), stock[1:]
    # Drawn by lot: taking the first plain card would leave jokers on top more often than chance.
    plain = [card for card in stock if card != JOKER]
    turned = plain[chance.below(len(plain), f"wild {number}")]
    assisted = rules.arranging == "assisted"
    state = State(
        rules,
        standings,
        computers,
        number,
        starter,
        hands=tuple(hands.get(seat, ()) for seat in seats),
        laid=tuple(None if assisted or seat in computers else () for seat in seats),
        stock=without(stock, (turned,)),
        turned=turned,
        turn=starter,
        steps=steps + 1,
        turns=turns + 1,
    )
    return state, (Event("round", starter, (turned,), amount=number),)


def end_round(state: State, went_out: int | None) -> tuple[State, Events]:
    """Scores the round, or first waits for those who arrange their own hands."""
    arranging = tuple(
        seat
        for seat in seats_in(state.standings)
        if state.rules.arranging == "strict" and seat != went_out and seat not in state.computers
    )
    if arranging:
        return replace(state, phase=Phase.ARRANGE, waiting=arranging, drawn=None), ()
    return _score(state)


def note_answer(state: State, seat: int, chance: Chance) -> tuple[State, Events]:
    """Stops waiting for a seat. After the last one, the match goes on."""
    waiting = tuple(one for one in state.waiting if one != seat)
    offers = tuple(one for one in state.offers if one != seat)
    state = replace(state, waiting=waiting, offers=offers)
    if state.phase is Phase.ARRANGE:
        return (state, ()) if state.waiting else _score(state)
    if len(seats_in(state.standings)) < 2:
        return finish(state), ()
    if state.waiting:
        return state, ()
    starter = next_seat(state.standings, state.starter)
    return deal_round(state.rules, state.standings, state.computers, starter, chance, state)


def reenter(state: State, seat: int) -> tuple[State, Events]:
    before = state.standings[seat]
    fee = reentry_fee(state.rules, before)
    standing = replace(
        before,
        paid=before.paid + fee,
        total=state.reentry_total,
        reentries=before.reentries + 1,
        out_in=None,
    )
    state = replace(state, standings=put(state.standings, seat, standing))
    return state, (Event("reentered", seat, amount=fee),)


def finish(state: State) -> State:
    return replace(state, phase=Phase.OVER, waiting=(), offers=())


def _score(state: State) -> tuple[State, Events]:
    rules, standings = state.rules, list(state.standings)
    shown, burned = [], []
    for seat in seats_in(state.standings):
        layout, standing = layout_of(state, seat), standings[seat]
        total = standing.total + layout.penalty
        burns = total > rules.limit
        standings[seat] = replace(
            standing,
            total=total,
            burns=standing.burns + burns,
            out_in=state.round if burns or standing.left else None,
        )
        shown.append(Shown(seat, layout, total))
        if burns:
            burned.append(seat)

    events = tuple(Event("burned", seat, amount=standings[seat].total) for seat in burned)
    state = replace(state, standings=tuple(standings), shown=tuple(shown), drawn=None)
    survivors = seats_in(state.standings)
    if len(survivors) < 2 or (rules.first_burn and any(not standings[one].left for one in burned)):
        return finish(state), events
    offers = tuple(seat for seat in burned if _may_reenter(rules, standings[seat]))
    state = replace(
        state,
        phase=Phase.SHOW,
        waiting=tuple(sorted(survivors + offers)),
        offers=offers,
        reentry_total=max(standings[seat].total for seat in survivors),
    )
    return state, events


def _may_reenter(rules: Rules, standing: Standing) -> bool:
    return not standing.left and (rules.reentries is None or standing.reentries < rules.reentries)
