"""Makes a night that is never stored, for trying its screens."""

from collections.abc import Iterator
from dataclasses import replace

from bot.nights.night import USUAL, Attendance, Night, Phase, Player
from bot.nights.planning import planned
from bot.nights.rounds import advance


def sample_nights(now: float) -> Iterator[Night]:
    """Yields it planned, running and over. No night has its number, so its buttons do nothing."""
    players = (Player(user, "", "", Attendance.IN, points=user, games=1) for user in (1, 2))
    yield (night := replace(planned(0, 0, None, now, USUAL), players=tuple(players)))
    yield advance(replace(night, phase=Phase.ON), now)
    yield replace(night, phase=Phase.OVER)
