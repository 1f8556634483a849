"""Writes a finished game as JSON. Old files must always load: docs/fairness.md gives the format."""

import hashlib
import json
from typing import Annotated, Final, Literal

from pydantic import BaseModel, ConfigDict, Field

from bot.engine.cards import SUIT_SIGNS, Cards, card_name, rank_name
from bot.engine.chance import commitment
from bot.engine.game import Level, Move
from bot.tables.replay import FinishedGame

FORMAT: Final = 1

Text = Annotated[str, Field(max_length=200)]
Names = Annotated[list[Text], Field(max_length=120, fail_fast=True)]


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Player(_Strict):
    name: Text
    computer: Level | None = None
    dealt: Names
    place: int


class Turn(_Strict):
    seat: int
    move: Text
    cards: Names = []
    claim: Text | None = None
    groups: Annotated[list[Names], Field(max_length=20, fail_fast=True)] = []
    check: Text = ""
    suit: Text | None = None


class Export(_Strict):
    format: Literal[1]
    game: Text
    revision: int
    table: int
    rules: Annotated[dict[Text, bool | int | Text | None], Field(max_length=50)]
    commitment: Text
    seed: Text
    salt: Text
    dealer: int
    check: Text = ""
    players: Annotated[list[Player], Field(max_length=20, fail_fast=True)]
    moves: Annotated[list[Turn], Field(fail_fast=True)]


def export(game: FinishedGame) -> str:
    """Returns a finished game as the text of its file."""
    table, dealt = game.table, next(game.frames()).state
    record = Export(
        format=FORMAT,
        game=table.game_key,
        revision=table.revision,
        table=table.id,
        rules=table.rules.model_dump(mode="json"),
        commitment=commitment(table.seed),
        seed=table.seed,
        salt=table.salt,
        dealer=table.lineup.dealer,
        players=[
            Player(
                name=seat.name,
                computer=seat.level,
                dealt=_names(table.game.view(dealt, number).hand),
                place=table.places[number],
            )
            for number, seat in enumerate(table.seats)
        ],
        moves=[turn_of(seat, move) for seat, move in game.moves],
    )
    add_checks(record)
    return record.model_dump_json(indent=1, exclude_defaults=True)


def add_checks(record: Export) -> None:
    """Fills in the hash of the set-up and of each move."""
    check = record.check = set_up_check(record)
    for turn in record.moves:
        check = turn.check = move_check(check, turn)


def turn_of(seat: int, move: Move) -> Turn:
    """Returns a move as a file records it."""
    return Turn(
        seat=seat,
        move=move.verb,
        cards=_names(move.cards),
        claim=rank_name(move.rank) if move.rank else None,
        groups=[_names(group) for group in move.groups],
        suit=None if move.suit is None else SUIT_SIGNS[move.suit],
    )


def set_up_check(record: Export) -> str:
    """Hashes the set-up without names, so that a name can be taken out of a shared file."""
    levels = [player.computer for player in record.players]
    rules = sorted(record.rules.items())
    return _check(record.game, record.table, rules, record.seed, record.salt, record.dealer, levels)


def move_check(previous: str, turn: Turn) -> str:
    """Hashes a move with the hash before it, which catches one legal move swapped for another."""
    suit = () if turn.suit is None else (turn.suit,)
    return _check(previous, turn.seat, turn.move, turn.cards, turn.claim, turn.groups, *suit)


def _check(*facts: object) -> str:
    return hashlib.sha256(json.dumps(facts, separators=(",", ":")).encode()).hexdigest()[:12]


def _names(cards: Cards) -> list[str]:
    return [card_name(card) for card in cards]
