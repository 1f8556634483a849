"""Computer players for Valepaska: which of them decides what, and the reason that it gives."""

from enum import StrEnum
from random import Random

from bot.engine.cards import THREE, rank_of
from bot.engine.game import Appraisal, Choice, Level, Move
from bot.games.valepaska import casual
from bot.games.valepaska.counting import count_cards
from bot.games.valepaska.expert import DEEP_STOCK, Expert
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

# What a price comes to in places, as measured by playing games on from both moves.
_PLACES_A_PRICE = 0.0132
_RASH_DOUBT = 2
"""A doubt that should not have been made costs this much more than its price says."""
_MOST_PRICE = 12
"""Beyond this a position is lost or won either way."""
_EARLY = 0.5
"""While the stock is deep there is time to recover, and a slip costs this share."""
_LEAST_MISTAKE = 0.06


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
        doubts = casual.doubts(view, random)
        return _explain_verdict(view, doubts, float(casual.disproves(view)))

    expert = Expert(view, count_cards(view))
    if view.may_doubt and ((doubts := expert.doubt_gain() > 0) or answering):
        return _explain_verdict(view, doubts, expert.count.lie)
    return _explain_play(view, expert.play(random))


def appraise(view: View, move: Move, random: Random) -> Appraisal | None:
    """Judges a move by the hard player's prices.

    It skips the race, which is one of speed, and a belief by one who is about to play anyway.
    """
    if view.board.phase is Phase.RACE or (move == BELIEVE and view.may_play):
        return None
    expert = Expert(view, count_cards(view))
    gain = expert.doubt_gain() if view.may_doubt else 0
    if move in (DOUBT, BELIEVE) or gain > 0:
        better = _explain_verdict(view, gain > 0, expert.count.lie)
        price = max(0, -_RASH_DOUBT * gain if move == DOUBT else gain)
    else:
        better = _explain_play(view, expert.play(random))
        price = expert.price(move) - expert.price(better.move)
    weight = 1 - (1 - _EARLY) * min(1, view.board.stock / DEEP_STOCK)
    loss = min(price, _MOST_PRICE) * weight * _PLACES_A_PRICE
    return Appraisal(better, loss, _LEAST_MISTAKE, is_guess=True)


def _random_move(view: View, answering: bool, random: Random) -> Move:
    if answering:
        return DOUBT if random.random() < EASY_DOUBT_CHANCE else BELIEVE
    if view.may_draw and random.random() < 1 / (1 + len(view.board.claims)):
        return DRAW
    # Cards picked twice count once, which makes big plays a little rarer.
    cards = set(random.choices(view.hand, k=1 + random.randrange(MOST_CARDS)))
    return Move("play", tuple(sorted(cards)), random.choice(view.board.claims))


def _explain_verdict(view: View, doubts: bool, lie: float) -> Choice:
    assert view.board.claim is not None
    if not doubts:
        return Choice(BELIEVE, Reason.PLAUSIBLE if lie < 1 / 2 else Reason.NOT_WORTH_IT)
    if lie >= SURE:
        return Choice(DOUBT, Reason.IMPOSSIBLE)
    return Choice(DOUBT, Reason.LAST_CARDS if view.board.claim.last_cards else Reason.SUSPICIOUS)


def _explain_play(view: View, move: Move) -> Choice:
    if move.rank is None:
        return Choice(move, Reason.SAFER_TO_DRAW)
    if not is_lie(move.cards, move.rank):
        return Choice(move, Reason.GOING_OUT if len(move.cards) == len(view.hand) else Reason.TRUTH)
    if any(rank_of(card) == move.rank for card in move.cards):
        return Choice(move, Reason.PADDED)
    had_truth = any(rank_of(card) in view.board.claims for card in view.hand)
    return Choice(move, Reason.BLUFF if had_truth else Reason.FORCED_BLUFF)
