"""Game nights on a simulated clock: how long people wait, and what the points reward."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import inf, sqrt
from random import Random
from statistics import mean, median, stdev

from benchmarks.measure import Row, percentile
from benchmarks.simulated_night import DECISION_SECONDS, Measures, Person, SimulatedNight
from bot.engine.game import Level
from bot.nights.night import Night
from bot.nights.scoring import champions

NIGHTS_OF = {3: 8, 6: 6, 11: 4, 50: 1}
"""For each number of people, how many nights are played."""
LONGEST_MEDIAN_WAIT = 20
LEAST_HOLDING = 0.85
HOLDING_FROM = 6
FIELD = 6
NIGHTS_A_WAY = 14
NIGHTS_WITH_HARD = 10
HOUR = 3600


def coming_and_going(people: int, random: Random) -> list[Person]:
    """Most are there within a minute. One in five comes late, goes early, or rests five minutes."""

    def visits() -> tuple[tuple[float, float], ...]:
        comes = random.uniform(0, 60) if random.random() < 0.8 else random.uniform(60, HOUR / 3)
        goes = inf if random.random() < 0.8 else random.uniform(2 * HOUR / 3, HOUR)
        rests = random.uniform(HOUR / 3, HOUR / 2)
        return ((comes, goes),) if random.random() < 0.8 else ((comes, rests), (rests + 300, goes))

    return [Person(visits=visits()) for _ in range(people)]


def waits(people: int, nights: int) -> Iterator[Row]:
    measures = Measures()
    for seed in range(nights):
        SimulatedNight(coming_and_going(people, Random(seed)), seed, measures).run()
    what, wait, share = f"{people} people", median(measures.waits), measures.share_holding
    yield Row(
        f"{what}, median wait",
        f"{wait:.0f} s (90% within {percentile(measures.waits, 90):.0f} s, "
        f"{mean(measures.sizes):.1f} people a table)",
        f"at most {LONGEST_MEDIAN_WAIT} s",
        wait <= LONGEST_MEDIAN_WAIT,
    )
    target = f"at least {LEAST_HOLDING:.0%}" if people >= HOLDING_FROM else ""
    yield Row(
        f"{what}, holding cards", f"{share:.1%}", target, not target or share >= LEAST_HOLDING
    )


def one_among_normals(odd_one: Person, nights: int = NIGHTS_A_WAY) -> list[Night]:
    people = [odd_one, *[Person()] * (FIELD - 1)]
    return [SimulatedNight(people, seed).run() for seed in range(nights)]


def leads(nights: Sequence[Night]) -> list[float]:
    """The odd one's points, less the mean of the others'."""
    points = [{one.user: one.points for one in night.players} for night in nights]
    return [each.pop(1) - mean(each.values()) for each in points]


def summary(nights: Sequence[Night]) -> str:
    titles = sum(any(one.user == 1 for one in champions(night)) for night in nights)
    lead = leads(nights)
    return (
        f"champion on {titles} of {len(nights)} nights, "
        f"{mean(lead):+.0f} ± {stdev(lead) / sqrt(len(lead)):.0f} points on the others"
    )


def rows() -> Iterator[Row]:
    for people, nights in NIGHTS_OF.items():
        yield from waits(people, nights)

    among = f"among {FIELD - 1} normal ones"
    hard = one_among_normals(Person(Level.HARD), NIGHTS_WITH_HARD)
    yield Row(f"A hard player {among}", summary(hard), "gains", mean(leads(hard)) > 0)
    # A weak player has most to gain from a computer's help, or from cutting a game short.
    weak = Person(Level.EASY)
    honest = one_among_normals(weak)
    yield Row(f"An easy player {among}", summary(honest))
    tricks = {
        "quits lost games": replace(weak, quits=True),
        f"takes 29 s a decision, not {DECISION_SECONDS}": replace(weak, seconds=29),
        "lets the computer play": replace(weak, seconds=inf),
    }
    for trick, person in tricks.items():
        tried = one_among_normals(person)
        pays = mean(leads(tried)) > mean(leads(honest))
        yield Row(f"The same, who {trick}", summary(tried), "gains nothing by it", not pays)
