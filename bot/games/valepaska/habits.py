"""Estimates, for the hard player, each rival's readiness to doubt and to lie."""

from collections.abc import Iterable
from dataclasses import dataclass, field

SURE_DOUBT = 0.95
"""How often anybody doubts last cards, or a claim that their own hand disproves."""
_DOUBT_FACTORS = {0.01: 0.4, 0.35: 0.13, 1.0: 0.27, 3.0: 0.13, 1000.0: 0.07}
"""From never doubting to always: a factor on the usual odds, and how common such players are."""
_LIE_FACTORS = {0.03: 0.41, 1.0: 0.44, 4.0: 0.15}
"""From lying only when forced to lying at every chance: a factor, and how common it is."""


def scale_odds(chance: float, factor: float) -> float:
    """Returns the chance whose odds are `factor` times those of this one."""
    return chance * factor / (chance * factor + (1 - chance))


@dataclass(slots=True)
class Habits:
    """What one rival's plays and doubts have shown so far."""

    doubt_factors: dict[float, float] = field(default_factory=_DOUBT_FACTORS.copy)
    # Plays that were turned over, and how many were expected of each kind. Each starts above
    # nothing, so that one surprise does not make a reputation.
    lies: float = 8
    expected_lies: float = 8
    truths: float = 8
    expected_truths: float = 8
    lie_factors: dict[float, float] = field(default_factory=_LIE_FACTORS.copy)

    @property
    def bluffing(self) -> float:
        """Returns this player's factor on the usual odds of a lie."""
        return (self.lies / self.expected_lies) / (self.truths / self.expected_truths)

    def doubt_chance(self, usual: float, disproved: float = 0) -> float:
        """Returns the chance that this player doubts, given the `usual` player's chance."""
        hunch = sum(
            [weight * scale_odds(usual, factor) for factor, weight in self.doubt_factors.items()]
        )
        return _doubt_chance(hunch, disproved)

    def note_verdict(self, usual: float, doubted: bool, disproved: float = 0) -> None:
        """Learns from whether the player doubted a claim."""
        doubts = [
            _doubt_chance(scale_odds(usual, factor), disproved) for factor in self.doubt_factors
        ]
        self.doubt_factors = _revised(
            self.doubt_factors, doubts if doubted else [1 - one for one in doubts]
        )

    def note_play(self, chances: Iterable[float]) -> None:
        """Learns from a play, given how likely it was under each lie factor."""
        self.lie_factors = _revised(self.lie_factors, chances)

    def note_shown(self, expected: float, lie: bool) -> None:
        """Learns from a play that was turned over, given the `expected` chance of a lie."""
        self.lies += lie
        self.expected_lies += expected
        self.truths += not lie
        self.expected_truths += 1 - expected


def _doubt_chance(hunch: float, disproved: float) -> float:
    return disproved * SURE_DOUBT + (1 - disproved) * hunch


def _revised(beliefs: dict[float, float], chances: Iterable[float]) -> dict[float, float]:
    """Returns the beliefs updated by Bayes's rule."""
    weights = [belief * chance for belief, chance in zip(beliefs.values(), chances, strict=True)]
    total = sum(weights)
    return {kind: weight / total for kind, weight in zip(beliefs, weights, strict=True)}
