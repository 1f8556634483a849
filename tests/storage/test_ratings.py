from itertools import accumulate, product

import pytest

from bot.storage.ratings import Skill, rate

SKILLS = [Skill(), Skill(31, 4), Skill(18, 1.5)]


def tie_patterns(players):
    """Every way to place so many players, best first."""
    for ties in product([False, True], repeat=players - 1):
        marks = [1, *(0 if tied else place for place, tied in enumerate(ties, 2))]
        yield list(accumulate(marks, max))


def rated(skills, places):
    field = list(zip(skills, places, strict=True))
    return [rate(*one, field[:at] + field[at + 1 :]).rating for at, one in enumerate(field)]


@pytest.mark.parametrize("skill", SKILLS)
@pytest.mark.parametrize("players", range(2, 7))
def test_equals_in_equal_places_gain_equally_and_a_better_place_gains_more(players, skill):
    for places in tie_patterns(players):
        ratings = rated([skill] * players, places)
        for one, other in product(range(players), repeat=2):
            assert (places[one] < places[other]) == (ratings[one] > ratings[other]), places


@pytest.mark.parametrize("skill", SKILLS)
def test_among_unequals_each_step_down_the_order_earns_less(skill):
    rivals = list(zip(SKILLS, (2, 4, 6), strict=True))
    ratings = [rate(skill, place, rivals).rating for place in range(1, 8)]
    assert ratings == sorted(set(ratings), reverse=True)


@pytest.mark.parametrize(("skill", "rival"), list(product([*SKILLS, Skill(45, 1.5)], repeat=2)))
def test_coming_last_never_raises_a_rating(skill, rival):
    assert rate(skill, 2, [(rival, 1)]).rating <= skill.rating
