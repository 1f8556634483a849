"""Computer players for Russian Burnout."""

from enum import StrEnum
from math import sqrt
from random import Random

from bot.engine.cards import Card, with_cards, without
from bot.engine.game import Appraisal, Choice, Level, Move
from bot.games.burnout.match import seats_in
from bot.games.burnout.prospects import Prospect, prospects
from bot.games.burnout.reading import Stakes, live_cards, reentry_pays, stakes_of
from bot.games.burnout.solver import best_discard, best_layout
from bot.games.burnout.state import DECLINE, DONE, DRAW, REENTER, Phase, View, layout_after

# How hard weighs a discard. The figures were fitted to rollouts against the normal player.
_CAUGHT_NOW = 0.3
_CAUGHT_LATER = 1.6
_OUT_NEXT_TURN = 0.3
_LATER_PLANS = 0.05

_REAL_DANGER = 0.15
_LEAST_MISTAKE = 0.02
"""The weights above are too rough to tell a smaller loss from none."""


class Reason(StrEnum):
    ONLY_MOVE = "only_move"
    """There is nothing to do but draw."""
    READY = "ready"
    """Nothing is left to decide in this round."""
    LAY_FIRST = "lay_first"
    """Being done makes a layout final, and only its owner may arrange it."""
    GOES_OUT = "goes_out"
    """The discard leaves ten cards in melds."""
    LOOSE_CARD = "loose_card"
    """The card is in no meld."""
    LOWEST_PENALTY = "lowest_penalty"
    """No discard leaves a lower penalty."""
    AS_IT_LIES = "as_it_lies"
    """As the owner has laid the hand, this sheds the most points and keeps the wilds."""
    DANGER = "danger"
    """Somebody seems close to going out, so it is time to shed points."""
    STAYS_IN = "stays_in"
    """It brings the penalty down to one that would not burn the seat."""
    NEARLY_OUT = "nearly_out"
    """It costs points now, but leaves more draws that go out next turn."""
    KEEPS_CHANCES = "keeps_chances"
    """It costs points now, but the dearer cards are likelier to meld."""
    WORTH_THE_FEE = "worth_the_fee"
    """The chance of the pot is worth the re-entry fee."""
    FEE_TOO_HIGH = "fee_too_high"
    """The re-entry fee is more than the chance of the pot is worth."""
    NOT_MY_CHIPS = "not_my_chips"
    """A stand-in never spends a person's chips."""


def choose(view: View, level: Level, random: Random) -> Choice:
    if view.seat in view.board.offers:
        return _answer_offer(view, level)
    if view.board.phase is Phase.DRAW:
        return Choice(DRAW, Reason.ONLY_MOVE)
    if view.board.phase is Phase.ARRANGE:
        return Choice(DONE, Reason.LAY_FIRST)
    if view.board.phase is not Phase.DISCARD:
        return Choice(DONE, Reason.READY)

    if not view.automatic:
        card, reason = _discard_by_own_layout(view)
    elif level is Level.EASY and view.layout.loose:
        card, reason = random.choice(view.layout.loose), Reason.LOOSE_CARD
    else:
        return _discard(view, level)
    return Choice(Move("discard", (card,)), reason)


def appraise(view: View, move: Move) -> Appraisal | None:
    """Judges a discard by its cost to the chance of winning, with the rest laid at their best."""
    if move.verb != "discard":
        return None
    better = _discard(view, Level.HARD)
    stakes, melding = stakes_of(view), view.board.melding
    cards = (better.move.cards[0], move.cards[0])
    least, left = (best_layout(without(view.hand, (card,)), melding).penalty for card in cards)
    if not left or better.move == move:
        loss = 0.0
    elif not _will_draw_again(view):
        loss = stakes.loss(left) - stakes.loss(least) + (0 if least else stakes.gain)
    elif not least:
        out_later = (1 - stakes.danger) * _chance_of_going_out(_prospect(view, cards[1]))
        loss = (1 - out_later) * stakes.gain + stakes.danger * stakes.loss(left)
    else:
        best, made = (_worth(_prospect(view, card), stakes) for card in cards)
        loss = best - made
    return Appraisal(better, loss, _LEAST_MISTAKE, is_guess=True)


