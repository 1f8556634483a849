"""Works out what a game does to a rating."""

from collections.abc import Sequence
from dataclasses import dataclass

from openskill.models import BradleyTerryFull

FIRST_RATING = 1000
_POINTS_A_SKILL = 25
_SETTLED = 4
"""The uncertainty that is left after about 12 games of four, or 35 of two."""
# Each pair of players is a win, a loss or a draw. Plackett-Luce shares a gain out among those who
# tie, so that a shared first place can earn less than third.
_MODEL = BradleyTerryFull()


@dataclass(frozen=True, slots=True)
class Skill:
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma

    @property
    def rating(self) -> int:
        """Gives the skill that a player has almost surely shown, so it starts low."""
        return round(FIRST_RATING + _POINTS_A_SKILL * (self.mu - 3 * self.sigma))

    @property
    def is_provisional(self) -> bool:
        return self.sigma > _SETTLED


def rate(skill: Skill, place: int, rivals: Sequence[tuple[Skill, int]]) -> Skill:
    """Returns a player's skill after a game against rivals of these skills and places."""
    field = [(skill, place), *rivals]
    teams = [[_MODEL.rating(one.mu, one.sigma)] for one, _ in field]
    (rated,), *_ = _MODEL.rate(teams, ranks=[float(place) for _, place in field])
    return Skill(rated.mu, rated.sigma)
