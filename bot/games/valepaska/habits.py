"""What the hard player makes of each rival's readiness to doubt and to lie."""

from dataclasses import dataclass, field

_TEMPERS = {0.01: 0.1, 0.35: 0.2, 1.0: 0.4, 3.0: 0.2, 1000.0: 0.1}
"""From never doubting to always: a factor on the usual odds, and how common such players are."""


def tilted(chance: float, factor: float) -> float:
    """The chance whose odds are so many times those of this one."""
    return chance * factor / (chance * factor + (1 - chance))


@dataclass(slots=True)
class Habits:
    tempers: dict[float, float] = field(default_factory=_TEMPERS.copy)
    # Plays that were turned over, and how many were expected of each kind. Each starts above
    # nothing, so that one surprise does not make a reputation.
    lies: float = 2
    expected_lies: float = 2
    truths: float = 2
    expected_truths: float = 2

    @property
    def bluffing(self) -> float:
        """A factor on the usual odds of a lie."""
        return (self.lies / self.expected_lies) / (self.truths / self.expected_truths)

    def doubting(self, usual: float) -> float:
        """The chance that this player doubts what the usual player doubts so often."""
        return sum([weight * tilted(usual, temper) for temper, weight in self.tempers.items()])

    def note_verdict(self, usual: float, doubted: bool) -> None:
        weights = {
            temper: weight * (tilted(usual, temper) if doubted else 1 - tilted(usual, temper))
            for temper, weight in self.tempers.items()
        }
        total = sum(weights.values())
        self.tempers = {temper: weight / total for temper, weight in weights.items()}

    def note_shown(self, expected: float, lie: bool) -> None:
        self.lies += lie
        self.expected_lies += expected
        self.truths += not lie
        self.expected_truths += 1 - expected
