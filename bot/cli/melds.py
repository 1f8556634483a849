"""`cardnight melds`: finds the best Burnout layout of any hand."""

import json
import sys
from collections import Counter
from collections.abc import Iterator
from io import TextIOWrapper
from typing import Annotated

import typer

from bot.cli import Failure
from bot.engine.cards import Cards, Rank, card_name, card_names, rank_name
from bot.engine.notation import read_cards, read_rank
from bot.engine.refusal import Refusal
from bot.games.burnout.melds import Layout, Melding
from bot.games.burnout.solver import MOST_CARDS, best_layout
from bot.plaintext import UNREADABLE

_COPIES = 2


def melds(
    wild: Annotated[str, typer.Option(metavar="RANK", help="The wild rank, such as 4 or K.")],
    cards: Annotated[
        list[str] | None,
        typer.Argument(help="The hand, such as 7c 8c jk. Or one hand a line on standard input."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print a line of JSON a hand.")] = False,
    distinct_suits: Annotated[
        bool, typer.Option("--distinct-suits", help="The suits of a set must all differ.")
    ] = False,
) -> None:
    """Find the Burnout layout with the lowest penalty."""
    melding = Melding(_read_wild(wild), distinct_suits)
    hands = [_read_hand(" ".join(cards))] if cards else _piped_hands()
    for hand in hands:
        layout = best_layout(hand, melding)
        typer.echo(_json(layout) if as_json else _text(layout))


def _read_wild(text: str) -> Rank:
    try:
        return read_rank(text)
    except Refusal:
        raise Failure(f"--wild takes a rank (A, 2 to 10, J, Q or K), not {text!r}.") from None


def _piped_hands() -> Iterator[Cards]:
    # The suit signs are UTF-8 whatever the locale says, and a line may end in a bare CR.
    for number, line in enumerate(TextIOWrapper(sys.stdin.buffer, "utf-8", "replace"), 1):
        try:
            if UNREADABLE in line:
                raise Failure("This is not UTF-8 text.")
            if text := line.removeprefix("\N{BYTE ORDER MARK}").strip():
                yield _read_hand(text)
        except Failure as failure:
            raise Failure(f"Line {number}: {failure}") from None


def _read_hand(text: str) -> Cards:
    try:
        hand = tuple(sorted(read_cards(text)))
    except Refusal as refusal:
        raise Failure(_explain(refusal)) from None
    if not 1 <= len(hand) <= MOST_CARDS:
        raise Failure(f"A hand has 1 to {MOST_CARDS} cards, and this one has {len(hand)}.")
    card, copies = Counter(hand).most_common(1)[0]
    if copies > _COPIES:
        raise Failure(f"Two packs hold {card_name(card)} twice, not {copies} times.")
    return hand


def _explain(refusal: Refusal) -> str:
    match refusal.reason:
        case "needs_suit":
            rank = rank_name(refusal.facts["rank"])
            return f"{rank} needs a suit, as in {rank}c or {rank}♣."
        case "two_readings":
            return f"{refusal.facts['text']!r} can be read in two ways. Write cards like 7c or 10♥."
        case "too_long":
            return f"A hand is at most {refusal.facts['limit']} characters long."
        case _:
            return f"{refusal.facts['text']!r} is not a card. Write cards like 7c, 10♥ or jk."


def _json(layout: Layout) -> str:
    fields = {
        "penalty": layout.penalty,
        "melds": [list(map(card_name, group)) for group in layout.groups],
        "loose": list(map(card_name, layout.loose)),
    }
    return json.dumps(fields, ensure_ascii=False)


def _text(layout: Layout) -> str:
    melded = " | ".join(map(card_names, layout.groups)) or "none"
    loose = card_names(layout.loose) or "none"
    return f"Penalty: {layout.penalty}  Melds: {melded}  Loose: {loose}"
