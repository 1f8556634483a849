"""Computer players for Russian Burnout."""

from enum import StrEnum
from math import inf, sqrt
from random import Random

from bot.engine import play_outs
from bot.engine.cards import Card, without
from bot.engine.game import Appraisal, Choice, Level, Move
from bot.games.burnout import lookahead
from bot.games.burnout.match import seats_in
from bot.games.burnout.prospects import Prospect, prospects
from bot.games.burnout.reading import Stakes, live_cards, reentry_pays
from bot.games.burnout.solver import best_discard, best_layout
from bot.games.burnout.state import DECLINE, DONE, DRAW, REENTER, Phase, View, layout_after

WEIGHTS = (0.486, 0.039, 0.188, -0.879, -1.0, -0.088)
"""How hard weighs each of a discard's `terms`, from `benchmarks.fit.burnout`."""

_REAL_DANGER = 0.15
_AS_GOOD = 0.002
"""The weights above are too rough to tell a smaller gap from none."""
_LEAST_MISTAKE = 1.5
_TRIALS = 320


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


def appraise(view: View, move: Move, random: Random) -> Appraisal | None:
    """Judges a discard in points gained on the average rival.

    Hard takes a hand to lie at its best, so it skips one that its owner has laid worse.
    """
    melding = view.board.melding
    if move.verb != "discard" or not _will_draw_again(view):
        return None
    better, card = _discard(view, Level.HARD), move.cards[0]
    least = {
        one: best_layout(without(view.hand, (one,)), melding).penalty
        for one in (card, *better.move.cards)
    }
    if not least[card] or any(layout_after(view, one).penalty > least[one] for one in least):
        return None
    if better.reason is not Reason.GOES_OUT:
        stakes, options = Stakes(view), prospects(view.hand, melding, live_cards(view))
        worths = {option.discard: _worth(option, stakes) for option in options}
        best, next_best, *_ = [*sorted(worths.values(), reverse=True), -inf]
        if better.move == move:
            return Appraisal(better, max(-1, next_best - best), _LEAST_MISTAKE)
        if worths.get(card, -inf) > best - _AS_GOOD:
            return None
    loss = lookahead.gain(view, better.move.cards[0], card, random)
    return play_outs.check(better, loss, _TRIALS, _LEAST_MISTAKE)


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
    # Hard plays for first place, and a computer's chips are nobody's.
    if reentry_pays(view) or (view.is_computer and level is Level.HARD):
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
    stakes = Stakes(view)
    options = prospects(view.hand, view.board.melding, live_cards(view))
    best = max(options, key=lambda option: (_worth(option, stakes), -option.penalty))
    return best.discard, _explain(best, options, view, stakes)


def _worth(option: Prospect, stakes: Stakes) -> float:
    return sum(weight * term for weight, term in zip(WEIGHTS, terms(option, stakes), strict=True))


def terms(option: Prospect, stakes: Stakes) -> tuple[float, ...]:
    """Returns a discard's hopes of going out, and then its risks of being caught with points."""
    out_next, burning = _chance_of_going_out(option), stakes.loss(stakes.spare + 1)
    later = option.after_draw.items()
    return (
        stakes.gain * out_next,
        stakes.gain * option.log_odds,
        burning * out_next,
        stakes.danger * stakes.loss(option.penalty),
        # Even at a quiet table, a dear hand has to be shed some time: hence the root.
        sqrt(stakes.danger) * sum(chance * stakes.loss(penalty) for penalty, chance in later),
        burning * sum(chance * penalty for penalty, chance in later) / max(100, 2 * stakes.spare),
    )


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
