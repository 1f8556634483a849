import asyncio

import pytest

from bot.storage.guilds import GuildSettings, GuildStore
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


async def test_a_servers_data_goes_thirty_days_after_removal(club):
    guilds = GuildStore(club.database)
    await club.settle(ANN, BOB)
    await guilds.amend(HERE, timer=15)
    for day in (0, 10):
        await guilds.note_present({ELSEWHERE}, club.now + day * DAY)

    assert await guilds.purge(club.now + 30 * DAY - 1) == []
    assert await guilds.purge(club.now + 30 * DAY) == [HERE]

    assert not traces_of(club.path, HERE, name_of(ANN))
    assert not traces_of(club.path, BOB, name_of(BOB))
    assert await guilds.settings(HERE) == GuildSettings()
    assert await club.database.run("SELECT DISTINCT table_id FROM moves") == [(2,)]
    assert (await club.statement(CAT, ELSEWHERE)).balance == 1100


async def test_adding_the_bot_back_stops_the_count(club):
    guilds = GuildStore(club.database)
    await guilds.note_present({ELSEWHERE}, club.now)
    await guilds.note_present({HERE, ELSEWHERE}, club.now + 20 * DAY)
    await guilds.note_present({ELSEWHERE}, club.now + 25 * DAY)

    assert await guilds.purge(club.now + 54 * DAY) == []
    assert await club.balances(ANN) == [1100]


async def games_records_and_wallets(club):
    kinds = ("tables WHERE", "records WHERE", "accounts WHERE kind = 'wallet' AND")
    return [len(await club.database.run(f"SELECT 1 FROM {one} guild = ?", HERE)) for one in kinds]


async def test_a_server_added_back_during_its_purge_is_whole_or_gone_and_plays_on(tmp_path, seeded):
    """It is added back after each number of trips to the database that a purge lets through."""
    outcomes = set()
    for trips in range(6):
        async with Club(tmp_path / f"{trips}.db") as club:
            guilds = GuildStore(club.database)
            for _ in range(5):
                await club.settle(ANN, BOB)
            await guilds.note_present((), club.now - 30 * DAY)

            purging = asyncio.create_task(guilds.purge(club.now))
            for _ in range(trips):
                await club.database.run("SELECT 1")
            await guilds.note_present({HERE}, club.now)
            await guilds.amend(HERE, timer=15)
            await club.settle(CAT, DAN)

            outcomes.add((*await purging, *await games_records_and_wallets(club)))
            assert await club.balances(CAT, DAN) == [1100, 900]
            assert (await GuildStore(club.database).settings(HERE)).timer == 15
            await audit(club.database)
    assert outcomes == {(6, 4, 4), (HERE, 1, 2, 2)}


async def test_the_daily_clean_up_gives_no_fresh_chips_to_a_loser_forgotten_today(club):
    await club.registry.forget(BOB)
    await GuildStore(club.database).drop_expired(club.now)
    assert await club.balances(BOB) == [900]


async def test_a_server_that_was_never_noted_as_present_is_not_kept_for_ever(club):
    guilds = GuildStore(club.database)
    await guilds.note_present({ELSEWHERE}, club.now)

    assert await guilds.purge(club.now + 30 * DAY) == [HERE]
