"""Leader positions in the notation that players type."""

from dataclasses import replace

import pytest

from bot.engine.cards import RANKS, card_of
from bot.engine.chance import Chance
from bot.engine.game import Move
from bot.engine.notation import read
from bot.engine.refusal import Refusal
from bot.games.leader.rules import Leader
from bot.games.leader.state import DRAW, Rules, State

GAME = Leader()
CHANCE = Chance.mix("leader", "tests")
A, B, C = range(3)


def cards(text):
    """Suit never matters, so a bare rank is a club."""
    return tuple(named.card or card_of(named.rank, 0) for named in read(text))


def position(*hands, pile="", stock="k k k k", **options):
    """A is on turn, after the cards of the pile have been played."""
    held = tuple(tuple(sorted(cards(hand))) for hand in hands)
    seats = len(hands)
    ruled_out = tuple((0,) * len(hand) for hand in held)
    dealt = State(
        Rules(**options),
        held,
        cards(stock),
        (),
        RANKS,
        A,
        (None,) * seats,
        ((),) * seats,
        ruled_out,
    )
    state = dealt
    for card in cards(pile):
        lent = replace(dealt, pile=state.pile, wanted=RANKS, hands=((card, card), *held[1:]))
        if state.pile and card == cards("jk")[0]:
            lent = replace(lent, wanted=state.wanted)
        after, _ = GAME.apply(
            replace(lent, rules=_small_writes(dealt.rules)), A, play(card), CHANCE
        )
        state = replace(dealt, pile=after.pile, wanted=after.wanted)
    return state


def _small_writes(rules):
    return rules.model_copy(update={"auto_draw": False})


def play(card):
    return Move("play", (card,))


def move(text):
    return DRAW if text == "draw" else Move("play", cards(text))


def after(state, moves):
    """Each move is made by whoever is on turn."""
    for text in moves.split():
        state, _ = GAME.apply(state, state.turn, move(text), CHANCE)
    return state


def refusal(state, seat, text):
    with pytest.raises(Refusal) as caught:
        GAME.apply(state, seat, move(text), CHANCE)
    return caught.value.reason
