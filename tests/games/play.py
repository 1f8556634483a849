"""Random games of any kind, and ways to deal their unseen cards again.

A new game needs an entry in `ADAPTERS`, and the contract suite then runs on it.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice
from random import Random
from typing import Any, get_args

from bot.engine.cards import pack
from bot.engine.chance import Chance
from bot.engine.game import AnyGame, Events, HouseRules, Level, Lineup, Move
from bot.engine.refusal import Refusal
from bot.games import GAMES
from bot.games.burnout.state import Phase as BurnoutPhase
from bot.games.valepaska.memory import Memory

MOST_MOVES = 20_000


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
    for game in GAMES.values():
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


@dataclass(frozen=True)
class Adapter:
    pack: Callable
    """Every card that a game under these rules has."""
    cards: Callable
    """Every card of a state, wherever it lies."""
    redeal: Callable
    unprompted: Callable = lambda view, random: None
    """A move that a seat might try with no prompt open. It need not be legal."""


def _mixed(heaps, random):
    """Heaps of the same sizes, with their cards shuffled among them."""
    cards = list(chain(*heaps))
    random.shuffle(cards)
    source = iter(cards)
    return [tuple(islice(source, len(heap))) for heap in heaps]


def _sorted(*heaps):
    return tuple(sorted(chain(*heaps)))


def _less(cards, others):
    rest = list(cards)
    for card in others:
        rest.remove(card)
    return rest


def _redeal_leader(state, viewer, random):
    """A turned pile keeps its order, so its cards are known wherever they have gone since."""
    fixed = [hand if seat == viewer else state.known[seat] for seat, hand in enumerate(state.hands)]
    hidden = [_less(hand, kept) for hand, kept in zip(state.hands, fixed, strict=True)]
    stock, *hidden = _mixed([() if state.turned else state.stock, *hidden], random)
    hands = tuple(map(_sorted, fixed, hidden))
    drawn = tuple(
        card if seat == viewer or card is None else random.choice(hands[seat])
        for seat, card in enumerate(state.drawn)
    )
    return replace(state, hands=hands, stock=stock or state.stock, drawn=drawn)


def _redeal_valepaska(state, viewer, random):
    hidden = [() if seat == viewer else hand for seat, hand in enumerate(state.hands)]
    stock, pile, burned, *hidden = _mixed([state.stock, state.pile, state.burned, *hidden], random)
    hands = tuple(_sorted(new) or old for new, old in zip(hidden, state.hands, strict=True))
    faces = tuple(
        seen if seat == viewer else tuple(_mixed(seen, random))
        for seat, seen in enumerate(state.memory.faces)
    )
    # Others see a held move only as a belief, and learn who lied only at the end.
    held = state.held if state.turn == viewer else None
    tallies = state.tallies
    if state.phase != "over":
        tallies = tuple(replace(one, lies=one.caught + random.randrange(9)) for one in tallies)
    memory = Memory(state.memory.transfers, faces)
    changes = {"hands": hands, "stock": stock, "pile": pile, "burned": burned}
    return replace(state, **changes, held=held, tallies=tallies, memory=memory)


def _unprompted_valepaska(view, random):
    if not view.hand or not view.board.claims:
        return Move("doubt")
    play = Move("play", (random.choice(view.hand),), random.choice(view.board.claims))
    return random.choice([play, play, Move("draw"), Move("believe"), Move("doubt")])


def _redeal_burnout(state, viewer, random):
    if state.phase is BurnoutPhase.SHOW or state.shown:
        return replace(state, stock=_mixed([state.stock], random)[0])
    hidden = [() if seat == viewer else hand for seat, hand in enumerate(state.hands)]
    stock, *hidden = _mixed([state.stock, *hidden], random)
    hands = tuple(_sorted(new) or old for new, old in zip(hidden, state.hands, strict=True))
    laid = tuple(
        groups if seat == viewer or groups is None else (hands[seat][:3],)
        for seat, groups in enumerate(state.laid)
    )
    drawn = state.drawn
    if drawn is not None and state.turn != viewer:
        drawn = random.choice(hands[state.turn])
    return replace(state, hands=hands, stock=stock, laid=laid, drawn=drawn)


def _unprompted_burnout(view, random):
    if random.random() < 0.1 and view.hand:
        return Move("arrange", groups=(tuple(random.sample(view.hand, 3)),))
    return Move("best")


ADAPTERS = {
    "leader": Adapter(
        pack=lambda rules: pack(rules.decks, 2 * rules.decks * rules.jokers),
        cards=lambda state: _sorted(*state.hands, state.stock, state.pile),
        redeal=_redeal_leader,
    ),
    "valepaska": Adapter(
        pack=lambda rules: pack(),
        cards=lambda state: _sorted(*state.hands, state.stock, state.pile, state.burned),
        redeal=_redeal_valepaska,
        unprompted=_unprompted_valepaska,
    ),
    "burnout": Adapter(
        pack=lambda rules: pack(2, 2),
        cards=lambda state: _sorted(*state.hands, state.stock, state.discards, [state.turned]),
        redeal=_redeal_burnout,
        unprompted=_unprompted_burnout,
    ),
}
