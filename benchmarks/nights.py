"""Plays hour-long nights on a simulated clock: who sits with whom, who waits, and who wins.

People choose as a normal computer does, and take 5 seconds a decision, give or take half. Four in
five are there within a minute and the others come in the first twenty; one in five goes early, and
one in five rests for five minutes. An alert is the panel's DM, the champion's message, or a ping.

For titles, everybody stays all night. The better player is a normal computer among easy ones. A
trick is tried by one of four equals, and gains if it lifts
their points by more than twice the standard error.
"""

from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import inf, sqrt
from random import Random
from statistics import mean, median, variance

from benchmarks.measure import Row, percentile
from benchmarks.simulated_night import Measures, Person, SimulatedNight, Trick
from bot.engine.game import Level
from bot.nights.night import Pace
from bot.nights.scoring import champions
from bot.nights.seating import SEATS

NIGHTS_OF = {2: 20, 3: 20, 4: 20, 5: 20, 6: 20, 7: 20, 11: 10, 50: 3, 200: 1}
"""For each number of people, how many nights are played."""
NIGHTS_FOR_TITLES = 300
NIGHTS_A_TRICK = 100
LONG_WAIT = 210
HOUR = 3600
_TRICKS = {
    Trick.QUITS: "quits lost games",
    Trick.DAWDLES: "always takes the whole timer",
    Trick.DAWDLES_AHEAD: "takes the whole timer when ahead",
    Trick.RESTS_AHEAD: "takes a break when ahead",
}


def coming_and_going(people: int, random: Random) -> list[Person]:
    def visits() -> tuple[tuple[float, float], ...]:
        comes = random.uniform(0, 60) if random.random() < 0.8 else random.uniform(60, HOUR / 3)
        goes = inf if random.random() < 0.8 else random.uniform(2 * HOUR / 3, HOUR)
        rests = random.uniform(HOUR / 3, HOUR / 2)
        return ((comes, goes),) if random.random() < 0.8 else ((comes, rests), (rests + 300, goes))

    return [Person(visits=visits()) for _ in range(people)]


def measure(people: int) -> Measures:
    measures = Measures()
    for seed in range(NIGHTS_OF[people]):
        SimulatedNight(coming_and_going(people, Random(seed)), seed, measures).run()
    return measures


def company_rows(people: int, measured: Measures) -> Iterator[Row]:
    what, one_table = f"{people} people", people <= SEATS
    if one_table:
        shared = measured.deals_among_few - measured.not_shared
        figure = f"{shared} of {measured.deals_among_few}"
        yield Row(f"{what}, games shared by all", figure, "all", not measured.not_shared)
    pairs = measured.needless_pairs
    yield Row(f"{what}, tables of two while a third could have sat", str(pairs), "none", not pairs)
    if people == 7:
        figure = f"{mean(measured.met):.1f}, and at least {min(measured.met)}"
        yield Row(f"{what}, others met", figure, "at least 5", min(measured.met) >= 5)
    share, least = measured.share_holding, 0.9 if one_table else 0.8
    yield Row(f"{what}, holding cards", f"{share:.1%}", f"at least {least:.0%}", share >= least)
    waits, seatless = measured.waits, measured.waits_for_a_seat
    figure = f"99% within {percentile(waits, 99):.0f} s, longest {max(waits):.0f} s"
    figure += f"; {len(seatless)} with no seat, longest {max(seatless):.0f} s" if seatless else ""
    yield Row(
        f"{what}, waits", figure, f"99% within {LONG_WAIT} s", percentile(waits, 99) <= LONG_WAIT
    )
    cut = measured.cut_short / measured.games
    yield Row(f"{what}, games cut short", f"{cut:.1%}", "under 10%", cut < 0.1)
    most = 3 if one_table else 8
    figure = f"{mean(measured.alerts):.1f}, and at most {max(measured.alerts)}"
    yield Row(f"{what}, alerts", figure, f"at most {most}", max(measured.alerts) <= most)
    lengths = (
        f"{game} {median(times) / 60:.1f}" for game, times in sorted(measured.lengths.items())
    )
    yield Row(f"{what}, median minutes a game", ", ".join(lengths))


def outcome(people: Sequence[Person], pace: Pace, seed: int) -> tuple[float, float]:
    """Returns the first person's share of the title, and their lead over the others' mean."""
    night = SimulatedNight(people, seed, pace=pace).run()
    winners, points = champions(night), {one.user: one.points for one in night.players}
    title = 1 / len(winners) if any(one.user == 1 for one in winners) else 0
    return title, points.pop(1) - mean(points.values())


def title_rows(pool: ProcessPoolExecutor, field: int) -> Iterator[Row]:
    shares = []
    for seconds, pace in ((5, Pace.BRISK), (12, Pace.RELAXED)):
        people = [Person(Level.NORMAL, seconds), *[Person(Level.EASY)] * (field - 1)]
        played = pool.map(partial(outcome, people, pace), range(NIGHTS_FOR_TITLES), chunksize=10)
        shares.append(mean(title for title, _lead in played))
    quick, slow = shares
    figure = f"{quick:.0%} at 5 s a decision, {slow:.0%} at 12 s"
    yield Row(
        f"A better player's titles among {field}", figure, "within 10", abs(quick - slow) <= 0.1
    )


def trick_rows(pool: ProcessPoolExecutor, field: int) -> Iterator[Row]:
    def leads(trick: Trick | None) -> list[float]:
        people = [Person(trick=trick), *[Person()] * (field - 1)]
        played = pool.map(partial(outcome, people, Pace.BRISK), range(NIGHTS_A_TRICK), chunksize=10)
        return [lead for _title, lead in played]

    honest = leads(None)
    for trick, words in _TRICKS.items():
        tried = leads(trick)
        gain = mean(tried) - mean(honest)
        error = sqrt((variance(tried) + variance(honest)) / NIGHTS_A_TRICK)
        figure = f"{gain:+.1f} ± {error:.1f} points"
        yield Row(f"One of {field} who {words}", figure, "no gain", gain <= 2 * error)


def rows() -> Iterator[Row]:
    with ProcessPoolExecutor() as pool:
        for people, measured in zip(NIGHTS_OF, pool.map(measure, NIGHTS_OF), strict=True):
            yield from company_rows(people, measured)
        yield from title_rows(pool, 5)
        yield from trick_rows(pool, 4)
