"""What a host and a server's admins can do about nights."""

import asyncio

from bot.storage import backup


async def test_the_list_of_tables_has_running_and_planned_nights(night, evening):
    await evening.begin(3)
    await night.admin.slash("night start", at="in 2 hours", weekly=True)

    listed = (await night.admin.slash("admin tables")).text.partition("Game nights")[2]

    running, planned = listed.strip().splitlines()
    assert running.startswith("`1`") and "Ends" in running and "3 people" in running
    assert planned.startswith("`2`") and "Every week" in planned
    assert await night.admin.suggest("admin end", "night") == [1, 2]


async def test_an_admin_ends_a_night_from_anywhere_and_its_series_stands(night, evening):
    await night.admin.slash("night start", weekly=True, game="leader")
    for player in night.players[:2]:
        await player.slash("night join")
    await night.wait(15)
    assert evening.tables

    office = night.guild.create_text_channel("office")
    assert (await night.admin.slash("admin end", office, night=1)).text.startswith("✅")
    await night.wait(1)

    (following,) = night.bot.nights.registry.in_guild(night.guild.id)
    assert not evening.tables and not following.is_running


async def test_a_night_is_never_ended_by_mistake(night, evening):
    await evening.begin(6)
    refusals = {
        "give 1 as `night`": await night.admin.slash("admin end"),
        "not both": await night.admin.slash("admin end", table=1, night=1),
        "no night with that number": await night.admin.slash("admin end", night=2),
    }
    assert all(one.text.startswith("🚫") and why in one.text for why, one in refusals.items())
    assert evening.state and evening.tables


async def test_a_backup_has_the_night_as_it_stood(night, evening, tmp_path):
    await evening.one_game()
    points, database = evening.sums(), night.settings.database
    await asyncio.to_thread(backup.back_up, database, tmp_path / "copy.db")
    await night.ann.slash("night end")
    assert not evening.state

    await night.services.close()
    await asyncio.to_thread(backup.restore, tmp_path / "copy.db", database)
    await night.restart()

    assert evening.state.finished == 1 and evening.sums() == points


async def test_help_names_every_command_of_a_night(night):
    text = (await night.ann.tap(await night.ann.slash("help"), "Commands")).text
    assert all(f"/night {verb}" in text for verb in ("start", "join", "leave", "standings", "end"))