def _prospect(view: View, discard: Card) -> Prospect:
    """Returns a discard's prospect. A wild has none, so a natural stands in for it."""
    hand, melding = view.hand, view.board.melding
    if melding.is_wild(discard):
        natural = next(card for card in hand if not melding.is_wild(card))
        hand, discard = with_cards(without(hand, (discard,)), (natural,)), natural
    return next(one for one in prospects(hand, melding, live_cards(view)) if one.discard == discard)


def _discard(view: View, level: Level) -> Choice:
    card, layout = best_discard(view.hand, view.board.melding)
    reason = Reason.LOWEST_PENALTY if layout.penalty else Reason.GOES_OUT
    if level is Level.HARD and layout.penalty and _will_draw_again(view):
        card, reason = _hard_discard(view)
    return Choice(Move("discard", (card,)), reason)


def _answer_offer(view: View, level: Level) -> Choice:
    # In a person's seat hard only gives hints, but the other levels really move.
    if not view.is_computer and level is not Level.HARD:
        return Choice(DECLINE, Reason.NOT_MY_CHIPS)
    if reentry_pays(view):
        return Choice(REENTER, Reason.WORTH_THE_FEE)
    return Choice(DECLINE, Reason.FEE_TOO_HIGH)


def _discard_by_own_layout(view: View) -> tuple[Card, Reason]:
    """Chooses by the owner's own layout alone, so that it gives no better layout away."""
    penalties = {card: layout_after(view, card).penalty for card in view.hand}
    cheapest = min(penalties, key=penalties.__getitem__)
    if not penalties[cheapest]:
        return cheapest, Reason.GOES_OUT
    is_wild = view.board.melding.is_wild
    return min(penalties, key=lambda card: (is_wild(card), penalties[card])), Reason.AS_IT_LIES


def _will_draw_again(view: View) -> bool:
    board = view.board
    return not board.reshuffled or board.stock >= len(seats_in(board.standings))


def _hard_discard(view: View) -> tuple[Card, Reason]:
    stakes = stakes_of(view)
    options = prospects(view.hand, view.board.melding, live_cards(view))
    best = max(options, key=lambda option: (_worth(option, stakes), -option.penalty))
    return best.discard, _explain(best, options, view, stakes)


def _worth(option: Prospect, stakes: Stakes) -> float:
    """Scores a discard: its hope of going out, less its risk of being caught with points."""
    loss_later = sum(chance * stakes.loss(penalty) for penalty, chance in option.after_draw.items())
    # Even at a quiet table, a dear hand has to be shed some time: hence the root.
    risk = (
        _CAUGHT_NOW * stakes.danger * stakes.loss(option.penalty)
        + _CAUGHT_LATER * sqrt(stakes.danger) * loss_later
    )
    hope = _OUT_NEXT_TURN * _chance_of_going_out(option) + _LATER_PLANS * option.log_odds
    return hope * stakes.gain - risk


def _explain(best: Prospect, options: list[Prospect], view: View, stakes: Stakes) -> Reason:
    _, safest = best_discard(view.hand, view.board.melding)
    if best.penalty > safest.penalty:
        safe = [option for option in options if option.penalty == safest.penalty]
        outs = max(map(_chance_of_going_out, safe), default=0)
        return Reason.NEARLY_OUT if _chance_of_going_out(best) > outs else Reason.KEEPS_CHANCES
    if best.penalty <= stakes.spare < view.layout.penalty:
        return Reason.STAYS_IN
    return Reason.DANGER if stakes.danger >= _REAL_DANGER else Reason.LOWEST_PENALTY


def _chance_of_going_out(option: Prospect) -> float:
    return option.after_draw.get(0, 0)
