"""Lets a player lay melds by tapping their cards.

The tap that completes a meld lays it, so a deadline or a restart can never lose one.
"""

from dataclasses import replace
from itertools import chain

from bot.engine.cards import Card, Cards, card_name, holds, without
from bot.engine.game import Move
from bot.games.burnout.state import BEST, DONE, Phase, View, groups_after
from bot.ui.controls import Picks
from bot.ui.language import _
from bot.ui.screen import BLUE, GREEN, GREY, Block, Button, buttons
from bot.ui.stage import Stage
from bot.ui.text import code


def picked_of(view: View, picks: Picks | None) -> Cards | None:
    """Returns the group that is being laid, or None if the player is not arranging now."""
    if not picks or picks.moment is not None or picks.chapter not in (None, view.board.round):
        return None
    return picks.cards if holds(view.hand, picks.cards) else None


def arrange_button(view: View, stage: Stage) -> Button:
    style = BLUE if view.board.phase is Phase.ARRANGE else GREY
    return Button(_("Arrange"), _pick(view, stage, ()), style)


def best_button(view: View, stage: Stage) -> Button | None:
    if view.automatic or view.board.rules.arranging != "assisted":
        return None
    # Translators: lets the bot find the best melds.
    return stage.move(_("Best"), BEST, lasting=True)


def task(view: View, picked: Cards) -> str:
    """Returns the panel's heading while its owner is arranging."""
    if not picked:
        return _("Tap a meld in order")
    if _is_laid(view, picked):
        return _("Laid. Add to it?")
    return _("Laying {cards}…", cards=code(picked))


def controls(view: View, stage: Stage, picked: Cards) -> tuple[Block, ...]:
    """Returns a button for each card that may join the picked group, and a row of tools."""
    layout, melding = view.layout, view.board.melding
    laid = _is_laid(view, picked)
    hand, others = view.hand, layout.groups
    if laid:
        at = others.index(picked)
        hand, others = without(hand, picked), others[:at] + others[at + 1 :]
    else:
        for card in picked:
            hand, others = without(hand, (card,)), groups_after(hand, others, card, melding)

    def card_button(card: Card) -> Button:
        if melding.is_meld(group := (*picked, card)):
            lay = Move("arrange", groups=(*groups_after(hand, others, card, melding), group))
            return replace(stage.move(card_name(card), lay, GREEN, lasting=True), card=card)
        return Button(card_name(card), _pick(view, stage, (card,) if laid else group), card=card)

    as_pictured = dict.fromkeys(chain(*layout.groups, layout.loose))
    tools: list[Button | None]
    if laid:
        tools = [Button(_("Next meld"), _pick(view, stage, ()))]
    elif picked:
        keep = Move("arrange", groups=(*others, picked))
        tools = [
            stage.move(_("Lay group"), keep, lasting=True),
            Button(_("Undo"), _pick(view, stage, picked[:-1], "undo")),
        ]
    else:
        loosen = stage.move(_("All loose"), Move("arrange"), lasting=True)
        tools = [loosen if layout.groups else None, best_button(view, stage)]
    if view.board.phase is Phase.ARRANGE:
        leave = stage.move(_("Done"), DONE, GREEN)
    else:
        leave = Button(_("Back"), stage.pick(None), BLUE)
    cards = [card_button(one) for one in as_pictured if one in hand]
    return buttons(*cards), buttons(*tools, leave)


def _is_laid(view: View, picked: Cards) -> bool:
    return picked in view.layout.groups and view.board.melding.is_meld(picked)


def _pick(view: View, stage: Stage, cards: Cards, place: str = "") -> str:
    return stage.pick(cards, place, lasting=True, chapter=view.board.round)
