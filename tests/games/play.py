"""Random games of any kind, and ways to deal their unseen cards again.

The contract suite runs on every game in the registry, through its `tests/games/<key>/adapter.py`.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from importlib import import_module
from random import Random
from typing import Any, get_args

from bot.engine.chance import Chance
from bot.engine.game import AnyGame, Events, HouseRules, Level, Lineup, Move
from bot.engine.refusal import Refusal
from bot.games import GAMES
from tests.games.eights.rules import Eights

MOST_MOVES = 20_000
TESTED = {**GAMES, Eights.key: Eights()}
ADAPTERS = {key: import_module(f"tests.games.{key}.adapter").ADAPTER for key in TESTED}


@dataclass(frozen=True)
class Setup:
    """One game, player count and set of house rules."""

    game: AnyGame
    seats: int
    options: dict[str, Any]

    @property
    def rules(self) -> HouseRules:
        return self.game.rules_type(**self.options)

    def chance(self, seed=0) -> Chance:
        return Chance.mix(str(self), str(seed))

    def deal(self, seed=0):
        lineup = Lineup(self.seats, dealer=seed % self.seats)
        return self.game.deal(self.rules, lineup, self.chance(seed))[0]

    def __str__(self):
        options = (f"{name}={value}" for name, value in self.options.items())
        return "-".join((self.game.key, str(self.seats), *options))


@dataclass(frozen=True)
class Step:
    before: Any
    seat: int
    move: Move
    after: Any
    events: Events


def house_rules(game) -> list[dict[str, Any]]:
    """Each house rule alone, at every value worth trying, as read from the rules model."""
    return [
        {name: value}
        for name, field in game.rules_type.model_fields.items()
        for value in _other_values(field)
    ]


def _other_values(field):
    if field.annotation is bool:
        values = [False, True]
    elif least := [limit.ge for limit in field.metadata if hasattr(limit, "ge")]:
        values = least if least != [field.default] else [field.default + 1]
    else:
        values = get_args(field.annotation)
    others = [value for value in values if value != field.default]
    assert others, f"no value to try for {field.title}"
    return others


def setups() -> list[Setup]:
    """Every player count under no options and under all; every preset and house rule under one."""
    found = []
    for game in TESTED.values():
        singles = house_rules(game)
        together = {name: value for options in singles for name, value in options.items()}
        found += [Setup(game, seats, options) for seats in game.seats for options in ({}, together)]
        for number, options in enumerate([*filter(None, game.presets.values()), *singles]):
            found.append(Setup(game, game.seats[number % len(game.seats)], dict(options)))
    return list({str(setup): setup for setup in found}.values())


def random_game(setup: Setup, seed=0) -> Iterator[Step]:
    """A whole game, as people would play it: in any order, and with moves that nobody asked for."""
    game, chance, random = setup.game, setup.chance(seed), Random(f"{setup}/{seed}")
    state = setup.deal(seed)
    for _ in range(MOST_MOVES):
        if not (prompts := game.prompts(state, 60)):
            return
        seat = random.randrange(setup.seats)
        move = ADAPTERS[game.key].unprompted(game.view(state, seat), random)
        if random.random() > 0.2 or move is None or not is_legal(game, state, seat, move, chance):
            prompt = random.choice(prompts)
            seat, level = prompt.seat, random.choice([Level.EASY, *[Level.NORMAL] * 3])
            if prompt.default and random.random() < 0.2:
                move = prompt.default
            else:
                move = game.choose(game.view(state, seat), level, random).move
        after, events = game.apply(state, seat, move, chance)
        yield Step(state, seat, move, after, events)
        state = after
    raise AssertionError(f"{setup} did not end in {MOST_MOVES} moves")


def is_legal(game, state, seat, move, chance) -> bool:
    try:
        game.apply(state, seat, move, chance)
    except Refusal:
        return False
    return True


def redeal(game, state, viewer: int | None, random: Random):
    """The same game, but for the cards that a viewer (None for the channel) cannot see."""
    return ADAPTERS[game.key].redeal(state, viewer, random)
