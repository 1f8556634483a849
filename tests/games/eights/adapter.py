from dataclasses import replace

from bot.engine.cards import pack
from tests.games.adapter import Adapter, gathered, mixed


def _redeal(state, viewer, random):
    hidden = [() if seat == viewer else hand for seat, hand in enumerate(state.hands)]
    stock, *hidden = mixed([state.stock, *hidden], random)
    hands = tuple(gathered(new) or old for new, old in zip(hidden, state.hands, strict=True))
    return replace(state, hands=hands, stock=stock)


ADAPTER = Adapter(
    pack=lambda rules: pack(),
    cards=lambda state: gathered(*state.hands, state.stock, state.pile),
    redeal=_redeal,
)
