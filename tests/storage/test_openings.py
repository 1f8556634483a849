"""Tables that are opened at the same moment."""

import asyncio

import pytest

from bot.engine.refusal import Refusal
from bot.tables.opening import Opening
from bot.tables.registry import TABLES_A_GUILD, TABLES_A_PLAYER
from tests.storage.club import ANN, BURNOUT, HERE, Club


@pytest.fixture
async def club(tmp_path):
    async with Club(tmp_path / "cardnight.db") as club:
        yield club


async def open_all(club, places, host=None):
    rules = BURNOUT.rules_type()
    openings = (
        Opening(guild, channel, host or ANN + number, "Ann", BURNOUT, rules, 0, False)
        for number, (guild, channel) in enumerate(places)
    )
    return await asyncio.gather(*map(club.registry.open, openings), return_exceptions=True)


def reasons(outcomes):
    return [one.reason for one in outcomes if isinstance(one, Refusal)]


async def test_servers_do_not_wait_for_each_other_and_no_number_is_used_twice(club):
    seen = []
    club.registry.watchers.append(
        lambda _: asyncio.get_running_loop().call_soon(lambda: seen.append(len(club.registry)))
    )

    tables = await open_all(club, [(HERE + number, 1 + number) for number in range(20)])

    assert len(set(seen)) <= 2, "They did not share their commits."
    await club.restart()
    assert {one.id for one in club.registry} == {one.id for one in tables} == set(range(1, 21))


async def test_one_channel_gets_one_table(club):
    assert reasons(await open_all(club, [(HERE, 1)] * 3)) == ["table_here"] * 2


async def test_a_server_gets_no_more_than_its_limit(club):
    outcomes = await open_all(club, [(HERE, 1 + number) for number in range(TABLES_A_GUILD + 2)])
    assert reasons(outcomes) == ["guild_full"] * 2 and len(club.registry) == TABLES_A_GUILD


async def test_a_host_gets_no_more_than_their_limit_on_all_servers_together(club):
    places = [(HERE + number, 1 + number) for number in range(TABLES_A_PLAYER + 2)]
    assert reasons(await open_all(club, places, host=ANN)) == ["player_full"] * 2
