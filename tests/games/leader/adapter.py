from dataclasses import replace

from bot.engine.cards import pack
from tests.games.adapter import Adapter, gathered, less, mixed


def _redeal(state, viewer, random):
    """A turned pile keeps its order, so its cards are known wherever they have gone since."""
    fixed = [hand if seat == viewer else state.known[seat] for seat, hand in enumerate(state.hands)]
    hidden = [less(hand, kept) for hand, kept in zip(state.hands, fixed, strict=True)]
    stock, *hidden = mixed([() if state.turned else state.stock, *hidden], random)
    hands = tuple(map(gathered, fixed, hidden))
    drawn = tuple(
        card if seat == viewer or card is None else random.choice(hands[seat])
        for seat, card in enumerate(state.drawn)
    )
    return replace(state, hands=hands, stock=stock or state.stock, drawn=drawn)


ADAPTER = Adapter(
    pack=lambda rules: pack(rules.decks, 2 * rules.decks * rules.jokers),
    cards=lambda state: gathered(*state.hands, state.stock, state.pile),
    redeal=_redeal,
)
