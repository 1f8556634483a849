"""How a hand lies: by the bot's arranging or by its owner's."""

from bot.engine.cards import Card, Cards, without
from bot.games.burnout.melds import Layout, Melding
from bot.games.burnout.solver import best_layout
from bot.games.burnout.state import State, View, melding_of


def layout_of(state: State, seat: int) -> Layout:
    return _lay(state.hands[seat], state.laid[seat], melding_of(state.turned, state.rules))


def layout_after(view: View, discard: Card) -> Layout:
    """How a seat's hand would lie after a discard."""
    groups = None if view.automatic else groups_after(view.hand, view.layout.groups, discard)
    return _lay(without(view.hand, (discard,)), groups, view.board.melding)


def groups_after(hand: Cards, groups: tuple[Cards, ...], discard: Card) -> tuple[Cards, ...]:
    """A discard takes a loose copy first, and otherwise its group closes up behind it."""
    if hand.count(discard) > sum(group.count(discard) for group in groups):
        return groups
    at = next(at for at, group in enumerate(groups) if discard in group)
    closed_up = without(groups[at], (discard,))
    return (*groups[:at], *([closed_up] if closed_up else []), *groups[at + 1 :])


def _lay(hand: Cards, groups: tuple[Cards, ...] | None, melding: Melding) -> Layout:
    return best_layout(hand, melding) if groups is None else melding.lay(hand, groups)
