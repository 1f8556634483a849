"""Valepaska positions, and moves written as `A 9c 9d as 9` or `B doubt`."""

from dataclasses import replace

import pytest

from bot.engine.chance import Chance
from bot.engine.game import Move
from bot.engine.notation import read_cards, read_rank
from bot.engine.refusal import Refusal
from bot.games.valepaska.rules import Valepaska
from bot.games.valepaska.state import BELIEVE, Memory, Phase, Rules, State, Tally

GAME = Valepaska()
CHANCE = Chance.mix("valepaska", "tests")
A, B, C, D = range(4)
OTHERS = ("5c 5d 10d", "6c 10h jd", "6d qd kd")


def position(hand, others=OTHERS, *, on=None, stock="", **options):
    """A is on turn, facing one card that was claimed as `on` and stood."""
    hands = tuple(tuple(sorted(read_cards(text))) for text in (hand, *others))
    seats = len(hands)
    memory = Memory((), ((),) * seats)
    state = State(Rules(**options), hands, read_cards(stock), A, (Tally(),) * seats, memory)
    state = replace(state, phase=Phase.TURN, plays=1)
    return replace(state, top=read_rank(on), run=1, pile=read_cards("3s")) if on else state


def read_move(text):
    seat, words = "ABCD".index(text[0]), text[2:]
    if " as " not in words:
        return seat, Move(words)
    cards, claim = words.split(" as ")
    return seat, Move("play", read_cards(cards), read_rank(claim))


def after(state, *moves):
    """`wait` lets the window run out."""
    for text in moves:
        if text == "wait":
            for prompt in GAME.prompts(state, 60):
                state, _ = GAME.apply(state, prompt.seat, BELIEVE, CHANCE)
        else:
            state, _ = GAME.apply(state, *read_move(text), CHANCE)
    return state


def refusal(state, text):
    with pytest.raises(Refusal) as caught:
        after(state, text)
    return caught.value.reason
