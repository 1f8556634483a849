"""Lets a player lay melds by tapping their cards.

The tap that completes a meld lays it, so a deadline or a restart can never lose one.
"""

from dataclasses import replace
from itertools import chain

from bot.engine.cards import JOKER, Card, Cards, card_name, holds, without
from bot.engine.game import Move
from bot.games.burnout.state import BEST, DONE, Phase, View, groups_after, layout_after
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


def way_out(view: View) -> Card | None:
    """Returns a discard with which the seat would go out now, if it has one."""
    if view.board.phase is not Phase.DISCARD or view.board.turn != view.seat:
        return None
    return next((card for card in view.hand if not layout_after(view, card).penalty), None)


def go_out_button(card: Card, stage: Stage) -> Button:
    label = _("Go out: {card}", card=card_name(card))
    return stage.card_move(Move("discard", (card,)), GREEN, label, _("Go out"))


def task(view: View, picked: Cards) -> str:
    """Returns the panel's heading while its owner is arranging."""
    if not picked or _is_laid(view, picked):
        if way_out(view):
            return _("You can go out!")
        return _("Laid. Add to it?") if picked else _("Tap a meld in order")
    # A wild stands for whichever card would fit.
    if len(picked) > 1 and not view.board.melding.is_meld((*picked, JOKER)):
        return _("⚠️ {cards} can't start a meld", cards=code(picked))
    return _("Laying {cards}…", cards=code(picked))


def controls(view: View, stage: Stage, picked: Cards, undo: Move | None) -> tuple[Block, ...]:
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
    if (laid or not picked) and (last := way_out(view)):
        tools = [go_out_button(last, stage)]
    elif laid:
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
    if undo and holds(view.hand, tuple(chain(*undo.groups))):
        button = stage.move(_("Undo"), undo, lasting=True)
        # Another button may make the same move, and Discord refuses two with one id.
        if all(one.id != button.id for one in (*cards, *tools) if one):
            tools.append(button)
    return buttons(*cards), buttons(*tools, leave)


def _is_laid(view: View, picked: Cards) -> bool:
    return picked in view.layout.groups and view.board.melding.is_meld(picked)


def _pick(view: View, stage: Stage, cards: Cards, place: str = "") -> str:
    return stage.pick(cards, place, lasting=True, chapter=view.board.round)
