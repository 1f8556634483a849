"""Claims in words."""

from bot.engine.cards import ACE, Rank, rank_name
from bot.games.valepaska.state import LADDER
from bot.ui.language import N_, _
from bot.ui.text import any_of, rank_word

_CLAIMS = (
    # Translators: claims, in the nominative. Players must be able to type them.
    (N_("one ace"), N_("two aces"), N_("three aces"), N_("four aces")),
    (N_("one two"), N_("two twos"), N_("three twos"), N_("four twos")),
    (N_("one three"), N_("two threes"), N_("three threes"), N_("four threes")),
    (N_("one four"), N_("two fours"), N_("three fours"), N_("four fours")),
    (N_("one five"), N_("two fives"), N_("three fives"), N_("four fives")),
    (N_("one six"), N_("two sixes"), N_("three sixes"), N_("four sixes")),
    (N_("one seven"), N_("two sevens"), N_("three sevens"), N_("four sevens")),
    (N_("one eight"), N_("two eights"), N_("three eights"), N_("four eights")),
    (N_("one nine"), N_("two nines"), N_("three nines"), N_("four nines")),
    (N_("one ten"), N_("two tens"), N_("three tens"), N_("four tens")),
    (N_("one jack"), N_("two jacks"), N_("three jacks"), N_("four jacks")),
    (N_("one queen"), N_("two queens"), N_("three queens"), N_("four queens")),
    (N_("one king"), N_("two kings"), N_("three kings"), N_("four kings")),
)
"""Each is a message of its own, since the number and the rank change each other's form."""
# Translators: short buttons that can be typed back. {rank} is 3, 10 or K: “2 × {rank}” will do.
_IN_SHORT = (N_("one {rank}"), N_("two {rank}s"), N_("three {rank}s"), N_("four {rank}s"))


def claimed(number: int, rank: Rank) -> str:
    """`two nines`"""
    return _(_CLAIMS[rank - 1][number - 1])


def badge(number: int, rank: Rank) -> str:
    return f"{number} × {rank_name(rank)}"


def in_short(number: int, rank: Rank) -> str:
    """`two 9s`, for a button."""
    return claimed(number, rank) if rank == ACE else _(_IN_SHORT[number - 1], rank=rank_name(rank))


def claimable(ranks: tuple[Rank, ...]) -> str:
    if len(ranks) == len(LADDER):
        return _("any rank")
    if len(ranks) == len(LADDER) - 1:
        (barred,) = set(LADDER) - set(ranks)
        return _("anything but {ranks}", ranks=rank_word(barred, True))
    if len(ranks) > 4:
        # Translators: the ranks that may be claimed, such as “8 to K, or 2”.
        return _("{low} to {high}, or 2", low=rank_name(ranks[0]), high=rank_name(ranks[-2]))
    # Translators: {rank} is a sign, such as 3 or K, and may stand alone.
    return _("{rank}s", rank=rank_name(ranks[0])) if len(ranks) == 1 else any_of(ranks)
