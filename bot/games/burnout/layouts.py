"""How a hand lies: by the bot's arranging or by its owner's."""

from bot.engine.cards import Card, Cards, without
from bot.engine.seats import put
from bot.games.burnout.melds import Layout, Melding
from bot.games.burnout.solver import best_layout
from bot.games.burnout.state import State, View, melding_of


def layout_of(state: State, seat: int) -> Layout:
    return _lay(state.hands[seat], state.laid[seat], melding_of(state.turned, state.rules))


def layout_after(view: View, discard: Card) -> Layout:
    """How a seat's hand would lie after a discard."""
    hand, melding = view.hand, view.board.melding
    groups = None if view.automatic else groups_after(hand, view.layout.groups, discard, melding)
    return _lay(without(hand, (discard,)), groups, melding)


def groups_after(
    hand: Cards, groups: tuple[Cards, ...], discard: Card, melding: Melding
) -> tuple[Cards, ...]:
    """A discard takes a loose copy first, and otherwise its group closes up behind it."""
    if hand.count(discard) > sum(group.count(discard) for group in groups):
        return groups
    # A player cannot say which of two grouped copies is meant, so it is the one less missed.
    ways = (
        tuple(filter(None, put(groups, at, group[:place] + group[place + 1 :])))
        for at, group in enumerate(groups)
        for place, card in enumerate(group)
        if card == discard
    )
    rest = without(hand, (discard,))
    return min(ways, key=lambda way: melding.lay(rest, way).penalty)


def _lay(hand: Cards, groups: tuple[Cards, ...] | None, melding: Melding) -> Layout:
    return best_layout(hand, melding) if groups is None else melding.lay(hand, groups)
