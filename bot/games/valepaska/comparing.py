"""Sets two moves side by side for a review, by playing both out from a seat's view."""

from collections.abc import Callable
from random import Random

from bot.engine.game import Move
from bot.engine.seats import round_from
from bot.games.valepaska import lookahead
from bot.games.valepaska.expert import Expert
from bot.games.valepaska.reading import follow_claim, ranks_of, read_position
from bot.games.valepaska.sketch import NOBODY, Sketch
from bot.games.valepaska.state import DOUBT, DRAW, Phase, View


def gain(view: View, one: Move, other: Move, random: Random) -> Callable[[], float]:
    """Returns a function that plays both moves out on a new guess, and gives the places gained."""
    known, count = read_position(view)
    lie = Expert(view, answering=True).lie if view.may_doubt else 0
    if known.claimant != NOBODY:
        follow_claim(view, known, count)
    chances = count.chances()

    def play_both() -> float:
        guessed, places = lookahead.guess(known, chances, count.sizes, random), []
        is_lie, luck = random.random() < lie, random.random()
        for move in (one, other):
            game, same = guessed.copy(), Random(luck)
            game.lie = is_lie
            _make(move, view, game, same)
            places.append(lookahead.play_out(game, view.seat, same))
        return places[1] - places[0]

    return play_both


def _make(move: Move, view: View, game: Sketch, random: Random) -> None:
    """Makes a seat's move in a guessed position, unless another's doubt comes first."""
    if move == DOUBT:
        return game.doubt(view.seat)
    if game.claimant != NOBODY:
        board = view.board
        silent = (view.seat, game.claimant, *board.believers, *board.out)
        for seat in round_from(game.claimant, len(board.sizes), silent):
            if board.phase is Phase.WINDOW and lookahead.doubts_casually(game, seat, random, 1):
                return game.doubt(seat)
        game.stand()
    if move.rank:
        game.play(move.rank, ranks_of(move.cards))
        return lookahead.settle(game, view.seat, random)
    return game.draw() if move == DRAW else None
