"""Restores and moves, by the manual's steps."""

import asyncio
import re
from datetime import date

from bot.storage.backup import back_up, back_up_daily, daily_copies, restore
from bot.storage.schema import migrate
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
        assert status == 0 and "cannot say who has asked" in said

        club.bot.folder, club.bot.database = new, new / "cardnight.db"
        await club.start()
        await club.bot.says("Open tables: 2")
        async with asyncio.timeout(PATIENCE):
            await party.play_out()
        _, report = await beside(discord, new, "doctor")
    assert "Servers: 2\nGames in the last 7 days: 1\n" in report and "50007 × " in report
    assert re.search(r"Last good backup: .*new/backups/cardnight-", report)


def test_a_shared_folder_keeps_each_bots_copies_and_the_hosts_own(tmp_path):
    (shared := tmp_path / "shared").mkdir()
    hosts = [shared / f"cardnight-2026-0{month}-01.db" for month in range(1, 10)]
    for file in hosts:
        file.write_text("mine")
    databases = [tmp_path / bot / "cardnight.db" for bot in "ab"]
    for database in databases:
        database.parent.mkdir()
        migrate(database)
        assert all(back_up_daily(database, date(2027, 1, day), shared) for day in range(1, 10))

    assert [len(daily_copies(one, shared)) for one in databases] == [7, 7]
    assert len(list(shared.iterdir())) == 7 + 7 + len(hosts)
    assert restore(daily_copies(databases[0], shared)[0], databases[0]).to_forget == 0
    assert restore(daily_copies(databases[0], shared)[0], databases[1]).to_forget is None
