import asyncio

import pytest
from openskill.models import BradleyTerryFull

from bot.history.store import HistoryStore
from bot.storage.records import Records, Result, Rival, write_results
from bot.storage.schema import MIGRATIONS
from tests.storage.club import ANN, BOB, CAT, ELSEWHERE, HERE, Club


@pytest.fixture
async def club(tmp_path):
    async with Club(tmp_path / "cardnight.db") as club:
        yield club


async def finish(club, places, guild=HERE, game="leader", pot=0, feats=None):
    """`places` has the people only: a computer holds any place that is missing."""
    results = [
        Result(
            user,
            f"P{user}",
            place,
            won=place == 1,
            lost=place == 3,
            pot=pot if place == 1 else 0,
            feats=feats or {},
            rivals=tuple(Rival(*other) for other in places.items() if other[0] != user),
            counted=True,
        )
        for user, place in places.items()
    ]
    async with club.database.transaction() as session:
        table = await session.value(
            "INSERT INTO tables VALUES (NULL, ?, 0, ?, 'finished', '', 0) RETURNING id", guild, game
        )
        await write_results(session, table, guild, game, results)


async def record_of(club, user):
    (record,) = await Records(club.database).of(HERE, user)
    return record


async def test_a_record_adds_up_a_players_games(club):
    for place, pot in ((1, 500), (3, 0), (2, 0), (1, 200), (1, 300)):
        await finish(club, {ANN: place}, pot=pot, feats={"burnouts": place})

    record = await record_of(club, ANN)

    assert (record.games, record.wins, record.losses, record.streak) == (5, 3, 1, 2)
    assert (record.biggest_pot, record.feats) == (500, {"burnouts": 8})


async def test_ratings_are_openskills_by_places_with_ties(club):
    model = BradleyTerryFull()
    skills = [[model.rating()] for _ in range(3)]
    for places in ([1, 2, 3], [3, 1, 1], [2, 1, 3]):
        await finish(club, dict(zip((ANN, BOB, CAT), places, strict=True)))
        skills = model.rate(skills, ranks=places)

    for user, (skill,) in zip((ANN, BOB, CAT), skills, strict=True):
        record = await record_of(club, user)
        assert (record.mu, record.sigma) == pytest.approx((skill.mu, skill.sigma))
    ranked = await HistoryStore(club.database).ranked(HERE, "leader", 0, 10)
    assert [record.user for record in ranked] == [BOB, ANN, CAT]


async def test_computers_move_nobodys_rating(club):
    await finish(club, {ANN: 1})
    assert (await record_of(club, ANN)).rating is None
    assert await HistoryStore(club.database).count_ranked(HERE, "leader") == 0

    await finish(club, {ANN: 2, BOB: 4})
    await finish(club, {ANN: 1, BOB: 2}, guild=ELSEWHERE)
    await finish(club, {ANN: 3})

    records = Records(club.database)
    (without_computers,) = await records.of(ELSEWHERE, ANN)
    assert (await record_of(club, ANN)).rating == without_computers.rating > 1000
    assert await HistoryStore(club.database).rating_history(HERE, "leader", ANN, 10) == (
        1000,
        without_computers.rating,
    )


async def test_a_position_is_the_place_in_the_list_even_among_equals(club):
    for pair in range(4):
        await finish(club, {10 - pair: 1, 20 + pair: 2})
    await finish(club, {ANN: 1, BOB: 2}, game="burnout")

    pages = [
        await HistoryStore(club.database).ranked(HERE, "leader", skip, 3) for skip in (0, 3, 6)
    ]

    positions = [
        await HistoryStore(club.database).position(HERE, record)
        for page in pages
        for record in page
    ]
    assert positions == list(range(1, 9))


async def steps_to_answer(club):
    """SQLite's instructions for all that `/stats` and `/rankings` ask."""
    steps, records = [], Records(club.database)
    connection = club.database._connection
    await connection.set_progress_handler(lambda: steps.append(1), 1)
    (record,) = await records.of(HERE, ANN)
    await HistoryStore(club.database).rating_history(HERE, "leader", ANN, 3)
    await HistoryStore(club.database).ranked(HERE, "leader", 0, 10)
    await HistoryStore(club.database).count_ranked(HERE, "leader")
    await HistoryStore(club.database).position(HERE, record)
    await HistoryStore(club.database).latest_tables(HERE, 3)
    await connection.set_progress_handler(None, 1)
    return len(steps)


async def test_the_work_of_stats_and_rankings_does_not_grow_with_the_games(club):
    for _ in range(5):
        await finish(club, {ANN: 1, BOB: 2})
    await steps_to_answer(club)  # Preparing a statement takes steps too.
    few = await steps_to_answer(club)

    for number in range(40):
        await finish(club, {ANN: 1, BOB: 2})
        await finish(club, {ANN: 1})
        await finish(club, {number: 1, CAT: 2}, guild=ELSEWHERE)
        await finish(club, {number: 1, CAT: 2}, game="burnout")
    for _ in range(5):
        await finish(club, {ANN: 1})

    assert 0 < await steps_to_answer(club) < 1.1 * few


async def test_a_departure_is_not_undone_by_an_earlier_sighting(club):
    await finish(club, {ANN: 1, BOB: 2})
    records = Records(club.database)
    sightings = [records.note_member(HERE, ANN, "Ann") for _ in range(300)]

    await asyncio.gather(*sightings, records.note_departure(HERE, ANN))

    assert [one.user for one in await HistoryStore(club.database).departed(HERE, "leader")] == [ANN]


async def test_rated_games_are_counted_alike_in_play_and_by_the_upgrade(club):
    for places in ({ANN: 1, BOB: 2}, {ANN: 1}, {ANN: 2, CAT: 1}):
        await finish(club, places)
    (in_play,) = await Records(club.database).of(HERE, ANN)

    await club.database.run("ALTER TABLE records DROP COLUMN rated_games")
    await club.database._connection.executescript(MIGRATIONS[7])

    assert (in_play.games, in_play.rated_games) == (3, 2)
    assert await Records(club.database).of(HERE, ANN) == [in_play]
