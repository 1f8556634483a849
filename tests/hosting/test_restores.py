"""Restores and moves, by the manual's steps."""

import asyncio
import re

from bot.storage.backup import back_up, restore
from tests.cli.test_upkeep import beside
from tests.club import PATIENCE, club_in, eventually
from tests.hosting.hosted import host
from tests.storage.club import traces_of

NAME = "Zebedee"


async def forget(player):
    answer = await player.tap(await player.slash("privacy forget"), "Forget me")
    assert answer.text.startswith("✅")


async def restored(night, copy):
    await night.services.close()
    outcome = restore(copy, night.settings.database)
    outcome.kept.unlink()
    await night.restart()
    await host(night)
    return outcome.to_forget


async def test_a_restore_forgets_again_wherever_the_copy_had_them(night, tmp_path):
    database, gone = night.settings.database, night.add_player(NAME)
    lobby, plan, evening = (night.guild.create_text_channel(name) for name in "abc")
    await night.open("burnout", 2, stake=100)
    await gone.slash("join")
    await night.ann.slash("start")
    await gone.slash("leader", where=lobby)
    await gone.slash("daily", game="leader")
    await gone.slash("night start", where=plan, at="in 2 hours")
    await night.cat.slash("night start", where=evening)
    await gone.slash("night join", where=evening)
    await night.wait(70)
    seats = night.services.registry.seating(gone.id)
    assert len(seats) == 3
    back_up(database, copy := tmp_path / "copy.db")
    for one in list(night.bot.nights.registry):
        await night.admin.slash("admin end", night=one.id)
    for table in night.services.registry.seating(gone.id):
        await night.admin.slash("admin end", table=table.id)
    await forget(gone)

    assert await restored(night, copy) == 1
    await night.wait(60)

    assert not traces_of(database, gone.id, NAME)
    assert night.table.seat_of(night.ann.id) is not None
    assert await restored(night, copy) == 1
    assert not traces_of(database, gone.id, NAME)


async def test_somebody_who_came_back_before_the_copy_keeps_what_it_has(night, tmp_path):
    await night.ann.slash("chips")
    await forget(night.ann)
    await night.ann.slash("preferences", no_dms=True)
    back_up(night.settings.database, copy := tmp_path / "copy.db")
    assert await restored(night, copy) == 0
    assert (await night.services.preferences.of(night.ann.id)).no_dms


async def test_a_request_counts_when_only_a_backup_still_has_them(night, tmp_path):
    await host(night)
    gone = night.add_player(NAME)
    await gone.slash("leader")
    back_up(night.settings.database, copy := tmp_path / "copy.db")
    await gone.slash("leave")
    await night.wait(60)
    await forget(gone)
    assert await restored(night, copy) == 1
    assert not traces_of(night.settings.database, gone.id, NAME)


async def test_a_game_goes_on_after_a_move_to_another_machine(tmp_path):
    old, new, file = tmp_path / "old", tmp_path / "new", str(tmp_path / "move.db")
    async with club_in(old) as club:
        discord, party = club.discord, await club.dealt()
        await club.move(party)
        closed = discord.add_person("Closed", dms_open=False)
        await closed.slash(discord.add_channel(discord.add_guild()), "leader", computers=1, timer=0)
        await eventually(lambda: club.rows("SELECT 1 FROM facts WHERE name GLOB 'refused *'"))
        await club.bot.terminate()
        assert (await beside(discord, old, "backup", file))[0] == 0
        status, said = await beside(discord, new, "restore", file)
        assert status == 0 and "No readable database was here" in said

        club.bot.folder, club.bot.database = new, new / "cardnight.db"
        await club.start()
        await club.bot.says("Open tables: 2")
        async with asyncio.timeout(PATIENCE):
            await party.play_out()
        _, report = await beside(discord, new, "doctor")
    assert "Servers: 2\nGames in the last 7 days: 1\n" in report and "50007 × " in report
    assert re.search(r"Last good backup: .*new/backups/cardnight-", report)
