"""A night that is never stored, for trying its screens."""

from collections.abc import Iterator
from dataclasses import replace

from bot.nights import commands as do
from bot.nights.night import USUAL, Night
from bot.nights.planning import planned
from bot.nights.sitting import Sitter, Sitting
from bot.nights.step import step


def sample_nights(game: str, guild: int, channel: int, now: float) -> Iterator[Night]:
    """Planned, running and over. No night has its number, so its buttons do nothing."""
    night, users = planned(guild, channel, None, now, USUAL), (1, 2)
    dealt = Sitting(1, channel, game, tuple(map(Sitter, users)))
    placed = tuple(Sitter(user, holds_cards=False, place=user, counted=True) for user in users)
    stages: tuple[list[do.Command], ...] = (
        [do.Join(user, "") for user in users],
        [do.Begin(0), do.Follow(dealt)],
        [do.Follow(replace(dealt, sitters=placed, is_open=False)), do.End(grace=False)],
    )
    for commands in stages:
        for command in commands:
            night = step(night, command, now)
        yield night
