from dataclasses import replace

from bot.engine.cards import pack
from bot.engine.game import Move
from bot.games.burnout.state import Phase
from tests.games.adapter import Adapter, gathered, mixed


def _redeal(state, viewer, random):
    if state.phase is Phase.SHOW or state.shown:
        return replace(state, stock=mixed([state.stock], random)[0])
    hidden = [() if seat == viewer else hand for seat, hand in enumerate(state.hands)]
    stock, *hidden = mixed([state.stock, *hidden], random)
    hands = tuple(gathered(new) or old for new, old in zip(hidden, state.hands, strict=True))
    laid = tuple(
        groups if seat == viewer or groups is None else (hands[seat][:3],)
        for seat, groups in enumerate(state.laid)
    )
    drawn = state.drawn
    if drawn is not None and state.turn != viewer:
        drawn = random.choice(hands[state.turn])
    return replace(state, hands=hands, stock=stock, laid=laid, drawn=drawn)


def _unprompted(view, random):
    if random.random() < 0.1 and view.hand:
        return Move("arrange", groups=(tuple(random.sample(view.hand, 3)),))
    return Move("best")


ADAPTER = Adapter(
    pack=lambda rules: pack(2, 2),
    cards=lambda state: gathered(*state.hands, state.stock, state.discards, [state.turned]),
    redeal=_redeal,
    unprompted=_unprompted,
)
