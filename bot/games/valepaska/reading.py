"""Reads a seat's view into a sketch of the position, and a count of the cards."""

from bot.engine.cards import RANKS, Cards, Rank, rank_of
from bot.games.valepaska.counting import CARDS, Count
from bot.games.valepaska.sketch import NO_RANK, NOBODY, Sketch
from bot.games.valepaska.state import BURNED, PILE, STOCK, View, claims_on


def read_position(view: View) -> tuple[Sketch, Count]:
    """Returns what a seat knows. The count has yet to follow an open claim."""
    game = _sketch_of(view)
    return game, _count_cards(view, game.follows)


def follow_claim(view: View, game: Sketch, count: Count) -> None:
    """Has the count take the open claim's cards to the pile."""
    seen = ranks_of(view.faces[-1] if game.claimant == view.seat else ())
    count.follow_play(game.claimant, game.top, game.count, NOBODY, seen)


def let_stand(view: View, game: Sketch, count: Count) -> None:
    """Moves a position and its count on to where the open claim has stood."""
    seat, pile, stock = game.claimant, len(game.pile), len(game.stock)
    follow_claim(view, game, count)
    game.stand()
    if not game.pile:
        count.follow_cards(PILE, BURNED, pile, [])
    if seat != view.seat and stock > len(game.stock):
        count.follow_cards(STOCK, seat, stock - len(game.stock), [])


def _sketch_of(view: View) -> Sketch:
    """Returns the position as a seat sees it, with no rank for any card but its own."""
    board, held = view.board, ranks_of(view.hand)
    follows = [list(claims_on(top or None, None, board.rules)) for top in (NO_RANK, *RANKS)]
    hands = [[size] + [0] * len(RANKS) for size in board.sizes]
    hands[view.seat] = [held.count(rank) for rank in (NO_RANK, *RANKS)]
    game = Sketch(board.rules, follows, hands, [NO_RANK] * board.stock, [NO_RANK] * board.pile)
    game.out, game.turn, game.claims = list(board.out), view.seat, list(board.claims)
    game.top, game.run = board.top or NO_RANK, board.run
    if board.claim:
        game.claimant, game.count = board.claim.seat, board.claim.count
    return game


def _count_cards(view: View, follows: list[list[Rank]]) -> Count:
    """Winds back to the oldest transfer remembered, and follows all but an open claim."""
    board = view.board
    sizes = [*board.sizes, board.stock, board.pile, 0]
    # A stock that is not in use is as good as burned.
    sizes[BURNED] = CARDS - sum(sizes)
    hand, faces = set(view.hand), list(view.faces)
    remembered = []
    for transfer in reversed(view.transfers):
        seen = faces.pop() if view.seat in (transfer.source, transfer.target) else ()
        remembered.append((transfer, ranks_of(seen or transfer.shown)))
        hand.symmetric_difference_update(seen)
        sizes[transfer.source] += transfer.size
        sizes[transfer.target] -= transfer.size

    count = Count(view.seat, ranks_of(tuple(hand)), sizes, follows)
    settled = remembered[1:] if board.claim else remembered
    for (source, target, size, rank, doubter, _), ranks in reversed(settled):
        if rank:
            count.follow_play(source, rank, size, NOBODY if doubter is None else doubter, ranks)
        else:
            count.follow_cards(source, target, size, ranks)
    return count


def ranks_of(cards: Cards) -> list[Rank]:
    return [rank_of(card) for card in cards]
