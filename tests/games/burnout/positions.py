"""Burnout positions written as cards. Fours are wild in all of them."""

from dataclasses import replace

from bot.engine.chance import Chance
from bot.engine.game import Lineup, Move
from bot.engine.notation import read_cards
from bot.games.burnout.rules import Burnout
from bot.games.burnout.state import Rules

GAME = Burnout()
CHANCE = Chance.mix("burnout", "tests")

NINE_MELDED = "A♣ 2♣ 3♣ Q♥ K♥ A♥ 8♣ 8♦ 8♠"
ABOUT_TO_GO_OUT = "5♣ 6♣ 7♣ 7♣ 7♦ 7♥ 10♠ J♠ Q♠ K♠ 9♦"
COSTING = {
    7: f"{NINE_MELDED} 7♠",
    8: "A♣ 2♣ 3♣ Q♥ K♥ A♥ 6♦ 6♥ 6♠ 8♠",
    11: f"{NINE_MELDED} A♦",
    12: "A♦ 2♦ 3♦ 9♣ 9♥ 9♠ 9♠ 3♥ 3♠ 6♠",
    30: "A♦ 2♦ 3♦ 9♣ 9♥ 9♠ 9♠ 10♣ J♦ K♣",
}


def hand_of(text):
    return tuple(sorted(read_cards(text)))


def discard(text):
    return Move("discard", read_cards(text))


def arrange(text):
    return Move("arrange", groups=tuple(map(read_cards, text.split("|"))))


def position(*hands, totals=None, computers=(), **rules):
    """Seat 0 has started the round, and is to discard."""
    lineup = Lineup(len(hands), dealer=len(hands) - 1, computers=computers)
    state, _ = GAME.deal(Rules(**rules), lineup, CHANCE)
    standings = tuple(
        replace(standing, total=total)
        for standing, total in zip(state.standings, totals or [0] * len(hands), strict=True)
    )
    (turned,) = read_cards("4♦")
    return replace(state, hands=tuple(map(hand_of, hands)), turned=turned, standings=standings)


def play(state, *moves):
    """The state after each `(seat, move)` in turn."""
    for seat, move in moves:
        state, _ = GAME.advance(state, seat, move, CHANCE)
    return state


def scored(totals, penalties, **options):
    """Seat 0 has gone out, and the other seats have scored these penalties."""
    hands = [COSTING[penalty] for penalty in penalties]
    return play(position(ABOUT_TO_GO_OUT, *hands, totals=totals, **options), (0, discard("9♦")))


def totals_of(state):
    return [standing.total for standing in state.standings]
