"""The normal player: mostly honest, sometimes suspicious, and with no memory."""

from random import Random

from bot.engine.cards import SUITS, TWO, Cards, Rank, rank_of
from bot.engine.game import Move
from bot.games.valepaska.state import DRAW, LADDER, MOST_CARDS, View

PADDING = 0.15
"""How often an extra card is slipped in with true ones."""
SECOND_CARD = 0.25
"""How often a forced bluff is of two cards."""
HUNCHES = (0.0, 0.08, 0.14, 0.3, 0.4)
"""How often a claim of so many cards is doubted, by one who holds none of its rank."""
BIG_PILE = 8


def play(view: View, random: Random, padding: float = PADDING) -> Move:
    """Plays every card of the lowest rank that fits, or else a small bluff."""
    claims = view.board.claims
    junk = sorted(view.hand, key=lambda card: LADDER.index(rank_of(card)))
    for rank in claims:
        if cards := _of_rank(view.hand, rank):
            spare = [card for card in junk if rank_of(card) not in (rank, TWO)]
            # Last cards are always doubted, so there is no sense in padding those.
            if len(cards) < MOST_CARDS and len(spare) > 1 and random.random() < padding:
                cards += (spare[0],)
            return Move("play", cards, rank)

    if view.may_draw and view.board.stock and view.board.pile >= BIG_PILE:
        return DRAW
    size = 2 if len(junk) > 2 and random.random() < SECOND_CARD else 1
    believable = [rank for rank in claims if rank != TWO] or [TWO]
    return Move("play", tuple(junk[:size]), random.choice(believable))


def doubts(view: View, random: Random) -> bool:
    """Decides whether to doubt: always last cards or a disproved claim, otherwise by luck."""
    claim = view.board.claim
    assert claim is not None
    if claim.last_cards or disproves(view):
        return True
    hunch = HUNCHES[claim.count] * (1 + len(_of_rank(view.hand, claim.rank)))
    return random.random() < (hunch / 2 if view.board.pile >= BIG_PILE else hunch)


def disproves(view: View) -> bool:
    """Returns whether the seat holds too many of the rank for the claim to be true."""
    claim = view.board.claim
    assert claim is not None
    return claim.count + len(_of_rank(view.hand, claim.rank)) > len(SUITS)


def _of_rank(hand: Cards, rank: Rank) -> Cards:
    return tuple([card for card in hand if rank_of(card) == rank])
