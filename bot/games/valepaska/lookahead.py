"""Guesses the hidden cards, and plays a sketch out as normal computers would."""

from random import Random

from bot.engine.cards import RANKS, TWO, Rank
from bot.games.valepaska.casual import BIG_PILE, HUNCHES, PADDING, SECOND_CARD
from bot.games.valepaska.counting import CARDS, COPIES
from bot.games.valepaska.sketch import NOBODY, Sketch
from bot.games.valepaska.state import LADDER, MOST_CARDS, PILE, STOCK


def guess(known: Sketch, chances: list[list[float]], sizes: list[int], random: Random) -> Sketch:
    """Returns a position like the known one, with every card dealt by its chances of each spot.

    The surest go first, and the seat's own before all: a card whose spot is full goes anywhere.
    """
    spots, room = range(len(sizes)), sizes.copy()
    dealt = [sizes[:0] for _ in spots]
    own = chances[known.turn]
    surest = [(-own[card] - max([spot[card] for spot in chances]), card) for card in range(CARDS)]
    for _, _, card in sorted([(round(sure, 1), random.random(), card) for sure, card in surest]):
        weights = [(chances[at][card] + 1e-30) * room[at] / max(1, sizes[at]) for at in spots]
        spot, roll = 0, (1 - random.random()) * sum(weights)
        while spot + 1 < len(sizes) and roll > weights[spot]:
            spot, roll = spot + 1, roll - weights[spot]
        dealt[spot].insert(int(random.random() * (len(dealt[spot]) + 1)), RANKS[card // COPIES])
        room[spot] -= 1

    hands = [[cards.count(rank) for rank in range(len(RANKS) + 1)] for cards in dealt[:STOCK]]
    return known.with_cards(hands, dealt[STOCK], dealt[PILE])


def play_out(game: Sketch, seat: int, random: Random) -> int:
    """Plays on from a settled claim until a seat's place is known, and returns it."""
    while not (seat in game.out or game.is_over()):
        take_turn(game, random)
    return game.place(seat)


def take_turn(game: Sketch, random: Random) -> None:
    play_casually(game, random, PADDING)
    if game.claimant != NOBODY:
        settle(game, game.claimant, random)


def settle(game: Sketch, after: int, random: Random) -> None:
    """Asks each seat after this one, up to the claimant, whether it doubts the open claim."""
    seat = game.after(after)
    while seat != game.claimant:
        if doubts_casually(game, seat, random, 1.0):
            return game.doubt(seat)
        seat = game.after(seat)
    return game.stand()


def doubts_casually(game: Sketch, seat: int, random: Random, suspicion: float) -> bool:
    """Decides as `casual.doubts` does, but with hunches so many times as common."""
    held = game.hands[seat][game.top]
    if not game.sizes[game.claimant] or game.count + held > COPIES:
        return True
    hunch = suspicion * HUNCHES[game.count] * (1 + held)
    return random.random() < (hunch / 2 if len(game.pile) >= BIG_PILE else hunch)


def play_casually(game: Sketch, random: Random, padding: float) -> None:
    """Moves as `casual.play` does."""
    hand = game.hands[game.turn]
    for rank in game.claims:
        if hand[rank]:
            cards = [rank] * hand[rank]
            if len(cards) < MOST_CARDS and random.random() < padding:
                spare = _low_to_high(hand, rank)
                cards += spare[: 1 if len(spare) - spare.count(TWO) > 1 else 0]
            return game.play(rank, cards)
    if game.rules.may_draw and game.stock and len(game.pile) >= BIG_PILE:
        return game.draw()
    return bluff(game, random)


def bluff(game: Sketch, random: Random) -> None:
    """Plays the lowest card or two under any claim, but as twos only if it must."""
    junk = _low_to_high(game.hands[game.turn], NOBODY)
    size = 2 if len(junk) > 2 and random.random() < SECOND_CARD else 1
    believable = max(1, len(game.claims) - (game.claims[-1] == TWO))
    game.play(game.claims[int(random.random() * believable)], junk[:size])


def _low_to_high(hand: list[int], but: Rank) -> list[Rank]:
    return [rank for rank in LADDER if hand[rank] and rank != but for _ in range(hand[rank])]
