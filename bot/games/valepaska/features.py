"""Numbers a seat's position and its options, as the hard player's network takes and gives them.

Any change here needs new weights, from `benchmarks.fit.valepaska`.
"""

from math import log

from bot.engine.cards import RANKS, Rank
from bot.games.valepaska.counting import Count, cards_of
from bot.games.valepaska.sketch import NO_RANK, NOBODY, Sketch
from bot.games.valepaska.state import LADDER, MOST_CARDS, PILE, STOCK, burns

_WAYS = ((0, 0), (1, 0), (2, 0), (3, 0), (0, 1), (0, 2), (4, 1), (4, 2), (4, 3), (4, 4))
"""The ways to claim a rank: how many of its cards are kept back, and how many others go in."""
INPUTS = 150
_PLAYS = len(RANKS) * len(_WAYS)
DRAWS, BELIEVES, DOUBTS, VALUE, LIE, OUTPUTS = range(_PLAYS, _PLAYS + 6)
"""The outputs after the plays'. `VALUE` is the seat's outlook, and `LIE` a lie's log odds."""
_BURDENS = (0.0, 2.0, -0.35, 3.0, 2.65, 2.3, 2.0, 1.65, 1.4, 1.1, 1.7, 2.6, 1.95, 1.3)
"""How hard each rank is to be rid of. A lie sheds the worst first, and singles before sets."""


def options(game: Sketch) -> list[int]:
    """Lists the answers to the open claim or, if there is none, the moves of the seat on turn."""
    if game.claimant != NOBODY:
        return [BELIEVES, DOUBTS]
    hand = game.hands[game.turn]
    found = [DRAWS] * int(game.rules.may_draw and len(game.pile) > 0)
    for rank in game.claims:
        spare = game.sizes[game.turn] - hand[NO_RANK] - hand[rank]
        for way, (kept, others) in enumerate(_WAYS):
            true = max(0, hand[rank] - kept)
            if (true or kept == MOST_CARDS) and others <= min(spare, MOST_CARDS - true):
                found.append((rank - 1) * len(_WAYS) + way)
    return found


def play_of(game: Sketch, option: int) -> tuple[Rank, list[Rank]]:
    """Returns an option's claim and cards."""
    rank, hand = 1 + option // len(_WAYS), game.hands[game.turn]
    kept, others = _WAYS[option % len(_WAYS)]
    held = [one for one in RANKS if hand[one] and one != rank]
    worst = sorted([(-_BURDENS[one] / hand[one], one) for one in held for _ in range(hand[one])])
    return rank, [rank] * (hand[rank] - kept) + [one for _, one in worst[:others]]


def features(game: Sketch, count: Count) -> list[float]:
    """Describes a position by what the counting seat knows. It has yet to follow an open claim."""
    me, rules, chances = count.seat, game.rules, count.chances()
    hand, follower, before = game.hands[me], game.after(me), game.after(me)
    while game.after(before) != me:
        before = game.after(before)
    rivals = [seat for seat in range(len(game.sizes)) if seat != me and seat not in game.out]
    sizes = [game.sizes[seat] for seat in rivals]

    found = [rules.burner_leads, rules.truthful_leads, rules.four_burns, rules.courts_on_seven]
    found += [rules.may_draw, rules.first_out, len(game.out) > 0, len(rivals) == 1, len(rivals) > 2]
    found += [len(game.stock) == 0, len(game.stock) < 6, len(game.pile) == 0]
    numbers = [float(one) for one in found]
    numbers += [
        len(game.stock) / 20,
        len(game.pile) / 10,
        log(1 + len(game.pile)) / 2,
        game.run / 4,
    ]
    for size in (game.sizes[me], game.sizes[follower], game.sizes[before], min(sizes)):
        numbers += [size / 15, 2 / (1 + size), float(size <= 2), float(size <= MOST_CARDS)]
    for seat in (follower, before):
        numbers += _habits(count, seat)
    numbers += [len([rank for rank in RANKS if hand[rank]]) / 5]
    for rank in LADDER:
        numbers += [hand[rank] / 2, float(hand[rank] > 0), float(rank == game.top)]
        for spot in (follower, before, PILE, STOCK):
            numbers.append(_expected(chances[spot], rank) / 2)
    return numbers + _claim(game, count, chances)


def _claim(game: Sketch, count: Count, chances: list[list[float]]) -> list[float]:
    me, seat, rank, size = count.seat, game.claimant, game.top, game.count
    if seat == NOBODY:
        return [0.0] * 18
    hand, lie = game.hands[me], count.lie_chance(seat, rank, size)
    burning = burns(rank, game.run, game.rules)
    cornered = not burning and sum([hand[one] for one in game.follows[rank]]) == 0
    facts = [size == 1, size == 2, size > 2, game.sizes[seat] == 0, burning, cornered]
    facts += [game.after(seat) == me, game.after(me) == seat, hand[rank] + size > MOST_CARDS]
    numbers = [float(one) for one in facts] + _habits(count, seat)
    numbers += [2 * lie, float(lie > 0.98), 2 / (1 + game.sizes[seat])]
    numbers += [hand[rank] / 2, _expected(chances[seat], rank) / size]
    return numbers


def _habits(count: Count, seat: int) -> list[float]:
    verdicts = count.verdicts[seat]
    faced = 1 + sum(verdicts)
    return [log(count.bluffing(seat)), 2 / faced, 3 * verdicts[1] / faced, 3 * verdicts[2] / faced]


def _expected(chances: list[float], rank: Rank) -> float:
    total = 0.0
    for card in cards_of(rank):
        total += chances[card]
    return total
