"""Computer players for Follow the Leader."""

from enum import StrEnum
from random import Random

from bot.engine.cards import JOKER, Card, rank_of
from bot.engine.game import Appraisal, Choice, Level, Move
from bot.games.leader import lookahead
from bot.games.leader.state import DRAW, View, fitting, following

_LEAST_MISTAKE = 0.1
"""In places. Imagined rivals are not real ones, so a smaller gap says little."""
_STANDARD_ERRORS = 3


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
    # Suit never matters, so one card stands for its rank.
    options = list({rank_of(card): card for card in playable}.values())
    if len(options) == 1:
        return _play(options[0], Reason.ONLY_FIT)
    if level is Level.NORMAL:
        card = max(options, key=lambda card: (_follow_ups(view, card), random.random()))
        return _play(card, _plain_reason(view, card) or Reason.FITS)

    outlook = lookahead.best(view, options, random)
    if outlook.blocks:
        return _play(outlook.card, Reason.BLOCKS)
    return _play(outlook.card, _plain_reason(view, outlook.card) or Reason.BEST_ODDS)


def appraise(view: View, move: Move, random: Random) -> Appraisal | None:
    if len(set(map(rank_of, view.playable))) < 2:
        return None
    better = choose(view, Level.HARD, random)
    best, played = better.move.cards[0], move.cards[0]
    if rank_of(best) == rank_of(played):
        return Appraisal(better, 0, _LEAST_MISTAKE)
    # On fresh guesses, since those that chose the card flatter it.
    loss, error = lookahead.advantage(view, best, played, random)
    return Appraisal(better, loss, max(_LEAST_MISTAKE, _STANDARD_ERRORS * error))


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
