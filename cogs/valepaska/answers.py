"""What Valepaska answers to a typed move, and to a hint."""

from bot.engine.game import Choice, Move
from bot.games.valepaska.state import DOUBT, DRAW, HAND_SIZE, Board, View
from bot.ui.language import N_, _, counted
from bot.ui.text import code
from cogs.valepaska.claims import claimed
from cogs.valepaska.words import REASONS, waiting_move

_ADVICE = {
    "believe": N_("Don't doubt: {reason}."),
    "doubt": N_("Doubt: {reason}."),
    "draw": N_("Draw: {reason}."),
    "pass": N_("Pass: {reason}."),
    "play": N_("Play {cards} as {claim}: {reason}."),
}
_RECALLED = {
    "believe": N_("You believed the claim."),
    "doubt": N_("You doubted the claim."),
    "draw": N_("You drew instead of playing."),
}


def advice(choice: Choice) -> str:
    move = choice.move
    claim = claimed(len(move.cards), move.rank) if move.rank else ""
    reason = _(REASONS[choice.reason])
    return _(_ADVICE[move.verb], cards=code(move.cards), claim=claim, reason=reason)


def recall(move: Move) -> str:
    if move.rank:
        claim = claimed(len(move.cards), move.rank)
        return _("You played {cards} as {claim}.", cards=code(move.cards), claim=claim)
    return _(_RECALLED[move.verb])


def caution(move: Move, view: View) -> str:
    if not (move == DRAW and view.may_draw and draws_the_pile(view.board)):
        return ""
    return counted(
        "With no stock left, drawing takes **the whole pile**: {count} card.",
        "With no stock left, drawing takes **the whole pile**: {count} cards.",
        view.board.pile,
    )


def receipt(move: Move, view: View) -> str:
    if view.held == move:
        return waiting_move(move)
    if move == DOUBT and (reveal := view.board.reveal):
        outcome = (
            N_("{cards}: a lie!") if reveal.lie else N_("{cards}: true, so you take the pile.")
        )
        return _(outcome, cards=code(reveal.cards))
    if move.rank:
        return recall(move)
    if move == DRAW:
        return _("You drew {card}.", card=code(view.faces[-1]))
    return _("You believe it.")


def draws_the_pile(board: Board) -> bool:
    """Whoever made the open claim refills first, and may take the last of the stock."""
    refill = max(HAND_SIZE - board.sizes[board.claim.seat], 0) if board.claim else 0
    return board.stock <= refill
