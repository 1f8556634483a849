"""Computer players for Valepaska: which of them decides what, and the reason that it gives."""

from enum import StrEnum
from math import log
from random import Random

from bot.engine import play_outs
from bot.engine.cards import THREE, rank_of
from bot.engine.game import Appraisal, Choice, Level, Move
from bot.games.valepaska import casual
from bot.games.valepaska.comparing import gain
from bot.games.valepaska.expert import Expert
from bot.games.valepaska.state import (
    BELIEVE,
    DOUBT,
    DRAW,
    MOST_CARDS,
    PASS,
    Phase,
    View,
    is_lie,
)

EASY_DOUBT_CHANCE = 0.15
SURE = 0.99

_THINKABLE, _UNTHINKABLE = 0.1, 0.02
"""Odds of a move against hard's favourite. From the first up, a review counts it as hard's own."""
_LEAST_MISTAKE = 0.15
_TRIALS = 320


class Reason(StrEnum):
    RANDOM = "random"
    """No thought went into it."""
    WAIT = "wait"
    """The seat can neither play nor doubt just now. The move is a pass that means nothing."""
    NO_THREES = "no_threes"
    """A pass in the race: with no three to show, it is safer to let somebody else open."""
    TRUTH = "truth"
    """The claim is true, so a doubt can only hurt the doubter."""
    GOING_OUT = "going_out"
    """These are the last cards, and the claim is true."""
    PADDED = "padded"
    """Awkward cards are slipped in with true ones."""
    BLUFF = "bluff"
    """The truth could be told, but this lie sheds worse cards and is worth its risk."""
    FORCED_BLUFF = "forced_bluff"
    """Nothing in the hand may be claimed, and this is the best of the lies."""
    SAFER_TO_DRAW = "safer_to_draw"
    """Drawing costs less than any play."""
    IMPOSSIBLE = "impossible"
    """A doubt: by the cards that the seat has seen, the claim can hardly be true."""
    LAST_CARDS = "last_cards"
    """A doubt: if the claim stands, its player is out."""
    SUSPICIOUS = "suspicious"
    """A doubt: a lie is likely enough to be worth the risk of this pile."""
    PLAUSIBLE = "plausible"
    """A belief: the claim is probably true."""
    NOT_WORTH_IT = "not_worth_it"
    """A belief: it may well be a lie, but a wrong doubt would cost too much."""


def choose(view: View, level: Level, random: Random) -> Choice:
    """Answers the seat's prompt or, for a hint, finds its best move although it has no prompt."""
    asked = not view.answered and view.board.phase is Phase.WINDOW
    answering = (asked or not view.may_play) and view.may_doubt
    if not answering and not view.may_play:
        return Choice(PASS, Reason.WAIT)
    if level is Level.EASY:
        return Choice(_random_move(view, answering, random), Reason.RANDOM)
    if view.board.phase is Phase.RACE and all(rank_of(card) != THREE for card in view.hand):
        return Choice(PASS, Reason.NO_THREES)

    if level is Level.NORMAL:
        if not answering:
            return _explain_play(view, casual.play(view, random))
        verdict = DOUBT if casual.doubts(view, random) else BELIEVE
        return _explain(view, verdict, float(casual.disproves(view)))

    expert = _expert(view, answering)
    return _explain(view, expert.choose(random), expert.lie)


def appraise(view: View, move: Move, random: Random) -> Appraisal | None:
    """Judges a move in places.

    It skips the race, which is one of speed, and a belief by one who is about to play anyway.
    Nor does a right belief count, since silence would have done as well.
    """
    if view.board.phase is Phase.RACE or (move == BELIEVE and view.may_play):
        return None
    expert = _expert(view, answering := move in (DOUBT, BELIEVE))
    if (odds := expert.odds_of(move)) >= _THINKABLE:
        if move == BELIEVE:
            return None
        plain = choose(view._replace(answered=not answering), Level.NORMAL, random).move
        beyond_plain = log(odds / max(expert.odds_of(plain), _UNTHINKABLE**2))
        return Appraisal(_explain(view, move, expert.lie), -max(0, beyond_plain), _LEAST_MISTAKE)
    if expert.favourite == BELIEVE and view.may_play:  # Its panel has no Believe: it plays.
        expert = Expert(view, answering=False)
    better = _explain(view, expert.favourite, expert.lie)
    return play_outs.check(better, gain(view, better.move, move, random), _TRIALS, _LEAST_MISTAKE)


def _expert(view: View, answering: bool) -> Expert:
    """Weighs the decision that is asked for, unless a claim is still open that must be doubted."""
    expert = Expert(view, view.may_doubt)
    if answering or not view.may_doubt or expert.odds_of(BELIEVE) < _UNTHINKABLE:
        return expert
    return Expert(view, answering=False)


def _random_move(view: View, answering: bool, random: Random) -> Move:
    if answering:
        return DOUBT if random.random() < EASY_DOUBT_CHANCE else BELIEVE
    if view.may_draw and random.random() < 1 / (1 + len(view.board.claims)):
        return DRAW
    # Cards picked twice count once, which makes big plays a little rarer.
    cards = set(random.choices(view.hand, k=1 + random.randrange(MOST_CARDS)))
    return Move("play", tuple(sorted(cards)), random.choice(view.board.claims))


def _explain(view: View, move: Move, lie: float) -> Choice:
    """Gives a move its reason. `lie` is the chance that the open claim is false."""
    if view.board.claim is None or move not in (DOUBT, BELIEVE):
        return _explain_play(view, move)
    if move == BELIEVE:
        plausible = lie < 1 / 2 and not view.board.claim.last_cards
        return Choice(BELIEVE, Reason.PLAUSIBLE if plausible else Reason.NOT_WORTH_IT)
    if lie >= SURE:
        return Choice(DOUBT, Reason.IMPOSSIBLE)
    return Choice(DOUBT, Reason.LAST_CARDS if view.board.claim.last_cards else Reason.SUSPICIOUS)


def _explain_play(view: View, move: Move) -> Choice:
    if move.rank is None:
        return Choice(move, Reason.SAFER_TO_DRAW)
    if not is_lie(move.cards, move.rank):
        last = len(move.cards) == len(view.hand) and not view.board.stock_after_refill
        return Choice(move, Reason.GOING_OUT if last else Reason.TRUTH)
    if any(rank_of(card) == move.rank for card in move.cards):
        return Choice(move, Reason.PADDED)
    had_truth = any(rank_of(card) in view.board.claims for card in view.hand)
    return Choice(move, Reason.BLUFF if had_truth or view.may_draw else Reason.FORCED_BLUFF)
