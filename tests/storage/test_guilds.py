import asyncio

import pytest

from bot.storage.guilds import _DELETIONS, GuildSettings, GuildStore
from tests.storage.club import (
    ANN,
    BOB,
    CAT,
    DAN,
    DAY,
    ELSEWHERE,
    HERE,
    Club,
    audit,
    name_of,
    traces_of,
)


@pytest.fixture
async def club(tmp_path, seeded):
    async with Club(tmp_path / "cardnight.db") as club:
        await club.settle(ANN, BOB)
        await club.settle(CAT, DAN, guild=ELSEWHERE)
        yield club
        await audit(club.database)


async def test_a_servers_data_goes_thirty_days_after_removal(club, monkeypatch):
    one_by_one = [(table, which, 1) for table, which, _ in _DELETIONS]
    monkeypatch.setattr("bot.storage.guilds._DELETIONS", one_by_one)
    guilds = GuildStore(club.database)
    await club.settle(ANN, BOB)
    await guilds.amend(HERE, timer=15)
    for day in (0, 10):
        await guilds.take_roll({ELSEWHERE}, club.now + day * DAY)

    assert await guilds.purge(club.now + 30 * DAY - 1) == []
    assert await guilds.purge(club.now + 30 * DAY) == [HERE]

    assert not traces_of(club.path, HERE, name_of(ANN))
    assert not traces_of(club.path, BOB, name_of(BOB))
    assert await guilds.settings(HERE) == GuildSettings()
    assert await club.database.run("SELECT DISTINCT table_id FROM moves") == [(2,)]
    assert (await club.statement(CAT, ELSEWHERE)).balance == 1100


async def test_adding_the_bot_back_stops_the_count(club):
    guilds = GuildStore(club.database)
    await guilds.take_roll({ELSEWHERE}, club.now)
    await guilds.take_roll({HERE, ELSEWHERE}, club.now + 20 * DAY)
    await guilds.take_roll({ELSEWHERE}, club.now + 25 * DAY)

    assert await guilds.purge(club.now + 54 * DAY) == []
    assert await club.balances(ANN) == [1100]


async def test_adding_the_bot_back_stops_a_purge_that_has_begun(club):
    guilds, due = GuildStore(club.database), club.now + 30 * DAY
    await guilds.take_roll({ELSEWHERE}, club.now)

    purged, _ = await asyncio.gather(guilds.purge(due), guilds.take_roll({HERE, ELSEWHERE}, due))

    assert purged == [] and await club.balances(ANN) == [1100]


async def test_the_daily_purge_gives_no_fresh_chips_to_a_loser_forgotten_today(club):
    await club.registry.forget(BOB)
    await GuildStore(club.database).purge(club.now)
    assert await club.balances(BOB) == [900]


async def test_a_server_that_was_never_on_a_roll_is_not_kept_for_ever(club):
    guilds = GuildStore(club.database)
    await guilds.take_roll({ELSEWHERE}, club.now)

    assert await guilds.purge(club.now + 30 * DAY) == [HERE]
