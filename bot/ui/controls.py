"""Writes and reads custom ids. Each holds all that a tap needs, so it outlives a restart.

The format is `cn1:action:table:moment:argument`. Ids sit on old messages for ever: add actions,
and never change what one means.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from bot.engine.cards import JOKER, SUIT_SIGNS, Cards, card_name
from bot.engine.game import Move
from bot.engine.notation import read_cards, read_suit

_VERSION = "cn1"
_LETTERS = str.maketrans(SUIT_SIGNS, "cdhs")


@dataclass(frozen=True, slots=True)
class Control:
    """A custom id, taken apart. One with a `moment` goes stale when the game moves on."""

    action: str
    table: int = 0
    moment: int | None = None
    argument: str = ""

    def __str__(self) -> str:
        moment = "" if self.moment is None else self.moment
        return f"{_VERSION}:{self.action}:{self.table}:{moment}:{self.argument}"

    @classmethod
    def parse(cls, custom_id: str) -> Self | None:
        try:
            version, action, table, moment, argument = custom_id.split(":", 4)
            control = cls(action, int(table), int(moment) if moment else None, argument)
        except ValueError:
            return None
        return control if version == _VERSION else None


@dataclass(frozen=True, slots=True)
class Picks:
    """Cards chosen on a panel towards a move that is not made yet."""

    cards: Cards
    moment: int | None
    """The moment that they are good for; None if they last."""
    chapter: int | None = None
    """The presenter's own mark on them, such as the round that they are good for."""
    undo: Move | None = None
    """The move that takes back the one that these picks have just made."""


def control_id(action: str, table: int = 0, argument: object = "") -> str:
    """Returns the id of a control that never goes stale."""
    return str(Control(action, table, None, str(argument)))


def spell(cards: Cards, gap: str = "") -> str:
    """Returns cards as they would be typed: `7c10hjk`."""
    return gap.join(
        "jk" if card == JOKER else card_name(card).translate(_LETTERS) for card in cards
    )


def spell_move(move: Move) -> str:
    """Returns a move as a control's argument: `verb.cards.rank.groups`, and any `.suit`."""
    groups = "/".join(map(spell, move.groups))
    suit = "" if move.suit is None else f".{SUIT_SIGNS[move.suit].translate(_LETTERS)}"
    return f"{move.verb}.{spell(move.cards)}.{move.rank or ''}.{groups}{suit}"


def read_move(spelled: str) -> Move:
    """Returns the move that `spell_move` wrote."""
    verb, cards, rank, groups, suit = f"{spelled}.".split(".")[:5]
    laid = tuple(read_cards(group) for group in groups.split("/") if group)
    return Move(
        verb,
        read_cards(cards),
        int(rank) if rank else None,
        laid,
        read_suit(suit) if suit else None,
    )


def read_picks(argument: str, chosen: Iterable[str], moment: int | None) -> Picks:
    """Returns the picks of a control from `Stage.pick`, with the cards that were `chosen` in it."""
    carried, chapter = f"{argument}.".split(".")[:3:2]
    cards = read_cards(" ".join((carried, *chosen)))
    return Picks(cards, moment, int(chapter) if chapter else None)
