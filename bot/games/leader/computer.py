"""Computer players for Follow the Leader."""

from enum import StrEnum
from random import Random

from bot.engine import play_outs
from bot.engine.cards import JOKER, Card, Cards, rank_of
from bot.engine.game import Appraisal, Choice, Level, Move
from bot.games.leader import lookahead
from bot.games.leader.state import DRAW, View, fitting, following

_LEAST_MISTAKE = 0.1
"""In places. Imagined rivals are not real ones, so a smaller gap says little."""
_REAL_CHOICE = 0.05
_TRIALS = 600


class Reason(StrEnum):
    NOTHING_FITS = "nothing_fits"
    """No card fits, so the only move is to draw."""
    ONLY_FIT = "only_fit"
    """No other rank in the hand fits."""
    FITS = "fits"
    """It fits, and no more thought went into it."""
    SPARE = "spare"
    """The hand has another of this rank, so it loses no way to follow."""
    SAVES_JOKER = "saves_joker"
    """It fits, and keeps the joker for when nothing else does."""
    BLOCKS = "blocks"
    """Going by the cards seen so far, the next player probably cannot follow it."""
    SETS_UP = "sets_up"
    """The hand has a card that may well fit when the turn comes round again."""
    BEST_ODDS = "best_odds"
    """It did best when the rest of the game was played out many times."""


def choose(view: View, level: Level, random: Random) -> Choice:
    if not (playable := view.playable):
        return Choice(DRAW, Reason.NOTHING_FITS)
    if level is Level.EASY:
        return _play(random.choice(playable), Reason.FITS)
    options = _one_of_each_rank(playable)
    if len(options) == 1:
        return _play(options[0], Reason.ONLY_FIT)
    if level is Level.NORMAL:
        card = max(options, key=lambda card: (_follow_ups(view, card), random.random()))
        return _play(card, _plain_reason(view, card) or Reason.FITS)

    outlook = lookahead.best(view, options, random)
    return _play(outlook.card, _hard_reason(view, outlook))


def appraise(view: View, move: Move, random: Random) -> Appraisal | None:
    if len(options := _one_of_each_rank(view.playable + move.cards)) < 2:
        return None
    played, outlook = move.cards[0], lookahead.best(view, options, random)
    better = _play(outlook.card, _hard_reason(view, outlook))
    if outlook.card != played:
        loss = lookahead.advantage(view, outlook.card, played, random)
        return play_outs.check(better, loss, _TRIALS, _LEAST_MISTAKE)
    return Appraisal(better, -outlook.lead, _LEAST_MISTAKE) if outlook.lead > _REAL_CHOICE else None


def _one_of_each_rank(cards: Cards) -> list[Card]:
    """Suit never matters, so the last card of a rank stands for it."""
    return list({rank_of(card): card for card in cards}.values())


def _hard_reason(view: View, outlook: lookahead.Outlook) -> Reason:
    if outlook.blocks:
        return Reason.BLOCKS
    return _plain_reason(view, outlook.card) or Reason.BEST_ODDS


def _play(card: Card, reason: Reason) -> Choice:
    return Choice(Move("play", (card,)), reason)


def _copies(view: View, card: Card) -> int:
    return sum(rank_of(held) == rank_of(card) for held in view.hand)


def _follow_ups(view: View, card: Card) -> int:
    """Counts the other cards of the hand that could fit once this one has been followed."""
    if card == JOKER:
        return -1
    rules = view.board.rules
    return len(fitting(view.hand, following(following((rank_of(card),), rules), rules))) - 1


def _plain_reason(view: View, card: Card) -> Reason | None:
    if card == JOKER:
        return None
    if JOKER in view.hand:
        return Reason.SAVES_JOKER
    if _copies(view, card) > 1:
        return Reason.SPARE
    return Reason.SETS_UP if _follow_ups(view, card) else None
